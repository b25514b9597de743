// Study mode: stepping through a record, its variations, marks and notes.
import { attempt, play, study } from "./api.js";
import { ask } from "./dialog.js";
import { button, element, html, onClick, redraw, select, setText, textArea } from "./dom.js";
import { drawFindings, setUpFindings, spotlight } from "./findings.js";
import { gameDialog } from "./game-dialogs.js";
import { drawGraph, setUpGraph } from "./graph.js";
import { t, term } from "./language.js";
import { studyOverlay } from "./overlays.js";
import { downloadDialog, editsWarning, openDialog, openRecord } from "./record-dialogs.js";
import { setupDialog } from "./setup-dialog.js";
import { boardView, drawTurn } from "./turn.js";
import { drawMoves, drawNotices, drawPlayers } from "./widgets.js";

/** @import { GameSummary, StudyState } from "./types.js" */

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

// Until the server has every keystroke, its note is older than the one in the box.
let notesUnderWay = 0;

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
  on("to-play", playFromHere);
  on("analyse", ({ engine }) => study.act({ action: engine === "off" ? "start" : "stop" }));
  on("promote", () => study.act({ action: "promote" }));
  on("delete", deleteFromHere);
  select("games").addEventListener("change", () => {
    void study.act({ action: "game", index: select("games").selectedIndex });
  });
  textArea("note").addEventListener("input", () => void sendNote());
  addEventListener("keydown", onKey);
  addEventListener(
    "dragover",
    (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
  );
  addEventListener("drop", onDrop);
  setUpGraph();
  setUpFindings();
}

async function sendNote() {
  notesUnderWay++;
  await study.act({ action: "annotate", note: textArea("note").value });
  notesUnderWay--;
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { target, key, altKey, ctrlKey, metaKey } = event;
  const typing =
    target instanceof HTMLInputElement
      ? target.value !== ""
      : target instanceof Element && target.matches("textarea, select");
  const elsewhere =
    document.body.dataset.showing !== "study" || element("dialog").hasAttribute("open");
  if (
    typing ||
    elsewhere ||
    altKey ||
    ctrlKey ||
    metaKey ||
    !study.state ||
    !Object.hasOwn(KEYS, key)
  )
    return;
  event.preventDefault();
  KEYS[key](study.state);
}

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
async function deleteFromHere({ moves, board }) {
  const count = moves.length - board.ply + 1;
  if (
    count === 1 ||
    (await ask(t("deleteMoves", count), [{ value: "delete", label: t("deleteVerb") }]))
  )
    await study.act({ action: "delete" });
}

/** @param {StudyState} state */
export function drawStudy(state) {
  const { board, moves, games, engine, warnings, autosave, analysis } = state;
  const game = games[state.game];
  drawFindings(state);
  boardView.draw(board, studyOverlay(state, spotlight));
  drawPlayers(state, (side) => ({ name: game[side] }));
  drawTurn(state, null);
  drawGraph(state);
  drawMoves(moves, board.ply, (ply) => go({ ply }));
  drawAnnotation(state);
  drawNotices([
    warnings.length > 0 && { text: `${t("misprints")}\n${warnings.join("\n")}` },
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

  const list = select("games");
  list.hidden = games.length === 1;
  if (redraw(list, [games, state.game], () => games.map(gameOption)))
    list.selectedIndex = state.game;
}

/**
 * @param {GameSummary} game
 * @param {number} index
 */
function gameOption({ white, black, plies, set_up }, index) {
  const length = t(set_up ? "pliesFromSetUp" : "plies", plies);
  return html(
    "option",
    {},
    `${index + 1}. ${white || t("white")} – ${black || t("black")}, ${length}`,
  );
}

/** @param {StudyState} state */
function drawAnnotation({ moves, board, note }) {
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
  redraw(element("marks"), move?.mark ?? null, () =>
    MARKS.map((mark) => {
      const set = move?.mark === mark;
      const click = () => study.act({ action: "annotate", mark: set ? "" : mark });
      return html(
        "button",
        { value: mark, title: term(mark), disabled: !move, "aria-pressed": `${set}`, click },
        mark,
      );
    }),
  );
  button("delete").disabled = !move;
  button("promote").disabled = !moves.slice(0, board.ply).some(({ branch }) => branch);

  const box = textArea("note");
  // Not while the same note is being edited: that would move the caret, or undo a refused edit.
  const place = JSON.stringify([board.fen, board.ply, note]);
  if (notesUnderWay === 0 && box.dataset.place !== place && box.value !== note) box.value = note;
  if (notesUnderWay === 0) box.dataset.place = place;
}
