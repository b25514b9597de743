// The opening explorer: the moves and games of the engine's book, or of the open file.
import { request, requestText, study } from "../api.js";
import { field, menu, numberBox, showForm } from "../dialogs/dialog.js";
import { classes, html } from "../dom.js";
import { t, term } from "../language.js";
import { confirmLeaving, saveFile, studyId, studyName } from "../dialogs/record.js";
import { aside, figure, keyFigure, moveName, row } from "./rows.js";
import { percent, scoreText, shareBar } from "../widgets.js";

/** @import { Panel } from "./rows.js" */
/** @import { BookGame, BookMove, Explorer, FoundGame, Side, StudyState } from "../types.js" */

/** @typedef {"book" | "file"} Source */

// As in src/app/explorer.h.
export const FIRST_GAMES = 20;
export const MAX_GAMES = 1000;

const FIRST_MOVES = 6; // so that the games below them are in sight
const REST_MS = 120; // between requests, so that a held arrow key does not search at every move
const LEAST_LABELLED_SHARE = 0.2; // of a bar, to have room for its figure
const SCORES = { white: "1–0", black: "0–1", draw: "½–½", unknown: "*" };

/** @type {{ study: string, source: Source } | null} */
let picked = null;
let wantedGames = { fen: "", count: FIRST_GAMES };
/** @type {{ question: string, source: Source, reply?: Explorer, failure?: string } | null} */
let answer = null;
let asking = false;
let unfolded = false; // the list of moves
/** @type {{ study: string, file: string } | null} the study that a game of the book has replaced */
let wayBack = null;

/**
 * A file of several games is likely to have been opened for this.
 * @param {StudyState} state
 * @returns {Source}
 */
export function sourceFor(state) {
  if (picked?.study === studyId(state)) return picked.source;
  return state.games.length > 1 ? "file" : "book";
}

/**
 * Asks the server, unless its answer is at hand or on its way.
 * @param {StudyState} state
 * @param {Source} source
 */
async function keepUp({ board, text_version }, source) {
  const games = `${wantedGames.fen === board.fen ? wantedGames.count : FIRST_GAMES}`;
  const question = [source, board.fen, games, text_version].join(" ");
  if (asking || (answer?.question === question && typeof answer.reply?.building !== "number"))
    return;
  asking = true;
  try {
    const reply = JSON.parse(await requestText("study/explorer", { source, games }));
    /** @type {BookMove[]} the engine's book has its best first, and a file its most played */
    const moves = reply.moves;
    if (source === "file") moves.sort((a, b) => b.games - a.games);
    // The board may have moved on meanwhile, and may come back before this page sees it.
    answer = { question: reply.fen === board.fen ? question : "", source, reply };
  } catch (error) {
    answer = { question: "", source, failure: /** @type {Error} */ (error).message };
  }
  study.onChange();
  setTimeout(() => {
    asking = false;
    study.onChange();
  }, REST_MS);
}

/**
 * @param {StudyState} state
 * @returns {Panel}
 */
export function explorerPanel(state) {
  const source = sourceFor(state);
  void keepUp(state, source);
  const { reply, failure } = answer?.source === source ? answer : {};
  const stale = reply !== undefined && reply.fen !== state.board.fen;
  const chances = reply?.moves.map((move) => (stale ? "" : engineChance(move, state))) ?? [];
  const back = wayBack?.study === studyId(state) && wayBack.file;
  const build = () => [
    html(
      "div",
      { class: "tools" },
      ...sourceButtons(source),
      html("button", { id: "save-book", click: saveBookDialog }, t("saveBook")),
    ),
    wayBackLink(state),
    failure && html("p", { class: "notice bad" }, failure),
    ...(reply ? contents(reply, source, chances) : []),
  ];
  return { shown: [source, reply, failure, chances, back, unfolded], build, stale };
}

/** @param {StudyState} state */
export function wayBackLink(state) {
  const file = wayBack?.study === studyId(state) && wayBack.file;
  return (
    file &&
    html("button", { id: "way-back", class: "link", click: () => goBack(file) }, t("backToStudy"))
  );
}

/** @param {Source} current */
export const sourceButtons = (current) => [
  sourceButton("book", current),
  sourceButton("file", current),
];

/**
 * @param {Source} name
 * @param {Source} current
 */
function sourceButton(name, current) {
  const click = () => {
    if (study.state) picked = { study: studyId(study.state), source: name };
    study.onChange();
  };
  const attributes = { id: `explore-${name}`, "aria-pressed": `${name === current}`, click };
  return html("button", attributes, t(`source-${name}`));
}

/**
 * The book's own score if it has one, and else that of the search under way.
 * @param {BookMove} move
 * @param {StudyState} state
 */
function engineChance({ move, mirrors, win }, { analysis }) {
  const names = [move, ...mirrors];
  const searched =
    analysis.lines.find((line) => names.includes(line.move)) ??
    analysis.heat.find(({ point }) => names.includes(point));
  const chance = win ?? searched?.win;
  return chance === undefined ? "" : percent(chance);
}

/**
 * @param {Explorer} reply
 * @param {Source} source
 * @param {string[]} chances
 */
function contents(reply, source, chances) {
  const { book, building, moves, games, total, side } = reply;
  if (!book) return [aside(building === null ? t("noBook") : t("readingGames", percent(building)))];
  const counted = moves.some((move) => move.games > 0);
  const headings = counted ? [t("gamesColumn"), t("resultsColumn")] : ["", t("scoreColumn")];
  return [
    moves.length === 0
      ? aside(t(source === "book" ? "outOfBook" : "outOfFile"))
      : html(
          "div",
          { class: classes("finding opening headings", counted && "counted") },
          ...[t("moveColumn"), ...headings].map((text) => html("span", {}, text)),
          html("span", { title: t("chanceMeans", t(side)) }, t("chanceColumn")),
        ),
    ...moves.map(
      (move, index) =>
        (unfolded || index < FIRST_MOVES || move.plays) &&
        moveRow(move, source, side, chances[index]),
    ),
    (counted ? moves.length > 1 : moves.length > FIRST_MOVES) && sumRow(moves, side),
    total > 0 && html("h3", {}, t("gamesHere", total)),
    ...games.map((game, index) => gameRow(game, () => openGame(source, game, index))),
    games.length < Math.min(total, MAX_GAMES) &&
      html("button", { id: "more-games", class: "link", click: () => more(reply) }, t("moreGames")),
    aside(
      [
        book.name,
        book.games > 0 && t("gameCount", book.games),
        book.plies && moves.length === 0 && t("firstPlies", book.plies),
        book.left_out && t("otherBoards", book.left_out),
      ]
        .filter(Boolean)
        .join(" · "),
    ),
  ];
}

/**
 * All the moves together. If some are folded away, a click shows them.
 * @param {BookMove[]} moves
 * @param {Side} side
 */
function sumRow(moves, side) {
  const sum = (/** @type {"games" | "wins" | "draws" | "losses"} */ key) =>
    moves.reduce((count, move) => count + move[key], 0);
  const all = { wins: sum("wins"), draws: sum("draws"), losses: sum("losses") };
  const folds = moves.length > FIRST_MOVES;
  const click = () => {
    unfolded = !unfolded;
    study.onChange();
  };
  return html(
    "button",
    { class: "finding opening sum", disabled: !folds, click },
    html("b", {}, folds ? `${t("allOf", moves.length)} ${unfolded ? "▴" : "▾"}` : t("allMoves")),
    sum("games") > 0 && figure(`${sum("games")}`),
    sum("games") > 0 && resultBar(all, side),
  );
}

/** @param {Explorer} reply */
function more({ fen, games }) {
  wantedGames = { fen, count: Math.min(games.length * 5, MAX_GAMES) };
  study.onChange();
}

/**
 * White's wins, the draws and Black's, from results that are the mover's.
 * @param {{ wins: number, draws: number, losses: number }} results
 * @param {Side} side
 */
export function resultBar({ wins, draws, losses }, side) {
  const [white, black] = side === "white" ? [wins, losses] : [losses, wins];
  const known = wins + draws + losses;
  const bar = shareBar({ white, draws, black }, (count) =>
    count / known >= LEAST_LABELLED_SHARE ? percent(count / known) : "",
  );
  bar.title = t("resultsMean", white, draws, black);
  return bar;
}

/**
 * @param {BookMove} move
 * @param {Source} source
 * @param {Side} side
 * @param {string} chance
 */
function moveRow(move, source, side, chance) {
  const follow = () => study.act({ action: "explore", move: move.move, at: study.state?.place });
  const { games, score, depth, note } = move;
  const scored = score === null ? "" : `${scoreText(score)} · ${t("depth", depth)}`;
  return row(
    { move: move.move, look: "opening", click: source === "file" ? follow : undefined },
    moveName(move),
    figure(games > 0 && `${games}`),
    games > 0 ? resultBar(move, side) : html("span", { class: "detail" }, scored),
    keyFigure(chance),
    move.plays && html("small", { class: "plays" }, t(`plays-${source}`)),
    note && html("small", {}, note),
  );
}

/**
 * @param {BookGame | FoundGame} game
 * @param {() => unknown} click
 */
export function gameRow(game, click) {
  const { white, black, event, date, result, source, line, ply } = game;
  const found = "next" in game;
  const move = found ? game.next : game.move;
  const how = found ? t("moveNumber", ply) : game.mirrored && t("mirrorImage");
  const named = white || black;
  const facts = [event, date, move && t("thenPlayed", move), how];
  return row(
    { move: move ?? undefined, look: "game", click },
    html(
      "bdi",
      { title: source && `${source}:${line}` },
      named ? `${white || t("white")} – ${black || t("black")}` : `${source || t("game")} #${line}`,
    ),
    html("span", { class: `score ${result}`, title: term(`result-${result}`) }, SCORES[result]),
    html("small", {}, facts.filter(Boolean).join(" · ")),
  );
}

/**
 * @param {Source} source
 * @param {BookGame} game
 * @param {number} index
 */
function openGame(source, { line, ply }, index) {
  if (source === "file") return study.act({ action: "game", index: line - 1, ply });
  return openFromBook({ action: "book_game", index });
}

/**
 * Opens a game of the book in place of the study, and says whether it did.
 * @param {import("../api.js").Action} action
 */
export async function openFromBook(action) {
  const before = study.state;
  if (!before || !(await confirmLeaving(before))) return false;
  // Several games in a row still lead back to the study from before the first.
  const earlier = wayBack?.study === studyId(before) && !before.edited && wayBack.file;
  if (!(await study.act({ ...action, at: before.place })) || !study.state) return false;
  const blank = before.games.length === 1 && before.moves.length === 0;
  const file = earlier || (!blank && study.state.autosave.kept_as?.split(/[\\/]/).pop());
  wayBack = file ? { study: studyId(study.state), file } : null;
  study.onChange();
  return true;
}

/** @param {string} file */
async function goBack(file) {
  if ((await study.act({ action: "reopen", file })) && study.state)
    picked = { study: studyId(study.state), source: "book" };
  study.onChange();
}

function saveBookDialog() {
  if (!study.state) return;
  const { games, book_plies } = study.state;
  const names = [...new Set(games.flatMap(({ white, black }) => [white, black]))].filter(Boolean);
  const whole = games.every((game) => game.plies <= book_plies);
  const plies = numberBox("plies", whole ? "" : book_plies, {
    min: 1,
    step: 1,
    required: !whole,
    placeholder: whole && t("wholeGames"),
  });
  const sides = ["both", "white", "black"].map((name) => [name, term(`take-${name}`)]);
  const colour = menu("colour", sides, "both");
  const players = names.sort().map((name) => [name, name]);
  const player = menu("player", [["", t("anyPlayer")], ...players], "");
  const repertoire = menu(
    "repertoire",
    [
      ["true", t("playsAll")],
      ["false", t("playsProven")],
    ],
    "true",
  );
  const body = [
    html(
      "div",
      { class: "fields first" },
      field(t("bookPlies"), plies),
      field(t("bookColour"), colour),
      names.length > 0 && field(t("bookPlayer"), player),
    ),
    field(t("bookRepertoire"), repertoire),
    aside(t("bookHolds")),
  ];
  showForm(t("saveBookTitle"), body, t("saveVerb"), async () => {
    const book = await request("study/book", {
      plies: plies.value || `${book_plies}`,
      colour: colour.value,
      repertoire: repertoire.value,
      ...(player.value && { player: player.value }),
    });
    saveFile(book, `${studyName()}.book`);
  });
}
