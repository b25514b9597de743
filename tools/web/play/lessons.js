// The rules, taught on small boards. The server plays the reader's points, and keeps none of them.
import { about, attempt, play, post, requestText } from "../api.js";
import { BoardView } from "../board/board.js";
import { closeDialog, showList } from "../dialogs/dialog.js";
import { gameDialog } from "../dialogs/game.js";
import { element, html, svg } from "../dom.js";
import { hasKeyboard } from "../focus.js";
import { t, term } from "../language.js";
import { instruction, stoneIcon } from "../labels.js";

/** @import { Board } from "../types.js" */

/**
 * @typedef {object} Lesson
 * @property {string} name of its wordings, lesson-NAME and teach-NAME
 * @property {string} fen
 * @property {number} plies after which it is judged
 * @property {(board: Board) => unknown} [solved] left out where any moves will do
 * @property {number} [flyAt]
 */

/** @type {Lesson[]} */
const LESSONS = [
  { name: "layout", fen: "6/6/6/6/6/6 w layout 0", plies: 4 },
  { name: "lift", fen: "wbwbw1/bwbwbw/wbwbwb/bwwwbw/wbbbwb/1wbwbb w layout 0", plies: 2 },
  { name: "step", fen: "6/4b1/6/2w3/6/6 w battle 0", plies: 1 },
  {
    name: "chain",
    fen: "5b/6/2b3/1b4/b5/w5 w battle 0",
    plies: 1,
    solved: ({ captured }) => captured.white === 3,
  },
  {
    name: "square",
    fen: "b4b/5b/6/1ww3/1w1w2/6 w battle 0",
    plies: 1,
    solved: ({ captured }) => captured.white === 1,
  },
  {
    name: "dalian",
    fen: "b4b/b5/2ww2/3w2/1ww3/1ww2b w battle 0",
    plies: 3,
    solved: ({ captured }) => captured.white === 2,
  },
  {
    name: "flight",
    fen: "b4w/3b2/2b2b/6/w3b1/ww4 w battle 0",
    plies: 1,
    solved: ({ captured }) => captured.white === 1,
    flyAt: 4,
  },
];

/** Offers a first game: the small board, against the weakest level, without clocks. */
async function firstGame() {
  const state = await play.refresh();
  const settings = {
    ...state.settings,
    white: { engine: false, level: 1, name: "" },
    black: { engine: true, level: 1, name: "" },
    base_ms: 0,
    increment_ms: 0,
    notation: "standard",
    view: "normal",
  };
  const rules = about.rule_sets.find(({ name }) => name === "small") ?? state.rules;
  closeDialog();
  location.hash = "play";
  void gameDialog({ ...state, settings, rules }, "new");
}

/**
 * The points in typed text, such as "a1 a3", "c2-c3" or "Ｃ３". Other text goes to the server as it
 * is, to be refused with a reason.
 * @param {string} text
 */
const typedPoints = (text) =>
  text
    .normalize("NFKC")
    .toLowerCase()
    .match(/[a-n]\d+/g) ?? [text];

/** @param {number} index */
export async function lessonDialog(index) {
  const { name, fen, plies, solved, flyAt = 0 } = LESSONS[index];
  const rules = { size: 6, fly_at: flyAt, lose_below: 1 };
  const picture = /** @type {SVGSVGElement} */ (svg("svg", { class: "board" }));
  const status = html("p", { id: "lesson-status", role: "status" });
  const refusal = html("p", { class: "notice bad", role: "alert" });
  /** @type {string[]} */
  let clicks = [];
  let over = false;
  let done = false;
  let queue = Promise.resolve(true);

  /** @param {string[]} points */
  const replay = async (points) => {
    const action = { action: "clicks", rules, fen, points };
    /** @type {{ board: Board }} */
    const { board } = JSON.parse(await requestText("practice", {}, post(action)));
    [clicks, over] = [points, board.ply >= plies];
    done = over && Boolean(solved?.(board) ?? true);
    view.draw(over ? { ...board, choices: [] } : board);
    status.replaceChildren(
      ...(over ? [t(done ? "wellDone" : "notQuite")] : [stoneIcon(board.side), instruction(board)]),
    );
    status.classList.toggle("done", done);
  };
  /** @param {() => unknown} task */
  const inTurn = (task) => (queue = queue.then(() => attempt(refusal, task)));
  /** @param {string[]} points */
  const enter = (...points) =>
    inTurn(async () => {
      for (const point of points) if (!over) await replay([...clicks, point]);
    });
  const view = new BoardView(picture, enter);
  if (!(await attempt(element("refusal"), () => replay([])))) return;

  const last = index === LESSONS.length - 1;
  const next = () => (last ? attempt(refusal, firstGame) : lessonDialog(index + 1));
  const box = html("input", {
    id: "lesson-move",
    placeholder: t("typePoints"),
    "aria-label": t("typePoints"),
    autocomplete: "off",
    spellcheck: "false",
    hidden: !hasKeyboard(),
  });
  // On an empty box, Enter goes on from a lesson that is done, and restarts one that went wrong.
  box.addEventListener("keydown", ({ key, isComposing }) => {
    if (key !== "Enter" || isComposing) return;
    if (box.value.trim()) void enter(...typedPoints(box.value));
    else if (over) void (done ? next() : inTurn(() => replay([])));
    box.value = "";
  });
  const button = (/** @type {string} */ id, /** @type {() => unknown} */ click) =>
    html("button", { type: "button", id, click }, term(id));
  const onward = button(last ? "lesson-play" : "lesson-next", next);
  onward.classList.add("primary");
  const text = html("p", { class: "teaching" }, term(`teach-${name}`));
  showList(
    `${index + 1}/${LESSONS.length} · ${term(`lesson-${name}`)}`,
    [html("div", { class: "lesson" }, picture, html("div", {}, text, status, box, refusal))],
    [
      index > 0 && button("lesson-back", () => lessonDialog(index - 1)),
      button("lesson-again", () => inTurn(() => replay([]))),
      onward,
    ],
  );
  (box.hidden ? onward : box).focus({ preventScroll: true });
}
