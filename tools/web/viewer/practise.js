// Practise, in the page and in an HTML file: asks for a move, then shows the answer and the notes.
import { Attempt } from "./attempt.js";
import { BoardView } from "../board/board.js";
import { arrow } from "../board/overlays.js";
import { classes, html, svg } from "../dom.js";
import { instruction, stoneIcon } from "../labels.js";
import { t } from "../language.js";
import { nodeLabel } from "./tree.js";

/** @import { Child } from "../dom.js" */
/** @import { GameTree } from "./tree.js" */
/** @import { Question } from "./types.js" */

export class Practise {
  #number = 0;
  #score = 0;
  #answered = false;
  /** @type {ReturnType<Attempt["choices"]>} a jump and a flight to the point that was clicked */
  #either = [];
  #heading = html("p", { class: "aside", id: "practise-count" });
  #status = html("p", { class: "headline", id: "practise-status", role: "status" });
  #buttons = html("div", { class: "row" });
  #notes = html("div", { class: "notes", id: "practise-notes" });
  #onward = html("button", { type: "button", id: "practise-on", click: () => this.#goOn() });

  /** @param {GameTree} tree with at least one question */
  constructor(tree) {
    const picture = /** @type {SVGSVGElement} */ (svg("svg", { class: "board", role: "img" }));
    this.tree = tree;
    this.view = new BoardView(picture, (point) => this.#onPoint(point));
    this.attempt = this.#newAttempt();
    this.#buttons.append(this.#onward);
    const panel = html("div", {}, this.#heading, this.#status, this.#buttons, this.#notes);
    this.root = html("div", { class: "viewer", id: "practise-view" }, picture, panel);
    this.draw();
  }

  get #head() {
    return this.tree.questions[this.#number];
  }

  get #question() {
    return /** @type {Question} */ (this.#head.question);
  }

  /** The record's moves in this position, the right answers first. */
  get #fork() {
    const wrong = (/** @type {number} */ index) => Number(!this.tree.nodes[index].right);
    return [...this.tree.children(this.#head.parent)].sort((a, b) => wrong(a) - wrong(b));
  }

  /** The node of the right answer that the pupil gave, if any. */
  get #found() {
    return this.#fork.find((index) => {
      const node = this.tree.nodes[index];
      return node.right && [node, ...node.mirrors].some((move) => this.attempt.equals(move));
    });
  }

  #newAttempt() {
    this.#either = [];
    const { tree } = this;
    return new Attempt(tree.picture(this.#head.parent), tree.game.clicks, this.#question.clicks);
  }

  /** @param {string} point */
  #onPoint(point) {
    if (this.#answered) return;
    this.#either = this.attempt.choices().filter((choice) => choice.point === point);
    if (this.#either.length === 1) this.#choose(this.#either[0]);
    else this.draw();
  }

  /** @param {Parameters<Attempt["click"]>[0]} choice */
  #choose(choice) {
    this.#either = [];
    this.attempt.click(choice);
    this.#answered = this.attempt.whole;
    if (this.#found !== undefined) this.#score++;
    this.draw();
  }

  /** To the answer, to the next question, or from the last back to the first. */
  #goOn() {
    if (this.#answered) this.#number = (this.#number + 1) % this.tree.questions.length;
    if (this.#answered && this.#number === 0) this.#score = 0;
    this.#answered = !this.#answered;
    this.attempt = this.#newAttempt();
    this.draw();
  }

  draw() {
    const count = this.tree.questions.length;
    const over = this.#answered && this.#number === count - 1;
    this.view.root.ariaLabel = t("board");
    this.#heading.textContent = [
      t("questionOf", this.#number + 1, count),
      t("moveNumber", this.attempt.before.ply + 1),
      ...(over ? [t("practiseScore", this.#score, count)] : []),
    ].join(" · ");
    this.#onward.textContent = t(over ? "startAgain" : this.#answered ? "nextOne" : "showAnswer");
    this.#onward.className = classes(this.#answered && "primary");
    while (this.#onward.nextSibling) this.#onward.nextSibling.remove();
    if (this.#answered) this.#drawAnswer();
    else this.#drawQuestion();
  }

  #drawQuestion() {
    const board = this.attempt.picture();
    const { phase, side, parent } = this.#head;
    const task = this.#either.length
      ? t("jumpOrFly", this.#either[0].point)
      : instruction({
          ...board,
          phase,
          owed: this.attempt.owed,
          flying: this.#question.flies ? [side] : [],
          candidates: [],
          more_candidates: false,
        });
    this.view.draw(board);
    this.#status.className = "headline";
    this.#status.replaceChildren(stoneIcon(side), task);
    this.#notes.replaceChildren(html("p", {}, this.tree.note(parent)));

    /** @type {(id: string, label: string, click: () => unknown) => void} */
    const offer = (id, label, click) =>
      this.#buttons.append(html("button", { type: "button", id: `practise-${id}`, click }, label));
    if (board.draft)
      offer("cancel", t("cancelMove"), () => {
        this.attempt = this.#newAttempt();
        this.draw();
      });
    for (const choice of this.#either)
      offer(choice.kind, t(choice.kind === "fly" ? "fly" : "jump"), () => this.#choose(choice));
    const stop = this.attempt.choices().find(({ kind }) => kind === "stop");
    if (stop) offer("stop", t("stopChain"), () => this.#choose(stop));
  }

  #drawAnswer() {
    const { attempt, tree } = this;
    const right = this.#found !== undefined;
    const shown = this.#found ?? this.#fork[0];
    const { path, removed } = attempt.move;
    const differs = attempt.whole && !attempt.equals(tree.nodes[shown]);
    const over = differs ? arrow(path, removed, right ? "=" : "×", true) : undefined;
    this.view.draw(tree.picture(shown), { shown: differs && attempt.move, over });
    const verdict = right ? (differs ? "rightMirrored" : "right") : "notTheAnswer";
    this.#status.className = classes("headline", right ? "right" : attempt.whole && "wrong");
    this.#status.replaceChildren(t(attempt.whole ? verdict : "theAnswer"));
    this.#notes.replaceChildren(...this.#fork.map((index) => this.#explain(index)));
  }

  /** @param {number} index */
  #explain(index) {
    const node = this.tree.nodes[index];
    const role = node.right ? "answer" : this.attempt.equals(node) ? "yourMove" : null;
    /** @type {Child[]} */
    const title = [...nodeLabel(node), role && html("small", {}, t(role))];
    return html("div", {}, html("b", { class: "move" }, ...title), html("p", {}, node.note));
  }
}
