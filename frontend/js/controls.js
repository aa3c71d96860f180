import { all, one } from "./dom.js";

/** @param {HTMLButtonElement} button */
export function confirmBefore(button) {
  button.addEventListener("click", (event) => {
    if (!confirm(button.dataset.confirm)) event.preventDefault();
  });
}

/** @param {HTMLButtonElement} button */
export function copyOnClick(button) {
  // Browsers offer the clipboard only to secure pages.
  button.hidden = !navigator.clipboard;
  button.addEventListener("click", async () => {
    await navigator.clipboard.writeText(button.previousElementSibling?.textContent ?? "");
    button.textContent = "Copied";
  });
}

/**
 * Going back, unlike a link, keeps what was typed into a form.
 * @param {HTMLButtonElement} button
 */
export function goBackOnClick(button) {
  button.hidden = history.length < 2;
  button.addEventListener("click", () => history.back());
}

/**
 * Enables each of a form's buttons only while the number of picked runs suits it.
 * @param {HTMLFormElement} form
 */
export function enableByPicks(form) {
  const update = () => {
    const picked = new FormData(form).getAll("run").length;
    for (const button of all(form, "[data-least]", HTMLButtonElement)) {
      button.disabled = picked < Number(button.dataset.least) || picked > Number(button.dataset.most ?? Infinity);
    }
    one(form, "[data-picked]", HTMLElement).textContent = picked ? `${picked} picked` : "Pick runs in the list";
  };
  // A GET would put the form's CSRF token in the address.
  form.addEventListener("submit", (event) => {
    const reading = event.submitter?.getAttribute("formmethod") === "get";
    all(form, "[name=_csrf]", HTMLInputElement).forEach((token) => (token.disabled = reading));
  });
  form.addEventListener("change", update);
  addEventListener("pageshow", update);
  update();
}

/**
 * @param {HTMLButtonElement} button
 * @param {() => void} redraw
 */
export function switchTheme(button, redraw) {
  const root = document.documentElement;
  const prefersDark = matchMedia("(prefers-color-scheme: dark)");
  prefersDark.addEventListener("change", redraw);
  button.addEventListener("click", () => {
    const dark = root.dataset.theme ? root.dataset.theme === "dark" : prefersDark.matches;
    root.dataset.theme = dark ? "light" : "dark";
    localStorage.setItem("theme", root.dataset.theme);
    redraw();
  });
}
