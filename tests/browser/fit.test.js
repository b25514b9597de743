// What matters is on the screen, and stays where it is, on a phone and on a laptop.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch, openTab, visit } from "./browser.js";
import { chequeredLayout, TWO_PEOPLE, until } from "./server.js";

const browser = await launch();
const SCREENS = [
  [360, 640],
  [640, 360],
  [768, 1024],
  [1024, 600],
  [1366, 650],
];

// White's a1 jumps sixteen stones, along the edges of the board, and closes a square.
const ROUTE = "a1 c1 e1 g1 i1 k1 m1 m3 m5 m7 m9 m11 k11 i11 g11 e11 c11";
const LONG_CHAIN = {
  action: "new",
  settings: { ...TWO_PEOPLE, base_ms: 900000 },
  rules: { fly_at: 0 },
  position: {
    white: ["a1", "c12", "b11", "b12"],
    black: "b1 d1 f1 h1 j1 l1 m2 m4 m6 m8 m10 l11 j11 h11 f11 d11 a14 n14 n1 c7 e7 g7".split(" "),
  },
};

/**
 * The numbers on show that spill out of their box, are cut off at the side, or lie under an ellipsis.
 * @param {import("playwright-core").Page} page
 */
function numbersCutShort(page) {
  return page.evaluate(() => {
    const cut = [];
    const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      const parent = text.parentElement;
      // A number, and not the row of a point, since a line of moves may trail off.
      for (const { index, 0: digits } of text.textContent?.matchAll(/(?<![a-z\d])\d+/g) ?? []) {
        if (!parent?.checkVisibility() || parent.closest("bdi, option")) continue;
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + digits.length);
        const { left, right } = range.getBoundingClientRect();
        for (let frame = parent; frame.parentElement; frame = frame.parentElement) {
          const { display, overflowX, textOverflow, fontSize } = getComputedStyle(frame);
          const dots = textOverflow === "ellipsis" && frame.scrollWidth > frame.clientWidth;
          const box = frame.getBoundingClientRect();
          const end = box.right - (dots ? parseFloat(fontSize) : 0);
          if (
            (overflowX !== "visible" || (frame === parent && display === "block")) &&
            (left < box.left - 1 || right > end + 1)
          )
            cut.push(text.textContent);
        }
      }
    }
    return cut;
  });
}

describe("the page", () => {
  after(() => browser.close());

  for (const locale of ["zh-CN", "en-GB"])
    it(`cuts no count or move number short, in ${locale}`, async () => {
      const page = await openTab(browser, { locale });
      await visit(page, async (visitor, server) => {
        const assertWhole = async (/** @type {string} */ where) => {
          for (const [width, height] of [...SCREENS, [820, 500], [1140, 640]]) {
            await visitor.resize(width, height);
            assert.deepEqual(await numbersCutShort(page), [], `${where} at ${width}×${height}`);
          }
        };
        const moves = chequeredLayout(14).join(" ");
        await server.play({ ...LONG_CHAIN, position: undefined, rules: "competition", moves });
        await visitor.open("play");
        await assertWhole("a battle");
        const settings = { ...TWO_PEOPLE, base_ms: 7200000 };
        await server.play({
          ...LONG_CHAIN,
          settings,
          rules: "competition",
          moves: `${ROUTE.replaceAll(" ", "x")}/n14`,
        });
        await visitor.sees("#player-white", /17/);
        await assertWhole("flyers with captures");

        const games = `event: The regional championship\nresult: white\nmoves: ${moves}\n---\n`;
        const more = Array.from({ length: 1200 }, (_, i) => `white: P${i}\nmoves: g7 h8\n`);
        await server.json("PUT", "/api/study/record", games + more.join("---\n"));
        await server.study({ action: "game", index: 0, ply: 196 });
        await visitor.open("study");
        await visitor.sees("#prompt", /197/);
        await assertWhole("a long game");
        await server.study({ action: "game", index: 1, ply: 1 });
        await server.study({ action: "review", nodes: 100 });
        await until(
          () => server.study(),
          ({ research }) => !research.running,
        );
        await server.study({ action: "start" });
        await visitor.sees("#findings", /%/);
        await server.study({ action: "stop" });
        for (const tab of await page.locator("#study-tabs button").all()) {
          await tab.click();
          if ((await tab.getAttribute("id")) === "show-book")
            await visitor.sees("#findings", /1201/);
          await assertWhole(`${await tab.textContent()}`);
        }
      });
    });

  for (const locale of ["zh-CN", "en-GB"])
    it(`fits every screen, and nothing moves for a message, in ${locale}`, async () => {
      const page = await openTab(browser, { locale });
      /** @param {string} selector of elements, of which those on show are measured */
      const boxes = (selector) =>
        page.$$eval(selector, (nodes) =>
          nodes
            .map((node) => ({
              name: node.id || node.tagName,
              ...node.getBoundingClientRect().toJSON(),
            }))
            .filter(({ width }) => width > 0),
        );
      /** @type {(selector: string, frame: Record<string, number>) => Promise<void>} */
      const assertInside = async (selector, frame) => {
        const all = await boxes(selector);
        const outside = all.filter(
          ({ left, top, right, bottom }) =>
            left < frame.left || top < frame.top || right > frame.right || bottom > frame.bottom,
        );
        assert.ok(all.length > 0, selector);
        assert.deepEqual(outside, [], JSON.stringify(frame));
      };
      await visit(page, async (visitor, server) => {
        for (const [width, height] of SCREENS) {
          const screen = { left: 0, top: 0, right: width, bottom: height };
          await visitor.resize(width, height);
          await server.play(LONG_CHAIN);
          await visitor.open("play");
          const controls = "#board, .clock, #play-controls button";
          const before = await boxes(controls);
          await visitor.type(`${ROUTE}/n14`);
          await visitor.sees("#last-move", /c11\/n14.*n14.*b1 d1 f1 h1 j1 l1 m2 .* d11/);
          await assertInside("#board, .clock, #prompt h2, #last-move > *", screen);
          await assertInside("#last-move > *", (await boxes("#turn"))[0]);
          await assertInside("#board :is(text, circle)", (await boxes("#board"))[0]);
          await server.play({ action: "pause" });
          await page.waitForSelector("#pause.primary");
          await visitor.type("zz");
          await visitor.sees("#refusal", /./);
          await visitor.sees("#notices", /./);
          assert.deepEqual(await boxes(controls), before);

          await visitor.open("study");
          const studyControls = "#board, #course button, #study-tabs, #note";
          const resting = await boxes(studyControls);
          await visitor.type("zz");
          await visitor.sees("#refusal", /./);
          assert.deepEqual(await boxes(studyControls), resting);
          await assertInside("#board, #prompt h2, #course .row button, #refusal", screen);
          assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
        }

        await visitor.resize(360, 640);
        await server.json("PUT", "/api/study/record", "moves: [{move: g7, note: 抢中}]");
        await page.click("#go-on");
        await visitor.seesNote("抢中");
        await page.evaluate(() => scrollTo(0, 0));
        const [graph] = await boxes("#graph");
        const firstScreen = { left: 0, top: 0, right: 360, bottom: Math.min(640, graph.top) };
        await assertInside("#board, #last-move b, #note, #entry", firstScreen);
        await visitor.type("g7-g8-zz");
        await visitor.sees("#refusal", /./);
        await assertInside("#refusal", firstScreen);
        await page.fill("#note", "注".repeat(22000));
        await page.waitForSelector("#drop-note-0");
        await assertInside("#notices", { ...firstScreen, bottom: 640 });
        await page.click("#drop-note-0");
      });
    });
});
