import { themeColour } from "../dom.js";
import { categoryAxis, nameAxis, percentAxis, valueAxis } from "./axes.js";
import { line } from "./line.js";

/** @import { Config, Spec } from "./types.js" */

const RANK_COLOURS = ["main", "second", "warn", "muted"];
const BAND_LABEL_ROOM = 20;

/** @type {Record<Spec["kind"], (spec: Spec) => Config>} */
export const KINDS = { bars, columns, scatter, stacked, line };

/** @param {Spec} spec */
function labels(spec) {
  return spec.marks.map((mark) => mark.label);
}

/**
 * Names that are alike once short stay whole, so that the axis can show where they differ.
 * @param {Spec} spec
 */
function shortLabels({ marks }) {
  return marks.map((mark) => (marks.some((other) => other.short_label === mark.short_label && other.label !== mark.label) ? mark.label : mark.short_label));
}

/** @param {Spec} spec */
function colours(spec) {
  const byTone = new Map([...new Set(spec.marks.map((mark) => mark.tone))].map((tone) => [tone, themeColour(tone)]));
  return spec.marks.map((mark) => byTone.get(mark.tone) ?? "");
}

/**
 * @param {Spec} spec
 * @param {number} index
 */
function values(spec, index) {
  return spec.marks.map((mark) => mark.values[index]);
}

/**
 * A chart with one row for each mark, any part of which can be pointed at.
 * @param {Spec} spec
 * @param {Config["data"]["datasets"]} datasets
 * @param {object} x
 * @param {boolean} [stacked]
 * @returns {Config}
 */
function rows(spec, datasets, x, stacked = false) {
  return {
    type: "bar",
    data: { labels: labels(spec), datasets },
    options: {
      indexAxis: "y",
      interaction: { mode: "index", axis: "y", intersect: false },
      scales: { x: { ...x, stacked }, y: { ...nameAxis(shortLabels(spec)), stacked } },
    },
  };
}

/** @param {Spec} spec */
function bars(spec) {
  const dataset = { data: values(spec, 0), backgroundColor: colours(spec), borderRadius: 3, maxBarThickness: 20 };
  return rows(spec, [dataset], valueAxis(spec.x_title, spec.logarithmic));
}

/** @param {Spec} spec */
function stacked(spec) {
  const datasets = RANK_COLOURS.map((colour, rank) => ({ data: values(spec, rank), backgroundColor: themeColour(colour), maxBarThickness: 20 }));
  return rows(spec, datasets, percentAxis(spec.x_title), true);
}

/**
 * @param {Spec} spec
 * @returns {Config}
 */
function columns(spec) {
  const dataset = { data: values(spec, 0), backgroundColor: colours(spec), borderRadius: 3, categoryPercentage: 0.94, maxBarThickness: 72 };
  return {
    type: "bar",
    data: { labels: labels(spec), datasets: [dataset] },
    options: {
      layout: { padding: { top: spec.bands.length > 0 ? BAND_LABEL_ROOM : 0 } },
      interaction: { mode: "index", axis: "x", intersect: false },
      scales: { x: categoryAxis(spec.x_title, spec.bands.length === 0), y: valueAxis(spec.y_title, spec.logarithmic) },
    },
  };
}

/**
 * @param {Spec} spec
 * @returns {Config}
 */
function scatter(spec) {
  const dataset = {
    data: spec.marks.map(({ values }) => ({ x: values[0], y: values[1] })),
    backgroundColor: colours(spec),
    borderColor: themeColour("surface"),
    pointRadius: 4.5,
    pointHoverRadius: 6,
    pointHitRadius: 3,
    clip: /** @type {const} */ (false),
  };
  const lowest = 10 ** Math.floor(Math.log10(Math.min(...values(spec, 1))));
  return {
    type: "scatter",
    data: { datasets: [dataset] },
    options: {
      layout: { padding: { top: BAND_LABEL_ROOM } },
      scales: { x: percentAxis(spec.x_title), y: { ...valueAxis(spec.y_title, spec.logarithmic), min: lowest } },
    },
  };
}
