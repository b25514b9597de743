// Words and icons that the page and a study's HTML file both show.
import { html } from "./dom.js";
import { t } from "./language.js";

/** @import { Board, GameSummary, Picture, Side } from "./types.js" */

/** @param {Side} side */
export function stoneIcon(side) {
  return html("i", { class: `stone-icon ${side}`, role: "img", "aria-label": t(side) });
}

/** @param {Picture & Pick<Board, "candidates" | "more_candidates" | "owed" | "phase" | "flying">} board */
export function instruction({
  candidates,
  more_candidates,
  owed,
  choices,
  draft,
  phase,
  flying,
  side,
  centre,
}) {
  if (candidates.length) return t(more_candidates ? "whichOfMany" : "whichMove");
  if (owed && draft?.line.length) return t("removeForLine", owed);
  if (owed) return owed === 1 ? t("removeOne") : t("removeMany", owed);
  if (draft?.jumped.length)
    return t(choices.some(({ kind }) => kind === "stop") ? "jumpOrStop" : "mustJump");
  if (draft) return t("chooseTarget");
  if (phase === "battle") return t(flying.includes(side) ? "chooseFlyer" : "chooseStone");
  return t(choices.every(({ point }) => centre.includes(point)) ? "placeCentre" : "placeStone");
}

/**
 * @param {GameSummary} game
 * @param {number} index
 */
export function gameLabel({ white, black, plies, set_up }, index) {
  const length = t(set_up ? "pliesFromSetUp" : "plies", plies);
  return `${index + 1}. ${white || t("white")} – ${black || t("black")}, ${length}`;
}
