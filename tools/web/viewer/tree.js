// A game's moves and variations, and the board after each. It only adds up the listed changes.
import { SIDES } from "../board/board.js";
import { html } from "../dom.js";
import { stoneIcon } from "../labels.js";

/** @import { Child } from "../dom.js" */
/** @import { Picture } from "../types.js" */
/** @import { GameNode, ViewedGame } from "./types.js" */

/** Stands for a node before the first move. */
export const START = -1;

const EMPTY_FIELDS = {
  mark: "",
  note: "",
  question: null,
  right: false,
  ...Object.fromEntries(
    ["jumped", "removed", "line", "white", "black", "mirrors"].map((key) => [key, []]),
  ),
};

export class GameTree {
  /** @type {Map<number, number[]>} */
  #children = new Map();

  /** @param {ViewedGame} game */
  constructor(game) {
    this.game = game;
    this.nodes = game.nodes.map((node) => /** @type {GameNode} */ ({ ...EMPTY_FIELDS, ...node }));
    this.nodes.forEach(({ parent }, index) =>
      this.#children.set(parent, [...this.children(parent), index]),
    );
    this.questions = this.nodes.filter(({ question }) => question);
  }

  /** @param {number} index */
  children(index) {
    return this.#children.get(index) ?? [];
  }

  /** @param {number} index */
  parent(index) {
    return this.nodes[index]?.parent ?? START;
  }

  /**
   * The nodes from the first move to this one.
   * @param {number} index
   */
  pathTo(index) {
    const path = [];
    for (; index !== START; index = this.parent(index)) path.push(index);
    return path.reverse();
  }

  /**
   * The last node of the line that goes on from this one.
   * @param {number} index
   */
  endOf(index) {
    while (this.children(index).length) [index] = this.children(index);
    return index;
  }

  /** @param {number} index */
  note(index) {
    return (this.nodes[index] ?? this.game).note;
  }

  /**
   * @param {number} index
   * @returns {Picture}
   */
  picture(index) {
    const path = this.pathTo(index);
    const [white, black] = SIDES.map((side) => {
      const stones = new Set(this.game[side]);
      for (const point of path.flatMap((step) => this.nodes[step][side]))
        if (!stones.delete(point)) stones.add(point);
      return [...stones];
    });
    return {
      size: this.game.size,
      centre: this.game.centre,
      ply: path.length,
      side: this.nodes[this.children(index)[0]]?.side ?? "white",
      white,
      black,
      last: this.nodes[index] ?? null,
      draft: null,
      dalians: null,
      choices: [],
    };
  }
}

/**
 * @param {GameNode} node
 * @returns {Child[]}
 */
export const nodeLabel = ({ side, text, mark }) => [
  stoneIcon(side),
  html("span", {}, text, mark && html("em", {}, mark)),
];
