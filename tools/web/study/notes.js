// The note box. Text is tied to the move that was on show when it was typed, and the browser keeps
// it until the server has it.
import { Refusal, study } from "../api.js";
import { element, textArea } from "../dom.js";
import { t } from "../language.js";
import { store, stored } from "../storage.js";

/** @import { StudyState } from "../types.js" */

const KEY = "jiuqi-notes";

/** @type {Map<string, string>} the text of each note that the server lacks, by its place */
const unsent = new Map(Object.entries(stored(KEY)));
/** @type {Map<string, string>} why the server will not take the note at a place */
const refused = new Map();
/** @type {Set<string>} places with a request that is waiting for its turn */
const waiting = new Set();

let boxPlace = "";
let boxNote = "";

// As in styles/page.css.
const smallScreen = matchMedia("(max-width: 819px), (max-height: 499px)");

/** On a small screen the list of moves is out of sight, so the note stands by the last move. */
function placeBox() {
  const box = textArea("note");
  const typing = document.activeElement === box; // a phone's keyboard can make the screen small
  element(smallScreen.matches ? "said" : "marks").after(box);
  if (typing) box.focus();
}

export function setUpNotes() {
  placeBox();
  smallScreen.addEventListener("change", placeBox);
  textArea("note").addEventListener("input", () => {
    if (!boxPlace) return;
    hold(boxPlace, textArea("note").value);
    void send(boxPlace);
  });
}

/**
 * @param {string} place
 * @param {string | undefined} text
 */
function hold(place, text) {
  if (text === undefined) unsent.delete(place);
  else unsent.set(place, text);
  refused.delete(place);
  // Other tabs keep theirs under the same key.
  store(KEY, { ...stored(KEY), [place]: text });
}

/**
 * The request takes the text as it is when its turn comes. So keystrokes do not pile up behind a
 * slow reply, and whatever the user does next finds the whole note in place.
 * @param {string} place
 */
async function send(place) {
  if (waiting.has(place)) return;
  waiting.add(place);
  /** @type {string | undefined} */
  let note;
  try {
    await study.sendLate(() => {
      waiting.delete(place);
      note = unsent.get(place);
      return note === undefined ? null : { action: "annotate", at: place, note };
    });
    if (unsent.get(place) === note) hold(place, undefined);
  } catch (error) {
    waiting.delete(place);
    if (error instanceof Refusal && unsent.get(place) === note) refused.set(place, error.message);
    study.onChange();
  }
}

/** Sends what was typed while the server was away. */
export function resendNotes() {
  for (const place of unsent.keys()) if (!refused.has(place)) void send(place);
}

/** @param {StudyState} state */
export function drawNote({ place, note }) {
  const box = textArea("note");
  const text = unsent.get(place) ?? note;
  // Only for news, since setting the text moves the caret and ends a Chinese word half composed.
  if ((place !== boxPlace || text !== boxNote) && box.value !== text) box.value = text;
  [boxPlace, boxNote] = [place, text];
}

/** Notes that the server refuses stay on show, to be mended or copied, until they are dismissed. */
export function refusedNotes() {
  return [...refused].map(([place, cause], index) => {
    const click = () => {
      hold(place, undefined);
      study.onChange();
    };
    return {
      text: `${t("noteRefused", cause)}\n${unsent.get(place)}`,
      bad: true,
      offers: [{ id: `drop-note-${index}`, label: t("discard"), click }],
    };
  });
}
