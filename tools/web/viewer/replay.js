// Steps through a game in an HTML file, with its variations, marks and notes.
import { BoardView } from "../board/board.js";
import { classes, html, redraw, svg } from "../dom.js";
import { t } from "../language.js";
import { nodeLabel, START } from "./tree.js";

/** @import { GameTree } from "./tree.js" */

// By the key that does the same: each button's wording and sign.
const STEPS = /** @type {const} */ ({
  Home: ["first", "M4 3v10M12 3 7 8l5 5"],
  ArrowLeft: ["back", "M10.5 3l-5 5 5 5"],
  ArrowRight: ["forward", "M5.5 3l5 5-5 5"],
  End: ["last", "M12 3v10M4 3l5 5-5 5"],
});

export class Replay {
  #current = START;
  #steps = html("div", { class: "row" });
  #headline = html("p", { class: "headline move", id: "replay-move", role: "status" });
  #branches = html("div", { class: "branches", id: "replay-branches" });
  #note = html("p", { id: "replay-note" });
  #list = html("div", { class: "move-list", id: "replay-moves" });

  /** @param {GameTree} tree */
  constructor(tree) {
    const picture = /** @type {SVGSVGElement} */ (svg("svg", { class: "board", role: "img" }));
    this.tree = tree;
    /** The line on show, which stays while the reader steps back along it. */
    this.line = tree.pathTo(tree.endOf(START));
    this.view = new BoardView(picture, () => {});
    const notes = html("div", { class: "notes" }, this.#note);
    const panel = html("div", {}, this.#steps, this.#headline, this.#branches, notes, this.#list);
    this.root = html("div", { class: "viewer" }, picture, panel);
  }

  /** @param {number} index */
  #go(index) {
    this.#current = index;
    this.draw();
  }

  /** @param {number} index */
  #enter(index) {
    this.line = this.tree.pathTo(this.tree.endOf(index));
    this.#go(index);
  }

  /**
   * Says whether the key means anything.
   * @param {string} key
   */
  press(key) {
    const { line, tree } = this;
    const at = line.indexOf(this.#current);
    const turn = { ArrowUp: -1, ArrowDown: 1 }[key];
    const target = { Home: -1, ArrowLeft: at - 1, ArrowRight: at + 1, End: line.length }[key];
    if (target !== undefined) this.#go(line[Math.min(target, line.length - 1)] ?? START);
    const fork = tree.children(tree.parent(this.#current));
    if (turn && at >= 0)
      this.#enter(fork[(fork.indexOf(this.#current) + turn + fork.length) % fork.length]);
    return Boolean(turn) || target !== undefined;
  }

  draw() {
    const { tree, line } = this;
    const board = tree.picture(this.#current);
    const node = tree.nodes[this.#current];
    this.view.root.ariaLabel = t("board");
    this.view.draw(board);
    redraw(this.#steps, null, () =>
      Object.entries(STEPS).map(([key, [name, d]]) =>
        html(
          "button",
          { id: name, "aria-label": t(name), "data-repeats": "", click: () => this.press(key) },
          svg("svg", { viewBox: "0 0 16 16" }, svg("path", { d })),
        ),
      ),
    );
    redraw(this.#headline, this.#current, () => [
      html("small", {}, node ? t("moveNumber", board.ply) : t("plies", line.length)),
      ...(node ? nodeLabel(node) : []),
      html("small", { class: "stones" }, t("stoneCounts", board.white.length, board.black.length)),
    ]);
    this.#note.textContent = tree.note(this.#current);
    this.#drawBranches(board.ply);
    this.#drawList(board.ply);
  }

  /**
   * The alternatives to the move just played, and those to the next.
   * @param {number} ply
   */
  #drawBranches(ply) {
    const { tree } = this;
    const forks = [
      ply ? tree.children(tree.parent(this.#current)) : [],
      tree.children(this.#current),
    ];
    /** @param {number} index */
    const branch = (index) =>
      html(
        "button",
        { "aria-pressed": `${index === this.#current}`, click: () => this.#enter(index) },
        tree.nodes[index].text + tree.nodes[index].mark,
      );
    redraw(this.#branches, this.#current, () =>
      forks.flatMap((fork, later) =>
        fork.length > 1
          ? [html("small", {}, t("moveNumber", ply + later)), ...fork.map(branch)]
          : [],
      ),
    );
  }

  /** @param {number} ply */
  #drawList(ply) {
    const { tree } = this;
    const list = this.#list;
    redraw(list, this.line.at(-1), () =>
      this.line.map((index, before) => {
        const node = tree.nodes[index];
        const forks = tree.children(node.parent).length > 1;
        const look = classes("move", node.note && "noted", forks && "fork");
        return html(
          "button",
          { class: look, tabindex: -1, click: () => this.#go(index) },
          html("small", {}, `${before + 1}`),
          ...nodeLabel(node),
        );
      }),
    );
    list.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const move = list.children[ply - 1];
    move?.setAttribute("aria-current", "step");
    // Not by scrollIntoView(), which on a phone would scroll the board away too.
    list.scrollTop = move instanceof HTMLElement ? move.offsetTop - list.clientHeight / 2 : 0;
  }
}
