// The dialog for setting up a position, stone by stone or as FEN. The server judges the result.
import { BoardView, SIDES } from "../board/board.js";
import { field, menu, showForm } from "./dialog.js";
import { html, svg } from "../dom.js";
import { t } from "../language.js";
import { rulesFields } from "./rules-fields.js";
import { notationOf } from "../widgets.js";

/** @import { Child } from "../dom.js" */
/** @import { Board, Side, State } from "../types.js" */

/**
 * The board as it stood before the half-made move, if there is one.
 * @param {Board} board
 * @returns {Board}
 */
function settled(board) {
  const clean = { ...board, last: null, draft: null, choices: [] };
  if (!board.draft) return clean;
  const { side, path, jumped, removed } = board.draft;
  const enemy = side === "white" ? "black" : "white";
  clean[side] = [...board[side].filter((point) => point !== path.at(-1)), path[0]];
  clean[enemy] = [...board[enemy], ...jumped, ...removed];
  return clean;
}

/**
 * Whose turn it is, if a layout can have these stones.
 * @param {Board} board
 */
function layoutTurn({ white, black, centre, size }) {
  const opened = [white, black].every(
    (stones) => !stones.length || stones.some((point) => centre.includes(point)),
  );
  const full = white.length + black.length === size * size;
  return opened && !full ? SIDES[white.length - black.length] : undefined;
}

/**
 * @param {State} state
 * @param {(fields: object) => Promise<unknown>} submit
 * @param {{ warning: Child } | null} asNewStudy which starts empty, and has rules of its own
 */
export function setupDialog(state, submit, asNewStudy = null) {
  const { board, rules } = state;
  const sketch = settled(board);
  const sides = SIDES.map((side) => [side, t(side)]);
  const brush = menu("brush", sides, "white");
  const side = menu("side", sides, asNewStudy ? "white" : board.side);
  const phase = menu(
    "phase",
    [
      ["layout", t("layout")],
      ["battle", t("battle")],
    ],
    board.phase,
  );
  const fen = html("input", { name: "fen", placeholder: board.fen, spellcheck: "false" });
  const ruleSet = asNewStudy && rulesFields(rules, false);
  const picture = /** @type {SVGSVGElement} */ (svg("svg", { class: "board editor" }));

  // The phase follows the stones until the user picks one. The side to move is always theirs to
  // pick, and the page only says so when a layout needs the other.
  let mayBeLayout = board.phase === "layout";
  let phasePicked = false;
  const advice = html("p", { id: "layout-turn", class: "notice" });
  /** @param {Side} turn */
  const offerTurn = (turn) => {
    const click = () => {
      side.value = turn;
      draw();
    };
    return [
      html("span", {}, t("layoutTurn", t(turn))),
      html("button", { type: "button", click }, t("giveTurn", t(turn))),
    ];
  };
  const draw = () => {
    const turn = layoutTurn(sketch);
    if (!phasePicked) phase.value = turn && mayBeLayout ? "layout" : "battle";
    const wrong = turn && phase.value === "layout" && turn !== side.value;
    advice.replaceChildren(...(wrong ? offerTurn(turn) : []));
    view.draw(sketch, undefined, notationOf(state));
  };
  const view = new BoardView(picture, (point) => {
    for (const colour of SIDES) {
      const others = sketch[colour].filter((stone) => stone !== point);
      const adds = colour === brush.value && others.length === sketch[colour].length;
      sketch[colour] = adds ? [...others, point] : others;
    }
    draw();
  });
  const clear = () => {
    sketch.size = ruleSet?.size() ?? board.size;
    sketch.white = [];
    sketch.black = [];
    const half = sketch.size / 2;
    const diagonal = [half - 1, half].map((index) => `${"abcdefgh"[index]}${index + 1}`);
    sketch.centre = sketch.size === board.size ? board.centre : diagonal;
    mayBeLayout = true;
    draw();
  };
  phase.addEventListener("change", () => (phasePicked = true));
  for (const control of [phase, side]) control.addEventListener("change", draw);
  if (asNewStudy) clear();
  else draw();

  const tools = html(
    "div",
    { class: "tools" },
    field(t("brush"), brush),
    field(t("toMove"), side),
    field(t("phase"), phase),
    html("button", { type: "button", click: clear }, t("clear")),
  );
  const copy = html(
    "button",
    { type: "button", click: () => navigator.clipboard.writeText(board.fen) },
    t("copyFen"),
  );
  const body = [
    html("div", { class: "sketch" }, picture, tools),
    advice,
    html("div", { class: "fields fen" }, field(t("orFen"), fen), copy),
    ruleSet && html("div", { class: "fields" }, ...ruleSet.nodes),
    asNewStudy?.warning,
  ];
  const form = showForm(t(asNewStudy ? "newStudy" : "setUp"), body, t("apply"), () => {
    const position = {
      white: sketch.white,
      black: sketch.black,
      side: side.value,
      phase: phase.value,
    };
    return submit({
      ...(fen.value.trim() ? { fen: fen.value } : { position }),
      rules: ruleSet?.read(),
    });
  });
  form.addEventListener("change", () => ruleSet && ruleSet.size() !== sketch.size && clear());
}
