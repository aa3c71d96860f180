import { all } from "./dom.js";

/** More than this would hold up the page for seconds. */
const MOST_CHARACTERS = 1_500_000;

/** Endings that the library does not know as a language's name. @type {Record<string, string>} */
const LANGUAGES = { groovy: "java", scala: "java", cu: "cpp", inc: "c", inl: "cpp", tcc: "cpp", h: "cpp", pyx: "python" };

/**
 * Colours a listing's code. Its lines are read as one text, since a comment or a string may span several.
 * @param {HTMLElement} listing
 */
export function highlight(listing) {
  const ending = listing.dataset.file?.split(".").pop()?.toLowerCase() ?? "";
  const language = Object.hasOwn(LANGUAGES, ending) ? LANGUAGES[ending] : ending;
  const lines = all(listing, "code", HTMLElement);
  const text = lines.map((line) => line.textContent).join("\n");
  if (typeof hljs === "undefined" || !hljs.getLanguage(language) || text.length > MOST_CHARACTERS) return;

  // The library escapes the text. Only the text and the classes of its answer reach the page.
  const markup = hljs.highlight(text, { language, ignoreIllegals: true }).value;
  const pieces = splitLines(new DOMParser().parseFromString(`<div>${markup}</div>`, "text/html").body);
  lines.forEach((line, index) => line.replaceChildren(...pieces[index]));
}

/**
 * Each line's text, in pieces that have the class of the innermost span around them.
 * @param {HTMLElement} coloured
 */
function splitLines(coloured) {
  /** @type {(HTMLElement | string)[][]} */
  const lines = [[]];
  const texts = document.createTreeWalker(coloured, NodeFilter.SHOW_TEXT);
  for (let node = texts.nextNode(); node; node = texts.nextNode()) {
    const className = node.parentElement?.className;
    (node.textContent ?? "").split("\n").forEach((textContent, index) => {
      if (index > 0) lines.push([]);
      lines[lines.length - 1].push(className ? Object.assign(document.createElement("span"), { className, textContent }) : textContent);
    });
  }
  return lines;
}
