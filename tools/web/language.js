// Picks the language, and fills in the words of strings.js.
import { preferences } from "./preferences.js";
import { STRINGS } from "./strings.js";

/** @typedef {keyof typeof STRINGS} Key */

export function language() {
  const wanted = [preferences.language, ...navigator.languages].find((tag) =>
    /^(zh|en|bo)\b/.test(tag),
  );
  // Readers of Tibetan are likelier to read Chinese than English.
  return !wanted || wanted.startsWith("en") ? "en" : "zh";
}

/**
 * The wording for a key, with the values in place of {0}, {1} and so on.
 * @param {Key} key
 * @param {(string | number)[]} values
 */
export function t(key, ...values) {
  const wording = STRINGS[key][language() === "zh" ? 1 : 0];
  return wording.replace(/\{(\d)\}/g, (_, index) => String(values[Number(index)]));
}

/**
 * The wording for a name that comes from the server or the markup; the name itself if there is none.
 * @param {string} name
 */
export function term(name) {
  return Object.hasOwn(STRINGS, name) ? t(/** @type {Key} */ (name)) : name;
}

/**
 * A field's label without the hint in brackets, for use in a sentence.
 * @param {string} name
 */
export const shortTerm = (name) => term(name).replace(/\s*[(（].*/, "");

/**
 * The server names rules and formats as files and commands do. This names them as the page does.
 * @param {string} message
 */
export function inOwnWords(message) {
  if (message.startsWith("rules:1: "))
    return message.slice("rules:1: ".length).replace(/\b([a-z]+(_[a-z]+)+|size)\b/g, shortTerm);
  return message
    .replace(/\bthe ([a-z]+) format\b| ?\b([a-z]+) 格式/g, (whole, english, chinese) => {
      const key = `format-${english ?? chinese}`;
      return Object.hasOwn(STRINGS, key) ? t("formatNamed", term(key).replace(/格式$/, "")) : whole;
    })
    .replace(/(?<=; )yaml(?= can$)|(?<=改用 )yaml$/, t("format-yaml"));
}

export function translatePage() {
  document.documentElement.lang = language() === "zh" ? "zh-Hans" : "en";
  for (const node of document.querySelectorAll("[data-text], [data-label], [data-hint]")) {
    const { text, label, hint } = /** @type {HTMLElement} */ (node).dataset;
    if (text) node.textContent = term(text);
    if (hint) node.setAttribute("placeholder", term(hint));
    if (label) node.setAttribute("aria-label", term(label));
    if (label && node instanceof HTMLButtonElement) node.title = term(label);
  }
}
