// What both modes share for making a move: the board, the prompt and the box for typing.
import { BoardView } from "./board.js";
import { ask } from "./dialog.js";
import { element, find, html, input, redraw } from "./dom.js";
import { t } from "./language.js";
import { describeMove, stoneIcon } from "./widgets.js";

/** @import { Mode } from "./api.js" */
/** @import { Board, State } from "./types.js" */

/** @type {() => Pick<Mode<State>, "state" | "act">} */
let mode;
let refusalFen = "";

export const boardView = new BoardView(find("board", SVGSVGElement), onPoint);

/** @param {typeof mode} currentMode */
export function setUpTurn(currentMode) {
  mode = currentMode;
  element("entry").addEventListener("submit", (event) => {
    event.preventDefault();
    void onTyped(input("move-text"));
  });
  addEventListener("keydown", ({ key }) => {
    if (key === "Escape" && !element("dialog").hasAttribute("open")) void cancel();
  });
}

function cancel() {
  return mode().act({ action: "cancel" });
}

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
  const choices = mode().state?.board.choices.filter((choice) => choice.point === point) ?? [];
  if (choices.length < 2) return mode().act({ action: "click", point });
  const answers = choices.map(({ kind }) => ({
    value: kind,
    label: t(kind === "fly" ? "fly" : "jump"),
  }));
  const kind = await ask(t("jumpOrFly", point), answers);
  return kind && mode().act({ action: "click", point, kind });
}

/** @param {Board} board */
function instruction({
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
  if (owed) return owed === 1 ? t("removeOne") : t("removeMany", owed);
  if (draft?.jumped.length)
    return t(choices.some(({ kind }) => kind === "stop") ? "jumpOrStop" : "mustJump");
  if (draft) return t("chooseTarget");
  if (phase === "battle") return t(flying.includes(side) ? "chooseFlyer" : "chooseStone");
  return t(choices.every(({ point }) => centre.includes(point)) ? "placeCentre" : "placeStone");
}

/**
 * @param {State} state
 * @param {string | null} waiting said in place of the instruction, when no move is wanted
 */
export function drawTurn({ board, outcome }, waiting) {
  const task = outcome?.text ?? waiting ?? instruction(board);
  const side = outcome?.result ?? board.side;
  const move = board.draft?.path.length === 1 ? board.last : (board.draft ?? board.last);
  const stage = `${t(board.phase)} · ${t("moveNumber", board.ply + (outcome ? 0 : 1))}`;
  // A refusal is about the position in which it was made.
  if (refusalFen !== board.fen) element("refusal").textContent = "";
  refusalFen = board.fen;
  element("turn").classList.toggle("over", outcome !== null);
  redraw(element("prompt"), [task, side, stage, move], () => [
    html(
      "h2",
      {},
      side !== "draw" && stoneIcon(side),
      html("span", {}, task),
      html("small", {}, stage),
    ),
    html("p", { id: "last-move" }, ...(move ? describeMove(move) : [])),
  ]);

  const stop = board.choices.find(({ kind }) => kind === "stop");
  const halfMade =
    board.owed > 0 || Boolean(board.draft?.jumped.length) || board.candidates.length > 0;
  redraw(element("options"), [stop, halfMade, board.candidates], () => [
    ...board.candidates.map(({ text }, candidate) =>
      html(
        "button",
        { class: "candidate", click: () => mode().act({ action: "move", candidate }) },
        html("small", {}, `${candidate + 1}`),
        text,
      ),
    ),
    stop &&
      html(
        "button",
        {
          id: "stop-chain",
          class: "primary",
          click: () => mode().act({ action: "click", ...stop }),
        },
        t("stopChain"),
      ),
    halfMade && html("button", { id: "cancel-move", click: cancel }, t("cancelMove")),
  ]);
}
