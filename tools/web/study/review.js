// The review of the open game: a summary for each player, and the turning points.
import { study } from "../api.js";
import { SIDES } from "../board/board.js";
import { field, menu, showForm } from "../dialogs/dialog.js";
import { html } from "../dom.js";
import { FAULTS } from "./graph.js";
import { t, term } from "../language.js";
import { starterOrProgress } from "./progress.js";
import { aside, figure, row } from "./rows.js";
import { percent } from "../widgets.js";
import { stoneIcon } from "../labels.js";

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
        {
          id: "start-review",
          disabled: plies === 0,
          click: () => reviewDialog(plies, review?.search_ms ?? []),
        },
        t(review ? "reviewAgain" : "startReview"),
      ),
    ),
    ...(review ? report(review, plies) : [aside(t("aboutReview"))]),
  ];
  return { shown: [running, failure, review, plies, state.game], build };
}

/**
 * How many moves a review would search, as study_review_first_ply() picks them.
 * @param {number} ms
 * @param {number} plies
 * @param {number[]} earlier the size of the search that each move has had
 */
function movesToSearch(ms, plies, earlier) {
  const had = Array.from({ length: plies }, (_, index) => earlier[index] ?? 0);
  const first = [had.findIndex((size) => size < ms), had.indexOf(ms)].find((index) => index >= 0);
  return plies - (first ?? plies);
}

/**
 * @param {number} plies
 * @param {number[]} earlier
 */
function reviewDialog(plies, earlier) {
  // A search that every move has outdone is not offered.
  const choices = Object.values(MOVETIMES_MS).flatMap((ms) => {
    const seconds = Math.ceil((movesToSearch(ms, plies, earlier) * ms * SEARCHES_A_MOVE) / 1000);
    const time =
      seconds < 100 ? t("aboutSeconds", seconds) : t("aboutMinutes", Math.round(seconds / 60));
    return seconds || ms === MOVETIMES_MS.deep ? [[`${ms}`, `${sizeName(ms)} · ${time}`]] : [];
  });
  const [usual] = choices.find(([ms]) => Number(ms) >= MOVETIMES_MS.usual) ?? choices[0];
  const size = menu("movetime_ms", choices, usual);
  const body = [field(t("reviewSize"), size), aside(t("reviewWrites"))];
  showForm(t("startReview"), body, t("start"), () =>
    study.send({ action: "review", movetime_ms: Number(size.value) }),
  );
}

/** @param {number} ms */
function sizeName(ms) {
  const [name] = Object.entries(MOVETIMES_MS).find(([, size]) => size === ms) ?? [];
  return name ? term(`review-${name}`) : `${ms} ms`;
}

/**
 * Which moves had which search, as in "1–20 Deep, 21–180 Quick".
 * @param {number[]} sizes
 */
function coverage(sizes) {
  const starts = [...sizes.keys()].filter((index) => sizes[index] !== sizes[index - 1]);
  return starts
    .map((start, run) =>
      t("reviewedRun", start + 1, starts[run + 1] ?? sizes.length, sizeName(sizes[start])),
    )
    .join(t("comma"));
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
        from !== null && to !== null && figure(`${percent(from)} → ${percent(to)}`),
        better && html("small", {}, t("betterWas", better)),
      ),
    ),
    aside(t("reviewed", review.search_ms.length, plies, coverage(review.search_ms))),
  ];
}
