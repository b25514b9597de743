// The page's one dialog, and the fields that its forms are made of.
import { attempt, play, study } from "../api.js";
import { element, find, html } from "../dom.js";
import { dropTypedAhead } from "../focus.js";
import { t } from "../language.js";

/** @import { Attributes, Child } from "../dom.js" */

const dialog = find("dialog", HTMLDialogElement);

/**
 * @param {string} title
 * @param {Child[]} body
 * @param {Child[]} buttons
 */
function show(title, body, buttons, leave = t("cancel")) {
  const cancel = html("button", { type: "button", click: () => dialog.close() }, leave);
  const form = html(
    "form",
    {},
    html("h2", {}, title),
    ...body,
    html("footer", {}, cancel, ...buttons),
  );
  form.addEventListener("submit", (event) => event.preventDefault());
  // A field that is folded away could not show what is wrong with it.
  const unfold = () =>
    form
      .querySelectorAll("details")
      .forEach((fold) => (fold.open ||= fold.querySelector(":invalid") !== null));
  form.addEventListener("invalid", unfold, true);
  dialog.replaceChildren(form);
  if (!dialog.open) {
    for (const mode of [play, study]) mode.pin();
    dialog.showModal();
  }
  dialog.scrollTop = 0; // the first field, which gets the focus, may be far below the title
  return form;
}

export const closeDialog = () => dialog.close();

/**
 * Shows things that bring their own buttons.
 * @param {string} title
 * @param {Child[]} body
 * @param {Child[]} buttons
 */
export function showList(title, body, buttons = []) {
  show(title, body, buttons, t("close")).querySelector("button")?.focus();
}

/**
 * Shows a form that stays open, with the reason, for as long as `submit` fails.
 * @param {string} title
 * @param {Child[]} body
 * @param {string} verb
 * @param {() => unknown} submit
 */
export function showForm(title, body, verb, submit) {
  const notice = html("p", { class: "notice bad", role: "alert" });
  const form = show(
    title,
    [...body, notice],
    [html("button", { id: "confirm", class: "primary" }, verb)],
  );
  const send = async () => {
    form.setAttribute("aria-busy", "true");
    const done = await attempt(notice, submit);
    form.removeAttribute("aria-busy");
    const onShow = dialog.open && form.isConnected; // and not a further form that `submit` has shown
    if (done && onShow) return dialog.close();
    dropTypedAhead();
    if (onShow) notice.scrollIntoView({ block: "center" });
    else if (!done) element("refusal").textContent = notice.textContent;
  };
  form.addEventListener("submit", () => form.hasAttribute("aria-busy") || send());
  return form;
}

/**
 * Gives the value of the answer picked, or null.
 * @param {string} question
 * @param {{ value: string, label: string }[]} answers
 * @returns {Promise<string | null>}
 */
export function ask(question, answers) {
  return new Promise((resolve) => {
    const buttons = answers.map(({ value, label }) => {
      const click = () => {
        resolve(value);
        // After the caller has acted, so that it names the state that the question was about.
        queueMicrotask(() => form.isConnected && dialog.close());
      };
      return html("button", { type: "button", class: "primary", value, click }, label);
    });
    const form = show(question, [], buttons);
    dialog.onclose = () => dialog.open || resolve(null);
  });
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return html("label", {}, html("span", {}, label), control);
}

/**
 * @param {string} legend
 * @param {Child[]} fields
 */
export function group(legend, ...fields) {
  return html("fieldset", {}, html("legend", {}, legend), ...fields);
}

/**
 * @param {string} name
 * @param {string[][]} options each a value and its label
 * @param {string} value
 */
export function menu(name, options, value) {
  const control = html(
    "select",
    { name },
    ...options.map(([key, label]) => html("option", { value: key }, label)),
  );
  control.value = value;
  return control;
}

/**
 * @param {string} name
 * @param {number | ""} value
 * @param {Attributes} attributes
 */
export function numberBox(name, value, attributes = {}) {
  return html("input", { name, type: "number", min: 0, step: "any", value, ...attributes });
}
