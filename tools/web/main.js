// Starts the page, switches between the modes and keeps the one on show up to date.
import { about, play, study, waitFor } from "./api.js";
import { element, onClick, setText } from "./dom.js";
import { setUpDoubleClicks } from "./double-click.js";
import { setUpFocus } from "./focus.js";
import { keptDialog } from "./dialogs/kept.js";
import { openLink } from "./dialogs/share.js";
import { language, translatePage } from "./language.js";
import { lessonDialog } from "./play/lessons.js";
import { resendNotes } from "./study/notes.js";
import { drawPlay, isResuming, setUpPlay } from "./play/play.js";
import { prefer, preferences } from "./preferences.js";
import { drawStudy, setUpStudy } from "./study/study.js";
import { setUpMoveInput } from "./board/move-input.js";

const POLL_MS = 200;

function mode() {
  const name = ["#play", "#study"].includes(location.hash) ? location.hash.slice(1) : about.mode;
  return name === "study" ? study : play;
}

function draw() {
  setText("orientation", preferences.lettersDown ? "a ↓" : "a →");
  const playing = mode() === play && play.state && !isResuming(play.state) ? play.state : null;
  const studying = mode() === study ? study.state : null;
  // Until there is something to act on, the controls are out of use, and look it.
  for (const part of document.querySelectorAll("main, header > div"))
    part.toggleAttribute("inert", !playing && !studying);
  if (playing) drawPlay(playing);
  if (studying) drawStudy(studying);
}

/** @returns {Promise<unknown>} */
function refresh() {
  // A failure shows as the banner that says the server is gone.
  return mode()
    .refresh()
    .catch(() => {});
}

function showMode() {
  document.body.dataset.showing = mode().name;
  for (const { name } of [play, study])
    element(`tab-${name}`).ariaCurrent = name === mode().name ? "page" : null;
  setText("refusal", "");
  /** @type {HTMLFormElement} */ (element("entry")).reset();
  draw();
  return waitFor(refresh());
}

/** Whatever else follows the # is taken for a link, so that a mangled one gets its message. */
async function followAddress() {
  const link = ["", "#play", "#study"].includes(location.hash) ? null : location.hash;
  if (link) history.replaceState(null, "", "#study");
  await showMode();
  if (link) void openLink(link);
}

async function poll() {
  resendNotes();
  if (!document.hidden) await refresh();
  setTimeout(poll, POLL_MS);
}

onClick("learn", () => lessonDialog(0));
onClick("play-kept", keptDialog);
onClick("study-kept", keptDialog);
onClick("language", () => {
  prefer({ language: language() === "zh" ? "en" : "zh" });
  translatePage();
  return showMode();
});
onClick("orientation", () => {
  prefer({ lettersDown: !preferences.lettersDown });
  draw();
});
addEventListener("hashchange", followAddress);
play.onChange = study.onChange = draw;

translatePage();
setUpDoubleClicks();
setUpFocus();
setUpMoveInput(mode);
setUpPlay();
setUpStudy();
await followAddress();
setTimeout(poll, POLL_MS);
