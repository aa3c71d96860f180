/** @import { Answer, Frame, Span } from "./types.js" */

export const WHOLE = { from: 0, to: 1 };

/**
 * @param {Answer} answer
 * @param {"frames" | "trail"} part
 * @returns {Frame[]}
 */
export function framesOf(answer, part) {
  return answer[part].map(([of, row, left, width, figures, zoom, change, matched]) => {
    return { of: answer.functions[of], joined: Math.max(1, -of), row, left, width, figures, zoom, change, matched };
  });
}

/** @param {Frame} frame */
export function describe(frame) {
  return frame.of ? `${frame.of.name}: ${frame.figures}` : frame.figures;
}

/**
 * @param {Frame} frame
 * @param {Span} span
 */
export function overlaps(frame, span) {
  return frame.left < span.to && frame.left + frame.width > span.from;
}

/**
 * @param {Frame[]} frames
 * @param {number} row
 * @param {number} at
 */
export function frameAt(frames, row, at) {
  return frames.find((frame) => frame.row === row && frame.left <= at && at < frame.left + frame.width);
}

/**
 * @param {Frame[]} frames row by row, from the left
 * @param {Frame} from
 * @param {string} key an arrow, with up towards the first row
 */
export function neighbour(frames, from, key) {
  const middle = (/** @type {Frame} */ frame) => frame.left + frame.width / 2;
  const inRow = frames.filter((frame) => frame.row === from.row);
  switch (key) {
    case "ArrowUp":
      return frameAt(frames, from.row - 1, middle(from));
    case "ArrowDown":
      return frames.find((frame) => frame.row === from.row + 1 && middle(frame) > from.left && middle(frame) < from.left + from.width);
    case "ArrowLeft":
      return inRow.findLast((frame) => middle(frame) < from.left);
    default:
      return inRow.find((frame) => middle(frame) > from.left + from.width);
  }
}

/**
 * A window of a width, as near to a start as the graph's edges allow.
 * @param {number} from
 * @param {number} width
 * @returns {Span}
 */
export function within(from, width) {
  const kept = Math.min(1, Math.max(1e-9, width));
  const start = Math.min(Math.max(0, from), 1 - kept);
  return { from: start, to: Math.min(1, start + kept) };
}

/**
 * Drops a name's parameters first, and then as little of its class as will do.
 * @param {string} label
 * @param {number} room in characters
 */
export function fit(label, room) {
  if (label.length <= room) return label;
  const plain = label.replace(/(?<=[\w>])\([^()]*\)( const)?$/, "");
  if (plain.length <= room) return plain;
  const [, owner = "", member = plain] = plain.match(/([\w$<>…()*]+)((?:\.|::)[^.:]+)$/) ?? [];
  if (owner && owner.length + member.length <= room) return owner + member;
  if (owner && member.length + 4 <= room) return `${owner.slice(0, room - member.length - 1)}…${member}`;
  const bare = member.replace(/^[.:]+/, "");
  return bare.length <= room ? bare : room < 4 ? "" : `${bare.slice(0, room - 1)}…`;
}
