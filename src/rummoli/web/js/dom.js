/** Making elements. Text only ever goes in as text. */

/** @typedef {Record<string, string | number | boolean | null>} Attributes */
/** @typedef {Node | string | null | false} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function fill(element, attributes, children) {
  setAttributes(element, attributes);
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return fill(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes]
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Element} element
 * @param {Attributes} attributes false and null remove an attribute
 */
export function setAttributes(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value === null) element.removeAttribute(name);
    else element.setAttribute(name, value === true ? "" : String(value));
  }
}

/**
 * @param {Element} element
 * @param {Record<string, boolean>} classes
 */
export function setClasses(element, classes) {
  for (const [name, on] of Object.entries(classes)) element.classList.toggle(name, on);
}

/**
 * @template {HTMLElement | SVGElement} E
 * @param {E} element
 * @param {Record<string, string | number>} variables CSS custom properties
 */
export function setVariables(element, variables) {
  for (const [name, value] of Object.entries(variables)) {
    element.style.setProperty(`--${name}`, String(value));
  }
  return element;
}

/** @type {WeakMap<Element, string>} */
const drawnFrom = new WeakMap();

/**
 * Replace an element's children, unless they were drawn from the same data.
 * @param {Element} element
 * @param {unknown} data
 * @param {() => Child[]} draw
 * @returns {boolean} whether anything changed
 */
export function redraw(element, data, draw) {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return false;
  drawnFrom.set(element, key);
  element.replaceChildren();
  fill(element, {}, draw());
  return true;
}

/**
 * @param {string} name a symbol in index.html
 * @param {string} [className]
 */
export function icon(name, className = "") {
  const attributes = { class: `icon ${className}`, "aria-hidden": "true" };
  return svg("svg", attributes, svg("use", { href: `#${name}` }));
}

/**
 * @param {string} className
 * @param {() => void} onClick
 * @param {Child[]} children
 */
export function button(className, onClick, ...children) {
  const element = html("button", { type: "button", class: className }, ...children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A row of radio buttons.
 * @template {string | number} V
 * @param {string} legend
 * @param {[V, ...Child[]][]} options each value, then its label
 * @param {V} chosen
 * @param {(value: V) => void} onChoose
 */
export function picker(legend, options, chosen, onChoose) {
  const labels = options.map(([value, ...label]) => {
    const input = html("input", { type: "radio", name: legend, value, checked: value === chosen });
    input.addEventListener("change", () => onChoose(value));
    return html("label", {}, input, html("span", {}, ...label));
  });
  const row = html("div", { class: "options" }, ...labels);
  return html("fieldset", { class: "picker" }, html("legend", {}, legend), row);
}
