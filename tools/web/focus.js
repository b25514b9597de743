// Where typing goes. The focus rests in the move box: it returns there after a click, after a dialog
// and whenever its holder goes away, so that no key can act on a button or a field left behind.
import { element, find, input } from "./dom.js";

const FIELD = "input:not([type=checkbox], [type=file]), textarea";

const dialog = find("dialog", HTMLDialogElement);
const box = input("move-text");

/** What was typed while a dialog waited for the server's answer. */
let typedAhead = "";
/** @type {EventTarget | null} */
let lastFocused = null;
/** @type {Element | null} */
let focusedBeforePress = null;

/** @param {Element} node */
const canHoldFocus = (node) =>
  node !== document.body &&
  !node.matches(":disabled, [inert] *") &&
  node.getClientRects().length > 0;

/** On a touch screen, a focused box would raise the keyboard. */
export const hasKeyboard = () => !matchMedia("(pointer: coarse)").matches;

function rest() {
  const controls = [...dialog.querySelectorAll("input, select, textarea, button")];
  const home = dialog.open ? controls.find(canHoldFocus) : hasKeyboard() ? box : element("main");
  if (home instanceof HTMLElement) home.focus({ preventScroll: true });
}

function restIfLost() {
  if (!canHoldFocus(document.activeElement ?? document.body)) rest();
}

function afterDialog() {
  if (dialog.open) return;
  rest();
  if (!typedAhead) return;
  box.focus({ preventScroll: true });
  typedAhead.split("\n").forEach((line, index) => {
    if (index > 0) box.form?.requestSubmit();
    box.value = line;
  });
  typedAhead = "";
}

/** For a dialog that stays open after all. */
export function dropTypedAhead() {
  typedAhead = "";
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const { key, ctrlKey, metaKey, altKey } = event;
  if (ctrlKey || metaKey || altKey) return;
  if (dialog.open && dialog.querySelector("[aria-busy]")) {
    if (key === "Backspace") typedAhead = typedAhead.slice(0, -1);
    else if (key === "Enter" || key.length === 1) typedAhead += key === "Enter" ? "\n" : key;
    else return;
    event.preventDefault();
  } else if (!dialog.open && /^\S$/.test(key) && !document.activeElement?.matches(FIELD)) {
    box.focus({ preventScroll: true });
  }
}

/**
 * So that typing replaces what a one-line field holds.
 * @param {EventTarget | null} target
 */
function selectText(target) {
  if (target instanceof HTMLInputElement && target.matches(FIELD)) target.select();
}

/** @param {MouseEvent} event */
function onClick({ target, detail }) {
  const focused = document.activeElement;
  if (!(target instanceof Element) || !focused) return;
  // The press that brought the focus has put a caret in place of the selection.
  if (detail === 1 && target === focused && target !== focusedBeforePress) selectText(target);
  // Whoever works the page by Tab keeps their place, except where a second Enter would do harm.
  const byKey = detail === 0 && !target.closest("#notices, #play-controls");
  const selecting = !target.closest("button, a") && !getSelection()?.isCollapsed;
  if (!dialog.open && !byKey && !selecting && !focused.matches(`${FIELD}, select`)) rest();
}

export function setUpFocus() {
  addEventListener("keydown", onKey, true);
  addEventListener("mousedown", () => (focusedBeforePress = document.activeElement), true);
  addEventListener("click", onClick, true);
  addEventListener("focusin", ({ target }) => {
    if (target !== lastFocused) selectText(target); // and not when only the window comes back
    lastFocused = target;
  });
  addEventListener("focusout", () => setTimeout(restIfLost));
  new MutationObserver(afterDialog).observe(dialog, { attributeFilter: ["open"] });
  // A browser sends no event when the focused element is removed, hidden or disabled.
  new MutationObserver(restIfLost).observe(document.body, {
    subtree: true,
    childList: true,
    attributeFilter: ["disabled", "hidden", "inert", "data-showing", "data-tab"],
  });
  rest();
}
