import { themeColour } from "../dom.js";

/**
 * Shades and names ranges of an x axis that runs from 0 to 100.
 * @param {import("./types.js").Spec} spec
 * @returns {import("chart.js").Plugin}
 */
export function bandsPlugin(spec) {
  const shade = themeColour("band");
  const ink = themeColour("quiet");
  return {
    id: "bands",
    beforeDatasetsDraw({ ctx, chartArea }) {
      ctx.save();
      ctx.font = `11px ${Chart.defaults.font.family}`;
      for (const band of spec.bands) {
        const left = chartArea.left + (chartArea.width * band.from) / 100;
        const width = (chartArea.width * (band.to - band.from)) / 100;
        ctx.fillStyle = shade;
        ctx.fillRect(left, chartArea.top, width, chartArea.height);
        ctx.fillStyle = ink;
        ctx.textAlign = band.from === 0 ? "left" : "right";
        ctx.fillText(band.label, band.from === 0 ? left : left + width, chartArea.top - 7);
      }
      ctx.restore();
    },
  };
}
