// The rows of the analysis panel. Pointing at one shows its subject on the board.
import { study } from "../api.js";
import { classes, html } from "../dom.js";
import { t } from "../language.js";

/** @import { Child } from "../dom.js" */
/** @import { Spotlight } from "../board/overlays.js" */
/** @import { StudyState } from "../types.js" */

/**
 * What a tab shows.
 * @typedef {object} Panel
 * @property {unknown} shown all that `build` depends on
 * @property {() => Child[]} build
 * @property {boolean} [stale] it is still about another position
 */

/** @type {Spotlight | null} */
export let spotlight = null;
let spotlightFen = "";

/** @param {Spotlight | null} subject */
export function light(subject) {
  spotlight = subject;
  study.onChange();
}

/** @param {StudyState} state */
export function dimIfMoved({ board }) {
  if (spotlightFen !== board.fen) spotlight = null;
  spotlightFen = board.fen;
}

/**
 * Unless it has another `click`, a move's row plays the move.
 * @param {Spotlight & { look?: string, click?: () => unknown }} subject
 * @param {Child[]} cells
 */
export function row(subject, ...cells) {
  const { move, look, click = () => (move ? playMove(move) : light(subject)) } = subject;
  const mousemove = () => spotlight === subject || light(subject);
  return html("button", { class: classes("finding", look), click, mousemove }, ...cells);
}

/** @param {string} text */
async function playMove(text) {
  if (study.state?.board.draft) await study.act({ action: "cancel" });
  await study.act({ action: "move", text });
}

/**
 * A move with its mark, and its other names in a position that is its own mirror image.
 * @param {{ move: string, mark?: string | null, mirrors?: string[] }} named
 */
export function moveName({ move, mark, mirrors = [] }) {
  return html(
    "b",
    {},
    move,
    mark && html("em", {}, mark),
    mirrors.length > 0 &&
      html("span", { class: "mirrors", title: t("mirrorsMean") }, ` = ${mirrors.join(" ")}`),
  );
}

/** @param {Child[]} content */
export const aside = (...content) => html("p", { class: "aside" }, ...content);

/** @param {Child[]} content */
export const figure = (...content) => html("span", { class: "figure" }, ...content);

/** @param {Child[]} content */
export const keyFigure = (...content) => html("span", { class: "figure strong" }, ...content);
