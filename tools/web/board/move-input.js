// What both modes share for making a move: the board, the prompt and the box for typing.
import { BoardView } from "./board.js";
import { ask } from "../dialogs/dialog.js";
import { element, find, html, input, onClick, redraw } from "../dom.js";
import { pointName } from "./geometry.js";
import { instruction, stoneIcon } from "../labels.js";
import { t } from "../language.js";
import { describeMove, notationOf } from "../widgets.js";

/** @import { Mode } from "../api.js" */
/** @import { Board, State } from "../types.js" */

const READING_MS = 6000;

/** @type {() => Pick<Mode<State>, "state" | "act">} */
let mode;
let refusalFen = "";

export const boardView = new BoardView(find("board", SVGSVGElement), onPoint);

/** @param {typeof mode} currentMode */
export function setUpMoveInput(currentMode) {
  mode = currentMode;
  element("entry").addEventListener("submit", (event) => {
    event.preventDefault();
    void onTyped(input("move-text"));
  });
  addEventListener("resize", fitPrompt);
  onClick("cancel-move", cancel);
  onClick("stop-chain", () => {
    const stop = mode().state?.board.choices.find(({ kind }) => kind === "stop");
    return stop && mode().act({ action: "click", ...stop });
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !element("dialog").hasAttribute("open")) void cancel();
  });
}

function cancel() {
  input("move-text").value = "";
  return mode().act({ action: "cancel" });
}

/** @param {Board} board */
export const isHalfMade = ({ draft, candidates }) => draft !== null || candidates.length > 0;

/** @param {HTMLInputElement} box */
async function onTyped(box) {
  const text = box.value;
  if (!text.trim()) return;
  const number = text.normalize("NFKC").trim();
  const picks = /^[1-9]$/.test(number) && mode().state?.board.candidates.length;
  // Emptied at once, so that an operator can go straight on typing.
  box.value = "";
  const fields = picks ? { candidate: Number(number) - 1 } : { text };
  if (!(await mode().act({ action: "move", ...fields })) && !box.value) {
    box.value = text;
    box.select();
  }
}

/** @param {string} point */
async function onPoint(point) {
  const { state } = mode();
  const choices = state?.board.choices.filter((choice) => choice.point === point) ?? [];
  if (!state || choices.length < 2) return mode().act({ action: "click", point });
  const answers = choices.map(({ kind }) => ({
    value: kind,
    label: t(kind === "fly" ? "fly" : "jump"),
  }));
  const kind = await ask(t("jumpOrFly", pointName(point, notationOf(state))), answers);
  return kind && mode().act({ action: "click", point, kind });
}

/** The prompt keeps its height. Short of room it drops the phase, and then takes two small lines. */
function fitPrompt() {
  const prompt = element("prompt");
  const task = prompt.querySelector("span");
  prompt.className = "";
  for (const step of ["tight", "two-lines"])
    if (task && task.scrollWidth > task.clientWidth) prompt.classList.add(step);
}

/**
 * @param {State} state
 * @param {string | null} waiting said in place of the instruction, when no move is wanted
 */
export function drawMoveInput(state, waiting) {
  const { board, outcome } = state;
  const task = outcome?.text ?? waiting ?? instruction(board);
  const side = outcome?.result ?? board.side;
  const move = board.draft?.path.length === 1 ? board.last : (board.draft ?? board.last);
  const number = t("moveNumber", board.ply + (outcome ? 0 : 1));
  // A refusal is about the position in which it was made, but must stay long enough to be read.
  const reason = element("refusal").firstChild;
  if (reason && refusalFen !== board.fen) setTimeout(() => reason.remove(), READING_MS);
  refusalFen = board.fen;
  element("turn").classList.toggle("over", outcome !== null);
  const changed = redraw(
    element("prompt"),
    [task, side, board.phase, number, document.body.dataset.showing],
    () => [
      html(
        "h2",
        {},
        side !== "draw" && stoneIcon(side),
        html("span", {}, task),
        html("small", {}, html("i", {}, `${t(board.phase)} · `), number),
      ),
    ],
  );
  if (changed) fitPrompt();
  const dalians = outcome && outcome.ending !== "dalians" ? null : board.dalians;
  redraw(element("dalians"), dalians, () => (dalians ? [dalians.text] : []));
  redraw(element("last-move"), [move, state.settings?.notation], () =>
    move ? describeMove(move, state) : [],
  );
  redraw(element("options"), board.candidates, () =>
    board.candidates.map(({ text }, candidate) =>
      html(
        "button",
        { class: "candidate", click: () => mode().act({ action: "move", candidate }) },
        html("small", {}, `${candidate + 1}`),
        text,
      ),
    ),
  );
  // Stop takes the place of Enter, and Cancel keeps its own, so that neither slides under a click.
  const mayStop = board.choices.some(({ kind }) => kind === "stop");
  element("stop-chain").hidden = !mayStop;
  element("enter").hidden = mayStop;
  element("cancel-move").hidden = !isHalfMade(board);
}
