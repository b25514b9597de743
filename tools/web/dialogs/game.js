// The dialogs that start a game, change its settings and correct a clock.
import { about, play } from "../api.js";
import { ask, field, group, menu, numberBox, showForm } from "./dialog.js";
import { html } from "../dom.js";
import { t, term } from "../language.js";
import { refuseByLabel, rulesFields, SIZES } from "./rules-fields.js";

/** @import { Player, PlayState, Settings, Side } from "../types.js" */

const SECOND = 1000;
const MINUTE = 60 * SECOND;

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
  // Rounding must not change a time that was left alone: a new one resets the clocks.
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
    group(t("relaying"), field(t("notation"), notation), field(t("view"), view)),
    group(t("rules"), ...ruleSet.nodes),
  ];
  const first =
    action === "new" && firstQuestions(white.who, black.who, ruleSet, opening !== undefined);
  const clocks =
    settings.base_ms > 0 &&
    ` (${t("minutesOnClock", Number((settings.base_ms / MINUTE).toFixed(1)))})`;
  const body = first
    ? [
        first.node,
        html("details", { id: "more" }, html("summary", {}, t("moreOptions"), clocks), ...all),
      ]
    : all;
  const title = t(opening ? "toPlay" : action === "new" ? "newGame" : "settings");
  const form = showForm(title, body, t(action === "new" ? "start" : "apply"), async () => {
    const players = { white: white.read(), black: black.read() };
    await play
      .send({
        action,
        settings: { ...players, ...times.read(), notation: notation.value, view: view.value },
        rules: ruleSet.read(),
        ...opening,
      })
      .catch(refuseByLabel);
    location.hash = "play";
  });
  if (first) form.addEventListener("change", first.follow);
}

/** @param {Side} side */
export function clockDialog(side) {
  const left = Math.max(0, Math.ceil((play.state?.clocks?.[side] ?? 0) / SECOND));
  const minutes = numberBox("minutes", Math.floor(left / 60));
  const seconds = numberBox("seconds", left % 60);
  const body = [group(t(side), field(t("minutes"), minutes), field(t("seconds"), seconds))];
  showForm(t("setClock"), body, t("apply"), () => {
    if (!minutes.value || !seconds.value) throw new Error(t("emptyClock"));
    return play.send({
      action: "clock",
      side,
      ms: Number(minutes.value) * MINUTE + Number(seconds.value) * SECOND,
    });
  });
}
