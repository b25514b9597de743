// Play mode: the clocks, the engine's opinion and the buttons of a game.
import { about, play, request, waitFor } from "../api.js";
import { SIDES } from "../board/board.js";
import { ask } from "../dialogs/dialog.js";
import { button, element, html, onClick, redraw, setText } from "../dom.js";
import { clockDialog, gameDialog } from "../dialogs/game.js";
import { t, term } from "../language.js";
import { arrow } from "../board/overlays.js";
import { downloadDialog, openRecord } from "../dialogs/record.js";
import { setupDialog } from "../dialogs/setup.js";
import { boardView, drawMoveInput, isHalfMade } from "../board/move-input.js";
import {
  clockText,
  drawMoves,
  drawNotices,
  drawPlayers,
  notationOf,
  hideable,
  percent,
  scoreText,
  shareBar,
} from "../widgets.js";

/** @import { PlayState, Side } from "../types.js" */

const LOW_TIME_MS = 30000;
const LEAST_CLOCK_CHANGE_MS = 500; // that is worth a notice

const RESUME = { action: "resume", paused: true };

/** @type {"no" | "asked" | "failed"} */
let resuming = "no";

export function setUpPlay() {
  /** @type {(id: string, listener: (state: PlayState) => unknown) => void} */
  const on = (id, listener) => onClick(id, () => play.state && listener(play.state));
  for (const action of ["redo", "hint"]) on(action, () => play.act({ action }));
  on("undo", (state) => undo(state, {}));
  on("undo-one", (state) => undo(state, { count: 1 }));
  on("fill", fillLayout);
  on("move-now", () => play.act({ action: "stop" }));
  on("pause", ({ paused }) => play.act({ action: "pause", paused: !paused }));
  on("new-game", (state) => gameDialog(state, "new"));
  on("settings", (state) => gameDialog(state, "configure"));
  on("play-setup", (state) =>
    setupDialog(state, (fields) => play.send({ action: "setup", ...fields })),
  );
  on("end-game", endGame);
  on("play-download", () => downloadDialog("play"));
  on("to-study", () =>
    openRecord(async () => new Blob([await request("play/record")]), { last: true }),
  );
}

/**
 * @param {PlayState} state
 * @param {{ count?: number }} howFar unless a move is half made: then only that is dropped
 */
const undo = ({ board }, howFar) =>
  play.act(isHalfMade(board) ? { action: "cancel" } : { action: "undo", ...howFar });

async function fillLayout() {
  if (await ask(t("fillQuestion"), [{ value: "fill", label: t("fillVerb") }]))
    await play.act({ action: "fill" });
}

/**
 * Brings back the game that an earlier run left unfinished. The empty board that stands in its place
 * meanwhile is not to be drawn, as a click on it would be refused. After a failure the notice offers it.
 * @param {PlayState} state
 */
export function isResuming({ autosave }) {
  if (!autosave.resume_now) resuming = "no";
  else if (resuming === "no") {
    resuming = "asked";
    void waitFor(resume());
  }
  return resuming === "asked";
}

async function resume() {
  try {
    await play.sendLate(() => RESUME);
  } catch {
    await play.refresh().catch(() => {}); // another tab may have been first
    if (resuming === "asked") resuming = "failed";
    play.onChange();
  }
}

async function endGame() {
  const result = await ask(t("howEnded"), [
    { value: "black", label: t("resigns", t("white")) },
    { value: "white", label: t("resigns", t("black")) },
    { value: "draw", label: t("draw") },
  ]);
  if (result) await play.act({ action: "declare", result });
}

/** @param {PlayState} state */
export function drawPlay(state) {
  const { board, hint, outcome, paused, engine, filling } = state;
  const overlay = {
    shown: hint,
    over: hint ? arrow(hint.path, hint.removed, "?", true) : undefined,
  };
  boardView.draw(board, overlay, notationOf(state));
  drawClocksAndPlayers(state);
  drawMoveInput(
    state,
    engine === "thinking"
      ? t(filling ? "filling" : "engineThinks")
      : paused && !isHalfMade(board)
        ? t("pausedShort")
        : null,
  );
  drawEvaluation(state);
  drawMoves(state.moves, board.ply);
  drawNotices(notices(state));
  setText("record-about", term(state.rules.name));
  setText("saved-at", state.autosave.path ? t("savedAt", state.autosave.path) : t("notSaved"));
  setText("pause", t(paused ? "goOn" : "pause"));
  button("pause").classList.toggle("primary", paused);
  button("pause").disabled = button("end-game").disabled = outcome !== null;
  button("undo").disabled = button("undo-one").disabled = state.undo === 0 && !isHalfMade(board);
  button("fill").hidden = board.phase !== "layout" || outcome !== null || filling;
  button("redo").disabled = state.redo === 0;
  button("hint").disabled = board.choices.length === 0 || engine === "hinting";
  button("move-now").disabled = engine !== "thinking" && engine !== "hinting";
}

/** @param {PlayState} state */
function notices(state) {
  const { autosave, failure, paused, outcome, clocks, resumed } = state;
  const offer = { id: "resume", label: t("resume"), click: () => play.act(RESUME) };
  return [
    autosave.resumable && { text: t("resumable"), offers: [offer] },
    resumed && { text: t(clocks ? "resumedClocks" : "resumed") },
    hideable("clock-gains", clockGainsNotice(state), play.onChange),
    autosave.failure !== null && { text: t("saveFailed", autosave.failure), bad: true },
    hideable(
      "kept-as",
      autosave.kept_as !== null && { text: t("keptAs", autosave.kept_as) },
      play.onChange,
    ),
    failure !== null && { text: failure, bad: true },
    paused && !outcome && { text: t("paused") },
    ...SIDES.map(
      (side) =>
        !outcome && clocks && clocks[side] < 0 && { text: t("outOfTime", t(side)), bad: true },
    ),
  ];
}

/** @param {PlayState} state */
function clockGainsNotice(state) {
  const gains = state.clock_gains;
  const changed = SIDES.filter((side) => clockHasChanged(state, side));
  const changes = changed.map((side) => {
    const rounded = Math.round(Math.abs(gains[side]) / 1000) * 1000;
    return `${t(side)} ${gains[side] < 0 ? "−" : "+"}${clockText(rounded)}`;
  });
  const click = async () => {
    for (const side of changed) {
      const { clocks, clock_gains } = play.state ?? {};
      if (clocks && clock_gains)
        await play.act({
          action: "clock",
          side,
          ms: Math.max(0, clocks[side] - clock_gains[side]),
        });
    }
  };
  const offers = [{ id: "restore-clocks", label: t("restoreClocks"), click }];
  return changed.length > 0 && { text: t("clocksChanged", changes.join(", ")), offers };
}

/**
 * @param {PlayState} state
 * @param {Side} side
 */
const clockHasChanged = ({ clock_gains }, side) =>
  Math.abs(clock_gains[side]) >= LEAST_CLOCK_CHANGE_MS;

/** @param {PlayState} state */
function drawClocksAndPlayers(state) {
  const { settings, clocks } = state;
  const who = (/** @type {Side} */ side) => {
    const { name, engine, level } = settings[side];
    return { name, role: engine ? t("engineAt", term(about.levels[level - 1])) : t("person") };
  };
  const clock = (/** @type {Side} */ side) =>
    clocks &&
    html("button", {
      id: `clock-${side}`,
      class: "clock",
      title: t("setClock"),
      click: () => clockDialog(side),
    });
  drawPlayers(state, who, clock, clocks !== null);
  if (!clocks) return;
  for (const side of SIDES) {
    setText(`clock-${side}`, clockText(clocks[side]));
    element(`clock-${side}`).classList.toggle("low", clocks[side] < LOW_TIME_MS);
    element(`clock-${side}`).classList.toggle("changed", clockHasChanged(state, side));
  }
}

/** @param {PlayState} state */
function drawEvaluation({ thought, engine, hint, from_book }) {
  redraw(element("evaluation"), [thought, engine, hint, from_book], () => {
    const white = thought ? (thought.side === "white" ? thought.win : 1 - thought.win) : 0.5;
    const searched =
      thought && `${t(thought.side)} ${scoreText(thought.score)} · ${t("depth", thought.depth)}`;
    return [
      html(
        "h2",
        { class: engine === "idle" ? "" : "busy" },
        html("span", {}, hint ? t("hintIs", hint.text) : t(engine)),
        html("small", {}, searched ?? (from_book && t("fromBook"))),
      ),
      html(
        "div",
        { class: "chances", title: t("chances") },
        html("span", {}, thought ? percent(white) : "–"),
        shareBar(thought ? { white, black: 1 - white } : {}),
        html("span", {}, thought ? percent(1 - white) : "–"),
      ),
    ];
  });
}
