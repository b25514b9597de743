// The rules for typing and clicking, over every button and dialog. None is listed here: the test
// finds them, by pressing each one that it sees and looking again.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch, openTab, visitServer } from "./browser.js";
import { ENDLESS, TWO_PEOPLE, until } from "./server.js";

/** @import { Visitor } from "./browser.js" */
/** @import { Server } from "./server.js" */

const browser = await launch();
const page = await openTab(browser, { permissions: ["clipboard-write"] });

const RECORD = `white: A
moves: [g7, h8, {move: a1, variations: [[b1, b2]]}, a2, a3]
---
moves: g7 h8 c1 c1
`;

/**
 * Gives both modes something for most of their buttons to do. It also ends the state before.
 * @param {Server} server
 */
async function arrange(server) {
  // A hint that ended by itself would take Move now away with it.
  const settings = { ...TWO_PEOPLE, base_ms: 900000, increment_ms: 5000, ...ENDLESS };
  await server.play({ action: "new", settings, moves: "g7 h8 a1" });
  for (const text of ["a2", "a3"]) await server.play({ action: "move", text });
  await server.play({ action: "undo" });
  await server.json("PUT", "/api/study/record?name=cup.yaml", RECORD);
  await server.study({ action: "game", index: 0, ply: 3 });
  await server.study({ action: "annotate", note: "a note" });
  // The rows of the analysis are controls too, so it must come equally far each time.
  await server.study({ action: "start" });
  await until(
    () => server.json("GET", "/api/study"),
    ({ played }) => played !== null,
  );
  await server.study({ action: "stop" });
}

/** Names each control that can be pressed now. Like ones, such as a list's rows, share a name. */
function listControls() {
  return page.evaluate(() => {
    const dialog = document.querySelector("dialog[open]");
    const title = dialog?.querySelector("h2")?.textContent?.replace(/^\d.*/, "lesson") ?? "page";
    return [...(dialog ?? document).querySelectorAll("button:enabled, a[href], summary")]
      .filter((node) => node.checkVisibility() && !node.closest("[inert]"))
      .map((node) => {
        const holder = node.parentElement?.closest("[id]")?.id;
        const word = dialog || holder === "study-tabs" ? node.textContent : node.className;
        const name = `${title}: ${node.id || `${holder} ${word}`}`;
        node.setAttribute("data-control", name);
        return name;
      });
  });
}

/** @param {string} name */
const waitForControl = (name) => until(listControls, (names) => names.includes(name));

/**
 * A control that is redrawn meanwhile loses its name, so they are named again until it is pressed.
 * @param {string} name
 * @param {"click" | "dblclick"} how
 */
async function press(name, how) {
  await waitForControl(name);
  const naming = setInterval(() => listControls().catch(() => {}), 500);
  const control = page.locator(`[data-control=${JSON.stringify(name)}]:visible`).first();
  await control[how]().finally(() => clearInterval(naming));
}

/** Waits for all that the page has asked of the server, and for what it asks next. */
const drain = () =>
  page.evaluate(async (address) => {
    const { request } = await import(address);
    for (let round = 0; round < 8; round++) await request("about");
  }, "./api.js");

const dialogIsOpen = () => page.isVisible("dialog");

/** @param {string} where */
async function assertFocusHeld(where) {
  assert.ok(await page.evaluate(() => document.activeElement !== document.body), where);
}

/** @param {string} where */
async function assertFieldsSelect(where) {
  const fields = await page.locator("dialog input:is([type=number], :not([type])):visible").all();
  for (const field of fields) {
    const before = await field.inputValue();
    if (!before) continue;
    if (await field.evaluate((node) => node !== document.activeElement)) await field.click();
    await page.keyboard.type("7");
    assert.equal(await field.inputValue(), "7", where);
    await field.fill(before);
  }
}

/**
 * Presses the controls of a path, of which the last is under test.
 * @param {Visitor} visitor
 * @param {"play" | "study"} mode
 * @param {string[]} path
 * @param {{ state: string | null, body: string, status?: number }[]} sent
 * @returns {Promise<{ found: string[], refused: boolean }>} the controls that it leads to
 */
async function tryControl(visitor, mode, path, sent) {
  const where = path.join(" → ");
  await arrange(visitor.server);
  await page.evaluate(() => localStorage.clear());
  await page.goto("about:blank");
  await visitor.open(mode);
  for (const name of path.slice(0, -1)) {
    await press(name, "click");
    await drain();
  }
  const name = path[path.length - 1];
  await waitForControl(name).catch(() => assert.fail(`${where} did not come again`));
  const inDialog = await dialogIsOpen();
  // From another tab: a new game and study behind a dialog, or else an end to rows that keep changing.
  await (inDialog ? arrange(visitor.server) : visitor.server.study({ action: "stop" }));
  await page.evaluate(async (address) => {
    const { play, study } = await import(address);
    await Promise.all([play.refresh(), study.refresh()]);
  }, "./api.js");
  await drain();

  sent.length = 0;
  const clicks = await page.evaluateHandle(() => {
    const heard = { count: 0 };
    document.addEventListener("click", ({ detail }) => (heard.count += Math.sign(detail)), true);
    return heard;
  });
  await press(name, "dblclick");
  await drain();
  assert.equal(await clicks.evaluate(({ count }) => count), 1, `a double click on ${where}`);
  await assertFocusHeld(where);
  for (const { state, body } of sent) assert.ok(state, `${where} sends ${body} without its state`);
  const refused = inDialog && sent.length > 0;
  if (refused) {
    assert.deepEqual(
      sent.map(({ status }) => status),
      [409],
      where,
    );
    assert.ok(await page.isVisible('[role=alert]:has-text("had changed")'), where);
    if (await page.isVisible("#confirm")) await page.click("#confirm");
    await drain();
  }

  const english = (await page.getAttribute("html", "lang")) === "en";
  const found = refused || !english ? [] : await listControls();
  if (await dialogIsOpen()) {
    await assertFieldsSelect(where);
    await page.keyboard.press("Escape");
  }
  sent.length = 0;
  await page.keyboard.type("\n zz\n");
  await drain();
  const typed = JSON.stringify({ action: "move", text: " zz" });
  assert.deepEqual(
    sent.map(({ body }) => body),
    [typed],
    `typing after ${where}`,
  );
  return { found, refused };
}

describe("every button and dialog", () => {
  after(() => browser.close());
  const seen = new Set();

  for (const mode of /** @type {const} */ (["play", "study"]))
    it(`in ${mode} counts a double click once, names its state, and hands the keys back`, (test) =>
      visitServer(test, page, async (visitor, server) => {
        /** @type {Parameters<typeof tryControl>[3]} */
        const sent = [];
        page.on("response", (response) => {
          const request = response.request();
          if (request.method() === "GET" || request.url().includes("/practice")) return;
          const state = new URL(request.url()).searchParams.get("state");
          sent.push({ state, body: request.postData() ?? "", status: response.status() });
        });
        await arrange(server);
        await visitor.open(mode);
        /** @type {string[][]} */
        const paths = [];
        /** @type {(path: string[], names: string[]) => void} */
        const extend = (path, names) => {
          for (const name of names)
            if (!seen.has(name)) seen.add(name) && paths.push([...path, name]);
        };
        extend([], await listControls());
        let refusals = 0;
        for (const path of paths) {
          const { found, refused } = await tryControl(visitor, mode, path, sent);
          refusals += Number(refused);
          if ((await page.getAttribute("body", "data-showing")) === mode) extend(path, found);
        }
        page.removeAllListeners("response");
        test.diagnostic(`${paths.length} controls, of which ${refusals} were refused as stale`);
        assert.ok(paths.length > 25 && refusals > 3, "the search for controls fell short");
      }));
});
