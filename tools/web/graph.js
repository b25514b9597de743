// The graph of White's chance of winning over the game. A click on it goes to that move.
import { study } from "./api.js";
import { find, redraw, svg } from "./dom.js";

/** @import { StudyState } from "./types.js" */

const WIDTH = 1000;
const HEIGHT = 100;
const graph = find("graph", SVGSVGElement);

export function setUpGraph() {
  graph.setAttribute("viewBox", `0 0 ${WIDTH} ${HEIGHT}`);
  graph.addEventListener("click", ({ clientX }) => {
    const { left, width } = graph.getBoundingClientRect();
    const share = Math.min(1, Math.max(0, (clientX - left) / width));
    void study.act({ action: "go", ply: Math.round(share * (study.state?.moves.length ?? 0)) });
  });
}

/** @param {StudyState} state */
export function drawGraph({ graph: chances, board, moves }) {
  const battle = moves.findIndex(({ phase }) => phase === "battle");
  const x = (/** @type {number} */ ply) => (ply / Math.max(1, moves.length)) * WIDTH;
  redraw(graph, [chances, board.ply, battle], () => {
    const known = chances.flatMap((chance, ply) =>
      chance === null ? [] : [{ x: x(ply), y: HEIGHT * (1 - chance) }],
    );
    const curve = known.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`).join("L");
    const span = known.length > 1 && `V${HEIGHT}H${known[0].x}Z`;
    return [
      span &&
        svg("rect", {
          class: "black",
          x: known[0].x,
          width: known[known.length - 1].x - known[0].x,
          height: HEIGHT,
        }),
      span && svg("path", { class: "white", d: `M${curve}${span}` }),
      svg("path", {
        class: "guide",
        d: `M0 ${HEIGHT / 2}H${WIDTH}${battle > 0 ? `M${x(battle)} 0V${HEIGHT}` : ""}`,
      }),
      svg("path", { class: "cursor", d: `M${x(board.ply)} 0V${HEIGHT}` }),
    ];
  });
}
