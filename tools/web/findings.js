// The analysis panel: best lines, the book explorer, patterns and shapes.
import { study } from "./api.js";
import { classes, element, html, redraw } from "./dom.js";
import { t, term } from "./language.js";
import { prefer, preferences } from "./preferences.js";
import { percent, scoreText, shareBar, stoneIcon } from "./widgets.js";

/** @import { Child } from "./dom.js" */
/** @import { Spotlight } from "./overlays.js" */
/** @import { Analysis, StudyState } from "./types.js" */

const TABS = /** @type {const} */ (["lines", "book", "patterns", "shapes"]);
const SHAPES_BY_WORTH = ["dalian", "double-gate", "single-gate", "square"];
const SWITCHES = /** @type {const} */ ([
  "showArrows",
  "showHeat",
  "showPatterns",
  "showShapes",
  "showNumbers",
]);

/** @type {Spotlight | null} */
export let spotlight = null;
let spotlightFen = "";
// While a button is down the rows must stay, or the click would be lost.
let pressed = false;

export function setUpFindings() {
  element("findings").addEventListener("pointerdown", () => (pressed = true));
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => pressed && setTimeout(release));
  element("findings").addEventListener("mouseleave", () => light(null));
}

function release() {
  pressed = false;
  study.onChange();
}

/** @param {Spotlight | null} subject */
function light(subject) {
  spotlight = subject;
  study.onChange();
}

/** @param {Partial<typeof preferences>} changes */
function choose(changes) {
  prefer(changes);
  light(null);
}

/**
 * Pointing at a row shows its subject on the board, and clicking a move plays it.
 * @param {Spotlight} subject
 * @param {Child[]} cells
 */
function row(subject, ...cells) {
  const { move } = subject;
  const click = () => (move ? playMove(move) : light(subject));
  return html(
    "button",
    { class: "finding", click, mousemove: () => spotlight === subject || light(subject) },
    ...cells,
  );
}

/** @param {string} text */
async function playMove(text) {
  if (study.state?.board.draft) await study.enter({ action: "cancel" });
  await study.enter({ action: "move", text });
}

/** @param {string} text */
const aside = (text) => html("p", { class: "aside" }, text);

/** @type {Record<string, (analysis: Analysis, state: StudyState) => Child[]>} */
const PANELS = {
  lines: ({ lines }, { engine, outcome }) => [
    ...lines.map(({ move, score, win, pv }) =>
      row(
        { move },
        html("b", {}, move),
        html("span", { class: "figure" }, scoreText(score)),
        html("span", { class: "figure strong" }, percent(win)),
        pv.length > 1 && html("small", { class: "continuation" }, pv.slice(1).join("  ")),
      ),
    ),
    lines.length === 0 && aside(outcome?.text ?? t(engine === "off" ? "off" : "thinking")),
  ],

  book: ({ book }) => [
    ...book.map(({ move, mark, note, games, wins, draws, losses, score }) =>
      row(
        { move },
        html("b", {}, move, mark && html("em", {}, mark)),
        html("span", { class: "figure" }, games > 0 && t("games", games)),
        html(
          "span",
          { class: "figure strong" },
          games ? percent((wins + draws / 2) / games) : score !== null && scoreText(score),
        ),
        games > 0 && shareBar({ wins, draws, losses }),
        note && html("small", {}, note),
      ),
    ),
    book.length === 0 && aside(t("outOfBook")),
  ],

  patterns: ({ patterns, race }, { board }) => {
    const living = patterns
      .filter(({ state }) => state !== "dead")
      .sort((a, b) => a.needs.length - b.needs.length);
    const verdict = t(`race-${race.advice}`, race.placements.join(" "));
    return [
      board.phase === "layout" &&
        html(
          "p",
          { class: classes("aside", race.advice !== "free" && "notice") },
          `${verdict} ${t("raceValue", race.value)}`,
        ),
      ...living.map((pattern) =>
        row(
          { pattern },
          html("b", {}, stoneIcon(pattern.side), pattern.move),
          html(
            "span",
            { class: "detail" },
            pattern.needs.length
              ? t("needs", pattern.needs.join(" "))
              : t(pattern.state === "complete" ? "complete" : "awaits"),
          ),
        ),
      ),
      aside(t("deadPatterns", patterns.length - living.length, patterns.length)),
    ];
  },

  shapes: ({ shapes }) => [
    ...[...shapes]
      .sort(
        (a, b) =>
          a.needs.length - b.needs.length ||
          SHAPES_BY_WORTH.indexOf(a.kind) - SHAPES_BY_WORTH.indexOf(b.kind),
      )
      .map((shape) =>
        row(
          { shape },
          html("b", {}, stoneIcon(shape.side), t(shape.kind)),
          html(
            "span",
            { class: "detail" },
            (shape.gates.length ? shape.gates : shape.stones).join(" "),
            shape.needs.length > 0 && ` · ${t("needs", shape.needs.join(" "))}`,
          ),
        ),
      ),
    shapes.length === 0 && aside(t("noShapes")),
  ],
};

/** @param {StudyState} state */
export function drawFindings(state) {
  const { analysis, engine, board, outcome } = state;
  const tab = TABS.find((name) => name === preferences.studyTab) ?? TABS[0];
  if (spotlightFen !== board.fen) spotlight = null;
  spotlightFen = board.fen;

  redraw(element("study-tabs"), tab, () =>
    TABS.map((name) =>
      html(
        "button",
        {
          id: `show-${name}`,
          "aria-pressed": `${name === tab}`,
          click: () => choose({ studyTab: name }),
        },
        term(name),
      ),
    ),
  );
  if (!pressed)
    redraw(
      element("findings"),
      [tab, analysis[tab], analysis.race, engine === "off", outcome, board.phase],
      () => PANELS[tab](analysis, state),
    );
  redraw(
    element("overlays"),
    SWITCHES.map((name) => preferences[name]),
    () =>
      SWITCHES.map((name) =>
        html(
          "button",
          {
            id: name,
            "aria-pressed": `${preferences[name]}`,
            click: () => choose({ [name]: !preferences[name] }),
          },
          t(name),
        ),
      ),
  );
}
