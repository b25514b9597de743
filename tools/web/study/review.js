// The review of the open game: a summary for each player, and the turning points.
import { study } from "../api.js";
import { SIDES } from "../board/board.js";
import { field, menu, showForm } from "../dialogs/dialog.js";
import { html } from "../dom.js";
import { FAULTS } from "./graph.js";
import { t, term } from "../language.js";
import { starterOrProgress } from "./progress.js";
import { aside, figure, row } from "./rows.js";
import { percent, stoneIcon } from "../widgets.js";

/** @import { Child } from "../dom.js" */
/** @import { Panel } from "./rows.js" */
/** @import { PlayerReview, Review, Side, StudyState } from "../types.js" */

const MOVETIMES_MS = { quick: 50, usual: 250, deep: 2000 };
const SEARCHES_A_MOVE = 1.5; // the second is for a move that was not the best
const COUNTS = /** @type {const} */ ({ "?!": "dubious", "?": "mistakes", "??": "blunders" });

/**
 * @param {StudyState} state
 * @returns {Panel}
 */
export function reviewPanel(state) {
  const { running, failure, review } = state.research;
  const { plies } = state.games[state.game];
  const build = () => [
    ...starterOrProgress(
      state,
      html(
        "button",
        { id: "start-review", disabled: plies === 0, click: () => reviewDialog(plies) },
        t(review ? "reviewAgain" : "startReview"),
      ),
    ),
    ...(review ? report(review, plies) : [aside(t("aboutReview"))]),
  ];
  return { shown: [running, failure, review, plies, state.game], build };
}

/** @param {number} plies */
function reviewDialog(plies) {
  const choices = Object.entries(MOVETIMES_MS).map(([name, ms]) => {
    const seconds = Math.ceil((plies * ms * SEARCHES_A_MOVE) / 1000);
    const time =
      seconds < 100 ? t("aboutSeconds", seconds) : t("aboutMinutes", Math.round(seconds / 60));
    return [`${ms}`, `${term(`review-${name}`)} · ${time}`];
  });
  const size = menu("movetime_ms", choices, `${MOVETIMES_MS.usual}`);
  const body = [field(t("reviewSize"), size), aside(t("reviewWrites"))];
  showForm(t("startReview"), body, t("start"), () =>
    study.send({ action: "review", movetime_ms: Number(size.value) }),
  );
}

/**
 * @param {Review} review
 * @param {number} plies
 */
function report(review, plies) {
  /** @type {(label: Child, cell: (player: PlayerReview, side: Side) => Child) => HTMLElement} */
  const line = (label, cell) =>
    html(
      "tr",
      {},
      html("th", {}, label),
      ...SIDES.map((side) => html("td", {}, cell(review[side], side))),
    );
  const turns = SIDES.flatMap((side) =>
    review[side].turning_points.map((turn) => ({ side, ...turn })),
  ).sort((a, b) => a.ply - b.ply);
  const reviewed = review.white.moves + review.black.moves;
  return [
    html(
      "table",
      { id: "review-summary" },
      line(null, (_, side) => html("span", {}, stoneIcon(side), ` ${t(side)}`)),
      ...Object.entries(COUNTS).map(([mark, key]) =>
        line(
          html("span", {}, html("b", { class: FAULTS[mark] }, `● ${mark} `), term(mark)),
          (player) => `${player[key]}`,
        ),
      ),
      line(t("lostAMove"), ({ lost, moves }) => `${((100 * lost) / (moves || 1)).toFixed(1)}%`),
    ),
    html("h3", {}, t(turns.length ? "turningPoints" : "noTurningPoints")),
    ...turns.map(({ side, ply, move, mark, better, from, to }) =>
      row(
        { look: "turn", click: () => study.act({ action: "line", way: "", ply }) },
        html("b", {}, stoneIcon(side), `${ply}. ${move}`, html("em", {}, mark)),
        figure(`${percent(from)} → ${percent(to)}`),
        html("small", {}, t("betterWas", better)),
      ),
    ),
    aside(t("reviewed", reviewed, plies, review.search.searched.toLocaleString("en"))),
  ];
}
