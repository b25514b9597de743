// Asks in which encoding to open a file that is not in UTF-8, with a preview. Nothing is guessed.
import { field, menu, showForm } from "./dialog.js";
import { button, html } from "../dom.js";
import { t, term } from "../language.js";
import { prefer, preferences } from "../preferences.js";

// By names that both iconv and the browser know. The first is offered, as the usual one.
export const ENCODINGS = ["GB18030", "BIG5", "WINDOWS-1252", "UTF-16LE", "UTF-16BE"];

const PREVIEW_LINES = 6;
const PREVIEW_COLUMNS = 200;

/** @param {string} encoding */
export const encodingName = (encoding) => ({ GB18030: "GBK", BIG5: "Big5" })[encoding] ?? encoding;

/**
 * The first lines that an encoding makes a difference to, or null if the bytes are not valid in it.
 * @param {ArrayBuffer} bytes
 * @param {string} encoding
 */
function preview(bytes, encoding) {
  try {
    const lines = new TextDecoder(encoding, { fatal: true }).decode(bytes).split(/[\r\n]+/);
    const telling = lines.filter((line) => /\P{ASCII}/u.test(line));
    return (telling.length ? telling : lines)
      .slice(0, PREVIEW_LINES)
      .map((line) => {
        const start = Math.max(0, line.search(/\P{ASCII}/u) - PREVIEW_COLUMNS / 4);
        return line.slice(start, start + PREVIEW_COLUMNS);
      })
      .join("\n");
  } catch {
    return null;
  }
}

/**
 * @param {Blob} file
 * @param {(encoding: string) => Promise<unknown>} open if it succeeds, the choice is remembered
 */
export async function encodingDialog(file, open) {
  const bytes = await file.arrayBuffer();
  const choices = ENCODINGS.map((name) => [name, term(name)]);
  const encoding = menu("encoding", choices, preferences.encoding || ENCODINGS[0]);
  const shown = html("textarea", { id: "preview", rows: PREVIEW_LINES, readonly: "" });
  const body = [field(t("fileEncoding"), encoding), field(t("checkPreview"), shown)];
  showForm(t("notUtf8"), body, "", async () => {
    await open(encoding.value);
    prefer({ encoding: encoding.value });
  });
  const confirm = button("confirm");
  const draw = () => {
    const text = preview(bytes, encoding.value);
    shown.value = text ?? t("notInEncoding");
    confirm.textContent = t("openAs", encodingName(encoding.value));
    confirm.disabled = text === null;
  };
  encoding.addEventListener("change", draw);
  draw();
  (confirm.disabled ? encoding : confirm).focus();
}
