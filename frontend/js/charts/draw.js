import { themeColour, themeFont } from "../dom.js";
import { bandsPlugin } from "./bands.js";
import { dividersPlugin } from "./dividers.js";
import { KINDS } from "./kinds.js";

/** @import { Spec } from "./types.js" */

const ROW_HEIGHT = 26;
const AXIS_HEIGHT = 56;
const TOOLTIP_COLUMNS = 44;
const TOOLTIP_LINES = 12;

/**
 * Draws, or draws afresh, the chart that a canvas's data-chart attribute describes.
 * @param {HTMLCanvasElement} canvas
 */
export function drawChart(canvas) {
  /** @type {Spec} */
  const spec = JSON.parse(canvas.dataset.chart ?? "");
  const config = KINDS[spec.kind](spec);
  Chart.getChart(canvas)?.destroy();
  Chart.defaults.color = themeColour("quiet");
  Chart.defaults.font.family = themeFont("sans");
  if (config.options?.indexAxis === "y" && canvas.parentElement) {
    // Chart.js gives an axis at most half of the height.
    canvas.parentElement.style.height = `${Math.max(spec.marks.length * ROW_HEIGHT, AXIS_HEIGHT) + AXIS_HEIGHT}px`;
  }
  new Chart(canvas, { ...config, options: { ...behaviour(spec), ...config.options }, plugins: [spec.kind === "line" ? dividersPlugin(spec) : bandsPlugin(spec)] });
}

/**
 * @param {Spec} spec
 * @returns {import("./types.js").Config["options"]}
 */
function behaviour(spec) {
  /** @param {{index: number}[]} active */
  const linkOf = (active) => (active.length > 0 ? spec.marks[active[0].index].link : null);
  return {
    animation: false,
    maintainAspectRatio: false,
    locale: "en-US",
    onHover: (_event, active, chart) => {
      chart.canvas.style.cursor = linkOf(active) ? "pointer" : "";
    },
    onClick: (_event, active) => {
      const link = linkOf(active);
      if (link) location.assign(link);
    },
    plugins: {
      legend: { display: false },
      tooltip: {
        displayColors: false,
        padding: 10,
        filter: (_item, position) => position === 0,
        callbacks: {
          title: (items) => items.flatMap((item) => wrap(spec.marks[item.dataIndex].label)),
          label: (item) =>
            spec.marks[item.dataIndex].cells.flatMap((cell, i) => (cell ? wrap(`${spec.columns[i + 1]}: ${cell}`) : [])),
        },
      },
    },
  };
}

/**
 * Only a name that would be taller than the chart loses its middle.
 * @param {string} text
 */
function wrap(text) {
  const lines = text.match(new RegExp(`.{1,${TOOLTIP_COLUMNS}}`, "gsu")) ?? [];
  return lines.length <= TOOLTIP_LINES ? lines : [...lines.slice(0, TOOLTIP_LINES / 2), "…", ...lines.slice(-TOOLTIP_LINES / 2)];
}
