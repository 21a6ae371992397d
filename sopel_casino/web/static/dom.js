// Making elements. Text only ever becomes a text node, so that no nick can be markup.

/** @typedef {Node | string | false | null | undefined} Child */
/** @typedef {Record<string, string | number | boolean | undefined>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes `true` gives an empty one, and `false` none
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === undefined) continue;
    element.setAttribute(name, value === true ? "" : String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
function present(children) {
  return children.flatMap((child) => (child ? [child] : []));
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {() => void} action
 * @param {Child[]} children
 */
export function button(attributes, action, ...children) {
  const made = html("button", { type: "button", ...attributes }, ...children);
  made.addEventListener("click", action);
  return made;
}

/**
 * Hands numbers to the style sheet.
 * @template {HTMLElement} E
 * @param {E} element
 * @param {Record<string, number>} numbers
 */
export function styled(element, numbers) {
  for (const [name, n] of Object.entries(numbers)) element.style.setProperty(`--${name}`, `${n}`);
  return element;
}

/** @param {string} id */
export function part(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @type {Map<string, string>} */
const drawnFrom = new Map();

/**
 * Fills a part of the page anew, if what it shows has changed. Otherwise a tap, a slider and the
 * focus are left alone.
 * @param {string} id
 * @param {unknown} source
 * @param {() => Child[]} draw
 */
export function redraw(id, source, draw) {
  const key = JSON.stringify(source);
  if (drawnFrom.get(id) === key) return;
  drawnFrom.set(id, key);
  const region = part(id);
  const focused = region.contains(document.activeElement) && document.activeElement;
  region.replaceChildren(...present(draw()));
  if (focused instanceof HTMLElement) {
    const same = [...region.querySelectorAll("button")].find(
      (other) => other.dataset.key && other.dataset.key === focused.dataset.key,
    );
    (same ?? part("dock")).focus({ preventScroll: true });
  }
}

/**
 * @param {string} words with a `<gap>`
 * @param {string | number} value
 */
export function fill(words, value) {
  return words.replace(/<\w+>/, () => `${value}`);
}
