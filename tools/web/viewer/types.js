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
 * @property {MoveDetail[]} answers if it is a right answer there: itself and its mirror images
 */
/** @typedef {MoveDetail & NodeFields} GameNode */

/** @typedef {{ flies: boolean, clicks: Clicks[] }} Question */

/**
 * Clicks with the same effect.
 * @typedef {object} Clicks
 * @property {ClickKind} kind
 * @property {number[]} at run-length coded from a1, a2 and so on: points out, in, out…
 * @property {string} [takes] the stone that a jump passes over
 * @property {number} [owed] how many of the points are to be removed
 * @property {Clicks[]} [next] what may follow; without it the move is whole
 */

export {};
