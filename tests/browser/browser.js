// Drives the page in headless Chromium: the one that $CHROMIUM names, or else the one on PATH.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { chromium } from "playwright-core";
import { PATIENCE_MS, readyIn, until, withServer } from "./server.js";
import { RELEASE, withSite } from "./site.js";

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
/** @import { Server } from "./server.js" */

/** @type {WeakSet<Page>} tabs whose replies are being held back */
const held = new WeakSet();

export function launch() {
  const candidates = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => [join(folder, "chromium"), join(folder, "chromium-browser")]);
  const executablePath = process.env.CHROMIUM ?? candidates.find(existsSync);
  assert.ok(executablePath, "there is no chromium on PATH");
  return chromium.launch({
    executablePath,
    args: [
      "--disable-gpu",
      "--disable-quic",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
    ],
  });
}

/** The page, as a person at the board uses it. */
export class Visitor {
  /**
   * @param {Page} page
   * @param {Server} server
   */
  constructor(page, server) {
    this.page = page;
    this.server = server;
    this.lastPoint = "";
  }

  /** @param {"play" | "study"} mode */
  async open(mode) {
    const address = `${this.server.address}#${mode}`;
    await (this.page.url() === address ? this.page.reload() : this.page.goto(address));
    await this.page.waitForSelector(readyIn(mode));
  }

  /**
   * With the real mouse, but without waiting for the board to stand still.
   * @param {string[]} points
   */
  async click(...points) {
    for (const point of points) {
      if (point === this.lastPoint) await this.page.waitForTimeout(450); // or it is a double click
      await this.page.click(`#board [data-point="${point}"]`, { force: true });
      this.lastPoint = point;
    }
  }

  /**
   * The page hears of a new size only with its next frame, which may be a second late.
   * @param {number} width
   * @param {number} height
   */
  async resize(width, height) {
    await this.page.setViewportSize({ width, height });
    await this.page.evaluate(
      async (size) => {
        while (`${[innerWidth, innerHeight]}` !== size) await new Promise(requestAnimationFrame);
        await new Promise(requestAnimationFrame);
      },
      `${[width, height]}`,
    );
  }

  /** @param {string} text */
  async type(text) {
    await this.page.fill("#move-text", text);
    await this.page.keyboard.press("Enter");
  }

  /**
   * Waits for an element's text to match.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  sees(selector, pattern) {
    return until(
      () => this.page.textContent(selector),
      (text) => pattern.test(text ?? ""),
    );
  }

  /** @param {string} text that the note box is to hold */
  seesNote(text) {
    return until(
      () => this.page.inputValue("#note"),
      (note) => note === text,
    );
  }

  /**
   * Waits for the board to show just these points as stones, as taken or as targets of a kind.
   * @param {string} selector
   * @param {string} points in alphabetical order
   */
  seesPoints(selector, points) {
    const read = () =>
      this.page.$$eval(`#board ${selector}`, (nodes) =>
        nodes
          .map(({ dataset }) => dataset.stone ?? dataset.taken ?? dataset.point)
          .sort()
          .join(" "),
      );
    return until(read, (shown) => shown === points);
  }
}

/**
 * A tab for several tests to share, since opening one costs more than most of them.
 * @param {Browser} browser
 * @param {BrowserContextOptions} options
 */
export async function openTab(browser, options = {}) {
  const context = await browser.newContext({
    viewport: { width: 1200, height: 640 },
    locale: "en-GB",
    serviceWorkers: "block",
    ...options,
  });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  // A person waits for the page, and sees the answer to one action before making the next.
  const settle = () =>
    held.has(page) ||
    page.waitForFunction(() => !document.querySelector("[data-waiting], main[inert]"));
  /** @type {<A extends unknown[], R>(act: (...values: A) => Promise<R>) => typeof act} */
  const patiently =
    (act) =>
    async (...values) => {
      await settle();
      return act(...values);
    };
  page.click = patiently(page.click.bind(page));
  page.tap = patiently(page.tap.bind(page));
  page.fill = patiently(page.fill.bind(page));
  page.selectOption = patiently(page.selectOption.bind(page));
  page.keyboard.press = patiently(page.keyboard.press.bind(page.keyboard));
  return page;
}

/**
 * Runs a test on `jiuqi serve` or, with $JIUQI_RELEASE, on the static site. Another tab then stands
 * for the server, so that the test may ask it whatever becomes of the page.
 * @param {Page} page
 * @param {(server: Server) => Promise<void>} body
 */
async function withBackEnd(page, body) {
  if (!RELEASE) return withServer([], body);
  const tab = await page.context().newPage();
  const crash = () =>
    Promise.all(
      [...tab.workers(), ...page.workers()].map((worker) => {
        worker.evaluate(() => reportError(new Error("crashed on purpose"))).catch(() => {});
        return new Promise((resolve) => worker.once("close", resolve));
      }),
    );
  return withSite(tab, body, crash).finally(() => tab.close());
}

/**
 * As visit(), for a test of the server's command line, files or connection, which the site lacks.
 * @param {{ skip: (reason: string) => void }} test
 * @param {Parameters<typeof visit>} parameters
 */
export const visitServer = (test, ...parameters) =>
  RELEASE ? test.skip("needs jiuqi serve") : visit(...parameters);

/**
 * Runs a test on a fresh server, whose study engine is off. It also fails on any script error,
 * breach of the content policy, alert or request to another address.
 * @param {Page} page
 * @param {(visitor: Visitor, server: Server) => Promise<void>} body
 */
export function visit(page, body) {
  return withBackEnd(page, async (server) => {
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error.stack)));
    page.on("console", (message) => {
      // The browser logs every refusal by the server like that.
      const expected = message.text().startsWith("Failed to load");
      if (message.type() === "error" && !expected) faults.push(message.text());
    });
    page.on("dialog", (dialog) => faults.push(dialog.message()) && dialog.dismiss());
    const own = [new URL(server.address).origin, `file://${server.folder}/`];
    page.on(
      "request",
      (request) => own.some((start) => request.url().includes(start)) || faults.push(request.url()),
    );
    try {
      await server.study({ action: "stop" });
      await body(new Visitor(page, server), server);
    } finally {
      await page.unrouteAll({ behavior: "ignoreErrors" });
      held.delete(page);
      await page.goto("about:blank");
      for (const event of ["pageerror", "console", "dialog", "request"])
        page.removeAllListeners(event);
      assert.deepEqual(faults, []);
    }
  });
}

/**
 * Holds back the server's replies, from the page's next poll until the function that it gives is called.
 * @param {Page} page
 */
export async function holdReplies(page) {
  let release = () => {};
  const released = new Promise((resolve) => (release = () => resolve(null)));
  await page.waitForSelector("body:not([data-waiting])");
  held.add(page);
  await new Promise((holding) => {
    void page.route("**/api/**", async (route) => {
      const response = await route.fetch();
      holding(null);
      await released;
      await route.fulfill({ response });
    });
  });
  return async () => {
    await sleep(150); // the page counts a quicker reply as seen by whoever clicked ahead of it
    held.delete(page);
    release();
  };
}
