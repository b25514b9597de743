// What the review and rollout tabs share: starting one, following it, and its end.
import { study } from "../api.js";
import { html } from "../dom.js";
import { t } from "../language.js";
import { percent } from "../widgets.js";

/** @import { StudyState } from "../types.js" */

/**
 * The button that starts a review or a rollout or, while either runs, how far that is.
 * @param {StudyState} state
 * @param {HTMLElement} starter
 */
export function starterOrProgress({ research: { running, failure }, game }, starter) {
  if (!running)
    return [
      html("div", { class: "tools" }, starter),
      failure && html("p", { class: "notice bad" }, failure),
    ];
  const what = t(`running-${running.kind}`, percent(running.progress));
  const click = () => study.act({ action: "conclude" });
  return [
    html(
      "div",
      { class: "tools" },
      html(
        "label",
        { id: "progress" },
        running.game === game ? what : t("inGame", what, running.game + 1),
        html("progress", { value: running.progress }),
      ),
      html("button", { id: "conclude", title: t("concludeMeans"), click }, t("stop")),
    ),
  ];
}

/**
 * A review or a rollout ends in an edit that the user did not make just now. The notice stays for as
 * long as that is the one which Undo would take back.
 * @param {StudyState} state
 */
export function endedNotice({ research: { ended }, game, text_version }) {
  if (!ended) return false;
  const what = t(`ended-${ended.kind}`);
  const text = t("undoTakesIt", ended.game === game ? what : t("inGame", what, ended.game + 1));
  return { text, subject: text_version };
}
