import { shortenAll } from "./charts/labels.js";

/**
 * @typedef {{name: string, figures: string, style: string, link: string}} GraphNode
 * @typedef {{from: number, to: number, calls: string, share: number}} Arrow
 */

const CHARACTER_WIDTH = 6.8;
const LONGEST_LABEL = 28;
const NODE_HEIGHT = 40;
const SMALLEST_SCALE = 0.7;

/**
 * Draws the call graph that an element's data-graph attribute describes, as dagre lays it out.
 * @param {SVGSVGElement} svg
 */
export function drawGraph(svg) {
  /** @type {{nodes: GraphNode[], arrows: Arrow[]}} */
  const { nodes, arrows } = JSON.parse(svg.dataset.graph ?? "");
  const labels = shortenAll(nodes.map((node) => node.name), LONGEST_LABEL);
  const graph = new dagre.graphlib.Graph();
  graph.setGraph({ nodesep: 14, edgesep: 8, ranksep: 28, marginx: 4, marginy: 4 });
  nodes.forEach((node, index) => {
    graph.setNode(String(index), { width: Math.max(labels[index].length, node.figures.length) * CHARACTER_WIDTH + 16, height: NODE_HEIGHT });
  });
  for (const arrow of arrows) {
    graph.setEdge(String(arrow.from), String(arrow.to), { width: arrow.calls.length * CHARACTER_WIDTH, height: 12, labelpos: "c" });
  }
  dagre.layout(graph);

  const { width, height } = graph.graph();
  svg.setAttribute("viewBox", `0 0 ${width} ${height}`);
  svg.style.maxWidth = `${width}px`;
  svg.style.minWidth = `${width * SMALLEST_SCALE}px`;
  const head = add(svg, "marker", { id: "head", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 9, markerHeight: 9, markerUnits: "userSpaceOnUse", orient: "auto" });
  add(head, "path", { d: "M0 0L8 4L0 8z" });
  const edges = arrows.map((arrow) => ({ arrow, ...graph.edge(String(arrow.from), String(arrow.to)) }));
  edges.forEach(({ arrow, points }) => add(svg, "path", { class: "arrow", d: curve(points), "stroke-width": 1 + 4 * arrow.share, "marker-end": "url(#head)" }));
  edges.forEach(({ arrow, x, y }) => (add(svg, "text", { class: "calls", x, y: y + 4, "aria-hidden": "true" }).textContent = arrow.calls));
  nodes.forEach((node, index) => {
    const box = graph.node(String(index));
    const link = add(svg, "a", { href: node.link, class: node.style, "aria-label": `${node.name}: ${node.figures}` });
    add(link, "title", {}).textContent = node.name;
    add(link, "rect", { x: box.x - box.width / 2, y: box.y - NODE_HEIGHT / 2, width: box.width, height: NODE_HEIGHT, rx: 6 });
    add(link, "text", { x: box.x, y: box.y - 3 }).textContent = labels[index];
    add(link, "text", { class: "figures", x: box.x, y: box.y + 12 }).textContent = node.figures;
  });
}

/**
 * A line that rounds the corners between its ends.
 * @param {{x: number, y: number}[]} points
 */
function curve(points) {
  const last = points[points.length - 1];
  const bends = points.slice(1, -1).map((point, index) => {
    const next = points[index + 2];
    return `Q${point.x} ${point.y} ${(point.x + next.x) / 2} ${(point.y + next.y) / 2}`;
  });
  return `M${points[0].x} ${points[0].y}${bends.join("")}L${last.x} ${last.y}`;
}

/**
 * @param {Element} parent
 * @param {string} name
 * @param {Record<string, string | number>} attributes
 */
function add(parent, name, attributes) {
  const element = parent.appendChild(document.createElementNS("http://www.w3.org/2000/svg", name));
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, String(value)));
  return element;
}
