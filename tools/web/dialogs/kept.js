// The list of earlier studies and games.
import { attempt, play, requestText, study } from "../api.js";
import { closeDialog, showList } from "./dialog.js";
import { element, html } from "../dom.js";
import { language, t, term } from "../language.js";
import { editsWarning } from "./record.js";

/** @import { Kept } from "../types.js" */

export function keptDialog() {
  return attempt(element("refusal"), async () => {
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
 * @param {Kept} item
 * @param {HTMLElement} notice
 */
function row(item, notice) {
  const { file, name, white, black, games, plies, result, unfinished, edited, modified } = item;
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
  const players = (white || black) && `${white || t("white")} – ${black || t("black")}`;
  const when = new Date(modified * 1000).toLocaleString(language() === "zh" ? "zh-CN" : "en-GB", {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const facts = [
    when,
    games !== undefined && games > 1 ? t("gameCount", games) : name && players,
    edited && t("edited"),
    plies !== undefined && t("plies", plies),
    result && (unfinished ? t("unfinished") : term(`result-${result}`)),
  ];
  return html(
    "div",
    { "data-file": file, title: file },
    html(
      "div",
      {},
      html("bdi", {}, name || players || file),
      html("small", {}, facts.filter(Boolean).join(" · ")),
    ),
    unfinished && choice(t("playOn"), play, "resume"),
    choice(t(item.kind === "study" ? "openVerb" : "toStudy"), study, "reopen"),
  );
}
