// Study mode: stepping through a record, its variations, marks and notes.
import { attempt, play, study } from "../api.js";
import { correctDialog } from "../dialogs/correct.js";
import { ask } from "../dialogs/dialog.js";
import { button, element, html, onClick, redraw, select, setText } from "../dom.js";
import { drawAnalysis, setUpAnalysis } from "./analysis.js";
import { findOverlay, findPrompt, isFinding, setUpFind } from "./find.js";
import { gameDialog } from "../dialogs/game.js";
import { drawGraph, setUpGraph } from "./graph.js";
import { gameLabel } from "../labels.js";
import { inOwnWords, t, term } from "../language.js";
import { drawLegend } from "./legend.js";
import { drawNote, refusedNotes, setUpNotes } from "./notes.js";
import { shownOnBoard, studyOverlay } from "../board/overlays.js";
import {
  detailsDialog,
  downloadDialog,
  editsWarning,
  encodingNotice,
  openDialog,
  openRecord,
  studyId,
} from "../dialogs/record.js";
import { endedNotice } from "./progress.js";
import { spotlight } from "./rows.js";
import { practiseDialog, shareDialog } from "../dialogs/share.js";
import { setupDialog } from "../dialogs/setup.js";
import { boardView, drawMoveInput } from "../board/move-input.js";
import { drawMoves, drawNotices, drawPlayers, hideable } from "../widgets.js";

/** @import { StudyState } from "../types.js" */
/** @import { Notice } from "../widgets.js" */

const MARKS = ["!!", "!", "!?", "?!", "?", "??"];
const PAGE_PLIES = 10;

/** @param {object} where */
const go = (where) => study.act({ action: "go", ...where });

/** @type {Record<string, (state: StudyState) => unknown>} */
const KEYS = {
  ArrowLeft: () => go({ by: -1 }),
  ArrowRight: () => go({ by: 1 }),
  ArrowUp: (state) => changeBranch(state, -1),
  ArrowDown: (state) => changeBranch(state, 1),
  PageUp: () => go({ by: -PAGE_PLIES }),
  PageDown: () => go({ by: PAGE_PLIES }),
  Home: () => go({ ply: 0 }),
  End: ({ moves }) => go({ ply: moves.length }),
};

/** @type {Record<string, (state: StudyState) => unknown>} with Ctrl or Command held */
const EDIT_KEYS = {
  z: ({ undo }) => undo && study.act({ action: "undo" }),
  y: ({ redo }) => redo && study.act({ action: "redo" }),
};

/** @type {Record<string, (state: StudyState) => Notice | false>} each is hidden for one study only */
const HIDEABLE_NOTICES = {
  ended: endedNotice,
  warnings: warningsNotice,
  encoding: encodingNotice,
  changes: changesNotice,
};

export function setUpStudy() {
  /** @type {(id: string, listener: (state: StudyState) => unknown) => void} */
  const on = (id, listener) => onClick(id, () => study.state && listener(study.state));
  on("go-first", KEYS.Home);
  on("go-back", KEYS.ArrowLeft);
  on("go-on", KEYS.ArrowRight);
  on("go-last", KEYS.End);
  on("open", openDialog);
  on("study-download", () => downloadDialog("study"));
  on("study-setup", (state) =>
    setupDialog(state, (fields) => study.send({ action: "new", ...fields }), {
      warning: editsWarning(),
    }),
  );
  on("share", shareDialog);
  on("practise", practiseDialog);
  on("to-play", playFromHere);
  on("analyse", ({ engine }) => study.act({ action: engine === "off" ? "start" : "stop" }));
  on("study-undo", EDIT_KEYS.z);
  on("study-redo", EDIT_KEYS.y);
  on("details", detailsDialog);
  on("promote", ({ place }) => study.act({ action: "promote", at: place }));
  on("delete", deleteFromHere);
  select("games").addEventListener("change", () => void changeGame());
  addEventListener("keydown", onKey);
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", onDrop);
  setUpNotes();
  setUpGraph();
  setUpAnalysis();
  setUpFind();
}

async function changeGame() {
  const list = select("games");
  const changed = await study.act({ action: "game", index: list.selectedIndex, as_left: true });
  if (!changed && study.state) list.selectedIndex = study.state.game;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key, altKey, ctrlKey, metaKey, shiftKey } = event;
  const typing =
    target instanceof HTMLInputElement
      ? target.value !== ""
      : target instanceof Element && target.matches("textarea, select") && !passesOn(target, key);
  const elsewhere =
    document.body.dataset.showing !== "study" || element("dialog").hasAttribute("open");
  const [keys, name] = ctrlKey || metaKey ? [EDIT_KEYS, key.toLowerCase()] : [KEYS, key];
  if (typing || elsewhere || altKey || !study.state || !Object.hasOwn(keys, name)) return;
  event.preventDefault();
  keys[name === "z" && shiftKey ? "y" : name](study.state);
}

/**
 * The list of games keeps only ↑ and ↓ for itself.
 * @param {Element} target
 * @param {string} key
 */
const passesOn = (target, key) => target.id === "games" && key !== "ArrowUp" && key !== "ArrowDown";

/** @param {DragEvent} event */
function onDrop(event) {
  const file = event.dataTransfer?.files[0];
  if (!file || event.target instanceof HTMLInputElement) return;
  event.preventDefault();
  void openRecord(() => file);
}

/**
 * @param {StudyState} state
 * @param {number} step
 */
function changeBranch({ moves, board }, step) {
  const { branch = 0, branches = [] } = moves[board.ply - 1] ?? {};
  return branches.length && go({ branch: (branch + step + branches.length) % branches.length });
}

/** @param {StudyState} state */
function playFromHere({ start, moves, board, rules }) {
  const opening = {
    fen: start,
    moves: moves
      .slice(0, board.ply)
      .map(({ text }) => text)
      .join(" "),
  };
  return attempt(element("refusal"), async () =>
    gameDialog({ ...(await play.refresh()), rules }, "new", opening),
  );
}

/** @param {StudyState} state */
async function deleteFromHere({ deletes, place }) {
  if (
    deletes === 1 ||
    (await ask(t("deleteMoves", deletes), [{ value: "delete", label: t("deleteVerb") }]))
  )
    await study.act({ action: "delete", at: place });
}

/** @param {StudyState} state */
export function drawStudy(state) {
  const { board, moves, games, engine, autosave, analysis } = state;
  const game = games[state.game];
  drawAnalysis(state);
  const finding = isFinding();
  boardView.draw(
    board,
    finding ? findOverlay(state) : studyOverlay(state, shownOnBoard(state, spotlight)),
  );
  drawLegend(shownOnBoard(state, null));
  drawPlayers(state, (side) => ({ name: game[side] }));
  drawMoveInput(state, finding ? findPrompt() : null);
  drawGraph(state);
  drawMoves(moves, board.ply, (ply) => go({ ply }));
  drawAnnotation(state);
  drawNote(state);
  drawNotices([
    ...refusedNotes(),
    ...Object.entries(HIDEABLE_NOTICES).map(([kind, make]) => {
      const notice = make(state);
      return hideable(kind, notice && { subject: studyId(state), ...notice }, study.onChange);
    }),
    autosave.failure !== null && { text: t("saveFailed", autosave.failure), bad: true },
  ]);
  const result = game.result === "unknown" ? "" : term(`result-${game.result}`);
  setText(
    "record-about",
    [game.event, game.date, result].filter(Boolean).join(" · ") || term(state.rules.name),
  );
  setText("analyse", t(engine === "off" ? "analyse" : "stop"));
  setText(
    "depth",
    [t("forSide", t(board.side)), analysis.lines[0] && t("depth", analysis.lines[0].depth)]
      .filter(Boolean)
      .join(" · "),
  );
  element("engine").classList.toggle("busy", engine === "thinking");
  button("go-first").disabled = button("go-back").disabled = board.ply === 0;
  button("go-last").disabled = button("go-on").disabled = board.ply === moves.length;
  drawGames(state);
}

/** @param {StudyState} state */
function changesNotice({ autosave }) {
  const name = autosave.kept_as?.split(/[\\/]/).pop() ?? "";
  return autosave.kept_changes && { text: t("changedOutside", name) };
}

/** @param {StudyState} state */
function warningsNotice(state) {
  const click = () => study.state && correctDialog(study.state);
  const offers = state.correctable ? [{ id: "correct", label: t("correct"), click }] : [];
  const text = [t("misprints"), ...state.warnings.map(inOwnWords)].join("\n");
  return state.warnings.length > 0 && { text, offers };
}

/** @param {StudyState} state */
function drawGames({ games, game, games_version }) {
  const list = select("games");
  list.hidden = games.length === 1;
  // An edit changes one label among what may be thousands.
  redraw(list, games.length, () => games.map(() => html("option")));
  const shown = `${document.documentElement.lang} ${games_version}`;
  if (list.dataset.shown !== shown)
    [...list.children].forEach((option, index) => {
      const label = gameLabel(games[index], index);
      if (option.textContent !== label) option.textContent = label;
    });
  // Not at every poll, which would undo a choice that is still on its way to the server.
  if (list.dataset.shown !== shown || list.dataset.game !== `${game}`) list.selectedIndex = game;
  Object.assign(list.dataset, { shown, game: `${game}` });
}

/** @param {StudyState} state */
function drawAnnotation({ moves, board, place, undo, redo }) {
  const move = moves[board.ply - 1];
  const next = moves[board.ply];
  // The alternatives to the move just played if it has any, and else to the next.
  const [fork, ply] = move?.branches?.length ? [move, board.ply] : [next, board.ply + 1];
  const branches = fork?.branches ?? [];
  redraw(element("branches"), [fork, ply, board.ply], () => [
    branches.length > 0 && html("small", {}, t("moveNumber", ply)),
    ...branches.map(({ text, mark }, branch) => {
      const taken = ply === board.ply && branch === fork.branch;
      return html(
        "button",
        { "aria-pressed": `${taken}`, click: () => go({ ply, branch }) },
        text + mark,
      );
    }),
  ]);
  redraw(element("marks"), [move?.mark, place], () =>
    MARKS.map((mark) => {
      const set = move?.mark === mark;
      const click = () => study.act({ action: "annotate", at: place, mark: set ? "" : mark });
      return html(
        "button",
        { value: mark, title: term(mark), disabled: !move, "aria-pressed": `${set}`, click },
        mark,
      );
    }),
  );
  button("delete").disabled = !move;
  button("promote").disabled = !moves.slice(0, board.ply).some(({ branch }) => branch);
  button("study-undo").disabled = undo === 0;
  button("study-redo").disabled = redo === 0;
}
