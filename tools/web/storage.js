// What the browser keeps. Where its storage is switched off, nothing outlasts the page.

/**
 * @param {string} key
 * @returns {object}
 */
export function stored(key) {
  try {
    return JSON.parse(localStorage.getItem(key) ?? "{}") ?? {};
  } catch {
    return {};
  }
}

/**
 * @param {string} key
 * @param {object} value
 */
export function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    // Switched off, or full.
  }
}
