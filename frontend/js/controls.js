import { all } from "./dom.js";

/**
 * Shows or hides the row after the button's own, whose charts are drawn only then.
 * @param {HTMLButtonElement} button
 * @param {(canvas: HTMLCanvasElement) => void} draw
 */
export function unfoldOnClick(button, draw) {
  button.addEventListener("click", () => {
    const row = /** @type {HTMLElement} */ (button.closest("tr")?.nextElementSibling);
    row.hidden = !row.hidden;
    button.ariaExpanded = String(!row.hidden);
    if (!row.hidden) all(row, "canvas", HTMLCanvasElement).forEach(draw);
  });
}

/**
 * For a part of a page that the rest should not wait for.
 * @param {HTMLElement} place
 */
export async function loadInto(place) {
  const answer = await fetch(place.dataset.load ?? "").catch(() => null);
  if (answer?.ok) place.replaceChildren(...new DOMParser().parseFromString(await answer.text(), "text/html").body.children);
  place.ariaBusy = null;
}

/** @param {HTMLButtonElement} button */
export function confirmBefore(button) {
  button.addEventListener("click", (event) => {
    if (!confirm(button.dataset.confirm)) event.preventDefault();
  });
}

/** A form may be sent again after this long, in case its first sending was stopped. */
const DOUBLE_CLICK_MS = 3000;

/** @param {HTMLFormElement} form */
export function sendOnce(form) {
  let sentAt = -Infinity;
  form.addEventListener("submit", (event) => {
    if (event.timeStamp - sentAt < DOUBLE_CLICK_MS) event.preventDefault();
    else sentAt = event.timeStamp;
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
