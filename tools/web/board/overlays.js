// What the analysis draws on the board: heat, best moves, patterns, shapes and move numbers.
import { classes, svg } from "../dom.js";
import { pathOf, SPACING, STONE_RADIUS } from "./geometry.js";
import { preferences } from "../preferences.js";

/** @import { Overlay } from "./board.js" */
/** @import { Geometry } from "./geometry.js" */
/** @import { Analysis, Pattern, Shape, StudyState } from "../types.js" */

/** @typedef {(geometry: Geometry) => Element[]} Drawing */

const HEAD_LENGTH = 46;

/**
 * A move: a badge for a placement, else an arrow with rings round the stones that it removes.
 * @param {string[]} path
 * @param {string[]} removed
 * @param {string} label
 * @param {boolean} best
 * @returns {Drawing}
 */
export function arrow(path, removed, label, best) {
  return (geometry) => {
    const points = path.map((point) => geometry.at(point));
    const [tip, before] = [...points].reverse();
    const group = svg("g", { class: classes("arrow", best && "best", !before && "placement") });
    if (!before) {
      group.append(
        svg("circle", { class: "badge", cx: tip.x, cy: tip.y, r: 30 }),
        svg("text", tip, label),
      );
      return [group];
    }
    const angle = Math.atan2(tip.y - before.y, tip.x - before.x);
    const neck = {
      x: tip.x - HEAD_LENGTH * Math.cos(angle),
      y: tip.y - HEAD_LENGTH * Math.sin(angle),
    };
    const shaft = [...points.slice(0, -1), neck].map(({ x, y }) => `${x} ${y}`);
    group.append(
      svg("path", { d: `M${shaft.join("L")}` }),
      svg("polygon", {
        points: `0,-25 ${HEAD_LENGTH},0 0,25`,
        transform: `translate(${neck.x} ${neck.y}) rotate(${(angle * 180) / Math.PI})`,
      }),
      ...removed.map((point) =>
        svg("circle", { class: "takes", r: STONE_RADIUS, ...geometry.centre(point) }),
      ),
    );
    return [group];
  };
}

/**
 * @param {string} move
 * @param {number} rank
 */
function moveArrow(move, rank) {
  return arrow(pathOf(move), rank === 0 ? move.split("/").slice(1) : [], `${rank + 1}`, rank === 0);
}

/**
 * @param {Analysis["heat"]} points
 * @returns {Drawing}
 */
function heatMap(points) {
  return (geometry) =>
    points.map(({ point, heat }) =>
      svg("rect", {
        class: "heat",
        rx: 16,
        opacity: 0.8 * heat,
        ...geometry.box([point], SPACING / 2 - 3),
      }),
    );
}

/**
 * @param {string} look
 * @param {string[]} points
 * @param {number} radius
 * @returns {Drawing}
 */
function rings(look, points, radius) {
  return (geometry) =>
    points.map((point) =>
      svg("circle", { class: `shape ${look}`, r: radius, ...geometry.centre(point) }),
    );
}

/**
 * Each side's patterns that lack the fewest stones. All of them would bury the board.
 * @param {Pattern[]} patterns
 */
function nearest(patterns) {
  const living = patterns.filter(({ state }) => state !== "dead");
  return living.filter(({ side, needs }) =>
    living.every((other) => other.side !== side || other.needs.length >= needs.length),
  );
}

/**
 * @param {Pattern} pattern
 * @param {boolean} alone
 * @returns {Drawing[]}
 */
function patternDrawings({ side, stones, needs, move }, alone) {
  const way = alone || needs.length <= 1 ? pathOf(move) : null;
  const held = stones.filter((point) => !needs.includes(point));
  return [
    rings(side, held, STONE_RADIUS),
    rings(`${side} needed`, needs, side === "white" ? 43 : 35),
    (geometry) =>
      way ? [svg("path", { class: `shape link ${side}`, d: geometry.through(way) })] : [],
  ];
}

/**
 * @param {Shape} shape
 * @param {boolean} alone
 * @returns {Drawing[]}
 */
function shapeDrawings({ kind, side, stones, gates, needs }, alone) {
  if (kind === "square")
    return [
      (geometry) => [
        svg("rect", {
          class: `shape area ${side}`,
          rx: 8,
          ...geometry.box([...stones, ...needs], 0),
        }),
      ],
      rings(`${side} needed`, needs, 30),
    ];
  return [
    rings(side, alone ? stones : [], STONE_RADIUS),
    rings(`${side} area`, gates, side === "white" ? 26 : 21),
    rings(side, kind === "double-gate" ? gates : [], side === "white" ? 41 : 35),
    rings(`${side} needed`, needs, 30),
    (geometry) =>
      kind === "dalian"
        ? [svg("path", { class: `shape link ${side}`, d: geometry.through(gates) })]
        : [],
  ];
}

/**
 * Numbers the stones of the layout, for as long as they stand where they were placed.
 * @param {StudyState} state
 * @returns {Drawing}
 */
function numbers({ moves, board }) {
  const placed =
    board.last && moves[board.ply - 1].phase === "layout" ? moves.slice(0, board.ply) : [];
  return (geometry) =>
    placed.flatMap(({ text: point, side }, index) => {
      if (!board[side].includes(point)) return [];
      const newest = index === placed.length - 1;
      return [
        ...(newest
          ? [svg("circle", { class: "newest-number", r: 36, ...geometry.centre(point) })]
          : []),
        svg(
          "text",
          { class: classes("number", side, newest && "newest"), ...geometry.at(point) },
          `${index + 1}`,
        ),
      ];
    });
}

/** @typedef {{ move?: string, pattern?: Pattern, shape?: Shape }} Spotlight a row that is pointed at */

/**
 * What is to be drawn: the spotlight's subject alone, or else all that is switched on.
 * @param {StudyState} state
 * @param {Spotlight | null} spotlight
 */
export function shownOnBoard(state, spotlight) {
  const { analysis, board, moves } = state;
  const { showHeat, showArrows, showPatterns, showShapes, showNumbers } = preferences;
  const all = !spotlight && !board.draft;
  const lines = all && showArrows ? analysis.lines : [];
  return {
    heat: all && showHeat ? analysis.heat : [],
    moves: spotlight?.move ? [spotlight.move] : lines.map(({ move }) => move),
    played: lines.length ? (moves[board.ply]?.text ?? null) : null,
    patterns: spotlight?.pattern
      ? [spotlight.pattern]
      : all && showPatterns
        ? nearest(analysis.patterns)
        : [],
    shapes: spotlight?.shape
      ? [spotlight.shape]
      : all && showShapes
        ? analysis.shapes.filter(({ state }) => state === "made")
        : [],
    numbered: showNumbers && [board.fen, moves.slice(0, board.ply).map(({ text }) => text)],
    all,
  };
}

/** @typedef {ReturnType<typeof shownOnBoard>} Shown */

/**
 * @param {StudyState} state
 * @param {Shown} shown
 * @returns {Overlay}
 */
export function studyOverlay(state, shown) {
  const over = [
    ...shown.shapes.flatMap((shape) => shapeDrawings(shape, !shown.all)),
    ...shown.patterns.flatMap((pattern) => patternDrawings(pattern, !shown.all)),
    ...(shown.numbered ? [numbers(state)] : []),
    rings("played", shown.played ? pathOf(shown.played).slice(-1) : [], 40),
    ...shown.moves.map(moveArrow).reverse(),
  ];
  return {
    shown,
    under: heatMap(shown.heat),
    over: (geometry) => over.flatMap((drawing) => drawing(geometry)),
  };
}
