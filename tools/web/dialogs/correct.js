// Correcting a misprint in the file that the study was read from. The file itself is never written to.
import { attempt, requestText, study } from "../api.js";
import { element, html } from "../dom.js";
import { inOwnWords, t } from "../language.js";
import { field, menu, numberBox, showForm } from "./dialog.js";

/** @import { StudyState } from "../types.js" */

const LINES_AROUND = 3;

/**
 * The warnings that name a line.
 * @param {string[]} warnings
 */
function misprints(warnings) {
  return warnings.flatMap((warning) => {
    const [, line, cause] = /:(\d+): (.*)/.exec(inOwnWords(warning)) ?? [];
    return line ? [{ line: Number(line), cause }] : [];
  });
}

/**
 * A line of the file, with the numbered lines before and after it.
 * @param {number} line
 */
async function fetchAround(line) {
  const first = Math.max(1, line - LINES_AROUND);
  /** @type {(number: number, count: number) => Promise<string[]>} */
  const lines = async (number, count) =>
    count
      ? (await requestText("study/line", { number: `${number}`, count: `${count}` })).split("\n")
      : [];
  const [text, ...after] = await lines(line, 1 + LINES_AROUND);
  const before = await lines(first, line - first);
  return {
    text,
    before: before.map((text, index) => ({ number: first + index, text })),
    after: after.map((text, index) => ({ number: line + 1 + index, text })),
  };
}

/**
 * Opens at the first warning. The true misprint is often earlier, so any line can be reached.
 * @param {StudyState} state
 */
export async function correctDialog({ warnings, place }) {
  const faults = misprints(warnings);
  const labels = faults.map(({ line }, index) => [`${index}`, t("lineNumber", line)]);
  const which = menu("warning", labels, "0");
  const number = numberBox("line", 1, { min: 1, step: 1, required: true });
  const cause = html("p", { class: "notice" });
  const [above, below] = [html("div", { class: "context" }), html("div", { class: "context" })];
  const box = html("textarea", {
    name: "text",
    rows: 3,
    spellcheck: "false",
    "aria-label": t("correctLine"),
  });
  const problem = html("p", { class: "notice bad", role: "alert" });
  const fault = () => faults.at(Number(which.value));
  let [shown, wanted] = [0, 0];

  /** @param {{ number: number, text: string }} line */
  const contextLine = ({ number, text }) =>
    html(
      "button",
      { type: "button", value: number, click: () => goTo(number) },
      html("small", {}, `${number}`),
      html("span", {}, text),
    );
  /** @param {number} line */
  const load = async (line) => {
    wanted = line;
    const { text, before, after } = await fetchAround(line);
    if (wanted !== line) return;
    [shown, box.value] = [line, text];
    above.replaceChildren(...before.map(contextLine));
    below.replaceChildren(...after.map(contextLine));
    cause.textContent = fault() ? `${labels[Number(which.value)][1]}: ${fault()?.cause}` : "";
  };
  // A whole game may be on one line. A point can come twice in it, and the later is the misprint.
  const pointOut = () => {
    const word = /['“](.+?)['”]/.exec(fault()?.cause ?? "")?.[1] ?? "";
    const start = word ? box.value.lastIndexOf(word) : -1;
    number.value = `${shown}`;
    box.focus();
    if (start >= 0) box.setSelectionRange(start, start + word.length);
  };
  /** @param {number} line */
  const goTo = async (line) => (await attempt(problem, () => load(line))) && pointOut();

  if (!(await attempt(element("refusal"), () => load(fault()?.line ?? 1)))) return;
  which.addEventListener("change", () => void goTo(fault()?.line ?? 1));
  number.addEventListener(
    "input",
    () => number.validity.valid && attempt(problem, () => load(number.valueAsNumber)),
  );
  number.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // it goes to the line, and does not yet send it
    if (number.validity.valid) void goTo(number.valueAsNumber);
  });
  const body = [
    html(
      "div",
      { class: "fields" },
      faults.length > 0 && field(t("misprintAt"), which),
      field(t("correctLine"), number),
    ),
    cause,
    problem,
    html("div", { class: "source" }, above, box, below),
    html("p", { class: "aside" }, t("originalStays")),
  ];
  showForm(t("correctTitle"), body, t("readOn"), () => {
    if (shown !== number.valueAsNumber) throw new Error(t("lineNotShown", number.value));
    return study.send({ action: "correct", line: shown, text: box.value, at: place });
  });
  pointOut();
}
