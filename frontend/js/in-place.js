import { all, one } from "./dom.js";

let shown = location.search;

/**
 * For a view that has changed itself.
 * @param {URL} url
 * @param {boolean} isStep whether Back undoes it
 */
export function noteAddress(url, isStep) {
  history[isStep ? "pushState" : "replaceState"](null, "", url);
  shown = location.search;
}

/**
 * Changes the view without loading the page afresh, so that the keyboard's focus and the scroll position stay.
 * Every state still has its address, which the server renders by itself.
 * @param {() => void} enhance sets up what has just been put in the page
 */
export function navigateInPlace(enhance) {
  let latest = 0;

  /**
   * @param {string} url
   * @param {boolean} remember whether it is a new entry in the history
   */
  async function show(url, remember) {
    const request = ++latest;
    const main = one(document, "main", HTMLElement);
    main.ariaBusy = "true";
    const answer = await fetch(url).catch(() => null);
    const text = answer?.ok && !answer.redirected ? await answer.text() : null;
    if (request !== latest) return;
    if (text === null) return location.assign(url);
    if (remember) history.pushState(null, "", url);
    shown = location.search;
    const refocus = noteFocus();
    all(main, "canvas", HTMLCanvasElement).forEach((canvas) => Chart.getChart(canvas)?.destroy());
    // A shorter page would pull the view up.
    main.style.minHeight = `${Math.max(0, innerHeight - main.getBoundingClientRect().top)}px`;
    main.replaceChildren(...one(new DOMParser().parseFromString(text, "text/html"), "main", HTMLElement).childNodes);
    main.ariaBusy = null;
    enhance();
    refocus();
  }

  document.addEventListener("click", (event) => {
    const href = event.target instanceof Element && event.target.closest("[data-in-place] a")?.getAttribute("href");
    if (!href || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
    const url = new URL(href, location.href);
    if (url.pathname !== location.pathname) return;
    event.preventDefault();
    url.searchParams.delete("find");
    new URLSearchParams(location.search).getAll("find").forEach((typed) => url.searchParams.set("find", typed));
    void show(url.href, true);
  });
  document.addEventListener("submit", (event) => {
    if (!(event.target instanceof HTMLFormElement) || !event.target.matches("[data-filters]")) return;
    event.preventDefault();
    const fields = [...new FormData(event.target)].flatMap(([name, value]) => (value ? [[name, String(value)]] : []));
    void show(`${location.pathname}?${new URLSearchParams(fields)}`, true);
  });
  document.addEventListener("change", (event) => {
    if (event.target instanceof Element && event.target.matches("[data-filters] :is(select, [type=checkbox])")) {
      event.target.closest("form")?.requestSubmit();
    }
  });
  addEventListener("popstate", () => location.search !== shown && void show(location.href, false));
  // A page that the browser has kept still holds what was typed before leaving it.
  addEventListener("pageshow", (event) => event.persisted && all(document, "form[autocomplete=off]", HTMLFormElement).forEach((form) => form.reset()));
}

/** Gives a function that puts the focus back: on the same element, or else on the first of the same view. */
function noteFocus() {
  const id = document.activeElement?.closest("a[id], input[id], select[id], button[id], tr[id]")?.id;
  const scope = document.activeElement?.closest("[data-focus-scope]")?.id;
  return () => {
    const first = all(document, "[data-focus-scope]", HTMLElement).find((view) => view.id === scope)?.querySelector("[tabindex='0']");
    const target = (id === undefined ? null : document.getElementById(id)) ?? first;
    /** @type {HTMLElement | SVGElement | null | undefined} */ (target)?.focus();
  };
}
