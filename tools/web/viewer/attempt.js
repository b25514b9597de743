// A pupil's move, made by walking the tree of clicks that came with the question.
import { Geometry } from "../board/geometry.js";

/** @import { ClickKind, MoveDetail, Picture } from "../types.js" */
/** @import { Clicks } from "./types.js" */

/**
 * The stones with a move drawn in, whole or not.
 * @param {Picture} before
 * @param {MoveDetail} move
 */
function stonesAfter(before, { side, path, jumped, removed }) {
  const gone = [path[0], ...jumped, ...removed];
  const stay = (/** @type {string} */ point) => !gone.includes(point);
  const stones = { white: before.white.filter(stay), black: before.black.filter(stay) };
  stones[side].push(...path.slice(-1));
  return stones;
}

export class Attempt {
  /**
   * @param {Picture} before
   * @param {Clicks[]} all the game's
   * @param {number[]} first
   */
  constructor(before, all, first) {
    this.before = before;
    this.all = all;
    this.first = first;
    /** What may be clicked now; nothing once the move is whole. */
    this.open = first;
    /** @type {MoveDetail} */
    this.move = { text: "", side: before.side, path: [], jumped: [], removed: [], line: [] };
  }

  get whole() {
    return this.open.length === 0;
  }

  get owed() {
    return (this.all[this.open[0]]?.owed ?? 0) - this.move.removed.length;
  }

  /** Until its stone has moved, another may be picked. */
  choices() {
    const { path, removed } = this.move;
    const points = new Geometry(this.before.size, false).points();
    const picked = path.length === 1 && !this.whole;
    return [...this.open, ...(picked ? this.first : [])].flatMap((index) => {
      const clicks = this.all[index];
      let end = 0;
      return clicks.at
        .flatMap((length, run) => points.slice(end, (end += length)).filter(() => run % 2))
        .filter((point) => !removed.includes(point))
        .map((point) => ({ point, kind: clicks.kind, clicks }));
    });
  }

  /** @param {{ point: string, kind: ClickKind, clicks: Clicks }} choice one of choices() */
  click({ point, kind, clicks }) {
    const { move } = this;
    if (kind === "remove") {
      move.removed.push(point);
      if (this.owed === 0) this.open = [];
    } else if (kind === "select" && move.path[0] === point) {
      [move.path, this.open] = [[], this.first];
    } else {
      if (kind === "select") move.path = [];
      if (kind !== "stop") move.path.push(point);
      if (clicks.takes) move.jumped.push(clicks.takes);
      this.open = clicks.next ?? [];
    }
  }

  /** @returns {Picture} */
  picture() {
    return {
      ...this.before,
      ...stonesAfter(this.before, this.move),
      draft: this.move.path.length ? this.move : null,
      choices: this.choices(),
    };
  }

  /**
   * By the stones that they leave, since a chain may take the same ones in another order.
   * @param {MoveDetail} other
   */
  equals(other) {
    const [mine, theirs] = [this.move, other].map((move) => {
      const { white, black } = stonesAfter(this.before, move);
      return `${white.sort()} ${black.sort()}`;
    });
    return this.whole && mine === theirs;
  }
}
