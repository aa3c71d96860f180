import { drawChart } from "./charts/draw.js";
import { confirmBefore, copyOnClick, goBackOnClick, loadInto, sendOnce, switchTheme, unfoldOnClick } from "./controls.js";
import { all } from "./dom.js";
import { drawFlameGraph } from "./flame/controls.js";
import { drawGraph } from "./graph.js";
import { highlight } from "./highlight.js";
import { navigateInPlace } from "./in-place.js";
import { keepPicks } from "./picks.js";
import { browseSource } from "./source.js";
import { browseTree } from "./tree.js";
import { acceptSources, acceptUploads } from "./upload.js";

function drawCharts() {
  all(document, "canvas[data-chart]:not([hidden] *)", HTMLCanvasElement).forEach(drawChart);
  all(document, "[data-flame]", HTMLElement).forEach(drawFlameGraph);
}

/** Sets up what a change of view may replace. */
function enhanceViews() {
  all(document, "[data-tree]", HTMLTableElement).forEach(browseTree);
  all(document, ".tabs [aria-current]", HTMLElement).forEach((tab) => tab.parentElement?.scrollTo(tab.offsetLeft + 2 * tab.offsetWidth - innerWidth, 0));
  drawCharts();
}

function drawGraphs() {
  all(document, "[data-graph]", SVGSVGElement).forEach(drawGraph);
}

all(document, "[data-upload]", HTMLFormElement).forEach(acceptUploads);
all(document, "[data-send-sources]", HTMLFormElement).forEach(acceptSources);
all(document, "[data-source-view]", HTMLElement).forEach(browseSource);
all(document, "[data-picker]", HTMLFormElement).forEach(keepPicks);
all(document, "form[method=post]", HTMLFormElement).forEach(sendOnce);
all(document, "[data-confirm]", HTMLButtonElement).forEach(confirmBefore);
all(document, "[data-back]", HTMLButtonElement).forEach(goBackOnClick);
all(document, "[data-copy]", HTMLButtonElement).forEach(copyOnClick);
all(document, "[data-theme-switch]", HTMLButtonElement).forEach((button) => switchTheme(button, drawCharts));
all(document, "[data-unfolds]", HTMLButtonElement).forEach((button) => unfoldOnClick(button, drawChart));
all(document, "[data-load]", HTMLElement).forEach((place) => void loadInto(place).then(drawCharts));
enhanceViews();
navigateInPlace(() => {
  enhanceViews();
  drawGraphs();
});
// The highlighter and the graph's layout are scripts further down the page.
addEventListener("load", () => {
  all(document, ".source", HTMLElement).forEach(highlight);
  drawGraphs();
});
