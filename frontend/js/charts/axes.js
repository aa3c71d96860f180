import { themeColour, themeFont } from "../dom.js";
import { shortenAll } from "./labels.js";

const COMPACT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 4 });
const LABEL_CHARACTER_WIDTH = 7;
const LABEL_SHARE_OF_CHART = 0.44;

/** Where zero stands on a logarithmic axis, which has no place for it. */
const LOG_FLOOR = 0.5;

/**
 * @param {string} title
 * @param {boolean} whole whether ticks fall on whole numbers only
 */
export function linearAxis(title, whole) {
  const callback = (/** @type {string | number} */ value) => COMPACT.format(Number(value));
  return {
    type: /** @type {const} */ ("linear"),
    title: { display: title !== "", text: title },
    grid: { color: themeColour("line") },
    border: { display: false },
    ticks: { maxTicksLimit: 7, precision: whole ? 0 : undefined, maxRotation: 0, callback },
  };
}

/**
 * @param {string} title
 * @param {boolean} logarithmic
 */
export function valueAxis(title, logarithmic) {
  const linear = linearAxis(title, true);
  if (!logarithmic) return linear;
  return {
    ...linear,
    type: /** @type {const} */ ("logarithmic"),
    title: { display: true, text: `${title} (log scale)` },
    min: LOG_FLOOR,
    /** @param {import("chart.js").Scale} axis */
    afterBuildTicks(axis) {
      const powers = Math.floor(Math.log10(Math.max(axis.max, 1))) + 1;
      axis.ticks = [{ value: LOG_FLOOR }, ...Array.from({ length: powers }, (_, power) => ({ value: 10 ** power }))].filter((tick) => tick.value >= axis.min);
    },
    ticks: {
      maxRotation: 0,
      callback: (/** @type {string | number} */ value) => (value === LOG_FLOOR ? "0" : COMPACT.format(Number(value))),
    },
  };
}

/** @param {string} title */
export function percentAxis(title) {
  const callback = (/** @type {string | number} */ value) => `${value}%`;
  return { ...linearAxis(title, true), min: 0, max: 100, ticks: { maxRotation: 0, callback } };
}

/**
 * @param {string} title
 * @param {boolean} [slant] whether labels that do not fit slant before any is left out
 */
export function categoryAxis(title, slant = false) {
  return {
    title: { display: title !== "", text: title },
    grid: { display: false },
    border: { color: themeColour("line-strong") },
    ticks: slant ? { maxRotation: 50, autoSkipPadding: 2 } : { maxRotation: 0, autoSkipPadding: 14 },
  };
}

/**
 * An axis of names, each cut to the room that there is.
 * @param {string[]} names
 */
export function nameAxis(names) {
  return {
    ...categoryAxis(""),
    ticks: {
      autoSkip: false,
      color: themeColour("text"),
      font: { family: themeFont("mono"), size: 11 },
      /**
       * @this {import("chart.js").Scale}
       * @param {string | number} index
       */
      callback(index) {
        return shortenAll(names, Math.floor((this.chart.width * LABEL_SHARE_OF_CHART) / LABEL_CHARACTER_WIDTH))[Number(index)];
      },
    },
  };
}
