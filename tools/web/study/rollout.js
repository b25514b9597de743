// Rollouts: choosing the moves, and their scores with intervals.
import { study } from "../api.js";
import { field, group, numberBox, showForm } from "../dialogs/dialog.js";
import { html } from "../dom.js";
import { t } from "../language.js";
import { starterOrProgress } from "./progress.js";
import { aside, figure, keyFigure, moveName, row } from "./rows.js";

/** @import { Panel } from "./rows.js" */
/** @import { RankedMove, Rollout, StudyState } from "../types.js" */

// As in src/research/rollout.h.
const USUAL_GAMES = 200;
const MAX_GAMES = 1000000;
const MOST_BOOK_MOVES = 4; // that are offered

/** @param {number} share */
const points = (share) => (100 * share).toFixed(1);

/**
 * @param {StudyState} state
 * @returns {Panel}
 */
export function rolloutPanel(state) {
  const { research, board, outcome, game } = state;
  const { running, failure, rollouts } = research;
  const live = running?.game === game ? running.standings : null;
  const isHere = (/** @type {Rollout} */ { fen }) => fen === board.fen;
  const elsewhere = [...(live ? [live] : []), ...rollouts].filter((other) => !isHere(other));
  const click = () => study.state && rolloutDialog(study.state);
  const build = () => [
    ...starterOrProgress(
      state,
      html("button", { id: "start-rollout", disabled: outcome !== null, click }, t("startRollout")),
    ),
    live && isHere(live) && standings(live, state),
    ...rollouts.map((rollout, index) => isHere(rollout) && standings(rollout, state, index)),
    !running && !rollouts.some(isHere) && aside(t("aboutRollout")),
    elsewhere.length > 0 && html("h3", {}, t("otherRollouts")),
    ...elsewhere.map((rollout) => link(rollout, rollouts.indexOf(rollout))),
  ];
  return { shown: [running, failure, rollouts, board.fen, outcome, game], build };
}

/** @param {number} index among the game's rollouts */
function forgetButton(index) {
  const click = () => study.act({ action: "forget_rollout", index, at: study.state?.place });
  const label = t("forgetRollout");
  return html("button", { class: "forget", title: label, "aria-label": label, click }, "×");
}

/**
 * @param {Rollout} rollout
 * @param {number} index -1 while it runs
 */
function link({ way, ply, moves }, index) {
  const click = () => study.act({ action: "line", way, ply });
  const label = `${t("moveNumber", ply + 1)}: ${moves.map(({ move }) => move).join(" ")}`;
  const opener = html("button", { class: "link", click }, label);
  return html("div", { class: "rollout-line" }, opener, index >= 0 && forgetButton(index));
}

/**
 * A move's interval as a bar, on a scale that just holds those of all the moves.
 * @param {RankedMove} move
 * @param {RankedMove[]} moves
 */
function whisker({ score, interval: [low, high] }, moves) {
  const ends = moves.flatMap(({ interval }) => interval);
  const [least, most] = [Math.min(...ends), Math.max(...ends)];
  const along = (/** @type {number} */ share) => (100 * (share - least)) / (most - least || 1);
  const [span, mark] = [html("i"), html("b")];
  Object.assign(span.style, { left: `${along(low)}%`, right: `${100 - along(high)}%` });
  mark.style.left = `${along(score)}%`;
  return html("span", { class: "whisker" }, span, mark);
}

/**
 * Which of the best move's leads are real.
 * @param {RankedMove[]} moves
 */
function verdict(moves) {
  const [best, ...others] = moves;
  /** @type {(list: RankedMove[]) => string} */
  const names = (list) => list.map(({ move }) => move).join(t("comma"));
  const beaten = others.filter(({ behind_interval: [low] }) => low > 0);
  const level = others.filter((other) => !beaten.includes(other));
  const narrow = moves.filter(({ games, distinct }) => 2 * distinct < games);
  return [
    beaten.length > 0 && t("rolloutBeats", best.move, names(beaten)),
    level.length > 0 && t("rolloutLevel", best.move, names(level)),
    narrow.length > 0 && t("rolloutNarrow", names(narrow)),
  ]
    .filter(Boolean)
    .join(t("betweenSentences"));
}

/**
 * @param {Rollout} rollout
 * @param {StudyState} state
 * @param {number} [index] among the game's rollouts, once it has ended
 */
function standings({ moves }, { board }, index) {
  return html(
    "section",
    { class: "rollout" },
    html(
      "div",
      { class: "rollout-line" },
      aside(t("rolloutScores", t(board.side))),
      index !== undefined && forgetButton(index),
    ),
    ...moves.map((ranked) => {
      const { move, score, interval, games, distinct, dropped } = ranked;
      const facts = [
        t("rolloutGames", games),
        distinct < games && t("rolloutDistinct", distinct),
        dropped && t("rolloutDropped"),
      ];
      return row(
        { move, look: "ranked" },
        moveName(ranked),
        figure(interval.map(points).join("–")),
        keyFigure(games > 0 ? `${points(score)}%` : "–"),
        html("small", {}, facts.filter(Boolean).join(" · ")),
        whisker(ranked, moves),
      );
    }),
    index !== undefined && html("p", { class: "verdict" }, verdict(moves)),
  );
}

/**
 * The best moves and the one that was played, ticked, and then the book's. Mirror images come once.
 * @param {StudyState} state
 */
function offers({ analysis: { lines, book }, moves, board }) {
  const played = moves[board.ply]?.text;
  /** @type {{ move: string, mirrors?: string[] }[]} */
  const favoured = [...lines, ...(played ? [{ move: played }] : [])];
  const seen = new Set();
  return [...favoured, ...book.slice(0, MOST_BOOK_MOVES)].flatMap(
    ({ move, mirrors = [] }, index) => {
      const names = [move, ...mirrors];
      if (names.some((name) => seen.has(name))) return [];
      names.forEach((name) => seen.add(name));
      const box = html("input", {
        type: "checkbox",
        value: move,
        checked: index < favoured.length,
      });
      const tag = names.includes(played) && html("small", {}, t("played"));
      return {
        box,
        label: html("label", { class: "choice" }, box, moveName({ move, mirrors }), tag),
      };
    },
  );
}

/** @param {StudyState} state */
function rolloutDialog(state) {
  const offered = offers(state);
  const typed = html("input", { name: "moves", autocapitalize: "off", spellcheck: "false" });
  const games = numberBox("games", USUAL_GAMES, {
    min: 1,
    max: MAX_GAMES,
    step: 1,
    required: true,
  });
  const body = [
    offered.length > 0 && group(t("rolloutMoves"), ...offered.map(({ label }) => label)),
    html("div", { class: "fields" }, field(t("moreMoves"), typed), field(t("gamesEach"), games)),
    aside(t("rolloutChooses")),
  ];
  showForm(t("startRollout"), body, t("start"), () => {
    const ticked = offered.filter(({ box }) => box.checked).map(({ box }) => box.value);
    const named = [...ticked, typed.value].join(" ").trim();
    const fields = { games: Number(games.value), ...(named && { moves: named }) };
    return study.send({ action: "rollout", at: state.place, ...fields });
  });
}
