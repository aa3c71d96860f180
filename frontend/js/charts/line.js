import { themeColour } from "../dom.js";
import { categoryAxis, linearAxis } from "./axes.js";

/** @import { Config, Spec } from "./types.js" */

const MOST_DOTS = 60;

/**
 * A history: its values, the band that each was allowed, and a dashed level for each pinned run.
 * @param {Spec} spec
 * @returns {Config}
 */
export function line(spec) {
  const column = (/** @type {number} */ index) => spec.marks.map((mark) => mark.values[index] ?? null);
  const plain = { pointRadius: 0, pointHoverRadius: 0, borderWidth: 0, stepped: /** @type {const} */ ("middle") };
  const usualRadius = spec.marks.length > MOST_DOTS ? 0 : 3.5;
  const values = {
    data: column(0),
    borderColor: themeColour("main"),
    borderWidth: 2,
    pointBackgroundColor: spec.marks.map((mark) => themeColour(mark.tone)),
    pointBorderColor: themeColour("surface"),
    pointRadius: spec.marks.map((mark) => (mark.tone === "main" ? usualRadius : 6.5)),
    pointHoverRadius: 7,
    clip: /** @type {const} */ (false),
  };
  const low = { ...plain, data: column(1) };
  const high = { ...plain, data: column(2), fill: "-1", backgroundColor: themeColour("noise") };
  const pins = spec.bands.map((pin) => ({
    ...plain,
    data: spec.marks.map(() => pin.from),
    borderWidth: 1.5,
    borderDash: [5, 4],
    borderColor: themeColour("muted"),
  }));
  const y = {
    ...linearAxis(spec.y_title, false),
    // The margin must not reach below zero.
    grace: Math.min(...column(0).filter((value) => value !== null)) > 0.1 * Math.max(...column(0).map(Number)) ? "8%" : 0,
  };
  return {
    type: "line",
    data: { labels: spec.marks.map((mark) => mark.label), datasets: [values, low, high, ...pins] },
    options: {
      interaction: { mode: "index", intersect: false },
      scales: { x: { ...categoryAxis(spec.x_title), offset: true }, y },
    },
  };
}
