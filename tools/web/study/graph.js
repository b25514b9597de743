// The graph of White's chance of winning over the game. A click on it goes to that move.
import { study } from "../api.js";
import { element, find, html, redraw, svg } from "../dom.js";
import { t, term } from "../language.js";
import { percent } from "../widgets.js";

/** @import { StudyState } from "../types.js" */

/** @type {Record<string, string>} the marks that are drawn, the worst last and so on top */
export const FAULTS = { "?!": "dubious", "?": "mistake", "??": "blunder" };
const ZOOMS = /** @type {const} */ (["whole", "layout", "battle"]);
/** @typedef {(typeof ZOOMS)[number]} Zoom */
const SIZE = 100; // so that a coordinate is also a percentage
const LEAST_LABELLED = 22; // of the width, for a phase to have room for its name
const graph = find("graph", SVGSVGElement);

/** @type {Zoom} */
let chosenZoom = "whole";

/**
 * The plies on show. Only a line that has both phases can be zoomed.
 * @param {StudyState} state
 */
function rangeOf({ moves }) {
  const battle = moves.findIndex(({ phase }) => phase === "battle");
  const zoom = battle > 0 ? chosenZoom : "whole";
  const [first, last] = [zoom === "battle" ? battle : 0, zoom === "layout" ? battle : moves.length];
  return { zoom, battle, first, last };
}

export function setUpGraph() {
  graph.addEventListener("click", ({ clientX, target }) => {
    if (!study.state) return;
    const { first, last } = rangeOf(study.state);
    const { left, width } = graph.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (clientX - left) / width));
    const marked = target instanceof SVGElement && Number(target.dataset.ply);
    void study.act({ action: "go", ply: marked || Math.round(first + share * (last - first)) });
  });
}

/** @param {ReturnType<typeof rangeOf>} range */
function drawZoom({ zoom, battle }) {
  redraw(element("zoom"), [zoom, battle > 0], () =>
    ZOOMS.map((name) => {
      const click = () => {
        chosenZoom = name;
        study.onChange();
      };
      return html(
        "button",
        { value: name, disabled: battle <= 0, "aria-pressed": `${name === zoom}`, click },
        t(name),
      );
    }),
  );
}

/** @param {{ x: number, y: number }[]} known */
function areas(known) {
  if (known.length < 2) return [];
  const [first, last] = [known[0].x, known[known.length - 1].x];
  const curve = known.map(({ x, y }) => `${x.toFixed(2)} ${y.toFixed(1)}`).join("L");
  return [
    svg("rect", { class: "black", x: first, width: last - first, height: SIZE }),
    svg("path", { class: "white", d: `M${curve}V${SIZE}H${first}Z` }),
  ];
}

/** @param {StudyState} state */
export function drawGraph(state) {
  const { graph: chances, board, moves } = state;
  const range = rangeOf(state);
  const { zoom, battle, first, last } = range;
  const divided = battle > 0 && zoom === "whole";
  const faults = Object.keys(FAULTS).flatMap((fault) =>
    moves.flatMap(({ mark, text }, index) =>
      mark === fault && index >= first && index < last ? { ply: index + 1, text, mark } : [],
    ),
  );
  const x = (/** @type {number} */ ply) => ((ply - first) / Math.max(1, last - first)) * SIZE;
  /** @type {(ply: number) => number} as high as the position before, until it has its own score */
  const y = (ply) => {
    while (ply > 0 && chances[ply] === null) ply--;
    return SIZE * (1 - (chances[ply] ?? 0.5));
  };
  /** @type {(key: "layout" | "battle", dx: number) => SVGElement} */
  const phaseName = (key, dx) =>
    svg("text", { class: key, x: `${x(battle)}%`, y: "100%", dx, dy: -5 }, t(key));
  drawZoom(range);
  redraw(graph, [chances, board.ply, range, faults], () => {
    const now = chances[board.ply];
    return [
      svg(
        "svg",
        { viewBox: `0 0 ${SIZE} ${SIZE}`, preserveAspectRatio: "none" },
        ...areas(
          chances.flatMap((chance, ply) =>
            chance === null || ply < first || ply > last ? [] : { x: x(ply), y: y(ply) },
          ),
        ),
        svg("path", { class: "guide", d: `M0 ${SIZE / 2}H${SIZE}` }),
        divided && svg("path", { class: "layout-end", d: `M${x(battle)} 0V${SIZE}` }),
        svg("path", { class: "cursor", d: `M${x(board.ply)} 0V${SIZE}` }),
      ),
      divided && x(battle) >= LEAST_LABELLED && phaseName("layout", -8),
      divided && x(battle) <= SIZE - LEAST_LABELLED && phaseName("battle", 8),
      now !== null && svg("text", { x: 6, y: 14 }, t("whiteChance", percent(now))),
      ...faults.map(({ ply, text, mark }) =>
        svg(
          "circle",
          { class: FAULTS[mark], cx: `${x(ply)}%`, cy: `${y(ply)}%`, r: 4, "data-ply": ply },
          svg("title", {}, `${t("moveNumber", ply)}: ${text}${mark} ${term(mark)}`),
        ),
      ),
    ];
  });
}
