import { one } from "../dom.js";
import { noteAddress } from "../in-place.js";
import { framesOf, overlaps, WHOLE } from "./frames.js";
import { paintFrames, paintMinimap, ROW_HEIGHT } from "./paint.js";

/** @import { Answer, Frame, Span } from "./types.js" */

const SETTLE_MS = 120;
const GLIDE_MS = 140;

/** A flame graph on a canvas. It draws the frames that it has at once, and asks the server for those that a closer look shows. */
export class FlameGraph {
  /** @type {Span} */
  span = WHOLE;
  /** @type {Frame[]} */
  frames = [];
  /** @type {Frame | undefined} */
  outlined;
  needle = "";
  /** @type {Frame[]} Those of the whole width. */
  #overview = [];
  #requests = 0;
  #settling = 0;
  #painting = 0;

  /** @param {HTMLElement} root */
  constructor(root) {
    this.root = root;
    this.upwards = root.dataset.upwards === "true";
    this.parameter = root.dataset.parameter ?? "zoom";
    this.scroller = one(root, "[role=tree]", HTMLElement);
    this.canvas = one(this.scroller, "canvas", HTMLCanvasElement);
    this.minimap = one(root, ".minimap canvas", HTMLCanvasElement);
    /** A graph inside another page keeps its state to itself. */
    this.ownAddress = root.dataset.address ? new URL(root.dataset.address, location.href) : null;
    this.needle = this.#address().searchParams.get("find")?.trim().toLowerCase() ?? "";
    this.#take(JSON.parse(root.dataset.flame ?? ""));
    this.#toFirstRow();
    this.scroller.addEventListener("scroll", () => this.repaint());
    new ResizeObserver(() => this.paintAll()).observe(this.scroller);
  }

  #address() {
    return this.ownAddress ?? new URL(location.href);
  }

  /** @param {Answer} answer */
  #take(answer) {
    this.#overview = framesOf(answer, "frames");
    this.#show(this.#overview);
    this.#writeTrail(framesOf(answer, "trail"));
    const matches = one(this.root, "[data-matches]", HTMLElement);
    matches.textContent = answer.matched === null ? "" : `The search matches ${answer.matched}.`;
    this.paintAll();
  }

  /** @param {Frame[]} frames */
  #show(frames) {
    const fromEnd = this.scroller.scrollHeight - this.scroller.scrollTop;
    this.frames = frames;
    this.rows = 1 + Math.max(...frames.map((frame) => frame.row));
    this.root.style.setProperty("--rows-height", `${this.rows * ROW_HEIGHT}px`);
    if (this.upwards) this.scroller.scrollTop = this.scroller.scrollHeight - fromEnd;
  }

  #toFirstRow() {
    this.scroller.scrollTop = this.upwards ? this.scroller.scrollHeight : 0;
    this.paintAll();
  }

  /** @param {Frame[]} trail */
  #writeTrail(trail) {
    const first = this.#overview[0];
    const back = (/** @type {string} */ text, /** @type {string | null} */ zoom) => {
      return Object.assign(document.createElement("button"), { className: "plain", textContent: text, onclick: () => this.zoomTo(zoom) });
    };
    const link = (/** @type {string} */ text, /** @type {string | null | undefined} */ href) => {
      return href ? [Object.assign(document.createElement("a"), { textContent: text, href })] : [];
    };
    const steps = [
      back("Zoom out fully", null),
      ...trail.map((frame) => Object.assign(back(frame.of?.label ?? "", frame.zoom), { title: frame.of?.name })),
      ...link("Open this function", first.of?.link),
      ...link("Open its source", first.of?.source_link),
    ];
    one(this.root, "[data-trail]", HTMLElement).replaceChildren(...(this.#address().searchParams.get(this.parameter) ? steps : []));
  }

  /** A row's distance from the top of the canvas. */
  top = (/** @type {number} */ row) => (this.upwards ? (this.rows ?? 1) - 1 - row : row) * ROW_HEIGHT - this.scroller.scrollTop;

  paintAll() {
    paintMinimap(this.minimap, this.#overview, this.upwards);
    this.#paint();
  }

  repaint() {
    if (this.#painting === 0) this.#painting = requestAnimationFrame(() => this.#paint());
  }

  #paint() {
    this.#painting = 0;
    paintFrames(this.canvas, this.frames, this);
    this.root.style.setProperty("--from", `${100 * this.span.from}%`);
    this.root.style.setProperty("--to", `${100 * this.span.to}%`);
  }

  /**
   * Null if it failed, or a later request has been made.
   * @param {Span} span
   * @returns {Promise<Answer | null>}
   */
  async #fetch(span) {
    const request = ++this.#requests;
    const url = new URL(this.#address());
    Object.entries({ ...span, frames: this.parameter }).forEach(([name, value]) => url.searchParams.set(name, String(value)));
    const answer = await fetch(url)
      .then((response) => (response.ok ? response.json() : null))
      .catch(() => null);
    if (request !== this.#requests) return null;
    if (!answer) one(this.root, "[data-matches]", HTMLElement).textContent = "The server gave no frames. Load the page again.";
    return answer;
  }

  /**
   * Moves the window, and looks closer once it has come to rest.
   * @param {Span} span
   */
  moveTo(span) {
    this.span = span;
    this.repaint();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(() => this.lookCloser(), SETTLE_MS);
  }

  async lookCloser() {
    clearTimeout(this.#settling);
    const span = this.span;
    const answer = await this.#fetch(span);
    if (answer) {
      const around = this.#overview.filter((frame) => !overlaps(frame, span));
      this.#show([...around, ...framesOf(answer, "frames")].sort((one, other) => one.row - other.row || one.left - other.left));
      this.repaint();
    }
  }

  /**
   * Makes a frame the first. The window glides to it while its frames are fetched.
   * @param {string | null} zoom
   * @param {Frame} [frame]
   */
  async zoomTo(zoom, frame) {
    clearTimeout(this.#settling);
    this.#remember(this.parameter, zoom, true);
    const [answer] = await Promise.all([this.#fetch(WHOLE), frame && this.#glideTo({ from: frame.left, to: frame.left + frame.width })]);
    if (answer) {
      this.span = WHOLE;
      this.outlined = undefined;
      this.#take(answer);
      this.#toFirstRow();
    }
  }

  /** @param {Span} end */
  async #glideTo(end) {
    const [start, began] = [this.span, performance.now()];
    for (let done = matchMedia("(prefers-reduced-motion)").matches ? 1 : 0; done < 1; ) {
      await new Promise(requestAnimationFrame);
      done = Math.min(1, (performance.now() - began) / GLIDE_MS);
      this.span = { from: start.from + (end.from - start.from) * done, to: start.to + (end.to - start.to) * done };
      this.#paint();
    }
  }

  /**
   * Marks the frames that are here at once. The server then tells what matches in the rest.
   * @param {string} text
   */
  search(text) {
    this.needle = text.trim().toLowerCase();
    this.#remember("find", text || null, false);
    this.repaint();
    clearTimeout(this.#settling);
    this.#settling = setTimeout(async () => {
      const answer = await this.#fetch(WHOLE);
      if (answer) this.#take(answer);
      if (answer && this.span.to - this.span.from < 1) await this.lookCloser();
    }, SETTLE_MS);
  }

  /**
   * @param {string} name
   * @param {string | null} value
   * @param {boolean} isStep whether Back undoes it
   */
  #remember(name, value, isStep) {
    const url = this.#address();
    if (value === null) url.searchParams.delete(name);
    else url.searchParams.set(name, value);
    if (!this.ownAddress) noteAddress(url, isStep);
  }
}
