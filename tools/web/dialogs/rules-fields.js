// The fields for choosing a rule set and changing its keys.
import { about } from "../api.js";
import { field, menu, numberBox } from "./dialog.js";
import { html } from "../dom.js";
import { shortTerm, t, term } from "../language.js";

/** @import { Rules } from "../types.js" */

export const SIZES = [6, 8, 10, 12, 14].map((size) => [`${size}`, `${size} × ${size}`]);
const BANS = ["against-flyer", "both", "none"];

/**
 * @param {Rules} rules
 * @param {boolean} sizeIsFixed
 */
export function rulesFields(rules, sizeIsFixed) {
  const sets = about.rule_sets.filter(({ size }) => !sizeIsFixed || size === rules.size);
  const names = [...sets.map(({ name }) => name), "custom"];
  const preset = menu(
    "rules",
    names.map((name) => [name, term(name)]),
    rules.name,
  );
  const count = (/** @type {string} */ name) => numberBox(name, 0, { step: 1, required: true });
  const controls = {
    size: menu("size", SIZES, ""),
    single_jump_ban: menu(
      "single_jump_ban",
      BANS.map((ban) => [ban, term(`ban-${ban}`)]),
      "",
    ),
    fly_at: count("fly_at"),
    lose_below: count("lose_below"),
    repetition_draw: count("repetition_draw"),
    quiet_draw: count("quiet_draw"),
    line_capture: count("line_capture"),
    dalians_to_win: count("dalians_to_win"),
  };
  const keys = /** @type {(keyof typeof controls)[]} */ (Object.keys(controls));
  const fill = (/** @type {Rules} */ values) => {
    for (const key of keys) controls[key].value = String(values[key]);
  };
  const details = html(
    "details",
    { open: rules.name === "custom" },
    html("summary", {}, t("ruleKeys")),
    html("div", { class: "fields" }, ...keys.map((key) => field(t(key), controls[key]))),
  );

  fill(rules);
  controls.size.disabled = sizeIsFixed;
  controls.size.addEventListener("change", () => (controls.fly_at.value = controls.size.value));
  details.addEventListener("change", () => {
    const same = sets.find((set) => keys.every((key) => String(set[key]) === controls[key].value));
    preset.value = same?.name ?? "custom";
  });
  preset.addEventListener("change", () => {
    const set = sets.find(({ name }) => name === preset.value);
    if (set) fill(set);
    else details.open = true;
  });

  const number = (/** @type {keyof typeof controls} */ key) => Number(controls[key].value);
  return {
    nodes: [field(t("ruleSet"), preset), details],
    /** What sets these rules apart from the usual ones for their board; empty if nothing does. */
    describe: () => {
      const usual = about.rule_sets.find(({ name }) => name === "competition");
      const rulings = keys.filter((key) => {
        const value = key === "fly_at" ? number("size") : usual?.[key];
        return key !== "size" && controls[key].value !== String(value);
      });
      if (rulings.length && preset.value !== "custom") return term(preset.value);
      const shown = (/** @type {keyof typeof controls} */ key) =>
        key === "single_jump_ban" ? term(`ban-${controls[key].value}`) : controls[key].value;
      return rulings.map((key) => t("labelled", shortTerm(key), shown(key))).join(" · ");
    },
    size: () => number("size"),
    setSize: (/** @type {string} */ size) => {
      controls.size.value = size;
      controls.size.dispatchEvent(new Event("change", { bubbles: true }));
    },
    read: () =>
      Object.fromEntries(
        keys.map((key) => [key, key === "single_jump_ban" ? controls[key].value : number(key)]),
      ),
  };
}
