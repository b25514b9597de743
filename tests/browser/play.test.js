// Play mode, clicked through in a browser.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { launch, openTab, visit } from "./browser.js";
import { battle, CHAIN, chequeredLayout, ENDLESS, TWO_PEOPLE, until } from "./server.js";

const browser = await launch();
const page = await openTab(browser);

describe("play mode", () => {
  after(() => browser.close());

  it("ends the layout, after which Black moves again", () =>
    visit(page, async (visitor, server) => {
      const layout = chequeredLayout(14);
      await server.play({
        action: "new",
        settings: TWO_PEOPLE,
        moves: layout.slice(0, -2).join(" "),
      });
      await visitor.open("play");
      await visitor.seesPoints(".place", layout.slice(-2).sort().join(" "));
      await visitor.click(...layout.slice(-2));
      await visitor.sees("#prompt", /Battle · move 197/);
      await visitor.sees("#player-black.active .count", /^97$/);
      assert.equal(await page.locator('[data-stone="g7"], [data-stone="h8"]').count(), 0);
      await visitor.click("g8");
      await visitor.seesPoints(".step", "g7 h8");
      await visitor.click("g7");
      await visitor.sees("#last-move", /Blackg8-g7/);
      await page.waitForSelector("#player-white.active");
    }));

  it("builds a chain with a removal, through reloads, undo and redo", () =>
    visit(page, async (visitor, server) => {
      await server.play(CHAIN);
      await visitor.open("play");
      await visitor.click("a1", "f6");
      await visitor.sees("#refusal", /f6/);
      await visitor.seesPoints(".jump", "a3");
      await visitor.click("a3", "c3");
      await visitor.seesPoints(".jump", "c1");
      await page.reload();
      await visitor.seesPoints(".jumped", "a2 b3");
      await page.click("#stop-chain");
      await visitor.seesPoints(".remove", "c2 g7 g8 h1 h5 h8");
      await visitor.click("h8");
      await visitor.sees("#last-move", /a1xa3xc3\/h8removes h8jumps a2 b3/);
      await visitor.seesPoints(".removed", "h8");
      await visitor.sees("#player-white", /took 3/);
      await page.click("#undo");
      await visitor.seesPoints(".stones .black", "a2 b3 c2 g7 g8 h1 h5 h8");
      await page.reload();
      await page.click("#redo");
      await visitor.seesPoints(".stones .black", "c2 g7 g8 h1 h5");
    }));

  it("flies, and asks when a target could also be a jump", () =>
    visit(page, async (visitor, server) => {
      await server.play(battle("a1 c1 e1 g1", "a2 c8 e8 g8 h5", { single_jump_ban: "none" }));
      await visitor.open("play");
      await visitor.sees("#player-white", /flying/);
      await visitor.click("g1", "b6", "h5", "d4", "a1");
      await visitor.seesPoints(".jump.fly", "a3");
      await visitor.click("a3");
      await page.click('dialog [value="fly"]');
      await visitor.seesPoints(".stones .white", "a3 b6 c1 e1");
      await visitor.seesPoints(".stones .black", "a2 c8 d4 e8 g8");
    }));

  it("takes typed moves, asking which chain and for the removal", () =>
    visit(page, async (visitor, server) => {
      await server.play(battle("a1 c4 d3 d4", "a2 b3 b1 c2 g7 g8 h1 h8", { fly_at: 0 }));
      await visitor.open("play");
      await visitor.type("Ａ１→Ｃ３");
      await page.click('.candidate:has-text("a1xc1xc3")');
      await visitor.sees("#prompt", /Remove a stone/);
      await visitor.type("a1");
      await visitor.sees("#refusal", /a1/);
      await visitor.type("H8");
      await visitor.sees("#moves", /a1xc1xc3\/h8/);
    }));

  it("stays responsive during a search, which stops at once", () =>
    visit(page, async (visitor, server) => {
      const settings = { white: { engine: true }, black: { engine: false }, ...ENDLESS };
      await server.play({ action: "new", settings, moves: chequeredLayout(14).join(" ") });
      await visitor.open("play");
      await page.click("#hint");
      await visitor.sees("#evaluation", /Looking for a hint.*depth/);
      await page.click("#move-now");
      await page.waitForSelector("#board .arrow", { state: "attached" });
      await visitor.click("g8", "g7");
      await visitor.sees("#evaluation", /Thinking.*depth/);
      await visitor.click("a1");
      await visitor.sees("#refusal", /engine's turn/);
      await page.click("#move-now");
      await visitor.sees("#last-move", /^White/);
      await page.click("#undo");
      await visitor.sees("#prompt", /move 197/);
    }));

  it("sets up a game, its clocks, a position, new rules and a resignation", () =>
    visit(page, async (visitor, server) => {
      await visitor.open("play");
      await page.click("#new-game");
      await page.click("#more > summary");
      await page.selectOption('[name="black"]', "person");
      await page.fill('[name="white-name"]', "<script>alert(1)</script>");
      await page.fill('[name="minutes"]', "15");
      await page.click("#more details summary");
      await page.selectOption('[name="size"]', "10");
      await page.click("#confirm");
      await visitor.seesPoints(".place", "e5 f6");
      await visitor.sees("#player-white .name", /^<script>alert\(1\)<\/script>$/);
      await visitor.sees("#clock-black", /^15:00$/);
      await page.click("#clock-black");
      await page.fill('[name="minutes"]', "7");
      await page.click("#confirm");
      await visitor.sees("#clock-black", /^7:00$/);

      await page.click("#settings");
      await page.fill('[name="lose_below"]', "1");
      await page.click("#confirm");
      await page.click("#play-setup");
      await page.click('dialog [data-point="a1"]');
      await page.selectOption('[name="brush"]', "black");
      await page.click('dialog [data-point="j10"]');
      await page.selectOption('[name="phase"]', "layout");
      await page.click("#confirm");
      await visitor.sees("dialog .bad", /layout/);
      await page.selectOption('[name="phase"]', "battle");
      await page.click("#confirm");
      await visitor.seesPoints(".select", "a1");
      await visitor.sees("#clock-black", /^7:00$/);
      await page.click("#end-game");
      await page.click('dialog :text("White resigns")');
      await until(
        () => server.play(),
        ({ outcome }) => outcome?.result === "black",
      );
      await page.waitForSelector("#turn.over");
    }));

  it("follows a Chinese phone, and turns the letters", async () => {
    const page = await openTab(browser, {
      locale: "zh-CN",
      viewport: { width: 360, height: 740 },
      hasTouch: true,
    });
    await visit(page, async (visitor, server) => {
      await server.play(CHAIN);
      await visitor.open("play");
      await visitor.sees("#prompt", /走子/);
      const offset = async () => {
        const [a1, b1] = await Promise.all(
          ["a1", "b1"].map((point) => page.locator(`[data-point="${point}"] rect`).boundingBox()),
        );
        return a1 && b1 && [Math.sign(Math.round(b1.x - a1.x)), Math.sign(Math.round(b1.y - a1.y))];
      };
      assert.deepEqual(await offset(), [1, 0]);
      await page.tap("#orientation");
      await page.reload();
      assert.deepEqual(await offset(), [0, 1]);
      for (const point of ["a1", "a3"]) await page.tap(`[data-point="${point}"]`);
      await visitor.sees("#prompt", /跳吃/);
      await page.tap("#language");
      await visitor.sees("#prompt", /Jump on/);
      for (const mode of ["play", "study"]) {
        await page.tap(`#tab-${mode}`);
        await page.waitForSelector(`[data-showing="${mode}"]`);
        assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
      }
    });
  });
});
