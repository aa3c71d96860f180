import { resolveColour, themeFont } from "../dom.js";
import { fit, overlaps } from "./frames.js";

/** @import { Frame, Span } from "./types.js" */

export const ROW_HEIGHT = 19;

/** The project's packages are warm, and the libraries' cool and pale. */
const OWN_HUES = [8, 20, 30, 38, 46, 54, 68, 350];
const LIBRARY_HUES = [165, 180, 195, 208, 220, 235, 255];

/** @type {Map<string, string>} */
const resolved = new Map();

export function forgetColours() {
  resolved.clear();
}

/** @param {string} css */
function colour(css) {
  if (!resolved.has(css)) resolved.set(css, resolveColour(css));
  return resolved.get(css) ?? "";
}

/** @param {Frame} frame */
function fill({ of, change }) {
  if (change || !of?.link) return `var(--${change ?? "same"})`;
  const hues = of.own ? OWN_HUES : LIBRARY_HUES;
  const hue = hues[Math.abs(of.colour) % hues.length];
  return of.own ? `light-dark(hsl(${hue} 85% 79%), hsl(${hue} 48% 32%))` : `light-dark(hsl(${hue} 38% 84%), hsl(${hue} 26% 30%))`;
}

/**
 * Sizes a canvas to its box, and clears it.
 * @param {HTMLCanvasElement} canvas
 */
function begin(canvas) {
  const { clientWidth: width, clientHeight: height } = canvas;
  const pixels = [Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio)];
  if (canvas.width !== pixels[0] || canvas.height !== pixels[1]) [canvas.width, canvas.height] = pixels;
  const pen = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return { pen, width, height };
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Frame[]} frames
 * @param {{span: Span, top: (row: number) => number, needle: string, outlined: Frame | undefined}} view
 */
export function paintFrames(canvas, frames, { span, top, needle, outlined }) {
  const { pen, width, height } = begin(canvas);
  pen.font = `11px ${themeFont("mono")}`;
  const letter = pen.measureText("m").width;
  const place = (/** @type {number} */ at) => Math.min(width, Math.max(0, ((at - span.from) / (span.to - span.from)) * width));
  for (const frame of frames) {
    const y = top(frame.row);
    if (y < -ROW_HEIGHT || y > height || !overlaps(frame, span)) continue;
    const x = place(frame.left);
    const room = place(frame.left + frame.width) - x;
    if (frame.of) {
      const found = needle !== "" && frame.of.link !== null && frame.of.name.toLowerCase().includes(needle);
      pen.globalAlpha = needle && !found ? 0.4 : 1;
      pen.fillStyle = colour(found ? "var(--found)" : fill(frame));
      pen.fillRect(x, y, room > 3 ? room - 1 : room, ROW_HEIGHT - 1);
      pen.globalAlpha = 1;
      if (room > 3 * letter) {
        pen.fillStyle = colour("var(--text)");
        pen.fillText(fit(frame.of.label, Math.floor((room - 6) / letter)), x + 3, y + 13);
      }
    } else {
      pen.fillStyle = colour("var(--rest)");
      pen.fillRect(x, y, room, 4);
      pen.fillStyle = colour("var(--main)");
      if (frame.matched > 0) pen.fillRect(x, y, Math.max(1, place(frame.left + frame.matched) - x), ROW_HEIGHT - 1);
    }
  }
  if (outlined) {
    const x = place(outlined.left);
    pen.strokeStyle = colour("var(--text)");
    pen.lineWidth = 2;
    pen.strokeRect(x + 1, top(outlined.row) + 1, Math.max(1, place(outlined.left + outlined.width) - x - 3), ROW_HEIGHT - 3);
  }
}

/**
 * @param {HTMLCanvasElement} canvas
 * @param {Frame[]} frames of the whole graph
 * @param {boolean} upwards
 */
export function paintMinimap(canvas, frames, upwards) {
  const { pen, width, height } = begin(canvas);
  const pitch = height / (1 + (frames.at(-1)?.row ?? 0));
  for (const frame of frames.filter(({ of }) => of)) {
    pen.fillStyle = colour(fill(frame));
    pen.fillRect(frame.left * width, upwards ? height - (frame.row + 1) * pitch : frame.row * pitch, frame.width * width, Math.max(1, pitch));
  }
}
