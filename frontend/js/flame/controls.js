import { all, one } from "../dom.js";
import { describe, frameAt, neighbour, WHOLE, within } from "./frames.js";
import { FlameGraph } from "./graph.js";
import { forgetColours, ROW_HEIGHT } from "./paint.js";

/** @import { Frame } from "./types.js" */

const LEAST_DRAG = 4;
const STEP = 2;

/** A rest opens to about this many of its frames. */
const FRAMES_OF_A_REST = 20;

/** @type {WeakMap<Element, FlameGraph>} */
const graphs = new WeakMap();

/**
 * Draws the graph that an element's data-flame attribute describes, or draws it afresh in the present theme.
 * @param {HTMLElement} root
 */
export function drawFlameGraph(root) {
  forgetColours();
  if (graphs.has(root)) return graphs.get(root)?.paintAll();
  const graph = new FlameGraph(root);
  graphs.set(root, graph);
  followPointer(graph);
  followKeys(graph);
  const map = one(root, ".minimap", HTMLElement);
  for (const type of /** @type {const} */ (["pointerdown", "pointermove"])) {
    map.addEventListener(type, (event) => {
      const width = graph.span.to - graph.span.from;
      if (event.buttons) graph.moveTo(within(event.offsetX / map.clientWidth - width / 2, width));
    });
  }
  all(root, "[data-scale]", HTMLButtonElement).forEach((button) => button.addEventListener("click", () => scale(graph, Number(button.dataset.scale), 0.5)));
  const find = root.closest("section")?.querySelector("#find");
  if (find instanceof HTMLInputElement) find.addEventListener("input", () => graph.search(find.value));
}

/**
 * @param {FlameGraph} graph
 * @param {number} factor by which the window widens
 * @param {number} around the part of the window that stays where it is
 */
function scale(graph, factor, around) {
  const width = graph.span.to - graph.span.from;
  graph.moveTo(within(graph.span.from + width * around * (1 - factor), width * factor));
}

/**
 * @param {FlameGraph} graph
 * @param {Frame} frame
 */
async function open(graph, frame) {
  if (frame.of) return graph.zoomTo(frame.zoom, frame);
  const parent = neighbour(graph.frames, frame, "ArrowUp");
  // What is wide enough to draw is missing because it is too deep.
  if (parent && frame.width / frame.joined > (graph.span.to - graph.span.from) / 100) return graph.zoomTo(parent.zoom, parent);
  graph.span = within(frame.left, (frame.width / frame.joined) * FRAMES_OF_A_REST);
  return graph.lookCloser();
}

/** @param {FlameGraph} graph */
function followPointer(graph) {
  const { canvas } = graph;
  const tooltip = one(graph.root, ".tooltip", HTMLElement);
  let pressedAt = 0;
  let dragged = false;
  /** @param {MouseEvent} event */
  const under = ({ offsetX, offsetY }) => {
    const rowsDown = Math.floor((offsetY - graph.top(0)) / ROW_HEIGHT);
    return frameAt(graph.frames, graph.upwards ? -rowsDown : rowsDown, graph.span.from + (offsetX / canvas.clientWidth) * (graph.span.to - graph.span.from));
  };
  /** @param {number} pixels */
  const pan = (pixels) => {
    const width = graph.span.to - graph.span.from;
    graph.moveTo(within(graph.span.from + (pixels / canvas.clientWidth) * width, width));
  };

  canvas.addEventListener("pointerdown", (event) => {
    [pressedAt, dragged] = [event.clientX, false];
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointermove", (event) => {
    dragged ||= event.buttons > 0 && Math.abs(event.clientX - pressedAt) > LEAST_DRAG;
    if (event.buttons > 0 && dragged) {
      pan(pressedAt - event.clientX);
      pressedAt = event.clientX;
    }
    const frame = event.buttons > 0 ? undefined : under(event);
    tooltip.hidden = !frame;
    canvas.style.cursor = frame ? "pointer" : "";
    if (frame) {
      one(tooltip, "code", HTMLElement).textContent = frame.of?.name ?? "";
      one(tooltip, "span", HTMLElement).textContent = frame.figures;
      tooltip.style.left = `${Math.max(4, Math.min(event.clientX + 14, document.documentElement.clientWidth - tooltip.offsetWidth - 8))}px`;
      tooltip.style.top = `${event.clientY + 80 > innerHeight ? event.clientY - tooltip.offsetHeight - 10 : event.clientY + 18}px`;
    }
    graph.outlined = frame;
    graph.repaint();
  });
  canvas.addEventListener("pointerleave", () => {
    tooltip.hidden = true;
    graph.outlined = undefined;
    graph.repaint();
  });
  canvas.addEventListener("click", (event) => {
    const frame = dragged ? undefined : under(event);
    tooltip.hidden = true;
    if (event.altKey && frame?.of?.source_link) location.assign(frame.of.source_link);
    else if (frame) void open(graph, frame);
  });
  canvas.addEventListener(
    "wheel",
    (event) => {
      // A pinch comes as a wheel with Ctrl. The plain wheel is left to scroll.
      const zooms = event.ctrlKey || event.metaKey;
      if (!zooms && Math.abs(event.deltaX) <= Math.abs(event.deltaY)) return;
      event.preventDefault();
      tooltip.hidden = true;
      if (zooms) scale(graph, Math.exp(Math.max(-50, Math.min(50, event.deltaY)) / 120), event.offsetX / canvas.clientWidth);
      else pan(event.deltaX);
    },
    { passive: false },
  );
}

/**
 * To a screen reader the graph is a tree, of which only the current item exists.
 * @param {FlameGraph} graph
 */
function followKeys(graph) {
  const { scroller } = graph;
  const item = one(scroller, "[role=treeitem]", HTMLElement);
  const readout = one(graph.root, "[data-readout]", HTMLElement);
  let current = graph.frames[0];
  let moves = 0;
  let queue = Promise.resolve();

  /** @param {Frame | undefined} frame */
  async function select(frame) {
    if (!frame) return;
    graph.outlined = current = frame;
    readout.textContent = item.textContent = describe(frame);
    item.ariaLevel = String(frame.row + 1);
    scroller.setAttribute("aria-activedescendant", (item.id = `${graph.root.id}-item-${moves++}`));
    const top = graph.top(frame.row);
    scroller.scrollTop += Math.min(0, top) + Math.max(0, top + ROW_HEIGHT - scroller.clientHeight);
    graph.repaint();
    // Its neighbours have to be in the window too, or they would not be fetched.
    const { from, to } = graph.span;
    const margin = Math.max(frame.width, to - from) / 20;
    if ((from > 0 && frame.left < from + margin) || (to < 1 && frame.left + frame.width > to - margin)) {
      const width = Math.max(to - from, frame.width + 4 * margin);
      graph.span = within(frame.left + frame.width / 2 - width / 2, width);
      await graph.lookCloser();
    }
  }

  /** @param {string} key */
  function move(key) {
    const turned = graph.upwards ? { ArrowUp: "ArrowDown", ArrowDown: "ArrowUp" }[key] : undefined;
    return select(neighbour(graph.frames, current, turned ?? key));
  }

  /** @type {Record<string, ((key: string) => unknown) | undefined>} */
  const actions = {
    ...Object.fromEntries(["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"].map((key) => [key, move])),
    async Enter() {
      const opened = current;
      await open(graph, opened);
      await select(graph.span === WHOLE ? graph.frames[0] : frameAt(graph.frames, opened.row, opened.left + opened.width / opened.joined / 2));
    },
    Escape: () => graph.zoomTo(null).then(() => select(graph.frames[0])),
    "+": () => scale(graph, 1 / STEP, 0.5),
    "-": () => scale(graph, STEP, 0.5),
    f: () => current.of?.link && location.assign(current.of.link),
    s: () => current.of?.source_link && location.assign(current.of.source_link),
  };
  item.textContent = describe(current);
  scroller.addEventListener("focus", () => {
    // A search or a closer look replaces the frames, so the chosen one is found again by its place.
    const there = frameAt(graph.frames, current.row, current.left + current.width / 2);
    if (scroller.matches(":focus-visible")) void select(there?.zoom === current.zoom ? there : graph.frames[0]);
  });
  scroller.addEventListener("keydown", (event) => {
    const action = actions[event.key] ?? actions[event.key.toLowerCase()];
    if (!action || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // A key may need the frames that the one before it is still fetching.
    queue = queue.then(async () => void (await action(event.key)));
  });
}
