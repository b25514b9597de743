// Draws the board and reports clicks. It knows no rules: the server lists what may be clicked.
import { classes, redraw, setAttribute, svg } from "../dom.js";
import { Geometry, SPACING, STONE_RADIUS, rowName } from "./geometry.js";
import { preferences } from "../preferences.js";

/** @import { MoveDetail, Picture, Side } from "../types.js" */

/**
 * Drawings that go under the stones and over them, made from `shown`.
 * @typedef {object} Overlay
 * @property {unknown} shown
 * @property {(geometry: Geometry) => Element[]} [under]
 * @property {(geometry: Geometry) => Element[]} [over]
 */

/** @type {Side[]} */
export const SIDES = ["white", "black"];
const LAYERS = /** @type {const} */ ([
  "grid",
  "under",
  "highlights",
  "trail",
  "stones",
  "marks",
  "over",
  "points",
]);
const HOP_MS = 170;

export class BoardView {
  /**
   * @param {SVGSVGElement} root
   * @param {(point: string) => unknown} onPoint
   */
  constructor(root, onPoint) {
    this.root = root;
    this.layers = Object.fromEntries(LAYERS.map((name) => [name, svg("g", { class: name })]));
    /** @type {Picture | null} */
    this.previous = null;
    root.append(...Object.values(this.layers));
    this.layers.points.addEventListener("click", ({ target }) => {
      const point = target instanceof Element && target.parentElement?.dataset.point;
      if (point) onPoint(point);
    });
  }

  /**
   * @param {Picture} board
   * @param {Overlay} overlay
   * @param {string} notation names the rows
   */
  draw(board, overlay = { shown: null }, notation = "standard") {
    const geometry = new Geometry(board.size, preferences.lettersDown);
    /** @type {(name: typeof LAYERS[number], shown: unknown, build: () => Element[]) => boolean} */
    const layer = (name, shown, build) =>
      redraw(this.layers[name], [board.size, geometry.lettersDown, shown], build);
    const move = board.draft ?? board.last;

    setAttribute(this.root, "viewBox", `0 0 ${geometry.width} ${geometry.width}`);
    setAttribute(this.root, "data-side", board.side);
    layer("grid", [board.centre, notation], () => grid(geometry, board.centre, notation));
    layer("under", overlay.shown, () => overlay.under?.(geometry) ?? []);
    const highlights = [...(board.dalians?.points ?? []), ...(move?.line ?? [])];
    layer("highlights", highlights, () =>
      highlights.map((point) => svg("rect", geometry.box([point], SPACING / 2))),
    );
    layer("trail", [move, board.white, board.black], () =>
      move ? trail(geometry, board, move) : [],
    );
    if (layer("stones", [board.white, board.black], () => stones(geometry, board)))
      this.glide(geometry, board);
    layer("marks", [move, isInHand(board), board.white, board.black], () => marks(geometry, board));
    layer("over", overlay.shown, () => overlay.over?.(geometry) ?? []);
    layer("points", board.size, () => geometry.points().map((point) => target(geometry, point)));
    this.offer(board);
    this.previous = board;
  }

  /**
   * Tags each point with the ways it may be clicked; the style sheet shows them.
   * @param {Picture} board
   */
  offer(board) {
    for (const node of this.layers.points.children) {
      const point = node.getAttribute("data-point");
      const kinds = board.choices.filter((choice) => choice.point === point);
      setAttribute(node, "class", kinds.map((choice) => choice.kind).join(" "));
    }
    // Placements are worth pointing out only while they are few.
    this.root.classList.toggle("few-choices", board.choices.length <= board.centre.length);
  }

  /**
   * Carries the stone along the path of a move that was not clicked out step by step.
   * @param {Geometry} geometry
   * @param {Picture} board
   */
  glide(geometry, { last, ply, draft }) {
    const follows = this.previous?.ply === ply - 1 && !this.previous.draft && !draft;
    if (!last || !follows || matchMedia("(prefers-reduced-motion)").matches) return;
    const landing = last.path[last.path.length - 1];
    const end = geometry.at(landing);
    const frames = last.path.map((point) => {
      const { x, y } = geometry.at(point);
      return { transform: `translate(${x - end.x}px, ${y - end.y}px)` };
    });
    const stone = this.layers.stones.querySelector(`[data-stone="${landing}"]`);
    if (frames.length > 1) stone?.animate(frames, Math.min(frames.length - 1, 6) * HOP_MS);
  }
}

/**
 * @param {Geometry} geometry
 * @param {string[]} centre
 * @param {string} notation
 */
function grid(geometry, centre, notation) {
  const { first, last, width, letters, lettersDown } = geometry;
  const numbers = geometry.numbers.map((number) => rowName(Number(number), notation));
  const across = lettersDown ? numbers : letters;
  const down = lettersDown ? letters : [...numbers].reverse();
  const offsets = letters.map((_, index) => first + index * SPACING);
  const lines = offsets.map((at) => `M${first} ${at}H${last}M${at} ${first}V${last}`);
  const edges = [34, width - 34];
  const centreCell = () => [
    svg("rect", { class: "centre-cell", ...geometry.box(centre, 0) }),
    svg("path", { class: "diagonal", d: geometry.through(centre) }),
    ...centre.map((point) => svg("circle", { class: "star", r: 9, ...geometry.centre(point) })),
  ];
  return [
    svg("path", { class: "lines", d: lines.join("") }),
    svg("rect", { class: "rim", x: first, y: first, width: last - first, height: last - first }),
    ...(centre.length ? centreCell() : []),
    ...offsets.flatMap((at, index) =>
      edges.flatMap((edge) => [
        svg("text", { class: "across", x: at, y: edge }, across[index]),
        svg("text", { class: "down", x: edge, y: at }, down[index]),
      ]),
    ),
  ];
}

/**
 * @param {Geometry} geometry
 * @param {Picture} board
 */
function stones(geometry, board) {
  return SIDES.flatMap((side) =>
    board[side].map((point) => {
      const { cx, cy } = geometry.centre(point);
      return svg(
        "g",
        { class: side, "data-stone": point },
        svg("circle", { class: "shadow", cx: cx + 3, cy: cy + 6, r: STONE_RADIUS + 7 }),
        svg("circle", { class: "stone", cx, cy, r: STONE_RADIUS }),
      );
    }),
  );
}

/**
 * The way a move went, and faint copies of the stones that it took.
 * @param {Geometry} geometry
 * @param {Picture} board
 * @param {MoveDetail} move
 */
function trail(geometry, board, move) {
  /** @type {(kind: string) => (point: string) => Element} */
  const ghost = (kind) => (point) => {
    const { cx, cy } = geometry.centre(point);
    const cross = `M${cx - 14} ${cy - 14}l28 28m0-28l-28 28`;
    return svg(
      "g",
      { class: classes(kind, move.side === "white" ? "black" : "white"), "data-taken": point },
      svg("circle", { class: "stone", cx, cy, r: STONE_RADIUS - 9 }),
      kind === "removed" && svg("circle", { class: "ring", cx, cy, r: STONE_RADIUS - 4 }),
      svg("path", { class: "cross", d: cross }),
    );
  };
  const stops = move.path.slice(0, -1).filter((point) => !board[move.side].includes(point));
  return [
    svg("path", { class: "way", d: geometry.through(move.path) }),
    ...stops.map((point) => svg("circle", { class: "stop", r: 15, ...geometry.centre(point) })),
    ...move.jumped.map(ghost("jumped")),
    ...move.removed.map(ghost("removed")),
  ];
}

/**
 * Whether a stone has been picked up and may still move, which it cannot once removals are due.
 * @param {Picture} board
 */
const isInHand = ({ draft, choices }) =>
  draft !== null && !choices.some(({ kind }) => kind === "remove");

/**
 * Rings the stone in hand, or else dots the one that moved last.
 * @param {Geometry} geometry
 * @param {Picture} board
 */
function marks(geometry, board) {
  const move = board.draft ?? board.last;
  const point = move?.path.at(-1);
  if (!move || !point || !board[move.side].includes(point)) return [];
  const look = isInHand(board)
    ? { class: "in-hand", r: STONE_RADIUS + 3 }
    : { class: "last", r: 15 };
  return [svg("circle", { ...look, ...geometry.centre(point) })];
}

/**
 * @param {Geometry} geometry
 * @param {string} point
 */
function target(geometry, point) {
  const centre = geometry.centre(point);
  return svg(
    "g",
    { "data-point": point },
    svg("circle", { class: "halo", r: STONE_RADIUS, ...centre }),
    svg("circle", { class: "dot", r: 16, ...centre }),
    svg("rect", geometry.box([point], SPACING / 2)),
  );
}
