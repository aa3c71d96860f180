import { drawChart } from "./charts/draw.js";
import { confirmBefore, copyOnClick, goBackOnClick, switchTheme } from "./controls.js";
import { all } from "./dom.js";
import { explore } from "./flame.js";
import { highlight } from "./highlight.js";
import { keepPicks } from "./picks.js";
import { browseSource } from "./source.js";
import { acceptSources, acceptUploads } from "./upload.js";

function drawCharts() {
  all(document, "canvas[data-chart]", HTMLCanvasElement).forEach(drawChart);
}

all(document, "[data-upload]", HTMLFormElement).forEach(acceptUploads);
all(document, "[data-send-sources]", HTMLFormElement).forEach(acceptSources);
all(document, "[data-source-view]", HTMLElement).forEach(browseSource);
all(document, "[data-flame]", SVGSVGElement).forEach(explore);
all(document, "[data-picker]", HTMLFormElement).forEach(keepPicks);
all(document, "[data-confirm]", HTMLButtonElement).forEach(confirmBefore);
all(document, "[data-back]", HTMLButtonElement).forEach(goBackOnClick);
all(document, "[data-copy]", HTMLButtonElement).forEach(copyOnClick);
all(document, "[data-theme-switch]", HTMLButtonElement).forEach((button) => switchTheme(button, drawCharts));
all(document, ".tabs [aria-current]", HTMLElement).forEach((tab) => tab.parentElement?.scrollTo(tab.offsetLeft - tab.offsetWidth, 0));
drawCharts();
// The highlighter is a script further down the page.
addEventListener("load", () => all(document, ".source", HTMLElement).forEach(highlight));
