// The dialogs that start a game, change its settings and correct a clock.
import { about, play } from "../api.js";
import { ask, field, group, menu, numberBox, showForm } from "./dialog.js";
import { html } from "../dom.js";
import { t, term } from "../language.js";
import { rulesFields, SIZES } from "./rules-fields.js";
import { clockText } from "../widgets.js";

/** @import { Player, PlayState, Settings, Side } from "../types.js" */

const SECOND = 1000;
const MINUTE = 60 * SECOND;
const FAR_BEYOND = 1.25; // times the game's time, past which a clock's reading is questioned

/**
 * @param {Side} side
 * @param {Player} player
 */
function playerFields(side, player) {
  const levels = about.levels.map((level, index) => [`${index + 1}`, t("engineAt", term(level))]);
  const who = menu(
    side,
    [["person", t("personOrRelay")], ...levels],
    player.engine ? `${player.level}` : "person",
  );
  const name = html("input", { name: `${side}-name`, value: player.name, maxlength: 42 });
  return {
    who,
    name,
    node: group(t(side), field(t("playedBy"), who), field(t("name"), name)),
    read: () => ({
      name: name.value,
      engine: who.value !== "person",
      level: Number(who.value) || player.level,
    }),
  };
}

/**
 * A span of time, which is empty for none.
 * @param {string} name
 * @param {number} ms
 * @param {number} unit
 * @param {string} placeholder
 */
function timeBox(name, ms, unit, placeholder) {
  const box = numberBox(name, ms ? Number((ms / unit).toPrecision(6)) : "", { placeholder });
  // Rounding must not change a time that was left alone.
  const read = () => (box.value === box.defaultValue ? ms : Math.round(Number(box.value) * unit));
  return { box, read };
}

/** @param {Settings} settings */
function timeFields(settings) {
  const base = timeBox("minutes", settings.base_ms, MINUTE, t("noClock"));
  const increment = timeBox("increment", settings.increment_ms, SECOND, "0");
  const relay = timeBox("relay", settings.relay_ms, SECOND, t("automatic"));
  const move = timeBox("movetime", settings.movetime_ms, SECOND, t("automatic"));
  const ponder = html("input", { name: "ponder", type: "checkbox", checked: settings.ponder });
  return {
    node: group(
      t("time"),
      field(t("minutesEach"), base.box),
      field(t("increment"), increment.box),
      field(t("movetime"), move.box),
      field(t("relay"), relay.box),
      html("label", { class: "check" }, ponder, t("ponder")),
    ),
    read: () => ({
      base_ms: base.read(),
      increment_ms: increment.read(),
      movetime_ms: move.read(),
      // Left out, it follows the length of the game.
      relay_ms: relay.box.value === relay.box.defaultValue ? undefined : relay.read(),
      ponder: ponder.checked,
    }),
  };
}

/**
 * The three questions that most games need. They and the full form follow each other.
 * @param {HTMLSelectElement} white who plays it, in the full form
 * @param {HTMLSelectElement} black
 * @param {ReturnType<typeof rulesFields>} ruleSet
 * @param {boolean} sizeIsFixed
 */
function firstQuestions(white, black, ruleSet, sizeIsFixed) {
  const seats = ["white", "black", "both", "neither"].map((name) => [name, term(`seat-${name}`)]);
  const colour = menu("colour", seats, "");
  const levels = about.levels.map((name, index) => [`${index + 1}`, term(name)]);
  const level = menu("level", levels, `${levels.length}`);
  const board = menu("board", SIZES, "");
  board.disabled = sizeIsFixed;
  const follow = () => {
    const [whiteIsPerson, blackIsPerson] = [white, black].map(({ value }) => value === "person");
    if (whiteIsPerson) colour.value = blackIsPerson ? "both" : "white";
    else colour.value = blackIsPerson ? "black" : "neither";
    level.disabled = colour.value === "both";
    if (!level.disabled) level.value = (whiteIsPerson ? black : white).value;
    board.value = `${ruleSet.size()}`;
  };
  const seat = () => {
    white.value = ["white", "both"].includes(colour.value) ? "person" : level.value;
    black.value = ["black", "both"].includes(colour.value) ? "person" : level.value;
  };
  colour.addEventListener("change", seat);
  level.addEventListener("change", seat);
  board.addEventListener("change", () => ruleSet.setSize(board.value));
  follow();
  const fields = [field(t("youPlay"), colour), field(t("level"), level), field(t("size"), board)];
  return { node: html("div", { class: "fields first" }, ...fields), follow };
}

/**
 * When a person and the engine trade colours, their names go with them, but for one just typed.
 * @param {Record<Side, ReturnType<typeof playerFields>>} fields
 * @param {Settings} before
 */
function seatNames({ white, black }, before) {
  const traded = (/** @type {typeof white} */ { who }, /** @type {Player} */ { engine }) =>
    engine === (who.value === "person");
  const swap =
    before.white.engine !== before.black.engine &&
    traded(white, before.white) &&
    traded(black, before.black);
  // A field shows its default value only for as long as nobody has typed in it.
  white.name.defaultValue = before[swap ? "black" : "white"].name;
  black.name.defaultValue = before[swap ? "white" : "black"].name;
}

/**
 * @param {PlayState} state
 * @param {"new" | "configure"} action
 * @param {{ fen: string, moves: string }} [opening] where a new game starts
 */
export async function gameDialog({ settings, rules, outcome, undo, redo }, action, opening) {
  const leaves = action === "new" && !outcome && undo + redo > 0;
  const question = t(play.state?.autosave.path ? "leaveGame" : "leaveUnsaved");
  if (leaves && !(await ask(question, [{ value: "leave", label: t("newGame") }]))) return;
  const white = playerFields("white", settings.white);
  const black = playerFields("black", settings.black);
  const times = timeFields(settings);
  const ruleSet = rulesFields(rules, action === "configure" || opening !== undefined);
  const notation = menu(
    "notation",
    about.notations.map((name) => [name, term(name)]),
    settings.notation,
  );
  const view = menu(
    "view",
    about.views.map((name) => [name, term(`view-${name}`)]),
    settings.view,
  );
  const all = [
    white.node,
    black.node,
    times.node,
    action === "configure" && settings.base_ms > 0 && html("p", { class: "aside" }, t("usedStays")),
    group(t("relaying"), field(t("notation"), notation), field(t("view"), view)),
    group(t("rules"), ...ruleSet.nodes),
  ];
  const first =
    action === "new" && firstQuestions(white.who, black.who, ruleSet, opening !== undefined);
  // All that a new game takes over from the last one is said here, since its fields are folded away.
  const terms = html("p", { id: "terms", class: "notice" });
  const drawTerms = () => {
    const minutes = Number((times.read().base_ms / MINUTE).toFixed(1));
    const facts = [
      white.name.value && t("labelled", t("white"), white.name.value),
      black.name.value && t("labelled", t("black"), black.name.value),
      minutes > 0 && t("minutesOnClock", minutes),
      notation.value !== "standard" && term(notation.value),
      view.value !== "normal" && t("labelled", t("view"), term(`view-${view.value}`)),
      ruleSet.describe(),
    ];
    terms.textContent = facts.filter(Boolean).join(" · ");
  };
  const more = () => html("details", { id: "more" }, html("summary", {}, t("moreOptions")), ...all);
  const body = first ? [first.node, more(), terms] : all;
  const title = t(opening ? "toPlay" : action === "new" ? "newGame" : "settings");
  const form = showForm(title, body, t(action === "new" ? "start" : "apply"), async () => {
    const players = { white: white.read(), black: black.read() };
    await play.send({
      action,
      settings: { ...players, ...times.read(), notation: notation.value, view: view.value },
      rules: ruleSet.read(),
      ...opening,
    });
    location.hash = "play";
  });
  if (!first) return;
  drawTerms();
  form.addEventListener("input", drawTerms); // or leaving a field could move Start under the click
  form.addEventListener("change", () => {
    first.follow();
    seatNames({ white, black }, settings);
    drawTerms();
  });
}

/**
 * The most that a side's clock could show: its time at the start, and all that it has gained.
 * @param {PlayState} state
 * @param {Side} side
 */
function mostTime({ settings, moves }, side) {
  const made = moves.filter((move) => move.side === side).length;
  return settings.base_ms + made * settings.increment_ms;
}

/** @param {Side} side */
export function clockDialog(side) {
  const { state } = play;
  if (!state?.clocks) return;
  const left = Math.max(0, Math.ceil(state.clocks[side] / SECOND));
  const minutes = numberBox("minutes", Math.floor(left / 60));
  const seconds = numberBox("seconds", left % 60);
  const body = [group(t(side), field(t("minutes"), minutes), field(t("seconds"), seconds))];
  showForm(t("setClock"), body, t("apply"), async () => {
    if (!minutes.value || !seconds.value) throw new Error(t("emptyClock"));
    const ms = Number(minutes.value) * MINUTE + Number(seconds.value) * SECOND;
    const doubtful = ms > FAR_BEYOND * mostTime(state, side);
    const question = t("clockTooHigh", t(side), clockText(ms), clockText(state.settings.base_ms));
    if (!doubtful || (await ask(question, [{ value: "set", label: t("setAnyway") }])))
      await play.send({ action: "clock", side, ms });
  });
}
