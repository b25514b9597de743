// Says what the colours and marks that the analysis draws on the board mean.
import { element, html, redraw } from "../dom.js";
import { t } from "../language.js";

/** @import { Key } from "../language.js" */
/** @import { Shown } from "../board/overlays.js" */

/** @type {(look: string, key: Key, text?: string) => HTMLElement} */
const entry = (look, key, text = "") =>
  html("span", {}, html("i", { class: `swatch ${look}` }, text), t(key));

/** @param {Shown} shown what is drawn while no row is pointed at */
export function drawLegend({ heat, moves, played, patterns, shapes }) {
  const has = {
    heat: heat.length > 0,
    moves: moves.length > 0,
    played: played !== null,
    patterns: patterns.length > 0,
    shapes: shapes.length > 0,
  };
  redraw(element("legend"), has, () => [
    has.moves && entry("best", "legendBest", "1"),
    has.played && entry("played", "legendPlayed"),
    has.heat && html("span", {}, t("legendWorse"), entry("heat", "legendBetter")),
    ...(has.patterns || has.shapes ? [entry("white", "white"), entry("black", "black")] : []),
    ...(has.patterns ? [entry("ring", "legendHeld"), entry("ring needed", "legendNeeded")] : []),
    ...(has.shapes
      ? [entry("area", "square"), entry("ring area", "legendGate"), entry("bar", "dalian")]
      : []),
  ]);
}
