// What both kinds of page need: their data, elements, fonts and keys.

/** @import { Path } from "./data.d.ts" */

export const prefersStillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} id */
export function byId(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function dataIn(id) {
  return JSON.parse(byId(id).textContent ?? "");
}

/**
 * An HTML element. Strings among its children stay text.
 * @param {string} tag
 * @param {(Node | string)[]} children
 */
export function html(tag, children, className = "") {
  const element = document.createElement(tag);
  element.className = className;
  element.append(...children);
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} children
 */
export function svg(tag, attributes = {}, children = []) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) {
    element.setAttribute(name, String(value));
  }
  for (const child of children) {
    element.append(child);
  }
  return /** @type {SVGGraphicsElement} */ (element);
}

/** @param {Path} path */
export function pathElement([ink, width, outline]) {
  const color = `var(--ink${ink})`;
  const style = width ? `fill: none; stroke: ${color}; stroke-width: ${width}` : `fill: ${color}`;
  return svg("path", { d: outline, style });
}

/**
 * Change a text only if it differs, so that a screen reader does not say it again.
 * @param {HTMLElement} element
 * @param {string} text
 */
export function write(element, text) {
  if (element.textContent !== text) {
    element.textContent = text;
  }
}

/** @param {number} value @param {number} least @param {number} most */
export function clamp(value, least, most) {
  return Math.max(least, Math.min(most, value));
}

/** The fonts come as bytes, which takes no request. */
export function loadFonts() {
  for (const [weight, base64] of Object.entries(dataIn("fonts"))) {
    const bytes = Uint8Array.from(atob(base64), (char) => char.charCodeAt(0));
    document.fonts.add(new FontFace("Inter", bytes, { weight }));
  }
}

/**
 * After a click or a tap the focus goes to `home`, so that Enter and Space do not press it again.
 * @param {HTMLElement} button
 * @param {HTMLElement} home
 * @param {() => void} action
 */
export function onPress(button, home, action) {
  button.addEventListener("click", (event) => {
    action();
    if (event.detail > 0 || !button.offsetParent) {
      home.focus({ preventScroll: true });
    }
  });
}

/**
 * The key's name in lower case, as "u", "arrowleft" or "ctrl+z"; "" if it is not the page's.
 * On a keyboard with other letters than Latin ones, a letter goes by its place.
 * @param {KeyboardEvent} event
 */
export function keyName(event) {
  const pressesButton = event.target instanceof HTMLButtonElement && /^(Enter| )$/.test(event.key);
  if (pressesButton || event.altKey) {
    return "";
  }
  const isOtherLetter = /^\P{ASCII}$/u.test(event.key) && event.code.startsWith("Key");
  const name = (isOtherLetter ? event.code.slice(-1) : event.key).toLowerCase();
  return event.ctrlKey || event.metaKey ? `ctrl+${name}` : name;
}
