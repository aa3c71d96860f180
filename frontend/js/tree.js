import { all } from "./dom.js";

/**
 * Works a call tree from the keyboard. Its rows' links do the opening and closing.
 * @param {HTMLTableElement} tree
 */
export function browseTree(tree) {
  const rows = all(tree, "tbody tr", HTMLTableRowElement);
  tree.addEventListener("focusin", (event) => {
    rows.forEach((row) => (row.tabIndex = event.target instanceof Node && row.contains(event.target) ? 0 : -1));
  });
  tree.addEventListener("keydown", (event) => {
    const index = rows.findIndex((row) => event.target instanceof Node && row.contains(event.target));
    if (index < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
    const row = rows[index];
    const follow = (/** @type {string} */ link) => all(row, `[data-${link}]`, HTMLAnchorElement)[0]?.click();
    const parent = rows.slice(0, index).findLast((above) => Number(above.ariaLevel) < Number(row.ariaLevel));
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = {
      ArrowDown: () => rows[index + 1]?.focus(),
      ArrowUp: () => rows[index - 1]?.focus(),
      ArrowRight: () => (row.ariaExpanded === "true" ? rows[index + 1]?.focus() : follow("toggle")),
      ArrowLeft: () => (row.ariaExpanded === "true" ? follow("toggle") : parent?.focus()),
      Home: () => rows[0].focus(),
      End: () => rows[rows.length - 1].focus(),
      Enter: () => follow("open"),
      z: () => follow("zoom"),
    };
    const action = actions[event.key === "Z" ? "z" : event.key];
    if (action) {
      event.preventDefault();
      action();
    }
  });
}
