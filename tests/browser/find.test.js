// Finding a shape that is picked on the board, in an opened file and in the engine's book.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { launch, openTab, visit, Visitor } from "./browser.js";
import { JIUQI, withServer } from "./server.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
const page = await openTab(browser);

// White has an elbow at f7 in the first two, and Black one at b3 in the third.
const GAMES = [
  "white: 甲队\nresult: white\nmoves: g7 h8 f7 a1 f6 g6",
  "white: 乙队\nresult: black\nmoves: h8 g7 i8 n14 i9 h9",
  "white: <b>丙</b>\nresult: black\nmoves: g7 h8 n1 b2 n3 b3 n5 c2 l9",
  "white: 丁队\nresult: draw\nmoves: g7 h8 f7 g6 f6",
].join("\n---\n");

/** @type {(tab: Page, point: string) => Promise<{ x: number, y: number }>} */
async function centreOf(tab, point) {
  const box = await tab.locator(`#board .points [data-point="${point}"] rect`).boundingBox();
  assert.ok(box);
  return { x: box.x + box.width / 2, y: box.y + box.height / 2 };
}

/** @type {(from: string, to: string) => Promise<void>} */
async function drag(from, to) {
  const [start, end] = [await centreOf(page, from), await centreOf(page, to)];
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

describe("finding a shape", () => {
  after(() => browser.close());

  it("searches the file for what is dragged over, with blurred points, and opens a game", () =>
    visit(page, async (visitor, server) => {
      await server.json("PUT", "/api/study/record", GAMES);
      await server.study({ action: "go", ply: 5 });
      await visitor.open("study");
      await page.click("#show-find");
      await drag("f7", "g6"); // begun at g6, it would be half of the double click below
      await visitor.sees("#found", /^3 of 4 games have it in the layout.*scores 67%/);
      await visitor.sees(".followed.finding", /^A g62/);
      await visitor.seesPoints(".followed", "g6");

      // A double click blurs once.
      const { x, y } = await centreOf(page, "g6");
      await page.mouse.dblclick(x, y);
      await visitor.sees("#found", /^4 of 4/);
      await visitor.seesPoints(".blurred", "g6");
      await page.click("#find-here");
      await visitor.sees("#found", /^3 of 4/);
      await page.click("#find-here");

      await page.click('.game:has-text("<b>丙</b>")');
      await visitor.seesPoints(".stones .black", "b2 b3 c2 h8");
      await page.waitForSelector("#board .picked");
      await page.click("#to-shape");
      await visitor.seesPoints(".blurred", "g6");
      const state = await server.study();
      assert.deepEqual([state.game, state.board.ply, state.edited], [0, 5, false]);

      // The answer follows an edit, and the board makes moves again in another tab.
      await server.study({ action: "details", result: "black" });
      await visitor.sees("#found", /scores 38%/);
      await page.click("#show-lines");
      await visitor.click("a2");
      await visitor.seesPoints(".stones .black", "a1 a2 h8");
    }));

  it("searches the book by touch, and opens its game", async () => {
    const folder = mkdtempSync(join(tmpdir(), "jiuqi-find-"));
    const book = join(folder, "team.book");
    execFileSync(JIUQI, ["book", "build", "-o", book, "-"], { input: GAMES, stdio: "pipe" });
    const viewport = { width: 360, height: 640 };
    const phone = await openTab(browser, { viewport, hasTouch: true, isMobile: true });
    await withServer(["--book", book], async (server) => {
      const visitor = new Visitor(phone, server);
      await server.json("PUT", "/api/study/record", "g7 h8 c3 a14 c4 a13 d4");
      await server.study({ action: "go", ply: 7 });
      await visitor.open("study");
      await phone.tap("#show-find");
      await phone.locator("#board").scrollIntoViewIfNeeded();
      const touch = await phone.context().newCDPSession(phone);
      // As quick as a flick, however slow the machine is.
      let timestamp = Date.now() / 1000;
      for (const [type, point] of /** @type {const} */ ([
        ["touchStart", "b5"],
        ["touchMove", "c4"],
        ["touchMove", "d3"],
        ["touchEnd", null],
      ])) {
        const touchPoints = point ? [await centreOf(phone, point)] : [];
        await touch.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
        timestamp += 0.01;
      }
      await visitor.sees("#prompt", /Games found: 3/);
      await phone.tap('.game:has-text("乙队")');
      await visitor.seesPoints(".stones .white", "h8 i8 i9");
      await phone.tap("#way-back");
      await visitor.seesPoints(".stones .white", "c3 c4 d4 g7");
      await phone.goto("about:blank");
    });
    rmSync(folder, { recursive: true });
  });
});
