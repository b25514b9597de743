// From the rules to a first battle.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch, openTab, visit } from "./browser.js";
import { until } from "./server.js";

const browser = await launch();
const page = await openTab(browser);
const SOLUTIONS = [
  "c3 d4 a1 f6",
  "a1 f6",
  "c3 c4",
  "a1 a3 c3 c5",
  "d2 c2 a6",
  "c2 c3 a6 f1 f2 c3 c2 a5",
  "f6 b2 a6",
];

/** @param {string} points */
async function clickInLesson(points) {
  for (const point of points.split(" "))
    await page.click(`dialog [data-point="${point}"]`, { force: true });
}

describe("a newcomer", () => {
  after(() => browser.close());

  it("plays through the lessons, which leave the game alone", () =>
    visit(page, async (visitor, server) => {
      await visitor.open("play");
      await page.click("#learn");
      await clickInLesson("a1");
      await visitor.sees("dialog .bad", /c3/);
      for (const [index, solution] of SOLUTIONS.entries()) {
        await visitor.sees("dialog h2", new RegExp(`^${index + 1}/7`));
        if (index === 3) {
          await clickInLesson("a1 b1");
          await visitor.sees("#lesson-status", /not the task/);
          await page.click("#lesson-again");
        }
        await clickInLesson(solution);
        await visitor.sees("#lesson-status", /Well done/);
        await page.click("dialog .primary");
      }
      await visitor.sees("dialog h2", /New game/);
      assert.equal((await server.play()).undo, 0);
    }));

  it("plays them by keyboard alone, and is offered a small board and a weak engine", () =>
    visit(page, async (visitor, server) => {
      await visitor.open("play");
      await page.press("#learn", "Enter");
      for (const [index, solution] of SOLUTIONS.entries()) {
        await visitor.sees("dialog h2", new RegExp(`^${index + 1}/7`));
        await page.keyboard.type(`${solution.toUpperCase()}\n`);
        await visitor.sees("#lesson-status", /Well done/);
        await page.keyboard.press("Enter");
      }
      await visitor.sees("dialog h2", /New game/);
      await page.press("#confirm", "Enter");
      await visitor.sees("#record-about", /Small board/);
      assert.deepEqual((await server.play()).settings.black, { engine: true, level: 1, name: "" });
    }));

  it("answers three questions, and has the layout filled on nobody's time", () =>
    visit(page, async (visitor, server) => {
      await server.play({
        action: "configure",
        settings: { base_ms: 900000, increment_ms: 600000 },
      });
      await visitor.open("play");
      await page.click("#new-game");
      await page.waitForSelector("#more");
      assert.equal(await page.locator("dialog :is(select, input):visible").count(), 3);
      await page.selectOption('[name="colour"]', "black");
      await page.selectOption('[name="level"]', "1");
      await page.selectOption('[name="board"]', "8");
      await page.click("#confirm");
      await visitor.sees("#prompt", /move 2$/);
      await page.click("#fill");
      await page.click('dialog [value="fill"]');
      const state = await until(
        () => server.play(),
        ({ board }) => board.phase === "battle",
      );
      assert.deepEqual(
        [
          state.board.ply,
          state.filling,
          state.rules.name,
          state.settings.white,
          state.settings.black.engine,
        ],
        [64, false, "small", { engine: true, level: 1, name: "" }, false],
      );
      assert.ok(Number(state.clocks?.black) <= 900000);
      await visitor.sees("#prompt", /Pick a stone/);
      assert.ok(await page.isHidden("#fill"));
    }));
});
