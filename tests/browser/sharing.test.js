// Links, a study as an HTML file, and Practise in both the page and that file.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { pathToFileURL } from "node:url";
import { Attempt } from "../../tools/web/viewer/attempt.js";
import { GameTree } from "../../tools/web/viewer/tree.js";
import { launch, openTab, visit } from "./browser.js";
import { JIUQI, until } from "./server.js";

/** @import { Visitor } from "./browser.js" */

const browser = await launch();
const page = await openTab(browser, { viewport: { width: 360, height: 640 } });
after(() => browser.close());

const MARKUP = '</script><!--<script><img src=x onerror="alert(1)">&amp;';
// Its questions are g8, which has the mirror image h7, and f6. The mistake a2 has no better line.
const LESSON = `white: '${MARKUP}'
note: 开局
moves:
- g7 h8
- {move: g8!, note: '${MARKUP}'}
- {move: a1?, note: Too far, variations: [[{move: f6, note: Stay close}, f7]]}
- a2??
`;
// The answer closes a square. The flyer on a1 can both jump and fly to a3.
const BATTLE = `rules: {size: 8, fly_at: 4}
fen: 6bb/6b1/8/7b/2ww4/1b1w4/b1b5/w7 w battle 0
moves: [a1xa3xc3/h8!]
`;
const WHOLE_GAME = readFileSync(new URL("../fixtures/records/game.yaml", import.meta.url), "utf8");

/** @type {(input: string, ...words: string[]) => string} */
const jiuqi = (input, ...words) =>
  execFileSync(JIUQI, words, { input, encoding: "utf8", stdio: "pipe", maxBuffer: 2 ** 26 });
/** @param {string} record */
const toHtml = (record) => jiuqi(record, "convert", "-", "--to", "html");

/** @param {string[]} points */
async function pick(...points) {
  for (const point of points) await page.click(`.viewer [data-point="${point}"]`, { force: true });
}

const stones = () =>
  page.$$eval(".viewer [data-stone]", (nodes) => nodes.map((node) => node.dataset.stone).sort());

/** @param {Visitor} visitor */
async function practiseLesson(visitor) {
  await page.click("#practise");
  await visitor.sees("#practise-count", /^Question 1 of 2 · move 3$/);
  assert.deepEqual(await stones(), ["g7", "h8"]);
  assert.doesNotMatch(await page.innerText("body"), /g8|a1|f6|Too far|Stay close/);
  assert.equal(await page.textContent("#practise-notes"), "");
  await pick("g7", "h7");
  await visitor.sees("#practise-status", /^Right! .* mirror image/);
  assert.equal(await page.textContent("#practise-notes p"), MARKUP);
  await page.click("#practise-on");
  await pick("a1");
  await visitor.sees("#practise-status", /^Not the answer/);
  assert.equal(await page.textContent("#practise-notes"), "f6answerStay closea1?your moveToo far");
  assert.deepEqual(await stones(), ["f6", "g7", "g8", "h8"]);
  await visitor.sees("#practise-count", /you found 1 of 2$/);
}

describe("a link", () => {
  it("opens its game at its move, once, and keeps the study before", () =>
    visit(page, async (visitor, server) => {
      await server.json("PUT", "/api/study/record", LESSON);
      await server.study({ action: "go", ply: 3 });
      await visitor.open("study");
      await page.click("#share");
      const link = await page.inputValue("#link");
      await page.click("#copy-link");
      await visitor.sees("#copy-link", /Copied/);
      await page.goto("about:blank");
      await server.study({ action: "annotate", note: "my work" });

      await page.goto(link);
      await visitor.seesNote(MARKUP);
      await visitor.seesPoints("[data-stone]", "g7 g8 h8");
      assert.equal(await page.textContent("#player-white .name"), MARKUP);
      assert.match(JSON.stringify(await server.json("GET", "/api/kept")), /"edited":true/);
      await server.study({ action: "annotate", note: "more work" });
      await page.reload();
      await visitor.seesNote("more work");

      await page.click("#open");
      await page.fill("dialog textarea", `${link.slice(0, 90)}\n${link.slice(90)}`);
      await page.click("#confirm");
      await visitor.seesNote(MARKUP);
    }));

  it("that is cut short or damaged says so, and changes nothing", () =>
    visit(page, async (visitor, server) => {
      const { place } = await server.json("PUT", "/api/study/record", LESSON);
      const { text: link } = await server.send("GET", "/api/study/link");
      await page.goto(server.address + link.slice(0, -20));
      await visitor.sees("#link-refusal", /cut short/);
      await page.goto(server.address + link.slice(0, 30) + link.slice(40));
      await visitor.sees("#link-refusal", /damaged/);
      assert.equal((await server.study()).place, place);
    }));
});

describe("Practise in the page", () => {
  it("hides what comes next, and leaves the study as it was", () =>
    visit(page, async (visitor, server) => {
      const before = await server.json("PUT", "/api/study/record", LESSON);
      await visitor.open("study");
      await practiseLesson(visitor);
      assert.equal((await server.study()).version, before.version);
    }));

  it("takes a chain with a removal, and asks whether to jump or fly", () =>
    visit(page, async (visitor, server) => {
      await server.json("PUT", "/api/study/record", BATTLE);
      await visitor.open("study");
      await page.click("#practise");
      await pick("d3", "a1", "a3");
      await page.click("#practise-jump");
      await pick("c3");
      await page.click("#practise-stop");
      await visitor.sees("#practise-status", /A square!/);
      await pick("h8");
      await visitor.sees("#practise-status", /^Right!$/);
    }));
});

describe("an HTML file", () => {
  it("downloads as convert writes it, and works from the disk on a phone", () =>
    visit(page, async (visitor, server) => {
      const games = `${LESSON}---\n${BATTLE}`;
      await server.json("PUT", "/api/study/record", games);
      await visitor.open("study");
      await page.click("#share");
      await page.click("#share-file");
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("#confirm")]);
      const path = join(server.folder, download.suggestedFilename());
      await download.saveAs(path);
      assert.equal(readFileSync(path, "utf8"), toHtml(games));

      await page.goto(pathToFileURL(path).href);
      await visitor.sees("#replay-note", /^开局$/);
      assert.equal(await page.textContent("h1"), `${MARKUP} – Black`);
      await page.click("#last");
      await page.click("#back");
      await page.click("#replay-branches button:text('f6')");
      await visitor.sees("#replay-note", /^Stay close$/);
      await page.keyboard.press("ArrowRight");
      assert.deepEqual(await stones(), ["f6", "f7", "g7", "g8", "h8"]);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      await practiseLesson(visitor);
      await page.selectOption("#games", { index: 1 });
      await until(stones, (points) => points.length === 11);
      await page.click("#language");
      await visitor.sees("#practise", /^练习$/);

      writeFileSync(path, toHtml(games).slice(0, -200));
      await page.reload();
      await visitor.sees("#no-script", /文件不完整/);
    }));

  it("asks for every move of a whole game in under 500 KB, and offers just the legal ones", () => {
    const plies = jiuqi(WHOLE_GAME, "convert", "-", "--to", "positions")
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line));
    const file = toHtml(plies.map(({ move }) => `${move}!`).join(" "));
    assert.ok(Buffer.byteLength(file) < 500000, `${Buffer.byteLength(file)} bytes`);
    const tree = new GameTree(gameIn(file));

    for (const { ply, fen } of plies) {
      const picture = tree.picture(ply - 1);
      assert.deepEqual([picture.white.sort(), picture.black.sort()], stonesOf(fen), fen);
      assert.ok(tree.nodes[ply].question);
      if (ply % 7) continue; // to save time
      const attempts = attemptsAt(tree, ply);
      const legal = jiuqi("", "perft", "1", "--divide", "--fen", fen).match(/^[a-n]\d\S*(?=:)/gm);
      assert.deepEqual(
        new Set(attempts.map(({ move }) => [...move.path, ...move.removed.sort()].join())),
        new Set(legal?.map(pointsOf)),
        fen,
      );
      assert.ok(attempts.some((attempt) => attempt.equals(tree.nodes[ply])));
    }
  });

  it("stays small where chains are past counting, and still takes the answer", () => {
    const rows = `14/${"1b1b1b1b1b1b2/b1b1b1b1b1b1b1/".repeat(6)}wb1b1b1b1b1b2`;
    const chain = "a1xa3xa5xa7xc7xc5xc3xe3xe5xe7xe9";
    const file = toHtml(`fen: ${rows} w battle 0
rules: {fly_at: 0, lose_below: 1}
moves: [${chain}!]`);
    assert.ok(Buffer.byteLength(file) < 200000, `${Buffer.byteLength(file)} bytes`);
    const tree = new GameTree(gameIn(file));
    const attempts = attemptsAt(tree, 0);
    assert.ok(attempts.length > 400);
    assert.ok(attempts.some((made) => made.equals(tree.nodes[0])));
  });
});

/** @param {string} file */
const gameIn = (file) => JSON.parse(file.split('class="game">')[1].split("</script>")[0]);

/** @param {string} move */
function pointsOf(move) {
  const [path, ...removed] = move.split("/");
  return [...path.split(/[-x]/), ...removed.sort()].join();
}

/**
 * White's points and Black's, on the full board.
 * @param {string} fen
 */
function stonesOf(fen) {
  const cells = fen.split(" ")[0].replace(/\d+|\//g, (gap) => ".".repeat(Number(gap) || 0));
  const name = (/** @type {number} */ i) => "abcdefghijklmn"[i % 14] + (14 - Math.floor(i / 14));
  return ["w", "b"].map((side) =>
    [...cells].flatMap((cell, i) => (cell === side ? [name(i)] : [])).sort(),
  );
}

/** @type {(tree: GameTree, index: number) => Attempt[]} */
function attemptsAt(tree, index) {
  const { parent, question } = tree.nodes[index];
  return everyAttempt(new Attempt(tree.picture(parent), tree.game.clicks, question?.clicks ?? []));
}

/**
 * @param {Attempt} attempt
 * @returns {Attempt[]}
 */
function everyAttempt(attempt) {
  if (attempt.whole) return [attempt];
  return attempt.choices().flatMap((choice) => {
    if (choice.kind === "select" && attempt.move.path.length) return [];
    const next = new Attempt(attempt.before, attempt.all, attempt.first);
    [next.open, next.move] = [attempt.open, structuredClone(attempt.move)];
    next.click(choice);
    return everyAttempt(next);
  });
}
