/** The browser's share of the catalogue in `words/`. */

/** @type {Record<string, string>} */
let templates = {};
const language = document.documentElement.lang;
const plurals = new Intl.PluralRules(language);
const numbers = new Intl.NumberFormat(language);
const changes = new Intl.NumberFormat(language, { signDisplay: "exceptZero" });

/** @param {Record<string, string>} words */
export function learn(words) {
  templates = words;
}

/**
 * @param {string} template
 * @param {Record<string, string | number>} values
 * @returns {string}
 */
export function fillIn(template, values) {
  return template.replace(/\{(\w+)(?::(\w+))?\}/g, (_, name, unit) => {
    const value = values[name] ?? "";
    if (typeof value === "string") return value;
    if (!unit) return numbers.format(value);
    return fillIn(lookUp(`unit.${unit}.${plurals.select(value)}`), { n: value });
  });
}

/** @param {string} key */
function lookUp(key) {
  const template = templates[key];
  if (template === undefined) throw new RangeError(key);
  return template;
}

/**
 * @param {string} key
 * @param {Record<string, string | number>} [values]
 */
export function say(key, values = {}) {
  return fillIn(lookUp(`ui.${key}`), values);
}

/** @param {number} n */
export function number(n) {
  return numbers.format(n).replace("-", "−");
}

/** @param {number} n */
export function signed(n) {
  return changes.format(n).replace("-", "−");
}
