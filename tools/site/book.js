// Choosing the book, which `jiuqi serve` does with --book.
import { attempt, requestText } from "../web/api.js";
import { field, menu, showForm } from "../web/dialogs/dialog.js";
import { checkSize } from "../web/dialogs/record.js";
import { element, html } from "../web/dom.js";
import { t, term } from "../web/language.js";

async function bookDialog() {
  const { name } = JSON.parse(await requestText("book"));
  const choices = [...(name ? [["own", name]] : []), ["default", term("defaultBook")]];
  const inUse = menu("book", choices, choices[0][0]);
  const file = html("input", { name: "file", type: "file" });
  const body = [
    field(term("bookInUse"), inUse),
    field(term("anotherBook"), file),
    html("p", { class: "aside" }, term("bookPauses")),
  ];
  showForm(term("ownBook"), body, t("apply"), async () => {
    const book = file.files?.[0];
    if (book) checkSize(book);
    if (book) await requestText("book", { name: book.name }, { method: "PUT", body: book });
    else if (name && inUse.value === "default") await requestText("book", {}, { method: "DELETE" });
    else return;
    location.reload(); // the explorer holds answers from the other book
  });
}

export function addBookButton() {
  const click = () => attempt(element("refusal"), bookDialog);
  const button = html("button", { id: "own-book", "data-text": "ownBook", click }, term("ownBook"));
  element("study-download").after(button);
}
