import { all, one } from "./dom.js";

/**
 * Moves between a source file's hot lines with j and k, and opens its folds.
 * @param {HTMLElement} view
 */
export function browseSource(view) {
  const folds = all(view, "details", HTMLDetailsElement);
  const hot = all(view, ".line.hot", HTMLElement);
  const unfold = one(view, "[data-unfold]", HTMLButtonElement);

  unfold.hidden = folds.length === 0;
  unfold.addEventListener("click", () => {
    const open = folds.some((fold) => !fold.open);
    folds.forEach((fold) => (fold.open = open));
    unfold.textContent = open ? "Fold cold lines" : "Unfold all";
  });
  document.addEventListener("keydown", (event) => {
    if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLInputElement) return;
    const from = numberOf(location.hash);
    const next = event.key === "j" ? (hot.find((line) => numberOf(line.id) > from) ?? hot[0]) : undefined;
    const last = event.key === "k" ? (hot.findLast((line) => numberOf(line.id) < from) ?? hot.at(-1)) : undefined;
    const to = next ?? last;
    // Back should leave the file, and not retrace each step.
    if (to) location.replace(`#${to.id}`);
  });
  addEventListener("hashchange", showAddressedLine);
  showAddressedLine();
}

/** @param {string} address such as L20 or #L20 */
function numberOf(address) {
  return Number(/L(\d+)$/.exec(address)?.[1] ?? 0);
}

function showAddressedLine() {
  const line = document.getElementById(`L${numberOf(location.hash)}`);
  if (!line) return;
  const fold = line.closest("details");
  if (fold) fold.open = true;
  line.scrollIntoView({ block: "center" });
  one(line, "a", HTMLAnchorElement).focus({ preventScroll: true });
}
