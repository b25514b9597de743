// Play mode: the clocks, the engine's opinion and the buttons of a game.
import { about, play, request } from "./api.js";
import { SIDES } from "./board.js";
import { ask } from "./dialog.js";
import { button, element, html, onClick, redraw, setText } from "./dom.js";
import { clockDialog, gameDialog } from "./game-dialogs.js";
import { t, term } from "./language.js";
import { arrow } from "./overlays.js";
import { downloadDialog, openRecord } from "./record-dialogs.js";
import { setupDialog } from "./setup-dialog.js";
import { boardView, drawTurn } from "./turn.js";
import { drawMoves, drawNotices, drawPlayers, percent, scoreText, shareBar } from "./widgets.js";

/** @import { PlayState, Side } from "./types.js" */

const LOW_TIME_MS = 30000;

export function setUpPlay() {
  /** @type {(id: string, listener: (state: PlayState) => unknown) => void} */
  const on = (id, listener) => onClick(id, () => play.state && listener(play.state));
  for (const action of ["undo", "redo", "hint"]) on(action, () => play.act({ action }));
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
  const { board, hint, outcome, paused, engine, settings } = state;
  const overlay = {
    shown: hint,
    over: hint ? arrow(hint.path, hint.removed, "?", true) : undefined,
  };
  boardView.draw(board, overlay, settings.notation === "amdo");
  drawClocksAndPlayers(state);
  drawTurn(state, engine === "thinking" ? t("engineThinks") : null);
  drawThought(state);
  drawMoves(state.moves, board.ply);
  drawNotices(notices(state));
  setText("record-about", term(state.rules.name));
  setText("saved-at", state.autosave.path ? t("savedAt", state.autosave.path) : t("notSaved"));
  setText("pause", t(paused ? "goOn" : "pause"));
  button("pause").classList.toggle("primary", paused);
  button("pause").disabled = button("end-game").disabled = outcome !== null;
  button("undo").disabled = state.undo === 0;
  button("redo").disabled = state.redo === 0;
  button("hint").disabled = board.choices.length === 0 || engine === "hinting";
  button("move-now").disabled = engine !== "thinking" && engine !== "hinting";
}

/** @param {PlayState} state */
function notices({ autosave, failure, paused, outcome, clocks }) {
  const resume = { id: "resume", label: t("resume"), click: () => play.act({ action: "resume" }) };
  return [
    autosave.resumable && { text: t("resumable"), offer: resume },
    autosave.failure !== null && { text: t("saveFailed", autosave.failure), bad: true },
    autosave.kept_as !== null && { text: t("keptAs", autosave.kept_as) },
    failure !== null && { text: failure, bad: true },
    paused && !outcome && { text: t("paused") },
    ...SIDES.map(
      (side) =>
        !outcome && clocks && clocks[side] < 0 && { text: t("outOfTime", t(side)), bad: true },
    ),
  ];
}

/** @param {number} ms */
function clockText(ms) {
  const seconds = Math.abs(Math.ceil(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const two = (/** @type {number} */ value) => String(value).padStart(2, "0");
  return `${ms <= -1000 ? "−" : ""}${hours ? `${hours}:${two(minutes)}` : minutes}:${two(seconds % 60)}`;
}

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
  }
}

/** @param {PlayState} state */
function drawThought({ thought, engine, hint, from_book }) {
  redraw(element("thought"), [thought, engine, hint, from_book], () => {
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
