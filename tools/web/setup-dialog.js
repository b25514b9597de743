// The dialog for setting up a position, stone by stone or as FEN. The server judges the result.
import { BoardView, SIDES } from "./board.js";
import { field, menu, showForm } from "./dialog.js";
import { html, svg } from "./dom.js";
import { t } from "./language.js";
import { rulesFields } from "./rules-fields.js";

/** @import { Child } from "./dom.js" */
/** @import { Board, State } from "./types.js" */

/**
 * @param {State} state
 * @param {(fields: object) => Promise<unknown>} submit
 * @param {{ warning: Child } | null} asNewStudy which starts empty, and has rules of its own
 */
export function setupDialog({ board, rules }, submit, asNewStudy = null) {
  /** @type {Board} */
  const sketch = { ...board, last: null, draft: null, choices: [] };
  const sides = SIDES.map((side) => [side, t(side)]);
  const brush = menu("brush", sides, "white");
  const side = menu("side", sides, board.side);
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

  const view = new BoardView(picture, (point) => {
    for (const colour of SIDES) {
      const others = sketch[colour].filter((stone) => stone !== point);
      const adds = colour === brush.value && others.length === sketch[colour].length;
      sketch[colour] = adds ? [...others, point] : others;
    }
    view.draw(sketch);
  });
  const clear = () => {
    sketch.size = ruleSet?.size() ?? board.size;
    sketch.white = [];
    sketch.black = [];
    // The server marks the diagonal only of the board that it has.
    sketch.centre = sketch.size === board.size ? board.centre : [];
    view.draw(sketch);
  };
  if (asNewStudy) {
    [side.value, phase.value] = ["white", "layout"];
    clear();
  }
  view.draw(sketch);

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
