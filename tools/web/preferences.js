// How this browser likes the page shown. Games and studies are kept by the server.
import { store, stored } from "./storage.js";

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
  encoding: "", // for files that are not in UTF-8; empty asks
  ...stored(KEY),
};

/** @param {Partial<typeof preferences>} changes */
export function prefer(changes) {
  Object.assign(preferences, changes);
  // Only the changes, since another tab may have stored its own meanwhile.
  store(KEY, { ...stored(KEY), ...changes });
}
