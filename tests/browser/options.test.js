// Line captures and the win by dalians on the page.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch, openTab, visit } from "./browser.js";
import { battle } from "./server.js";

const browser = await launch();
const page = await openTab(browser, { locale: "en-GB" });
const BLACK = "a8 c8 e8 g8 h7 h5";
// d6-d5 makes the second dalian.
const WHITE = "a1 b1 c1 d1 a2 b2 d2 a4 b4 c4 d4 a5 b5 d6";
const marked = () => page.locator("#board .highlights rect").count();

describe("the optional rules", () => {
  after(() => browser.close());

  it("shows a full line and asks for its removals", () =>
    visit(page, async (visitor, server) => {
      await server.play(battle("a1 b1 c1 e1 f1 g1 h1 d2", BLACK, { fly_at: 0, line_capture: 2 }));
      await visitor.open("play");
      await visitor.click("d2", "d1");
      await visitor.sees("#prompt", /A full line! Stones to remove: 2/);
      await visitor.click("a8", "c8");
      await visitor.sees("#last-move", /fills a line and removes a8 c8/);
      assert.equal(await marked(), 8);
    }));

  it("warns of two dalians, and ends the game once the rule is turned on", () =>
    visit(page, async (visitor, server) => {
      await server.play({ ...battle(WHITE, BLACK, { fly_at: 0 }), moves: "d6-d5" });
      await visitor.open("play");
      await visitor.sees("#dalians", /White has two dalians \(b2-c2, b5-c5\)/);
      await page.click("#settings");
      await page.fill('[name="dalians_to_win"]', "2");
      await page.keyboard.press("Enter");
      await visitor.sees("#dalians", /unless this move stops it/);
      await visitor.type("h5-h4");
      await visitor.sees("#prompt", /White wins by dalians/);
      await visitor.sees("#dalians", /that counted: b2-c2, b5-c5/);
      assert.equal(await marked(), 16);
      const { outcome, board } = await server.play();
      assert.deepEqual([outcome?.ending, board.choices], ["dalians", []]);
    }));
});
