// Opening records for study, correcting them, editing their details, and downloading them.
import { about, attempt, play, Refusal, request, study } from "../api.js";
import { SIDES } from "../board/board.js";
import { ask, field, menu, showForm } from "./dialog.js";
import { element, html } from "../dom.js";
import { encodingDialog, encodingName, ENCODINGS } from "./encoding.js";
import { t, term } from "../language.js";
import { preferences } from "../preferences.js";

/** @import { StudyState } from "../types.js" */

// As in tools/jiuqi/serve/http.h. The server hangs up on more, which a browser reports without a reason.
const MAX_REQUEST_MB = 32;

const MAX_NAME_PART = 24;

/**
 * The last file that was opened in the remembered encoding, without asking.
 * @type {{ study: string, text: string, ask: () => Promise<void> } | null}
 */
let readUnasked = null;

/** @param {StudyState} state */
export const studyId = ({ place }) => place.split("/")[0];

/** @param {Blob} file that is to be sent */
export function checkSize(file) {
  if (file.size > MAX_REQUEST_MB * 2 ** 20) throw new Error(t("tooLarge", MAX_REQUEST_MB));
}

/**
 * Sends a file's bytes as they are.
 * @param {Blob} record
 * @param {Record<string, string>} query
 */
function upload(record, query) {
  checkSize(record);
  /** @type {Record<string, string>} */
  const origin =
    record instanceof File ? { name: record.name } : { name: t("pasted"), encoding: "UTF-8" };
  return study.change(
    "open",
    "study/record",
    { ...query, ...origin },
    { method: "PUT", body: record },
  );
}

/** @param {string} link */
export const sendLink = (link) =>
  study.change("open", "study/link", {}, { method: "PUT", body: link });

/**
 * Gives null for a refusal that another encoding may mend. In every language it names this option.
 * One that suggests UTF-16 is about a file that is most likely no text at all.
 * @param {unknown} error
 */
function unlessUndecodable(error) {
  if (error instanceof Refusal && /--from-encoding(?! utf-16)/.test(error.message)) return null;
  throw error;
}

/**
 * Opens a record as UTF-8 or, if it is not, in the encoding that was chosen before. Failing that it
 * asks for one, and gives null.
 * @param {Blob} record
 * @param {Record<string, string>} query
 */
async function openFile(record, query = {}) {
  const state = await upload(record, query).catch(unlessUndecodable);
  if (state) return state;
  const ask = () =>
    encodingDialog(record, async (encoding) => {
      await upload(record, { ...query, encoding });
      location.hash = "study";
    });
  const { encoding } = preferences;
  const read = encoding && (await upload(record, { ...query, encoding }).catch(unlessUndecodable));
  if (!read) {
    await ask();
    return null;
  }
  readUnasked = { study: studyId(read), text: t("readAs", read.name, encodingName(encoding)), ask };
  study.onChange();
  return read;
}

/**
 * A remembered encoding may be the wrong one for this file, so its use is never silent.
 * @param {StudyState} state
 */
export function encodingNotice(state) {
  if (readUnasked?.study !== studyId(state)) return false;
  const offer = { id: "other-encoding", label: t("otherEncoding"), click: readUnasked.ask };
  return { text: readUnasked.text, offers: [offer] };
}

/** @param {StudyState} state */
function wouldLoseEdits({ edited, autosave }) {
  return edited && (autosave.path === null || autosave.failure !== null);
}

export function editsWarning() {
  return (
    study.state && wouldLoseEdits(study.state) && html("p", { class: "notice" }, t("replacesEdits"))
  );
}

/**
 * Whether another study may replace this one. It asks only if edits would be lost.
 * @param {StudyState} state
 */
export async function confirmLeaving(state) {
  const answers = [{ value: "open", label: t("openVerb") }];
  return !wouldLoseEdits(state) || (await ask(t("replacesEdits"), answers)) !== null;
}

/**
 * Opens a record without a form, asking first only if edits would be lost.
 * @param {() => Promise<Blob> | Blob} fetchRecord
 * @param {{ last?: boolean }} options `last` goes to the end of the last game
 */
export function openRecord(fetchRecord, { last } = {}) {
  return attempt(element("refusal"), async () => {
    if (!(await confirmLeaving(await study.refresh()))) return;
    const state = await openFile(await fetchRecord());
    if (state && last) {
      const { moves } = await study.send({ action: "game", index: state.games.length - 1 });
      await study.send({ action: "go", ply: moves.length });
    }
    location.hash = "study";
  });
}

export function openDialog() {
  const file = html("input", { name: "file", type: "file" });
  const text = html("textarea", {
    name: "text",
    rows: 7,
    spellcheck: "false",
    placeholder: "g7 h8 g8 h7 …",
  });
  const sets = about.rule_sets.map(({ name }) => [name, term(name)]);
  const rules = menu("rules", [["", t("automatic")], ...sets], "");
  const encodings = ENCODINGS.map((name) => [name, term(name)]);
  const encoding = menu("encoding", [["", t("utf8OrAsk")], ...encodings], "");
  const body = [
    field(t("recordFile"), file),
    field(t("orPaste"), text),
    html(
      "div",
      { class: "fields" },
      field(t("fileEncoding"), encoding),
      field(t("rulesIfNone"), rules),
    ),
    editsWarning() || (study.state?.edited && html("p", { class: "aside" }, t("staysKept"))),
  ];
  text.addEventListener("input", () => (file.value = ""));
  showForm(t("open"), body, t("openVerb"), () => {
    if (!file.files?.length && !text.value.trim()) throw new Error(t("nothingToOpen"));
    if (!file.files?.length && /^\s*\S*#jiuqi-/.test(text.value)) return sendLink(text.value);
    return (encoding.value ? upload : openFile)(
      file.files?.[0] ?? new Blob([text.value]),
      Object.fromEntries(
        [rules, encoding].flatMap(({ name, value }) => (value ? [[name, value]] : [])),
      ),
    );
  });
}

/** @param {StudyState} state */
export function detailsDialog({ games, game, place }) {
  const summary = games[game];
  const keys = /** @type {const} */ (["white", "black", "event", "date"]);
  const boxes = keys.map((name) => html("input", { name, value: summary[name] }));
  const results = ["unknown", "white", "black", "draw"].map((name) => [
    name,
    term(`result-${name}`),
  ]);
  const result = menu("result", results, summary.result);
  const controls = [...boxes, result];
  // Only what was changed is sent, since a box cannot hold the line ends that a record may have.
  const before = controls.map(({ value }) => value);
  const fields = controls.map((control) => field(term(control.name), control));
  showForm(t("details"), [html("div", { class: "fields" }, ...fields)], t("apply"), () => {
    const changed = controls.filter(({ value }, index) => value !== before[index]);
    const values = Object.fromEntries(changed.map(({ name, value }) => [name, value.trim()]));
    return study.send({ action: "details", at: place, ...values });
  });
}

/**
 * Short, and with nothing that Windows forbids in a file's name.
 * @param {string} part
 */
const tidy = (part) =>
  [...part.replace(/[\p{C}\s<>:"/\\|?*.]+/gu, "_")].slice(0, MAX_NAME_PART).join("");

/** The name of the study's file without its ending, to name a download by. */
export const studyName = () => tidy(study.state?.name.replace(/\.\w+$/, "") || "jiuqi");

/**
 * Hands bytes to the browser as a download.
 * @param {ArrayBuffer} bytes
 * @param {string} name
 */
export function saveFile(bytes, name) {
  const href = URL.createObjectURL(new Blob([bytes]));
  html("a", { href, download: name }).click();
  URL.revokeObjectURL(href);
}

/**
 * The players and the date or, for a whole file, its name and today's date.
 * @param {"play" | "study"} mode
 * @param {boolean} wholeFile
 */
function downloadName(mode, wholeFile) {
  const game = mode === "study" ? study.state?.games[study.state.game] : undefined;
  const players = SIDES.map((side) => {
    const player = mode === "play" ? play.state?.settings[side] : undefined;
    return game?.[side] || player?.name || (player?.engine ? "jiuqi" : t(side));
  });
  const names = wholeFile ? [studyName()] : players;
  const date = (!wholeFile && game?.date) || new Date().toLocaleDateString("sv");
  return [...names, date.replace(/[./]/g, "-")].map(tidy).join("-");
}

/** @param {"play" | "study"} mode */
export function downloadDialog(mode, offered = "yaml") {
  /** @type {Record<string, string>} */
  const endings = { ...about.formats, ...(mode === "study" && { html: ".html" }) };
  const formats = Object.keys(endings).map((name) => [name, term(`format-${name}`)]);
  const format = menu("format", formats, offered);
  const encoding = menu(
    "encoding",
    [
      ["utf-8", "UTF-8"],
      ["gbk", "GBK"],
    ],
    "utf-8",
  );
  const { games = [], game = 0 } = (mode === "study" && study.state) || {};
  const choices = [
    ["all", t("wholeFile", games.length)],
    ["one", t("thisGame", game + 1)],
  ];
  const which = menu("games", choices, "all");
  const advice = html("p", { class: "aside" });
  const fitFormat = () => {
    encoding.disabled = format.value === "html";
    if (encoding.disabled) encoding.value = "utf-8";
    advice.textContent = t(encoding.disabled ? "htmlHolds" : "onlyYaml");
  };
  format.addEventListener("change", fitFormat);
  fitFormat();
  const body = [
    games.length > 1 && field(t("whichGames"), which),
    html("div", { class: "fields" }, field(t("format"), format), field(t("encoding"), encoding)),
    advice,
  ];
  showForm(t("download"), body, t("download"), async () => {
    const record = await request(format.value === "html" ? "study/html" : `${mode}/record`, {
      format: format.value,
      encoding: encoding.value,
      ...(games.length > 1 && { games: which.value }),
    });
    const name = downloadName(mode, games.length > 1 && which.value === "all");
    saveFile(record, name + endings[format.value]);
  });
}
