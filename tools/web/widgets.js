// Small pieces that several panels show.
import { SIDES } from "./board/board.js";
import { classes, element, html, onClick, redraw } from "./dom.js";
import { pointName } from "./board/geometry.js";
import { stoneIcon } from "./labels.js";
import { t } from "./language.js";

/** @import { Child } from "./dom.js" */
/** @import { ListedMove, MoveDetail, Side, State } from "./types.js" */

// As in src/eval/score.h: a score beyond this is a proven result.
const DECIDED_SCORE = 20000;

/** @param {number} score in hundredths of a stone */
export function scoreText(score) {
  if (Math.abs(score) > DECIDED_SCORE) return t(score > 0 ? "wins" : "loses");
  return `${score < 0 ? "−" : "+"}${(Math.abs(score) / 100).toFixed(2)}`;
}

/** @param {number} ms */
export function clockText(ms) {
  const seconds = Math.abs(Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${ms <= -1000 ? "−" : ""}${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

/** @param {number} share from 0 to 1 */
export function percent(share) {
  return `${Math.round(share * 100)}%`;
}

/**
 * A bar split in proportion between classes.
 * @param {Record<string, number>} parts
 * @param {(amount: number) => string} [label]
 */
export function shareBar(parts, label) {
  const segments = Object.entries(parts).map(([name, amount]) => {
    const segment = html("i", { class: name }, label?.(amount));
    segment.style.flexGrow = String(amount * 100);
    return segment;
  });
  return html("span", { class: classes("share-bar", label && "labelled") }, ...segments);
}

/**
 * The notation that names the rows of the board. A study has no other than ours.
 * @param {State} state
 */
export const notationOf = ({ settings }) => settings?.notation ?? "standard";

/**
 * A move's text, whose points stand apart from what joins them. Lines break only between points.
 * @param {string} text
 */
function breakable(text) {
  return text
    .split(/([-x/→,，])/)
    .map((part, index) => (index % 2 ? [html("wbr"), html("i", { class: "joint" }, part)] : [part]))
    .flat();
}

/**
 * A move as an operator calls it out: its text, and the stones that it takes.
 * @param {MoveDetail} move
 * @param {State} state
 * @returns {Child[]}
 */
export function describeMove({ side, text, jumped, removed, line }, state) {
  /** @type {(key: "jumped" | "removed" | "removedForLine", points: string[]) => Child} */
  const taken = (key, points) =>
    points.length > 0 &&
    state.settings?.notation !== "aba" && // whose text has both lists already
    html(
      "span",
      { class: "taken" },
      t(key, points.map((point) => pointName(point, notationOf(state))).join(" ")),
    );
  return [
    html("span", {}, t(side)),
    html("b", {}, ...breakable(text)),
    // First, since the jumped stones follow from the path.
    taken(line.length ? "removedForLine" : "removed", removed),
    taken("jumped", jumped),
  ];
}

/**
 * @param {State} state
 * @param {(side: Side) => { name: string, role?: string }} who
 * @param {(side: Side) => Child} corner makes what stands at the end of a side's card
 * @param {unknown} cornerShows
 */
export function drawPlayers({ board, outcome }, who, corner = () => null, cornerShows = null) {
  const cards = SIDES.map((side) => ({
    side,
    ...who(side),
    active: !outcome && board.side === side,
    stones: board[side].length,
    captured: board.phase === "battle" ? t("captured", board.captured[side]) : "",
    flies: board.flying.includes(side),
  }));
  redraw(element("players"), [cards, cornerShows], () =>
    cards.map(({ side, name, role, active, stones, captured, flies }) =>
      html(
        "div",
        { id: `player-${side}`, class: classes("card player", active && "active") },
        html("span", { class: `count stone-icon ${side}`, title: t("stones") }, `${stones}`),
        html(
          "div",
          {},
          html("bdi", { class: "name", title: name }, name || t(side)),
          html(
            "small",
            {},
            captured && html("b", {}, captured),
            html("span", {}, flies && html("em", {}, t("flying")), role),
          ),
        ),
        corner(side),
      ),
    ),
  );
}

/**
 * @param {ListedMove[]} moves
 * @param {number} current the ply to highlight
 * @param {(ply: number) => unknown} [onPick]
 */
export function drawMoves(moves, current, onPick) {
  const list = element("moves");
  const rebuilt = redraw(list, [moves, Boolean(onPick)], () => {
    let inVariation = false;
    return moves.flatMap(({ text, side, phase, mark, noted, branch, branches }, index) => {
      inVariation ||= Boolean(branch);
      const ply = index + 1;
      const kind = classes(
        phase,
        inVariation && "variation",
        noted && "noted",
        Boolean(branches?.length) && "fork",
      );
      const chip = html(
        onPick ? "button" : "span",
        { tabindex: onPick && -1, click: onPick && (() => onPick(ply)) },
        html("small", {}, `${ply}`),
        stoneIcon(side),
        html("span", {}, ...breakable(text), mark && html("em", {}, mark)),
      );
      return [
        phase !== moves[index - 1]?.phase && html("li", { class: "heading" }, t(phase)),
        html("li", { class: kind, "data-ply": ply }, chip),
      ];
    });
  });
  const old = list.querySelector(".current");
  const now = list.querySelector(`[data-ply="${current}"]`);
  if (old === now && !rebuilt) return;
  old?.classList.remove("current");
  now?.classList.add("current");
  revealCurrentMove();
}

// Not by scrollIntoView(), which on a phone would scroll the board away too.
function revealCurrentMove() {
  const list = element("moves");
  const move = list.querySelector(".current");
  list.scrollTop =
    move instanceof HTMLElement ? move.offsetTop - (list.clientHeight - move.offsetHeight) / 2 : 0;
}

new ResizeObserver(revealCurrentMove).observe(element("moves"));

/**
 * @typedef {object} Notice
 * @property {string} text
 * @property {boolean} [bad]
 * @property {string} [subject] tells it from an earlier notice with the same text
 * @property {{ id: string, label: string, click: () => unknown }[]} [offers]
 */

onClick("to-notices", () => element("notices").scrollIntoView({ block: "nearest" }));

/** @param {(Notice | false | null | "")[]} notices */
export function drawNotices(notices) {
  element("to-notices").hidden = !notices.some(Boolean);
  redraw(element("notices"), notices, () =>
    notices.map((notice) => {
      if (!notice) return null;
      const { text, bad, offers = [] } = notice;
      return html(
        "p",
        { class: classes("notice", bad && "bad") },
        html("span", {}, text),
        ...offers.map(({ id, click, label }) => html("button", { id, click }, label)),
      );
    }),
  );
}

/** @type {Map<string, string>} the subject and text of each kind of notice that the user has hidden */
const hidden = new Map();

/**
 * Gives a notice a button that hides it, until its subject or text changes or it has gone away.
 * @param {string} kind
 * @param {Notice | false} notice
 * @param {() => void} draw
 * @returns {Notice | false}
 */
export function hideable(kind, notice, draw) {
  const key = notice ? `${notice.subject} ${notice.text}` : "";
  if (hidden.get(kind) !== key) hidden.delete(kind);
  if (!notice || hidden.has(kind)) return false;
  const click = () => {
    hidden.set(kind, key);
    draw();
  };
  const hide = { id: `hide-${kind}`, label: t("hide"), click };
  return { ...notice, offers: [...(notice.offers ?? []), hide] };
}
