// The main flows in headless Firefox: the one that $FIREFOX names, or else Debian's. Playwright
// drives only its own build of Firefox, so this uses Puppeteer, over WebDriver BiDi.
import assert from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import puppeteer from "puppeteer-core";
import { CHAIN, PATIENCE_MS, readyIn, TWO_PEOPLE, until, withServer } from "./server.js";
import { RELEASE, withSite } from "./site.js";

/** @import { Server } from "./server.js" */

const downloads = await mkdtemp(join(tmpdir(), "jiuqi-downloads-"));
const browser = await puppeteer.launch({
  browser: "firefox",
  executablePath: process.env.FIREFOX ?? "/usr/bin/firefox-esr",
  timeout: 4 * PATIENCE_MS,
  defaultViewport: { width: 1200, height: 640 },
  extraPrefsFirefox: {
    "intl.accept_languages": "zh-CN",
    "browser.download.folderList": 2, // the folder below
    "browser.download.dir": downloads,
    // Puppeteer turns updates and telemetry off. Without names, nothing else can be fetched.
    "network.dns.disabled": true,
    "network.captive-portal-service.enabled": false,
    "network.connectivity-service.enabled": false,
  },
});
const [page] = await browser.pages();
page.setDefaultTimeout(PATIENCE_MS);
/** @type {unknown[]} */
const faults = [];
page.on("pageerror", (error) => faults.push(error));

/** @type {(body: (server: Server) => Promise<void>) => Promise<void>} */
const withBackEnd = (body) => (RELEASE ? withSite(page, body) : withServer([], body));

/** @param {(server: Server) => Promise<void>} body is run on a fresh server, or a fresh site */
const visit = (body) =>
  withBackEnd(async (server) => {
    await server.study({ action: "stop" });
    await body(server);
    await page.goto("about:blank");
    assert.deepEqual(faults.splice(0), []);
  });

/** @type {(selector: string, pattern: RegExp) => Promise<unknown>} */
const sees = (selector, pattern) =>
  until(
    () => page.evaluate((wanted) => document.querySelector(wanted)?.textContent, selector),
    (text) => typeof text === "string" && pattern.test(text),
  );

/** @type {(server: Server, mode: string) => Promise<void>} */
async function open(server, mode) {
  await page.goto(`${server.address}#${mode}`);
  await page.waitForSelector(readyIn(mode));
}

/** @param {string[]} selectors of what to click with the mouse, each once it is on show */
async function click(...selectors) {
  for (const selector of selectors) {
    await page.waitForSelector("body:not([data-waiting]) main:not([inert])");
    await page.locator(selector).click();
  }
}

const at = (/** @type {string} */ point) => `#board [data-point="${point}"]`;

describe("in Firefox", () => {
  after(() => browser.close().finally(() => rm(downloads, { recursive: true })));

  it("a newcomer starts a game, plays the engine, and has the layout filled", () =>
    visit(async (server) => {
      await open(server, "play");
      await click("#learn", 'dialog [data-point="a1"]');
      await sees("dialog .bad", /中心点 c3/);
      await page.keyboard.press("Escape");
      await click("#new-game");
      await page.select('[name="level"]', "1");
      await page.select('[name="board"]', "6");
      await click("#confirm");
      await sees("#board", /^[^g]*$/);
      await click(at("c3"));
      await sees("#moves", /c3.*d4/);
      await click("#fill", 'dialog [value="fill"]');
      await sees("#prompt", /请选择要走的棋子|请选择棋子/);
    }));

  it("an operator clicks and types a chain, undoes, and finds the game after a restart", () =>
    visit(async (server) => {
      await server.play(CHAIN);
      await open(server, "play");
      await click(at("a1"));
      await page.locator(at("a3")).click({ count: 2 });
      await click(at("c3"), "#stop-chain");
      await sees("#prompt", /请提掉/);
      await click(at("h8"));
      await sees("#last-move", /a1xa3xc3\/h8/);
      await click("#undo");
      await sees("#last-move", /^$/);
      await page.type("#move-text", "A1→A3\n");
      await sees("#last-move", /a1xa3/);
      if (RELEASE) await page.reload();
      else {
        await server.stop("SIGKILL");
        await page.waitForSelector("#offline", { visible: true });
        await server.start();
      }
      await sees("#notices", /已恢复/);
      await sees("#moves", /a1xa3$/);
    }));

  it("a student opens a record, corrects it, makes a note and downloads it", () =>
    visit(async (server) => {
      const path = join(server.folder, "棋谱.txt");
      writeFileSync(path, "g7 h8 c1 c1 c3\n");
      await open(server, "study");
      await click("#open");
      await (await page.waitForSelector('input[name="file"]'))?.uploadFile(path);
      await click("#confirm");
      await sees("#notices", /棋谱.txt:1: 第 4 手“c1”.*已经有子/);
      await click("#correct");
      await page.waitForSelector('dialog[open] [name="text"]');
      await page.keyboard.type("c2"); // over the misprint, which is selected
      await click("#confirm");
      await sees("#moves .current", /c2/);
      await page.keyboard.press("ArrowRight");
      await sees("#moves .current", /c3/);
      await page.type("#note", "好点");
      await click("#analyse");
      await sees("#findings", /%/);
      await click("#analyse", "#study-download", "#confirm");
      await until(
        () =>
          readdirSync(downloads)
            .filter((name) => name.endsWith(".yaml"))
            .map((name) => readFileSync(join(downloads, name), "utf8"))
            .join(),
        (text) => /c1 c2[^]*c3[^]*好点/.test(text),
      );
    }));

  it("the board, the clocks and the status fit a phone, either way up", () =>
    visit(async (server) => {
      await server.play({ action: "new", settings: { ...TWO_PEOPLE, base_ms: 900000 } });
      await open(server, "play");
      for (const [width, height] of [
        [360, 640],
        [640, 360],
      ]) {
        await page.setViewport({ width, height });
        const onScreen = await page.$$eval("#board, .clock, #prompt h2", (nodes) =>
          nodes
            .map((node) => node.getBoundingClientRect())
            .map((box) => box.width > 0 && box.right <= innerWidth && box.bottom <= innerHeight),
        );
        assert.deepEqual(onScreen, [true, true, true, true]);
      }
    }));
});
