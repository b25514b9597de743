// The list of earlier studies and games.
import { attempt, play, requestText, study } from "../api.js";
import { closeDialog, showList } from "./dialog.js";
import { element, html } from "../dom.js";
import { language, t, term } from "../language.js";
import { editsWarning } from "./record.js";

/** @import { Kept } from "../types.js" */

export function keptDialog() {
  return attempt(element("refusal"), async () => {
    await play.refresh();
    const { autosave } = await study.refresh();
    /** @type {{ kept: Kept[] }} */
    const { kept } = JSON.parse(await requestText("kept"));
    const notice = html("p", { class: "notice bad", role: "alert" });
    /** @type {(kind: Kept["kind"], title: string) => HTMLElement | false} */
    const section = (kind, title) => {
      const rows = kept.filter((item) => item.kind === kind).map((item) => row(item, notice));
      return rows.length > 0 && html("section", { class: "kept" }, html("h3", {}, title), ...rows);
    };
    showList(t("kept"), [
      editsWarning(),
      notice,
      kept.length === 0 &&
        html("p", { class: "aside" }, t(autosave.path ? "nothingKept" : "noAutosave")),
      section("study", t("keptStudies")),
      section("game", t("keptGames")),
    ]);
  });
}

/**
 * What a row says. It is never named by its file, whose number changes when it is opened again.
 * @param {Kept} item
 */
function describe(item) {
  const { name, white, black, event, date, games = 1, plies, result, opening, notes, note } = item;
  /** @type {(parts: unknown[]) => string} */
  const join = (parts) => parts.filter(Boolean).join(" · ");
  const players = (white || black) && `${white || t("white")} – ${black || t("black")}`;
  const when = new Date(item.modified * 1000).toLocaleString(
    language() === "zh" ? "zh-CN" : "en-GB",
    {
      dateStyle: "medium",
      timeStyle: "medium",
    },
  );
  const size = games > 1 ? t("gameCount", games) : plies !== undefined && t("plies", plies);
  const end = item.unfinished
    ? t("unfinished")
    : games === 1 && result && result !== "unknown" && term(`result-${result}`);
  const lines = [
    join([when, size, end, item.edited && t("edited")]),
    join([event, date, item.set_up && t("fromSetUp"), opening]),
    join([notes && t("noteCount", notes), note]),
  ];
  return {
    title: join([name, players]) || t(item.kind === "study" ? "unnamedStudy" : "game"),
    lines: lines.filter(Boolean),
  };
}

/**
 * @param {Kept} item
 * @param {HTMLElement} notice
 */
function row(item, notice) {
  const { file, unfinished } = item;
  /** @type {(label: string, mode: typeof play | typeof study, action: string) => HTMLElement} */
  const choice = (label, mode, action) => {
    const click = async () => {
      if (
        !(await attempt(notice, () =>
          mode.send({ action, file, ...(mode === play && { paused: true }) }),
        ))
      )
        return notice.scrollIntoView({ block: "center" });
      location.hash = mode.name;
      closeDialog();
    };
    return html("button", { type: "button", value: action, click }, label);
  };
  const { title, lines } = describe(item);
  return html(
    "div",
    { "data-file": file, title: file },
    html("div", {}, html("bdi", {}, title), ...lines.map((line) => html("small", {}, line))),
    unfinished && choice(t("playOn"), play, "resume"),
    choice(t(item.kind === "study" ? "openVerb" : "toStudy"), study, "reopen"),
  );
}
