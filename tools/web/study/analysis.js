// The analysis panel: its tabs, and those of them that show best lines, patterns and shapes.
import { study } from "../api.js";
import { classes, element, html, redraw, setAttribute } from "../dom.js";
import { explorerPanel } from "./explorer.js";
import { findPanel } from "./find.js";
import { t, term } from "../language.js";
import { prefer, preferences } from "../preferences.js";
import { reviewPanel } from "./review.js";
import { rolloutPanel } from "./rollout.js";
import { aside, dimIfMoved, figure, keyFigure, light, moveName, row } from "./rows.js";
import { percent, scoreText } from "../widgets.js";
import { stoneIcon } from "../labels.js";

/** @import { Panel } from "./rows.js" */
/** @import { Analysis, Line, StudyState } from "../types.js" */

const SHAPES_BY_WORTH = ["dalian", "double-gate", "single-gate", "square"];
/**
 * By Black's lead in the race. A pattern is worth 3 to Black and 2 to White (src/patterns/race.h).
 * @type {Record<number, import("../language.js").Key>}
 */
const RACE_OUTCOMES = { 3: "raceBlack", 1: "raceBoth", 0: "raceNeither", "-2": "raceWhite" };
const SWITCHES = /** @type {const} */ ([
  "showArrows",
  "showHeat",
  "showPatterns",
  "showShapes",
  "showNumbers",
]);

// While a button is down the rows must stay, or the click would be lost.
let pressed = false;

export function setUpAnalysis() {
  element("findings").addEventListener("pointerdown", () => (pressed = true));
  for (const type of ["pointerup", "pointercancel"])
    addEventListener(type, () => pressed && setTimeout(release));
  element("findings").addEventListener("mouseleave", () => light(null));
}

function release() {
  pressed = false;
  study.onChange();
}

/** @param {Partial<typeof preferences>} changes */
function choose(changes) {
  prefer(changes);
  light(null);
}

/**
 * @param {Line} line
 * @param {Line} best
 * @param {boolean} played whether the game goes on with it
 */
function lineRow(line, best, played) {
  const { move, score, win, pv } = line;
  const loss = Math.round(100 * best.win) - Math.round(100 * win);
  return row(
    { move, look: played ? "played" : "" },
    moveName(line),
    played && html("span", { class: "tag" }, loss > 0 ? t("playedLoses", loss) : t("played")),
    figure(scoreText(score)),
    keyFigure(percent(win)),
    pv.length > 1 && html("small", { class: "continuation" }, pv.slice(1).join("  ")),
  );
}

/**
 * The move that was played stands right under the best, unless it is among the lines anyway.
 * @param {StudyState} state
 */
function lineRows({ analysis: { lines }, played, engine, outcome }) {
  if (lines.length === 0) return [aside(outcome?.text ?? t(engine === "off" ? "off" : "thinking"))];
  const isPlayed = (/** @type {Line} */ { move, mirrors = [] }) =>
    played !== null && [move, ...mirrors].includes(played.move);
  const rows = lines.map((line) => lineRow(line, lines[0], isPlayed(line)));
  if (played && !lines.some(isPlayed)) rows.splice(1, 0, lineRow(played, lines[0], true));
  return rows;
}

/**
 * Who gets a pattern with best play, and what the mover has to do for that.
 * @param {StudyState} state
 */
function raceVerdict({ analysis: { race }, board: { side } }) {
  const lead = side === "black" ? race.value : -race.value;
  const sentences = [
    t(RACE_OUTCOMES[lead]),
    t(`race-${race.advice}`, t(side), race.placements.join(t("or"))),
  ];
  const look = classes("aside", race.advice !== "free" && "notice");
  return html("p", { id: "race", class: look }, sentences.join(t("betweenSentences")));
}

/** @param {StudyState} state */
function patternRows(state) {
  const { patterns } = state.analysis;
  const living = patterns
    .filter((pattern) => pattern.state !== "dead")
    .sort((a, b) => a.needs.length - b.needs.length || a.id - b.id);
  return [
    state.board.phase === "layout" && raceVerdict(state),
    ...living.map((pattern) =>
      row(
        { pattern },
        html(
          "b",
          {},
          stoneIcon(pattern.side),
          html("span", { class: "pattern-id" }, t("patternId", pattern.id)),
          pattern.move,
        ),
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
}

/** @param {Analysis["shapes"]} shapes */
function shapeRows(shapes) {
  return [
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
  ];
}

/** @type {Record<string, (state: StudyState) => Panel>} by tab */
const PANELS = {
  lines: (state) => ({
    shown: [state.analysis.lines, state.played, state.engine === "off", state.outcome],
    build: () => lineRows(state),
  }),
  book: explorerPanel,
  review: reviewPanel,
  rollout: rolloutPanel,
  patterns: (state) => ({
    shown: [state.analysis.patterns, state.analysis.race, state.board.fen],
    build: () => patternRows(state),
  }),
  shapes: ({ analysis: { shapes } }) => ({ shown: shapes, build: () => shapeRows(shapes) }),
  find: findPanel,
};
const TABS = Object.keys(PANELS);

/** @param {StudyState} state */
export function drawAnalysis(state) {
  const tab = TABS.find((name) => name === preferences.studyTab) ?? TABS[0];
  dimIfMoved(state);
  setAttribute(element("analysis"), "data-tab", tab);
  const running = state.research.running?.kind;
  redraw(element("study-tabs"), [tab, running], () =>
    TABS.map((name) =>
      html(
        "button",
        {
          id: `show-${name}`,
          class: classes(name === running && "running"),
          "aria-pressed": `${name === tab}`,
          click: () => choose({ studyTab: name }),
        },
        term(name),
      ),
    ),
  );
  const { shown, build, stale = false } = PANELS[tab](state);
  if (!pressed) redraw(element("findings"), [tab, shown], build);
  element("findings").inert = stale;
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
