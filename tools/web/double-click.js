// A double click or tap counts once, and so does a held Enter or Space, anywhere on the page.
// The second half is stopped before any listener hears it, whatever it has landed on by then.

const DOUBLE_CLICK_MS = 400;
const SAME_PLACE_PX = 12; // less than from one point to the next on a phone

/** @type {{ x: number, y: number, time: number, target: EventTarget | null }} */
let last = { x: NaN, y: NaN, time: 0, target: null };
let touch = false;
let run = 0; // how many presses in a row have come at one place
let dropping = false;

/** @param {MouseEvent} press */
function onPress(press) {
  const { clientX: x, clientY: y, timeStamp: time, detail, target } = press;
  const before = last.target;
  if (!(target instanceof Element) || press.button !== 0) return;
  // Not every phone counts taps, and on the board a hand that slips a little ends the count.
  const byTime = touch || target.closest("[data-point]");
  const soon = detail > 1 || (byTime && time - last.time < DOUBLE_CLICK_MS);
  run = soon && Math.hypot(x - last.x, y - last.y) < SAME_PLACE_PX ? run + 1 : 1;
  // In a field it selects a word, and a longer run of clicks may step through a game.
  const selects =
    target === before && target.matches("textarea, input:not([type=checkbox], [type=file])");
  dropping = run > 1 && !selects && !(run > 2 && target.closest("[data-repeats]"));
  last = { x, y, time, target };
  // Nor may it move the focus or open a menu, though it may select a word of plain text.
  if (dropping && (target !== before || target.closest("button, a, select, summary, svg")))
    press.preventDefault();
}

/** @param {Event} event */
function drop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  const typing = event.key === " " ? "input, textarea" : "textarea";
  const activates = ["Enter", " "].includes(event.key) && !document.activeElement?.matches(typing);
  if (event.repeat && activates) drop(event);
}

export function setUpDoubleClicks() {
  addEventListener("pointerdown", ({ pointerType }) => (touch = pointerType !== "mouse"), true);
  addEventListener("mousedown", onPress, true);
  // A click made by a key has no count.
  addEventListener("click", (event) => dropping && event.detail > 0 && drop(event), true);
  addEventListener("keydown", onKey, true);
}
