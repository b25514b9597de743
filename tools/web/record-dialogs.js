// Opening records for study, and downloading them.
import { about, attempt, request, study } from "./api.js";
import { ask, field, menu, showForm } from "./dialog.js";
import { element, html } from "./dom.js";
import { t, term } from "./language.js";

// As in tools/serve/http.h. The server hangs up on more, which a browser reports without a reason.
const MAX_REQUEST_MB = 4;

/**
 * Sends the bytes as they are, since the server tells the encoding.
 * @param {Blob} record
 * @param {Record<string, string>} query
 */
function upload(record, query = {}) {
  if (record.size > MAX_REQUEST_MB * 2 ** 20) throw new Error(t("tooLarge", MAX_REQUEST_MB));
  const name = record instanceof File ? record.name : t("pasted");
  return study.load("study/record", { name, ...query }, { method: "PUT", body: record });
}

export function editsWarning() {
  return Boolean(study.state?.edited) && html("p", { class: "notice" }, t("replacesEdits"));
}

/**
 * Opens a record without a form, asking first only if edits would be lost.
 * @param {() => Promise<Blob> | Blob} fetchRecord
 * @param {{ last?: boolean }} options `last` goes to the end of the last game
 */
export function openRecord(fetchRecord, { last } = {}) {
  return attempt(element("refusal"), async () => {
    const { edited } = await study.refresh();
    if (edited && !(await ask(t("replacesEdits"), [{ value: "open", label: t("openVerb") }])))
      return;
    const { games } = await upload(await fetchRecord());
    if (last) {
      const { moves } = await study.send({ action: "game", index: games.length - 1 });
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
  const body = [
    field(t("recordFile"), file),
    field(t("orPaste"), text),
    field(t("rulesIfNone"), rules),
    editsWarning(),
  ];
  text.addEventListener("input", () => (file.value = ""));
  showForm(t("open"), body, t("openVerb"), () => {
    if (!file.files?.length && !text.value.trim()) throw new Error(t("nothingToOpen"));
    return upload(
      file.files?.[0] ?? new Blob([text.value]),
      rules.value ? { rules: rules.value } : {},
    );
  });
}

/** @param {"play" | "study"} mode */
export function downloadDialog(mode) {
  const formats = Object.keys(about.formats).map((name) => [name, term(`format-${name}`)]);
  const format = menu("format", formats, "yaml");
  const encoding = menu(
    "encoding",
    [
      ["utf-8", "UTF-8"],
      ["gbk", "GBK"],
    ],
    "utf-8",
  );
  const body = [
    html("div", { class: "fields" }, field(t("format"), format), field(t("encoding"), encoding)),
    html("p", { class: "aside" }, t("onlyYaml")),
  ];
  showForm(t("download"), body, t("download"), async () => {
    const record = await request(`${mode}/record`, {
      format: format.value,
      encoding: encoding.value,
    });
    const stamp = new Date()
      .toLocaleString("sv")
      .replace(/\D/g, "")
      .replace(/^(\d{8})(\d{4}).*/, "$1-$2");
    const href = URL.createObjectURL(new Blob([record]));
    html("a", { href, download: `jiuqi-${stamp}${about.formats[format.value]}` }).click();
    URL.revokeObjectURL(href);
  });
}
