import { all, one } from "./dom.js";

/**
 * Moves through a flame graph with the arrow keys, and spells out the frame that is pointed at or focused.
 * @param {SVGSVGElement} graph
 */
export function explore(graph) {
  const readout = one(graph.parentElement ?? document, "[data-flame-readout]", HTMLElement);
  const frames = all(graph, "a", SVGAElement);

  /** @param {Event} event */
  const frameOf = (event) => frames.find((frame) => event.target instanceof Node && frame.contains(event.target));

  for (const type of ["pointerover", "focusin"]) {
    graph.addEventListener(type, (event) => {
      const rest = event.target instanceof Element ? event.target.closest("[data-label]")?.getAttribute("data-label") : null;
      readout.textContent = frameOf(event)?.ariaLabel ?? rest ?? readout.textContent;
    });
  }
  /** @param {Event} event */
  const openSource = (event) => {
    const link = frameOf(event)?.dataset.sourceLink;
    event.preventDefault();
    if (link) location.assign(link);
  };
  graph.addEventListener("click", (event) => event.altKey && openSource(event));
  graph.addEventListener("keydown", (event) => {
    if (event.key.toLowerCase() === "s" && !event.ctrlKey && !event.metaKey) openSource(event);
    const from = frameOf(event);
    if (!from || !event.key.startsWith("Arrow") || event.altKey) return;
    event.preventDefault();
    const turned = { ArrowUp: "ArrowDown", ArrowDown: "ArrowUp" }[event.key];
    const to = neighbour(frames, from, graph.dataset.upwards === "true" && turned ? turned : event.key);
    if (to) {
      from.tabIndex = -1;
      to.tabIndex = 0;
      to.focus();
    }
  });
}

/**
 * @param {SVGAElement[]} frames row by row, from the left
 * @param {SVGAElement} from
 * @param {string} key
 */
function neighbour(frames, from, key) {
  const inRow = (/** @type {number} */ step) => frames.filter((frame) => row(frame) === row(from) + step);
  const [left, right] = span(from);
  switch (key) {
    case "ArrowUp":
      return inRow(-1).findLast((frame) => span(frame)[0] <= left);
    case "ArrowDown":
      return inRow(1).find((frame) => span(frame)[0] >= left && span(frame)[0] < right - 0.01);
    default:
      return inRow(0)[inRow(0).indexOf(from) + (key === "ArrowLeft" ? -1 : 1)];
  }
}

/** @param {SVGAElement} frame */
function row(frame) {
  return Number(frame.dataset.row);
}

/** @param {SVGAElement} frame */
function span(frame) {
  const box = one(frame, "svg", SVGSVGElement);
  const left = box.x.baseVal.valueInSpecifiedUnits;
  return [left, left + box.width.baseVal.valueInSpecifiedUnits];
}
