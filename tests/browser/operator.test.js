// The traps that could cost an operator a competition game.
import assert from "node:assert/strict";
import { after, describe, it } from "node:test";
import { holdReplies, launch, openTab, visit, visitServer } from "./browser.js";
import { battle, CHAIN, TWO_PEOPLE, until } from "./server.js";

const browser = await launch();
const page = await openTab(browser, { locale: "zh-CN" });
const OPENING = { action: "new", settings: TWO_PEOPLE, moves: "g7 h8 a1 a2" };
const CLOCKS = { ...TWO_PEOPLE, base_ms: 900000 };

describe("an operator", () => {
  after(() => browser.close());

  it("does not undo again with Enter or Space", () =>
    visit(page, async (visitor, server) => {
      await server.play(OPENING);
      await visitor.open("play");
      await page.click("#undo");
      for (const key of ["Enter", "Space"]) await page.keyboard.press(key);
      await visitor.sees("#prompt", /第 4 手/);
      await page.keyboard.type("b2\n");
      await visitor.sees("#moves", /a1.*b2$/);
    }));

  it("undoes only a half-made move, and cancels a typed one", () =>
    visit(page, async (visitor, server) => {
      const fork = battle("a1 c4 d3 d4 f1", "a2 b3 b1 c2 g7 g8 h1 h8", { fly_at: 0 });
      await server.play({ ...fork, moves: "f1-f2 g7-f7" });
      await visitor.open("play");
      await visitor.click("a1", "a3");
      await page.click("#undo");
      await visitor.sees("#prompt", /请选择要走的棋子.*第 3 手/);
      for (const button of ["#cancel-move", "#undo"]) {
        await visitor.type("a1 c3");
        await visitor.sees("#prompt", /哪一种/);
        await page.click(button);
        await visitor.sees("#prompt", /请选择要走的棋子.*第 3 手/);
      }
      assert.equal((await server.play()).redo, 0);
    }));

  it("goes on with a chain after a double click", () =>
    visit(page, async (visitor, server) => {
      await server.play(CHAIN);
      await visitor.open("play");
      for (const point of ["a1", "a3"])
        await page.dblclick(`#board [data-point="${point}"]`, { force: true });
      await visitor.click("c3");
      await visitor.seesPoints(".jumped", "a2 b3");
    }));

  it("finds the game paused after a restart, and is asked before leaving it", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await server.play({ ...OPENING, settings: CLOCKS });
      await visitor.open("play");
      await server.stop("SIGKILL");
      await visitor.click("b1");
      await visitor.sees("#refusal", /未能送达/);
      await server.start();
      await visitor.sees("#notices", /比赛用钟核对.*可以悔棋/);
      await visitor.seesPoints(".stones .white", "a1 g7");
      assert.ok((await page.isHidden("#offline")) && (await server.play()).paused);
      await page.click("#new-game");
      await visitor.sees("dialog h2", /尚未下完/);
    }));

  it("is only offered the earlier game if the server was given a position", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await server.play(OPENING);
      await server.stop();
      await server.start("--rules", "small", "--fen", "8/8/8/4b3/3w4/8/8/8 w layout 0");
      await visitor.open("play");
      await visitor.seesPoints(".stones .white", "d4");
      await page.click("#resume");
      await visitor.seesPoints(".stones .white", "a1 g7");
    }));

  it("undoes one ply, is told what that did to the clocks, and puts them back", () =>
    visit(page, async (visitor, server) => {
      const settings = { ...CLOCKS, black: { engine: true, level: 1 }, increment_ms: 600000 };
      await server.play({ action: "new", settings });
      await visitor.open("play");
      await visitor.click("g7");
      await visitor.sees("#prompt", /第 3 手/);
      const before = await page.textContent("#clock-black");
      await page.click("#undo-one");
      await visitor.sees("#prompt", /已暂停.*第 2 手/);
      await visitor.sees("#notices", /改变了时钟：.*黑方 −(9|10):/);
      await visitor.sees("#clock-black", /^15:00$/);
      await page.click("#restore-clocks");
      await visitor.sees("#clock-black", new RegExp(`^${before}$`));
      await visitor.sees("#notices", /^时钟和引擎已停下/);
    }));

  it("is told of a request that hangs, and what waited behind it is dropped", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await server.play(OPENING);
      await visitor.open("play");
      await new Promise((hung) => void page.route("**/api/**", hung));
      await page.click("#undo");
      await page.waitForSelector("#offline");
      await page.unrouteAll({ behavior: "ignoreErrors" });
      await page.waitForSelector("#offline", { state: "hidden" });
      assert.equal((await server.play()).board.ply, 4);
    }));

  it("has a click on an old position refused, and can read why", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await server.play(OPENING);
      await visitor.open("play");
      const release = await holdReplies(page);
      await server.play({ action: "move", text: "b1" }); // as from a second tab
      await visitor.click("c1");
      await release();
      await visitor.sees("#refusal", /局面已经变动/);
      await visitor.sees("#moves", /b1$/);
      assert.ok(await page.isVisible("#refusal"));
      await visitor.click("d1");
      await visitor.sees("#refusal", /^$/);
    }));

  it("may click ahead of a hung server within a move, but not into the next", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await server.play(CHAIN);
      await visitor.open("play");
      const release = await holdReplies(page);
      await visitor.click("a1", "a3", "c3", "c1", "h1", "h2");
      await release();
      await visitor.sees("#refusal", /局面已经变动/);
      await page.waitForSelector("body:not([data-waiting])");
      const { moves, board } = await server.play();
      assert.deepEqual([moves.map(({ text }) => text), board.draft], [["a1xa3xc3xc1"], null]);
    }));

  it("corrects a clock by keys and types straight on, even ahead of the answer", (t) =>
    visitServer(t, page, async (visitor, server) => {
      await server.play({ ...OPENING, settings: CLOCKS });
      await visitor.open("play");
      await page.click("#clock-black");
      const release = await holdReplies(page);
      await page.keyboard.type("11");
      await page.keyboard.press("Tab");
      await page.keyboard.type("20\nb1\nc");
      await release();
      await visitor.sees("#moves", /b1$/);
      await visitor.sees("#clock-black", /^11:[12]\d$/);
      assert.equal(await page.inputValue("#move-text:focus"), "c");
    }));

  it("is asked before a clock is set far beyond the game's time", () =>
    visit(page, async (visitor, server) => {
      await server.play({ ...OPENING, settings: CLOCKS });
      await visitor.open("play");
      for (const [answer, ms] of [
        [':text("取消")', 900000],
        ['[value="set"]', 66840000],
      ]) {
        await page.click("#clock-black");
        await page.keyboard.type("1114\n");
        await visitor.sees("dialog h2", /黑方.*18:34:00.*15:00/);
        await page.click(`dialog ${answer}`);
        await page.waitForSelector("body:not([data-waiting])");
        assert.equal((await server.play()).clocks?.black, ms);
      }
    }));

  it("can pause a game that the engine is playing against itself", (t) =>
    visitServer(t, page, async (visitor, server) => {
      const engine = { engine: true, level: 1 };
      await server.play({
        action: "new",
        settings: { white: engine, black: engine, movetime_ms: 200 },
      });
      await visitor.open("play");
      const release = await holdReplies(page);
      await page.click("#pause");
      const { ply } = (await server.play()).board;
      await until(
        () => server.play(),
        ({ board }) => board.ply > ply,
      );
      await release();
      await visitor.sees("#prompt", /已暂停/);
    }));

  it("sees no stone in hand after stopping a chain early", () =>
    visit(page, async (visitor, server) => {
      for (const points of [
        ["a1", "a3"],
        ["a1", "a3", "c3"],
      ]) {
        await server.play(CHAIN);
        await visitor.open("play");
        await visitor.seesPoints(".jumped", "");
        await visitor.click(...points);
        await page.waitForSelector("#board .in-hand");
        await page.click("#stop-chain");
        await page.waitForSelector("#board .marks .last");
      }
    }));

  it("sees what a new game takes over, and the names change colour with the players", () =>
    visit(page, async (visitor, server) => {
      const settings = { white: { name: "对手" }, black: { name: "我队" }, movetime_ms: 1 };
      await server.play({ action: "configure", settings, rules: { line_capture: 1 } });
      await visitor.open("play");
      await page.click("#new-game");
      await visitor.sees("#terms", /^白方：对手 · 黑方：我队 · 占满一线吃几子：1$/);
      await page.selectOption('[name="colour"]', "black");
      await visitor.sees("#terms", /^白方：我队 · 黑方：对手/);
      await page.click("#confirm");
      await visitor.sees("#player-white", /我队引擎/);
    }));

  it("sees and types rows from 1 to E", () =>
    visit(page, async (visitor, server) => {
      const settings = { ...TWO_PEOPLE, notation: "hex" };
      await server.play({ ...OPENING, settings, moves: "g7 h8" });
      await visitor.open("play");
      await visitor.type("b0");
      await visitor.sees("#refusal", /1 到 E/);
      await visitor.type("0.bE;");
      await visitor.seesPoints(".stones .white", "b14 g7");
      await visitor.sees("#board .grid", /^aE.*n1$/);
      await visitor.sees("#moves", /g7.*H8.*bE$/);
    }));

  it("sees Amdo's rows everywhere, and may type B(H,8)", () =>
    visit(page, async (visitor, server) => {
      const settings = { ...TWO_PEOPLE, notation: "amdo" };
      await server.play({ ...OPENING, settings, moves: "g7" });
      await visitor.open("play");
      await visitor.type("B10");
      await visitor.sees("#refusal", /0 到 D/);
      await visitor.type("B(H,8)");
      await visitor.seesPoints(".stones .black", "h8");
      await page.click("#play-setup");
      await visitor.sees("dialog .grid", /^aD.*n0$/);
      await page.keyboard.press("Escape");
      await server.play({
        ...battle("a1 c1 e1 g1", "a2 c8 e8 g8 h5", { single_jump_ban: "none" }),
        settings,
      });
      await visitor.seesPoints(".stones .white", "a1 c1 e1 g1");
      await visitor.click("a1");
      await visitor.seesPoints(".jump.fly", "a3");
      await visitor.click("a3");
      await visitor.sees("dialog h2", /跳吃到 a2/);
      await page.click('dialog [value="jump"]');
      await visitor.sees("#last-move", /跳吃 a1$/);
    }));

  it("sets up from the board before a half-made chain, in the phase that fits", () =>
    visit(page, async (visitor, server) => {
      const before = (await server.play(CHAIN)).board.fen;
      await visitor.open("play");
      await visitor.click("a1", "a3");
      await visitor.seesPoints(".jumped", "a2");
      await page.click("#play-setup");
      await page.click("#confirm");
      const { board } = await until(
        () => server.play(),
        ({ undo }) => undo === 1,
      );
      assert.equal(board.fen, before);
      await page.click("#play-setup");
      await page.click('dialog :text("清空棋盘")');
      const shown = async () => [
        await page.inputValue('[name="phase"]'),
        await page.inputValue('[name="side"]'),
      ];
      await page.click('dialog [data-point="d4"]');
      assert.deepEqual(await shown(), ["layout", "white"]);
      await visitor.sees("#layout-turn", /应轮到黑方/);
      await page.click('dialog [data-point="a1"]');
      assert.deepEqual(await shown(), ["battle", "white"]);
      await page.click('dialog [data-point="d4"]');
      await page.click('dialog [data-point="a1"]');
      await page.click('dialog [data-point="e5"]');
      await page.click("#layout-turn button");
      await page.click("#confirm");
      await visitor.sees("#prompt", /请在中心点布子/);
    }));

  it("is told of a bad rule or time in Chinese, by the form's own words", () =>
    visit(page, async (visitor) => {
      await visitor.open("play");
      await page.click("#new-game");
      await page.click("#more > summary");
      await page.click("#more details summary");
      await page.fill('[name="fly_at"]', "99");
      await page.click("#confirm");
      await visitor.sees("dialog .bad", /^“不多于几子可飞子”应为 0 到 14 的整数/);
      await page.fill('[name="fly_at"]', "14");
      await page.fill('[name="minutes"]', "9999999");
      await page.click("#confirm");
      await visitor.sees("dialog .bad", /^每方用时应为 0 到 1000 小时$/);
    }));

  it("is told of a bad rule in New position, and of a format, by the page's own words", () =>
    visit(page, async (visitor) => {
      await visitor.open("study");
      await page.click("#study-setup");
      await page.click("dialog summary");
      await page.fill('[name="repetition_draw"]', "1");
      await page.click("#confirm");
      await visitor.sees("dialog .bad", /^“重复几次判和”[^a-z]*$/);
      await page.keyboard.press("Escape");
      await page.click("#study-download");
      await page.selectOption('[name="format"]', "aba");
      await page.click("#confirm");
      await visitor.sees("dialog .bad", /^“阿坝”格式无法记录.*YAML$/);
    }));

  it("is told of an empty clock field", () =>
    visit(page, async (visitor, server) => {
      await server.play({ ...OPENING, settings: CLOCKS });
      await visitor.open("play");
      await page.click("#clock-black");
      await page.fill('[name="minutes"]', "");
      await page.click("#confirm");
      await visitor.sees("dialog .bad", /请填写/);
      assert.equal((await server.play()).clocks?.black, CLOCKS.base_ms);
    }));

  it("downloads a game under its players and date, which opens at the part being played", () =>
    visit(page, async (visitor, server) => {
      const settings = { ...TWO_PEOPLE, white: { engine: false, name: "扎西 A/B" } };
      await server.play({ ...OPENING, settings });
      await server.play({ action: "setup", position: { white: ["n14"], black: ["a1"] } });
      await visitor.open("play");
      await page.click("#play-download");
      const [file] = await Promise.all([page.waitForEvent("download"), page.click("#confirm")]);
      assert.match(file.suggestedFilename(), /^扎西_A_B-黑方-\d{4}-\d\d-\d\d\.yaml$/);
      await page.click("#tab-study");
      await page.click("#open");
      await page.setInputFiles('[name="file"]', await file.path());
      await page.click("#confirm");
      await visitor.seesPoints(".stones .white", "n14");
    }));
});
