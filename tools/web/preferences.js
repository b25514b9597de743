// How this browser likes the page shown. Games and studies are kept by the server.

const KEY = "jiuqi";

export const preferences = {
  language: "", // empty follows the browser
  lettersDown: false,
  showHeat: true,
  showArrows: true,
  showPatterns: false,
  showShapes: false,
  showNumbers: false,
  studyTab: "lines",
  ...stored(),
};

/** @returns {object} */
function stored() {
  try {
    return JSON.parse(localStorage.getItem(KEY) ?? "{}");
  } catch {
    return {};
  }
}

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Storage is switched off, so the choice lasts until the page is left.
  }
}
