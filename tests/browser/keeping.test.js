// Nothing that a user wrote is lost: not to a killed server, a slow one or a slip of the hand.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { holdReplies, launch, openTab, visit, visitServer } from "./browser.js";
import { TWO_PEOPLE, until } from "./server.js";

/** @import { Server } from "./server.js" */

const browser = await launch();
const page = await openTab(browser);
const THREE_GAMES = "g7 h8 a1 a2\nh8 g7 b1 b2\ng7 h8 c1 c2\n";
const BUSHY =
  "result: black\nmoves: [g7 h8, {move: a1, variations: [[b1 b2 b3], [c1]]}, {move: a2, variations: [[d1 d2]]}]";

/**
 * @param {Server} server
 * @param {string} text
 */
const put = (server, text) => server.json("PUT", "/api/study/record?name=lesson.txt", text);

/** @param {Server} server */
const wholeFile = async (server) => (await server.send("GET", "/api/study/record?games=all")).text;

/**
 * Starts the killed server again, with its engine off.
 * @param {Server} server
 * @param {string[]} options
 */
async function revive(server, ...options) {
  await server.start(...options);
  await server.study({ action: "stop" });
}

/** @param {number} ply */
async function goTo(ply) {
  await page.click(`#moves [data-ply="${ply}"] button`);
  await page.waitForSelector(`#moves .current[data-ply="${ply}"]`);
}

/** @param {"play" | "study"} mode */
async function download(mode, games = "") {
  await page.click(`#${mode}-download`);
  if (games) await page.selectOption('[name="games"]', games);
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#confirm")]);
  return readFileSync(await file.path(), "utf8");
}

describe("keeping", () => {
  after(() => browser.close());

  it("keeps every game and the place in each across a kill, and downloads one or all", () =>
    visit(page, async (visitor, server) => {
      await put(server, THREE_GAMES);
      await visitor.open("study");
      await goTo(3);
      await page.fill("#note", "第一局");
      await page.selectOption("#games", { index: 2 });
      await visitor.sees("#moves", /c1/);
      await goTo(4);
      await page.fill("#note", "third game");
      await until(
        () => server.study(),
        ({ note }) => note === "third game",
      );
      await server.stop("SIGKILL");
      await revive(server);
      await page.reload();
      await visitor.seesNote("third game");
      assert.match(await download("study"), /第一局[^]*b1 b2[^]*third game/);
      assert.doesNotMatch(await download("study", "one"), /第一局|b1/);
      await page.selectOption("#games", { index: 0 });
      await visitor.seesNote("第一局");
    }));

  it("keeps an unedited record with its place and its warnings", (t) =>
    visitServer(t, page, async (visitor, server) => {
      const path = join(server.folder, "lesson.txt");
      writeFileSync(path, `${THREE_GAMES}g7 h8 g7\n`);
      await server.stop();
      await revive(server, path);
      await server.study({ action: "game", index: 1 });
      const { autosave } = await server.study({ action: "go", ply: 3 });
      const place = String(autosave.path).replace(/yaml$/, "place");
      await until(
        () => readFileSync(place, "utf8"),
        (text) => text.includes("g7 b1"),
      );
      for (const options of [[], [path]]) {
        await server.stop("SIGKILL");
        await revive(server, ...options);
        await page.goto("about:blank");
        await visitor.open("study");
        await visitor.sees("#moves .current", /b1/);
        await visitor.sees("#notices", /lesson\.txt:4: /);
      }
      await page.click("#hide-warnings");
      await visitor.sees("#notices", /^$/);
    }));

  it("keeps a study when another is opened, and lists and reopens it", () =>
    visit(page, async (visitor, server) => {
      await put(server, THREE_GAMES);
      await server.study({ action: "go", ply: 2 });
      await server.study({ action: "annotate", note: "mine" });
      const path = join(server.folder, "other.txt");
      writeFileSync(path, "h8 g7 n14\n");
      await server.stop("SIGKILL");
      await revive(server, path);
      await visitor.open("study");
      await page.click("#study-kept");
      await visitor.sees(".kept", /lesson\.txt.*3 games · edited/);
      await page.click('.kept [value="reopen"]');
      await visitor.seesNote("mine");
      await server.study({ action: "new" });
      await server.study({ action: "new" });
      await page.click("#study-kept");
      await until(
        () => page.locator(".kept bdi").allTextContents(),
        (names) => names.sort().join() === "lesson.txt,other.txt",
      );
    }));

  it("tells kept studies apart, and names none by its numbered file", () =>
    visit(page, async (visitor, server) => {
      for (const note of ["first try", "second try"]) {
        await put(server, "white: 扎西\nevent: 省赛\nmoves: g7 h8 a1");
        await server.study({ action: "go", ply: 2 });
        await server.study({ action: "annotate", note });
      }
      await server.study({ action: "new" });
      await server.study({ action: "move", text: "h8" });
      await server.study({ action: "new" });
      await visitor.open("study");
      await page.click("#study-kept");
      await visitor.sees(
        '[data-file="serve.study.1.yaml"]',
        /^lesson\.txt · 扎西 – Black.*3 moves.*省赛 · g7 h8 a1.*first try/,
      );
      await visitor.sees('[data-file="serve.study.2.yaml"]', /second try/);
      await visitor.sees('[data-file="serve.study.3.yaml"]', /^Study.*1 move.*h8/);
    }));

  it("lists earlier games, to review or to play on, and opens their files as records", (t) =>
    visitServer(t, page, async (visitor, server) => {
      const settings = { ...TWO_PEOPLE, white: { engine: false, name: "扎西" } };
      await server.play({ action: "new", settings, moves: "g7 h8 a1" });
      await server.play({ action: "new", moves: "h8 g7" });
      await server.play({ action: "declare", result: "black" });
      const { autosave } = await server.play({ action: "new", moves: "g7" });
      await visitor.open("play");
      await page.click("#play-kept");
      await visitor.sees('[data-file="serve.2.yaml"]', /2 moves · Black won/);
      await page.click('[data-file="serve.2.yaml"] [value="reopen"]');
      await visitor.sees("#record-about", /Black won/);
      await page.click("#open");
      await page.setInputFiles('[name="file"]', String(autosave.path).replace(/yaml$/, "1.yaml"));
      await page.click("#confirm");
      await visitor.sees("#moves", /a1/);
      await visitor.sees("#player-white", /扎西/);
      await page.click("#study-kept");
      await page.click('[data-file="serve.1.yaml"] [value="resume"]');
      await page.waitForSelector('[data-showing="play"]');
      await visitor.seesPoints(".stones .white", "a1 g7");
      assert.match(readFileSync(String((await server.play()).autosave.kept_as), "utf8"), /g7/);
    }));

  it("leaves a note at its move while replies are slow", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await put(server, THREE_GAMES);
      await visitor.open("study");
      await goTo(1);
      const release = await holdReplies(page);
      await page.locator("#note").pressSequentially("at ");
      await page.click("#go-on");
      await page.selectOption("#games", { index: 1 });
      await page.focus("#note");
      await page.keyboard.press("End");
      await page.keyboard.type("g7"); // which is still on show
      await release();
      await visitor.sees("#moves", /b1/);
      await visitor.seesNote("");
      const text = await download("study");
      assert.match(text, /^[^]{0,80}move: g7\n +note: at g7\n/);
      assert.equal(text.match(/note:/g)?.length, 1);
    }));

  it("delivers a note typed while the server was away, even to a study since put away", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await put(server, THREE_GAMES);
      await visitor.open("study");
      await goTo(3);
      await server.stop("SIGKILL");
      await page.fill("#note", "离线");
      await page.waitForSelector("#offline:not([hidden])");
      await page.goto("about:blank");
      await revive(server);
      await server.study({ action: "go", ply: 1 });
      await visitor.open("study");
      await until(
        () => wholeFile(server),
        (text) => /move: a1\n +note: 离线/.test(text),
      );
      await visitor.seesNote("");

      const path = join(server.folder, "other.txt");
      writeFileSync(path, "g7 h8 n14\n");
      await server.stop("SIGKILL");
      await page.fill("#note", "late");
      await revive(server, path);
      await visitor.sees("#moves", /n14/);
      const kept = String((await server.study()).autosave.kept_as);
      await until(
        () => readFileSync(kept, "utf8"),
        (text) => /move: g7\n +note: late/.test(text),
      );
      assert.doesNotMatch(await wholeFile(server), /note/);
    }));

  it("delivers a note on the empty board, which no file holds yet", () =>
    visit(page, async (visitor, server) => {
      await visitor.open("study");
      await server.stop("SIGKILL");
      await page.fill("#note", "a plan");
      await revive(server);
      await until(
        () => wholeFile(server),
        (text) => text.includes("note: a plan"),
      );
    }));

  it("holds on to a note that the server refuses", () =>
    visit(page, async (visitor, server) => {
      const long = "注".repeat(22000);
      await put(server, THREE_GAMES);
      await visitor.open("study");
      await goTo(1);
      await page.fill("#note", long);
      await visitor.sees("#notices", /not saved.*at most 64 KB/);
      await goTo(2);
      await visitor.seesNote("");
      await goTo(1);
      await visitor.seesNote(long);
      await page.click("#drop-note-0");
      await visitor.seesNote("");
    }));

  it("counts what it deletes, undoes and redoes, and deletes only the move asked about", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await put(server, BUSHY);
      const before = await wholeFile(server);
      await visitor.open("study");
      await goTo(2);
      await page.click("#delete");
      await visitor.sees("dialog h2", /Delete 9 moves/);
      await page.click('dialog [value="delete"]');
      await visitor.sees("#moves", /g7$/);
      await page.keyboard.press("Control+z");
      await visitor.sees("#moves .current", /h8/);
      assert.equal(await wholeFile(server), before);
      await page.click("#study-redo");
      await visitor.sees("#moves", /g7$/);
      await page.click("#study-undo");
      await goTo(4);

      const release = await holdReplies(page);
      await page.click("#go-back");
      await page.click("#delete"); // one move as shown, but four where the server now is
      await release();
      await visitor.sees("#refusal", /had changed/);
      assert.equal(await wholeFile(server), before);
    }));

  it("keeps the result through a promotion, and edits the details", () =>
    visit(page, async (visitor, server) => {
      await put(server, BUSHY);
      await server.study({ action: "go", ply: 3, branch: 1 });
      await visitor.open("study");
      await page.click("#promote");
      await page.waitForSelector("#promote:disabled");
      await visitor.sees("#record-about", /Black won/);
      await page.click("#details");
      const details = { white: "扎西", black: "<b>", event: "Cup: final", date: "2024-05-01" };
      for (const [name, value] of Object.entries(details))
        await page.fill(`[name="${name}"]`, value);
      await page.selectOption('[name="result"]', "draw");
      await page.click("#confirm");
      await visitor.sees("#record-about", /Cup: final · 2024-05-01 · Draw/);
      await server.stop("SIGKILL");
      await revive(server);
      assert.deepEqual((await server.study()).games, [
        { ...details, result: "draw", plies: 5, set_up: false },
      ]);
    }));

  it("keeps a stated result when the line is played on to another end", () =>
    visit(page, async (_visitor, server) => {
      const moves = "a1-a2 f6-f5 a2-a1 f5-f6 a1-a2 f6-f5 a2-a1";
      const start = "rules: {size: 6, lose_below: 1}\nfen: 5b/6/6/6/6/w5 w battle 0";
      for (const [stated, kept] of [
        ["black", "black"],
        ["unknown", "draw"],
      ]) {
        await put(server, `${start}\nresult: ${stated}\nmoves: ${moves}`);
        await server.study({ action: "go", ply: 7 });
        const { outcome, games } = await server.study({ action: "move", text: "f5-f6" });
        assert.deepEqual([outcome?.ending, games[0].result], ["repetition", kept]);
      }
    }));

  it("keeps a finished game's result after Set up", () =>
    visit(page, async (visitor, server) => {
      await server.play({ action: "new", settings: TWO_PEOPLE, moves: "g7 h8" });
      await server.play({ action: "declare", result: "white" });
      await visitor.open("play");
      await page.click("#play-setup");
      await page.click("#confirm");
      await page.waitForSelector("#turn:not(.over)");
      assert.match(await download("play"), /result: white[^]*result: unknown/);
    }));

  it("asks before replacing edits only when they are not being saved", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await server.stop();
      await revive(server, "--no-autosave");
      await server.study({ action: "move", text: "g7" });
      await visitor.open("play");
      await page.click("#to-study");
      await visitor.sees("dialog h2", /not being saved/);
    }));

  it("opens a file in a chosen encoding, under other sites' cookies", () =>
    visit(page, async (visitor, server) => {
      const cookies = [...Array(9).keys()].map((index) => ({
        name: `other${index}`,
        value: "x".repeat(3800),
        url: server.address,
      }));
      await page.context().addCookies(cookies);
      await visitor.open("study");
      await page.click("#open");
      const buffer = Buffer.from("white: \xbf\x4f\xb6\xa4\nmoves: g7\n", "latin1");
      await page.setInputFiles('[name="file"]', { name: "a.yaml", mimeType: "text/plain", buffer });
      await page.selectOption('[name="encoding"]', "BIG5");
      await page.click("#confirm");
      await visitor.sees("#player-white", /燈隊/);
      await page.context().clearCookies();
    }));

  it("works in the last of thousands of games", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await put(server, `${THREE_GAMES.repeat(1000)}h8 g7 n14\n`);
      await visitor.open("study");
      await page.selectOption("#games", { index: 3000 });
      await visitor.sees("#moves", /n14/);
      await goTo(3);
      await visitor.click("m14");
      await visitor.sees("#games option:checked", /^3001\..*4 moves/);
      // Polls do not carry the list again.
      await page.waitForResponse(async (reply) => (await reply.json()).games === null);
      await server.stop("SIGKILL");
      await revive(server);
      assert.equal((await server.study()).board.last?.text, "m14");
    }));
});
