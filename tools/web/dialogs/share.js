// Sharing a study: making links, opening them, and Practise.
import { attempt, requestText, study } from "../api.js";
import { field, menu, showList } from "./dialog.js";
import { element, html } from "../dom.js";
import { t } from "../language.js";
import { Practise } from "../viewer/practise.js";
import { confirmLeaving, downloadDialog, sendLink } from "./record.js";
import { GameTree } from "../viewer/tree.js";

/** The path of a file on the disk would lead nowhere, and may tell the user's name. */
const ownAddress = () => (location.protocol === "file:" ? "" : location.origin + location.pathname);

const isLocal = () => ["", "127.0.0.1", "localhost", "[::1]"].includes(location.hostname);

export async function shareDialog() {
  const scopes = [
    ["game", t("linkToGame")],
    ["position", t("linkToPosition")],
  ];
  const scope = menu("scope", scopes, "game");
  const box = html("textarea", { id: "link", rows: 3, readonly: true, spellcheck: "false" });
  const notice = html("p", { class: "notice bad", role: "alert" });
  const copy = html("button", { type: "button", id: "copy-link", class: "primary" });
  const makeLink = async () => {
    [box.value, copy.textContent] = ["", t("copyLink")];
    copy.disabled = !(await attempt(notice, async () => {
      box.value = ownAddress() + (await requestText("study/link", { scope: scope.value }));
    }));
  };
  scope.addEventListener("change", makeLink);
  box.addEventListener("click", () => box.select());
  copy.addEventListener("click", () => {
    box.select();
    // Unlike navigator.clipboard, this works on a host without HTTPS.
    copy.textContent = t(document.execCommand("copy") ? "copied" : "copyByHand");
    copy.focus();
  });
  await makeLink();
  const asFile = () => downloadDialog("study", "html");
  showList(
    t("share"),
    [
      field(t("linkHolds"), scope),
      field(t("link"), box),
      notice,
      html("p", { class: "aside" }, t(isLocal() ? "linkIsLocal" : "linkIsWhole")),
    ],
    [html("button", { type: "button", id: "share-file", click: asFile }, t("format-html")), copy],
  );
}

/**
 * Opens the link in the page's address, which by then has been replaced: else a reload would open
 * it again over the user's work.
 * @param {string} link
 */
export async function openLink(link) {
  const notice = html("p", { id: "link-refusal", class: "notice bad", role: "alert" });
  const opened = await attempt(notice, async () => {
    if (await confirmLeaving(await study.refresh())) await sendLink(link);
  });
  if (!opened) showList(t("linkNotOpened"), [notice]);
}

export function practiseDialog() {
  return attempt(element("refusal"), async () => {
    const tree = new GameTree(JSON.parse(await requestText("study/viewer")));
    const body = tree.questions.length ? new Practise(tree).root : html("p", {}, t("noQuestions"));
    showList(t("practise"), [body]);
  });
}
