// The script of a study's HTML file. src/app/html_file.c joins it with the modules that it imports,
// and those then share one scope.
import { SIDES } from "../board/board.js";
import { element, html } from "../dom.js";
import { setUpDoubleClicks } from "../double-click.js";
import { gameLabel } from "../labels.js";
import { language, t, term, translatePage } from "../language.js";
import { Practise } from "./practise.js";
import { prefer } from "../preferences.js";
import { Replay } from "./replay.js";
import { GameTree } from "./tree.js";

/** @import { GameSummary } from "../types.js" */

/** @param {Element} script */
const dataOf = (script) => JSON.parse(script.textContent ?? "");

function startViewer() {
  /** @type {GameSummary[]} */
  const summaries = [...document.querySelectorAll("script.summary")].map(dataOf);
  const games = document.querySelectorAll("script.game");
  const title = html("h1");
  const details = html("p", { class: "aside", id: "details" });
  const stage = html("main");
  const menu = html(
    "select",
    { id: "games", "data-label": "game", hidden: games.length === 1, change: openGame },
    ...summaries.map(() => html("option")),
  );
  const toggle = html("button", { id: "practise", class: "primary", click: togglePractise });
  const languages = html("button", {
    id: "language",
    "data-text": "otherLanguage",
    click: () => {
      prefer({ language: language() === "zh" ? "en" : "zh" });
      drawFile();
    },
  });
  /** @type {Replay} */
  let replay;
  /** @type {Practise | null} */
  let practise = null;

  function openGame() {
    replay = new Replay(new GameTree(dataOf(games[menu.selectedIndex])));
    practise = null;
    drawFile();
  }

  function togglePractise() {
    practise = practise ? null : new Practise(replay.tree);
    drawFile();
  }

  function drawFile() {
    const game = summaries[menu.selectedIndex];
    const result = !practise && game.result !== "unknown" && term(`result-${game.result}`);
    translatePage();
    document.title = title.textContent = SIDES.map((side) => game[side] || t(side)).join(" – ");
    details.textContent = [game.event, game.date, result].filter(Boolean).join(" · ");
    [...menu.options].forEach(
      (option, index) => (option.text = gameLabel(summaries[index], index)),
    );
    toggle.textContent = t(practise ? "stopPractising" : "practise");
    toggle.hidden = replay.tree.questions.length === 0;
    const shown = practise ?? replay;
    stage.replaceChildren(shown.root);
    shown.draw();
  }

  addEventListener("keydown", (event) => {
    const { key, target, altKey, ctrlKey, metaKey } = event;
    const forMenu = target === menu && (key === "ArrowUp" || key === "ArrowDown");
    if (practise || forMenu || altKey || ctrlKey || metaKey) return;
    if (replay.press(key)) event.preventDefault();
  });
  setUpDoubleClicks();
  const names = html("div", {}, title, details);
  element("no-script").replaceWith(html("header", {}, names, menu, toggle, languages), stage);
  openGame();
}

if (document.getElementById("end")) startViewer();
else element("no-script").textContent = t("fileCutShort");
