// Where points lie in the board's picture, whose unit is a hundredth of the line spacing.

export const SPACING = 100;
export const STONE_RADIUS = 45;
const MARGIN = 114;
const LETTERS = "abcdefghijklmn";

/**
 * The points that a move's text visits, without its removals.
 * @param {string} move
 */
export function pathOf(move) {
  return move.split("/")[0].split(/[-x]/);
}

/**
 * A row as a notation names it: `amdo` counts in hexadecimal from 0, and `hex` from 1.
 * @param {number} number from 1
 * @param {string} notation
 */
export function rowName(number, notation) {
  if (notation !== "amdo" && notation !== "hex") return `${number}`;
  return (notation === "amdo" ? number - 1 : number).toString(16).toUpperCase();
}

/**
 * A point as the board's edges name it.
 * @param {string} point
 * @param {string} notation
 */
export function pointName(point, notation) {
  return point[0] + rowName(Number(point.slice(1)), notation);
}

export class Geometry {
  /**
   * @param {number} size
   * @param {boolean} lettersDown letters name the rows, from the top, rather than the columns
   */
  constructor(size, lettersDown) {
    this.size = size;
    this.lettersDown = lettersDown;
    this.first = MARGIN;
    this.last = MARGIN + (size - 1) * SPACING;
    this.width = this.last + MARGIN;
    this.letters = [...LETTERS.slice(0, size)];
    this.numbers = this.letters.map((_, index) => String(index + 1));
  }

  points() {
    return this.letters.flatMap((letter) => this.numbers.map((number) => letter + number));
  }

  /** @param {string} point */
  at(point) {
    const letter = LETTERS.indexOf(point[0]) * SPACING;
    const number = (Number(point.slice(1)) - 1) * SPACING;
    return this.lettersDown
      ? { x: this.first + number, y: this.first + letter }
      : { x: this.first + letter, y: this.last - number };
  }

  /** @param {string} point */
  centre(point) {
    const { x, y } = this.at(point);
    return { cx: x, cy: y };
  }

  /**
   * A path through the points, as SVG writes one.
   * @param {string[]} points
   */
  through(points) {
    return `M${points.map((point) => `${this.at(point).x} ${this.at(point).y}`).join("L")}`;
  }

  /**
   * The rectangle round the points, with room to spare.
   * @param {string[]} points
   * @param {number} room
   */
  box(points, room) {
    const xs = points.map((point) => this.at(point).x);
    const ys = points.map((point) => this.at(point).y);
    const x = Math.min(...xs) - room;
    const y = Math.min(...ys) - room;
    return { x, y, width: Math.max(...xs) + room - x, height: Math.max(...ys) + room - y };
  }
}
