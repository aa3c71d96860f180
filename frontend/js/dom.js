/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T[]}
 */
export function all(parent, selector, type) {
  return [...parent.querySelectorAll(selector)].flatMap((element) => (element instanceof type ? [element] : []));
}

/**
 * @template {Element} T
 * @param {ParentNode} parent
 * @param {string} selector
 * @param {new () => T} type
 * @returns {T}
 */
export function one(parent, selector, type) {
  const [element] = all(parent, selector, type);
  if (!element) throw new Error(`The page lacks ${selector}`);
  return element;
}

/** @param {string} name */
export function themeColour(name) {
  return resolveColour(`var(--${name})`);
}

/**
 * A colour as a canvas takes it. Only a styled element resolves variables and light-dark().
 * @param {string} css
 */
export function resolveColour(css) {
  const probe = document.body.appendChild(document.createElement("span"));
  probe.style.color = css;
  const colour = getComputedStyle(probe).color;
  probe.remove();
  return colour;
}

/** @param {"sans" | "mono"} name */
export function themeFont(name) {
  return getComputedStyle(document.body).getPropertyValue(`--${name}`);
}
