// Study mode, clicked through in a browser.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { launch, openTab, visit } from "./browser.js";
import { JIUQI, TWO_PEOPLE, until } from "./server.js";

const browser = await launch();
const page = await openTab(browser);
const HOSTILE = "<script>alert(1)</script><img src=x onerror=alert(2)>";

describe("study mode", () => {
  after(() => browser.close());

  it("offers GBK with a preview, opens the record and steps through it", () =>
    visit(page, async (visitor) => {
      const [first, second] = ["bcd7b6d3", "d2d2b6d3"].map((hex) => Buffer.from(hex, "hex")); // 甲队, 乙队
      const parts = ["[JIU[14]],[", first, " z],[", second, " Z];\r\n0,g6,H7,g7,H6;\r\nclrall\r\n"];
      const buffer = Buffer.concat(parts.map((part) => Buffer.from(part)));
      await visitor.open("study");
      await page.click("#open");
      await page.setInputFiles('[name="file"]', {
        name: "对局.jiu",
        mimeType: "text/plain",
        buffer,
      });
      await page.click("#confirm");
      await visitor.sees("#confirm", /Open as GBK/);
      assert.match(await page.inputValue("#preview"), /甲队 z.*乙队 Z/);
      await page.click("#confirm");
      await visitor.sees("#players", /甲队.*乙队/);
      for (const key of ["ArrowRight", "ArrowRight", "ArrowRight"]) await page.keyboard.press(key);
      await visitor.seesPoints(".stones .white", "g7 g8");
      await page.keyboard.press("End");
      await visitor.seesPoints(".stones .black", "h7 h8");
      await page.keyboard.press("ArrowLeft");
      await visitor.seesPoints(".stones .black", "h8");
    }));

  it("remembers an encoding, says when it uses it, and never puts it before UTF-8", () =>
    visit(page, async (visitor) => {
      const open = async (/** @type {Buffer} */ name) => {
        const buffer = Buffer.concat([Buffer.from("white: "), name, Buffer.from("\nmoves: g7\n")]);
        await page.click("#open");
        await page.setInputFiles('[name="file"]', { name: "a", mimeType: "text/plain", buffer });
        await page.click("#confirm");
      };
      const [gbk, big5] = ["bcd7b6d3", "bf4fb6a4"].map((hex) => Buffer.from(hex, "hex"));
      await visitor.open("study");
      await open(gbk);
      await visitor.sees("#confirm", /Open as GBK/);
      await page.click("#confirm");
      await visitor.sees("#player-white", /甲队/);
      await page.reload();
      await open(Buffer.from("扎西"));
      await visitor.sees("#player-white", /扎西/);
      await open(gbk);
      await visitor.sees("#player-white", /甲队/);
      await visitor.sees("#notices", /was read as GBK/);
      await open(big5);
      await visitor.sees("#player-white", /縊钉/);
      await page.click("#other-encoding");
      await page.selectOption('[name="encoding"]', "BIG5");
      assert.equal(await page.inputValue("#preview"), "white: 燈隊");
      await page.click("#confirm");
      await visitor.sees("#player-white", /燈隊/);
      assert.doesNotMatch((await page.textContent("#notices")) ?? "", /was read as/);
    }));

  it("shows names, notes, warnings and the book's notes only as text", () =>
    visit(page, async (visitor, server) => {
      const text = JSON.stringify(HOSTILE);
      const record = `white: ${text}\nevent: ${text}\nmoves:\n  - {move: g7!, note: ${text}}\n`;
      const book = join(server.folder, "notes.book");
      execFileSync(JIUQI, ["book", "build", "-o", book, "-"], { input: record, stdio: "pipe" });
      await server.stop();
      await server.start("--book", book);
      await visitor.open("study");
      await page.click("#open");
      await page.fill('[name="text"]', `${record}  - <script>\n---\n${record}`);
      await page.click("#confirm");
      await page.click("#show-book");
      for (const selector of ["#player-white .name", "#record-about", "#games", "#findings"])
        await until(
          () => page.textContent(selector),
          (shown) => shown?.includes(HOSTILE),
        );
      await visitor.sees("#notices", /<script>/);
      await page.click("button.finding");
      await until(
        () => page.inputValue("#note"),
        (note) => note === HOSTILE,
      );
      assert.equal(await page.locator("body script, main img").count(), 0);
    }));

  it("keeps a variation, mark and note through a reload, and downloads them", () =>
    visit(page, async (visitor, server) => {
      await server.play({ action: "new", settings: TWO_PEOPLE, moves: "g7 h8 a1 a2" });
      await visitor.open("play");
      await page.click("#to-study");
      await page.click('#moves [data-ply="2"] button');
      await visitor.sees("#moves .current", /h8/);
      await visitor.click("g8", "f6");
      await visitor.sees("#moves .current.variation", /f6/);
      await page.keyboard.press("ArrowLeft");
      await page.click('#marks [value="!?"]');
      await page.locator("#note").pressSequentially("抢角 corner");
      await until(
        () => server.study(),
        ({ note }) => note === "抢角 corner",
      );
      await page.reload();
      await visitor.sees("#moves .current.noted", /g8!\?/);
      assert.equal(await page.inputValue("#note"), "抢角 corner");
      await page.keyboard.press("ArrowDown");
      await visitor.seesPoints(".stones .white", "a1 g7");
      assert.equal(await page.inputValue("#note"), "");

      await page.click("#study-download");
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("#confirm")]);
      assert.match(download.suggestedFilename(), /^White-Black-[\d-]+\.yaml$/);
      assert.match(
        readFileSync(await download.path(), "utf8"),
        /a1[^]*variations[^]*g8[^]*抢角 corner[^]*f6[^]*a2/,
      );

      await page.click("#to-play");
      await page.click('dialog [value="leave"]');
      await page.click("#confirm");
      await page.waitForSelector('[data-showing="play"]');
      assert.equal((await server.play()).board.ply, 3);
    }));

  it("corrects misprints one after another, keeping notes and leaving the file alone", () =>
    visit(page, async (visitor, server) => {
      const path = join(server.folder, "misprinted.txt");
      const text = "g7 h8 a1\r\ng7 h8 c1 c1 c3 c4\r\nh8 g7 h8 d2\r\n";
      writeFileSync(path, text);
      await server.stop();
      await server.start(path);
      await server.study({ action: "stop" });
      await server.study({ action: "annotate", note: "mine" });
      await visitor.open("study");
      for (const [line, right] of [
        ["g7 h8 c1 c1 c3 c4", "c2"],
        ["h8 g7 h8 d2", "d1"],
      ]) {
        await page.click("#correct");
        assert.equal(await page.inputValue('dialog[open] [name="text"]'), line);
        await page.keyboard.type(right); // over the misprint, which is selected
        await page.click("#confirm");
        await visitor.sees("#moves .current", new RegExp(right));
      }
      await visitor.sees("#notices", /^$/);
      const whole = await server.send("GET", "/api/study/record?games=all");
      assert.match(whole.text, /mine[^]*c1 c2 c3 c4[^]*d1 d2/);
      assert.equal(readFileSync(path, "utf8"), text);
    }));

  it("corrects a line before the warning, keeps that game's note, and undoes it", () =>
    visit(page, async (visitor, server) => {
      const lines = ["white: 甲", "moves:", "- g7 h8", "- c1 a1", "- b1 b2", "- c1 c2", "- d1"];
      await server.json("PUT", "/api/study/record", lines.join("\n"));
      await server.study({ action: "go", ply: 5 });
      await server.study({ action: "annotate", note: "mine" });
      const whole = async () => (await server.send("GET", "/api/study/record")).text;
      const before = await whole();
      await visitor.open("study");
      await page.click("#correct");
      await visitor.sees(".source", /^3- g7 h84- c1 a15- b1 b27- d1$/);
      await page.fill('[name="line"]', "99");
      await visitor.sees("dialog .bad", /no line 99/);
      await page.fill('[name="line"]', "1");
      await visitor.sees(".source", /^2moves:/);
      await page.click('.context [value="4"]');
      await visitor.sees(".source", /^1white/);
      await page.fill('[name="text"]', "- e1 a1");
      await page.click("#confirm");
      await visitor.sees("#notices", /^$/);
      assert.match(await whole(), /e1 a1\n- move: b1\n +note: mine\n- b2 c1 c2 d1/);
      await page.click("#study-undo");
      await page.waitForSelector("#correct");
      assert.equal(await whole(), before);
    }));

  it("shows warnings in the reader's language, and hides them for one study only", () =>
    visit(page, async (visitor, server) => {
      const open = () => server.json("PUT", "/api/study/record?lang=zh", "g7 h8 g7");
      await open();
      await visitor.open("study");
      await visitor.sees("#notices", /^[ -~\n]*record:1: [ -~]+$/);
      await page.click("#hide-warnings");
      await visitor.sees("#notices", /^$/);
      const { warnings } = await open();
      await visitor.sees("#notices", /record:1: /);
      await server.stop("SIGKILL");
      await server.start();
      assert.deepEqual((await server.json("GET", "/api/study?lang=zh")).warnings, warnings);
      assert.match(warnings[0], /\p{Script=Han}/u);
      assert.match((await server.study()).warnings[0], /^[ -~]+$/);
    }));

  it("keeps the focus through redraws, and steps by moves from the list of games", () =>
    visit(page, async (visitor, server) => {
      await server.json("PUT", "/api/study/record", "g7 h8 a1\nh8 g7 b1\n");
      await visitor.open("study");
      await page.focus("#games");
      await page.keyboard.press("ArrowRight");
      await visitor.sees("#moves .current", /g7/);
      assert.equal((await server.study()).game, 0);
      await page.press('#marks [value="?"]', "Enter");
      await page.waitForSelector('#marks [value="?"][aria-pressed="true"]:focus');
    }));

  it("keeps the preferences of two tabs", async () => {
    const context = await browser.newContext({ locale: "en-GB" });
    const [first, second] = [await context.newPage(), await context.newPage()];
    await visit(first, async (visitor, server) => {
      await visitor.open("study");
      await second.goto(`${server.address}#study`);
      await second.waitForSelector("#prompt h2");
      await first.click("#orientation");
      await second.click("#showNumbers");
      await second.reload();
      await second.waitForSelector('#showNumbers[aria-pressed="true"]');
      assert.equal(await second.textContent("#orientation"), "a ↓");
      await second.close();
    });
  });

  it("shows lines, heat, patterns, shapes and the graph, and stops at once", () =>
    visit(page, async (visitor, server) => {
      // White has the pattern g8-g7 but for g6.
      await server.json("PUT", "/api/study/record", "g7 h8 g8 a1 f7 a2 f6 b1 n14 b2");
      await server.study({ action: "go", ply: 10 });
      await visitor.open("study");
      await page.click("#analyse");
      await until(
        () => page.locator("#board .heat").count(),
        (count) => count === 196 - 10,
      );
      await until(
        () => page.locator(".finding").count(),
        (count) => count === 4,
      );
      await until(
        () => server.study(),
        ({ graph }) => graph.every((chance) => chance !== null),
      );
      await page.waitForSelector("#graph .white");
      await page.click("#analyse");
      await visitor.sees("#analyse", /Analyse/);
      assert.equal((await server.study()).engine, "off");

      await page.click("#show-patterns");
      await visitor.sees("#findings", /g8-g7needs g6/);
      await page.click("#showPatterns");
      await page.waitForSelector("#board .shape.white.needed");
      await page.click("#show-shapes");
      await page.hover('.finding:has-text("Squarea1 a2 b1 b2")');
      await page.waitForSelector("#board rect.shape.black");
      await page.click("#graph", { position: { x: 2, y: 9 } });
      await visitor.seesPoints(".stones g", "");
    }));
});
