// The Find tab: a part of the board is picked as a shape, and looked for in the file or the book.
import { requestText, study } from "../api.js";
import { find, html, svg } from "../dom.js";
import {
  FIRST_GAMES,
  MAX_GAMES,
  gameRow,
  openFromBook,
  resultBar,
  sourceButtons,
  sourceFor,
  wayBackLink,
} from "./explorer.js";
import { SPACING } from "../board/geometry.js";
import { t } from "../language.js";
import { preferences } from "../preferences.js";
import { studyId } from "../dialogs/record.js";
import { aside, figure, keyFigure } from "./rows.js";
import { stoneIcon } from "../labels.js";
import { percent } from "../widgets.js";

/** @import { Overlay } from "../board/board.js" */
/** @import { Geometry } from "../board/geometry.js" */
/** @import { Panel } from "./rows.js" */
/** @import { Board, Found, FoundGame, Side, StudyState, Tally } from "../types.js" */

const SHOWN_CONTINUATIONS = 6; // so that the games below them are near

const board = find("board", SVGSVGElement);

/**
 * The shape keeps the board that it was picked on, so that it stays while its games are looked at.
 * @typedef {object} Shape
 * @property {Board} board
 * @property {string[]} corners two opposite ones
 * @property {string[]} blurred points that may hold anything
 * @property {{ study: string, game: number, way: string }} place where that board is
 */

/** @type {Shape | null} */
let shape = null;
/** @type {{ from: string, to: string, moved: boolean } | null} */
let drag = null;
/** @type {"anywhere" | "here"} */
let where = "anywhere";
let wantedGames = FIRST_GAMES;
/** @type {{ question: string, reply?: Found, failure?: string } | null} */
let answer = null;
let asking = false;
/** @type {{ fen: string, area: string[] } | null} where the shape lies in the game last opened */
let opened = null;

/** While the tab is on show, the board picks shapes and makes no moves. */
export const isFinding = () =>
  document.body.dataset.showing === "study" && preferences.studyTab === "find";

// ---- The shape ----

/**
 * The points of a rectangle, in rows from the top.
 * @param {string[]} corners
 */
function rowsOf(corners) {
  /** @type {(values: number[]) => number[]} */
  const span = (values) => {
    const low = Math.min(...values);
    return Array.from({ length: Math.max(...values) - low + 1 }, (_, step) => low + step);
  };
  const letters = span(corners.map((point) => point.charCodeAt(0)));
  return span(corners.map((point) => Number(point.slice(1))))
    .reverse()
    .map((number) => letters.map((letter) => String.fromCharCode(letter) + number));
}

/** @param {Side} side */
const otherSide = (side) => (side === "white" ? "black" : "white");

/**
 * The side with more stones in the shape, or else the one that has just moved.
 * @param {Shape} shape
 */
function holderOf({ board, corners, blurred }) {
  const points = rowsOf(corners).flat();
  const count = (/** @type {Side} */ side) =>
    board[side].filter((point) => points.includes(point) && !blurred.includes(point)).length;
  const waiter = otherSide(board.side);
  return count(board.side) > count(waiter) ? board.side : waiter;
}

/**
 * What the server is asked.
 * @param {Shape} shape
 */
function queryOf(shape) {
  const { board, corners, blurred } = shape;
  const holder = holderOf(shape);
  const symbol = (/** @type {string} */ point) => {
    if (blurred.includes(point)) return "?";
    if (board[holder].includes(point)) return "X";
    return board[otherSide(holder)].includes(point) ? "O" : ".";
  };
  const rows = rowsOf(corners);
  const text = rows.map((row) => row.map(symbol).join("")).join("/");
  return { shape: text, at: rows[0][0], where, phase: board.phase };
}

/**
 * @param {string[]} corners
 * @param {string[]} blurred
 */
function pick(corners, blurred = []) {
  if (!study.state) return;
  const { board, game, place } = study.state;
  const way = place.split("/").slice(2).join("/");
  shape = { board, corners, blurred, place: { study: studyId(study.state), game, way } };
  wantedGames = FIRST_GAMES;
  opened = null;
}

/**
 * A click inside the shape blurs a point or brings it back, and one outside stretches the shape.
 * @param {string} point
 */
function onPoint(point) {
  if (!shape || shape.board.fen !== study.state?.board.fen) return pick([point, point]);
  const { corners, blurred } = shape;
  if (!rowsOf(corners).flat().includes(point)) {
    const points = rowsOf([...corners, point]).flat();
    return pick([points[0], points[points.length - 1]], blurred);
  }
  const others = blurred.filter((other) => other !== point);
  pick(corners, others.length < blurred.length ? others : [...blurred, point]);
}

/**
 * By its place, since a touch keeps the target on which it began.
 * @param {MouseEvent} event
 */
const pointUnder = ({ clientX, clientY }) =>
  document
    .elementFromPoint(clientX, clientY)
    ?.closest("#board [data-point]")
    ?.getAttribute("data-point");

export function setUpFind() {
  let dragged = false; // so the click that ends it is none
  board.addEventListener("pointerdown", (event) => {
    const point = isFinding() && event.button === 0 && pointUnder(event);
    drag = point ? { from: point, to: point, moved: false } : null;
    dragged = false;
  });
  // Else Chromium takes a quick drag for a fling, and swallows the next tap as if to stop that.
  board.addEventListener("touchmove", (event) => drag && event.preventDefault(), {
    passive: false,
  });
  addEventListener("pointermove", (event) => {
    const point = drag && pointUnder(event);
    if (!drag || !point || point === drag.to) return;
    drag = { from: drag.from, to: point, moved: true };
    study.onChange();
  });
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => {
      const ended = drag;
      drag = null;
      if (!ended?.moved) return;
      dragged = true;
      if (type === "pointerup") pick([ended.from, ended.to]);
      study.onChange();
    });
  /** @param {MouseEvent} event */
  const onClick = (event) => {
    if (!isFinding()) return;
    event.stopPropagation();
    const point = !dragged && pointUnder(event);
    if (point) onPoint(point);
    study.onChange();
  };
  board.addEventListener("click", onClick, true);
}

// ---- On the board ----

/**
 * The first few continuations, and the moves elsewhere.
 * @param {Found} reply
 */
const commonest = ({ continuations }) =>
  continuations.filter(({ move }, index) => index < SHOWN_CONTINUATIONS || !move);

/** In place of the instruction for a move, since on a phone the panel is out of sight. */
export function findPrompt() {
  const reply = answer?.reply;
  return reply ? t("foundCount", reply.matches) : t("dragShape");
}

/**
 * @param {StudyState} state
 * @returns {Overlay}
 */
export function findOverlay({ board: { fen } }) {
  const dragging = drag?.moved ? [drag.from, drag.to] : null;
  const own = !dragging && shape?.board.fen === fen ? shape : null;
  const corners = dragging ?? own?.corners ?? (opened?.fen === fen ? opened.area : null);
  const blurred = own?.blurred ?? [];
  const reply = own && !asking ? answer?.reply : null;
  const letters = (reply ? commonest(reply) : []).map(({ move, letter }) => ({ move, letter }));
  /** @param {Geometry} geometry */
  const over = (geometry) => [
    ...(corners ? [svg("rect", { class: "picked", ...geometry.box(corners, SPACING / 2) })] : []),
    ...blurred.map((point) =>
      svg(
        "g",
        { class: "blurred", "data-point": point },
        svg("rect", geometry.box([point], SPACING / 2 - 3)),
        svg("text", geometry.at(point), "?"),
      ),
    ),
    ...letters.flatMap(({ move, letter }) =>
      move && letter && geometry.points().includes(move)
        ? svg(
            "g",
            { class: "followed", "data-point": move },
            svg("circle", { r: 30, ...geometry.centre(move) }),
            svg("text", geometry.at(move), letter),
          )
        : [],
    ),
  ];
  return { shown: ["find", corners, blurred, letters], over };
}

// ---- The panel ----

/**
 * Asks the server, unless its answer is at hand or on its way.
 * @param {string} question
 * @param {Record<string, string>} query
 */
async function keepUp(question, query) {
  if (asking || answer?.question === question) return;
  asking = true;
  try {
    answer = { question, reply: JSON.parse(await requestText("study/find", query)) };
  } catch (error) {
    answer = { question, failure: /** @type {Error} */ (error).message };
  }
  asking = false;
  study.onChange();
}

/**
 * @param {StudyState} state
 * @returns {Panel}
 */
export function findPanel(state) {
  const source = sourceFor(state);
  const tools = () => html("div", { class: "tools" }, ...sourceButtons(source), hereButton());
  const picked = shape;
  const query = picked && { ...queryOf(picked), source, games: `${wantedGames}` };
  if (!picked || !query || !/[XO.]/.test(query.shape)) {
    answer = null;
    const build = () => [tools(), aside(t("findHelp")), picked && clearButton()];
    return { shown: [source, where, picked !== null], build };
  }
  const games = source === "file" && [state.text_version, state.games_version];
  const question = JSON.stringify([query, games, document.documentElement.lang]);
  void keepUp(question, query);
  const away = picked.board.fen !== state.board.fen && picked.place.study === studyId(state);
  const build = () => [
    tools(),
    wayBackLink(state),
    away && link("to-shape", t("backToShape"), () => goBack(picked)),
    answer?.failure && html("p", { class: "notice bad" }, answer.failure),
    ...(answer?.reply ? contents(answer.reply, holderOf(picked), query) : []),
    clearButton(),
  ];
  const stale = answer?.question !== question;
  const back = [away, picked.place, picked.board.fen, Boolean(wayBackLink(state))];
  return { shown: [source, where, answer, back], build, stale };
}

/** @type {(id: string, label: string, click: () => unknown) => HTMLElement} */
const link = (id, label, click) => html("button", { id, class: "link", click }, label);

/** @param {() => unknown} change */
const redrawing = (change) => () => {
  change();
  study.onChange();
};

const clearButton = () =>
  link(
    "clear-shape",
    t("clearShape"),
    redrawing(() => (shape = opened = null)),
  );

function hereButton() {
  const click = redrawing(() => (where = where === "here" ? "anywhere" : "here"));
  const attributes = { id: "find-here", "aria-pressed": `${where === "here"}`, click };
  return html("button", attributes, t("onlyHere"));
}

/** @param {Shape} shape */
async function goBack({ board, place: { game, way } }) {
  if (await study.act({ action: "game", index: game }))
    await study.act({ action: "line", way, ply: board.ply });
}

/**
 * @param {Found} reply
 * @param {Side} holder as the shape was picked
 * @param {Record<string, string>} query
 */
function contents(reply, holder, query) {
  const { games, matches, found, score, interval } = reply;
  if (games === 0) return [aside(t("bookLacksGames"))];
  const phase = t(query.phase === "layout" ? "inLayout" : "inBattle");
  const totals = html("p", { id: "found", class: "aside" }, t("foundIn", matches, games, phase));
  if (matches === 0) return [totals];
  if (score !== null)
    totals.append(" ", stoneIcon(holder), t("holderScores", ...[score, ...interval].map(percent)));
  const more = redrawing(() => (wantedGames = Math.min(found.length * 5, MAX_GAMES)));
  return [
    totals,
    ...commonest(reply).map((next) => {
      const mover = next.by === "holder" ? holder : otherSide(holder);
      const name = next.move ? `${next.letter} ${next.move}` : t("elsewhere");
      return tallyRow(html("b", {}, stoneIcon(mover), name), next, holder);
    }),
    html("h3", {}, t("gamesWithShape", matches)),
    ...found.map((game, index) =>
      gameRow({ ...game, source: query.source === "file" ? "" : game.source }, () =>
        openGame(game, index, query),
      ),
    ),
    found.length < Math.min(matches, MAX_GAMES) && link("more-games", t("moreGames"), more),
  ];
}

/**
 * @param {HTMLElement} name
 * @param {Tally} tally
 * @param {Side} holder
 */
function tallyRow(name, tally, holder) {
  return html(
    "div",
    { class: "finding opening followed" },
    name,
    figure(`${tally.games}`),
    tally.score === null ? html("span") : resultBar(tally, holder),
    keyFigure(tally.score === null ? "" : percent(tally.score)),
  );
}

/**
 * @param {FoundGame} game
 * @param {number} index
 * @param {Record<string, string>} query
 */
async function openGame({ line, ply, area }, index, { source, shape, at, where, phase }) {
  const done =
    source === "file"
      ? await study.act({ action: "game", index: line - 1, ply })
      : await openFromBook({ action: "found_game", index, search: { shape, at, where, phase } });
  if (done && study.state) opened = { fen: study.state.board.fen, area };
  study.onChange();
}
