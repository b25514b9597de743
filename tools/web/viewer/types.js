// A game as src/app/viewer_json.c works it out.

/** @import { MoveDetail, ClickKind, Phase } from "../types.js" */

/**
 * @typedef {object} ViewedGame
 * @property {number} size
 * @property {string[]} centre
 * @property {string[]} white at the start
 * @property {string[]} black
 * @property {string} note
 * @property {Partial<GameNode>[]} nodes in the record's order, without their empty fields
 * @property {Clicks[]} clicks of all the questions, each stored once
 */

/**
 * @typedef {object} NodeFields
 * @property {number} parent an index of `nodes`, or -1 for a first move
 * @property {Phase} phase
 * @property {string} mark
 * @property {string} note
 * @property {string[]} white the points where a white stone comes or goes
 * @property {string[]} black
 * @property {Question | null} question on the first move of a fork at which Practise asks
 * @property {boolean} right it is a right answer there
 * @property {MoveDetail[]} mirrors of a right answer, which are right too
 */
/** @typedef {MoveDetail & NodeFields} GameNode */

/** @typedef {{ flies: boolean, clicks: number[] }} Question with indexes of the game's `clicks` */

/**
 * Clicks with the same effect.
 * @typedef {object} Clicks
 * @property {ClickKind} kind
 * @property {number[]} at run-length coded from a1, a2 and so on: points out, in, out…
 * @property {string} [takes] the stone that a jump passes over
 * @property {number} [owed] how many of the points are to be removed
 * @property {number[]} [next] the indexes of what may follow; without it the move is whole
 */

export {};
