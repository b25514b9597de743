// Reviews and rollouts in the study, and what the analysis says of the move that was played.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, describe, it } from "node:test";
import { launch, openTab, visit } from "./browser.js";
import { chequeredLayout, until, withServer } from "./server.js";

/** @import { Server } from "./server.js" */

const browser = await launch();
const page = await openTab(browser);

// One capture wins for either side. White steps aside instead, and g8 takes g7.
const MISSED_WIN = `rules: {size: 8, fly_at: 0}
fen: 6b1/6w1/8/2b1b3/8/8/b7/w2w1w2 w battle 0
moves: d1-d2`;
const WIN = "a1xa3";

/** @type {(server: Server, record: string) => Promise<unknown>} */
const open = (server, record) => server.json("PUT", "/api/study/record", record);

/** @param {Server} server */
const ended = (server) =>
  until(
    () => server.study(),
    ({ research }) => research.running === null,
  );

/** @type {(server: Server, action: object) => Promise<string>} */
async function refusal(server, action) {
  const { status, text } = await server.send("POST", "/api/study", JSON.stringify(action));
  assert.equal(status, 400, text);
  return JSON.parse(text).error;
}

/** @type {(server: Server, limits: object) => ReturnType<Server["study"]>} */
async function review(server, limits) {
  await server.study({ action: "review", ...limits });
  return ended(server);
}

/**
 * Runs a review until it has judged a move, and stops it.
 * @type {typeof review}
 */
async function stoppedReview(server, limits) {
  await server.study({ action: "review", ...limits });
  await until(
    () => server.study(),
    ({ research }) => research.running?.progress,
  );
  return server.study({ action: "conclude" });
}

describe("research", () => {
  after(() => browser.close());

  it("reviews a game into marks, a better line and a summary, as one edit that is kept", () =>
    visit(page, async (visitor, server) => {
      await open(server, MISSED_WIN);
      await visitor.open("study");
      await page.click("#show-review");
      await page.click("#start-review");
      await page.selectOption('[name="movetime_ms"]', { index: 0 });
      await page.click("#confirm");
      await visitor.sees("#review-summary", /Blunder10/);
      await visitor.sees("#notices", /review has ended.*Ctrl\+Z/);
      await page.click(`.turn:has-text("${WIN} was better")`);
      await visitor.sees("#moves .current", /d1-d2\?\?/);
      await visitor.sees("#branches", new RegExp(WIN));
      assert.equal(await page.getAttribute("#graph .blunder", "data-ply"), "1");

      await page.click("#study-undo");
      await page.waitForSelector("#review-summary", { state: "detached" });
      await visitor.sees("#notices", /^$/);
      assert.equal((await server.study()).moves[0].mark, "");
      await page.click("#study-redo");
      await page.waitForSelector("#review-summary");
      await server.stop("SIGKILL");
      await server.start();
      assert.equal((await server.study()).research.review?.white.blunders, 1);
    }));

  it("shows the whole of each mark in the list of moves", () =>
    visit(page, async (visitor, server) => {
      await server.study({ action: "stop" });
      await open(server, "moves: g7 h8 n9?! b9?! g10 h9?? h4 m10?!");
      await visitor.open("study");
      await page.waitForSelector("#moves em");
      const hidden = await page.$eval("#moves", (list) => list.scrollWidth - list.clientWidth);
      assert.equal(hidden, 0);
    }));

  it("replaces the first review with a second, also while its better line is on the board", () =>
    withServer([], async (server) => {
      await server.study({ action: "stop" });
      await open(server, MISSED_WIN);
      for (const nodes of [2000, 3000]) {
        await server.study({ action: "review", nodes });
        assert.equal((await ended(server)).research.failure, null);
        await server.study({ action: "go", ply: 1, branch: 1 });
      }
      const { text } = await server.send("GET", "/api/study/record");
      assert.equal(text.match(/\[jiuqi]/g)?.length, 1);
      assert.match(text, /review-search: '--nodes 3000[^]*variations:\n {2}- \[a1xa3]\n$/);
    }));

  it("shows a rollout's standings as it runs, and keeps them when it is stopped", () =>
    visit(page, async (visitor, server) => {
      await open(server, MISSED_WIN);
      await visitor.open("study");
      await page.click("#show-rollout");
      await page.click("#start-rollout");
      await page.fill('[name="moves"]', "a1-a5");
      await page.click("#confirm");
      await visitor.sees("dialog .notice", /a1-a5/);
      await page.fill('[name="moves"]', WIN);
      await page.fill('[name="games"]', "1000000");
      await page.click("#confirm");
      await visitor.sees("#progress", /Rolling out/);
      await visitor.sees("#findings", /a1xa3[\d.]+–100.0100.0%.*d1-d2.*dropped/);
      assert.match(await refusal(server, { action: "review" }), /running already/);
      // By its place, as a person clicks: page.click() would wait for the redrawing to end.
      const stop = await page.evaluate(() =>
        document.getElementById("conclude")?.getBoundingClientRect().toJSON(),
      );
      await page.mouse.click(stop.x + stop.width / 2, stop.y + stop.height / 2);
      await visitor.sees(".verdict", /a1xa3 is better than d1-d2\./);

      await page.click("#go-on");
      await page.click("#findings .link");
      await page.waitForSelector(".verdict");
      for (const format of ["pgn", "yaml"]) {
        await open(server, (await server.send("GET", `/api/study/record?format=${format}`)).text);
        assert.equal((await server.study()).research.rollouts[0].moves[0].move, WIN);
      }
      await page.reload();
      await page.click(".forget");
      await page.waitForSelector(".verdict", { state: "detached" });
    }));

  it("puts what it found into the game where it began, even if the study is put away", () =>
    withServer([], async (server) => {
      await server.study({ action: "stop" });
      await open(server, `${MISSED_WIN}\n---\nmoves: g7 h8`);
      await server.study({ action: "rollout", moves: WIN, games: 1000000 });
      await until(
        () => server.study(),
        ({ research }) => research.running?.standings,
      );
      await server.study({ action: "game", index: 1 });
      const { autosave } = await server.study({ action: "new" });
      assert.match(readFileSync(autosave.kept_as ?? "", "utf8"), /jiuqi-results[^]*---[^]*g7 h8/);
    }));

  it("keeps the part of a review that was done, unless those moves have changed", () =>
    withServer([], async (server) => {
      await server.study({ action: "stop" });
      await open(server, `${chequeredLayout(14).join(" ")}\nh8 g7\n`);
      const { review } = (await stoppedReview(server, { movetime_ms: 200 })).research;
      assert.ok(review && review.white.moves >= 1 && review.white.moves < 98);
      await server.study({ action: "review", movetime_ms: 200 });
      await until(
        () => server.study(),
        ({ research }) => research.running?.progress,
      );
      await server.study({ action: "go", ply: 1 });
      await server.study({ action: "delete" });
      const { research } = await server.study({ action: "conclude" });
      assert.match(research.failure ?? "", /move 1 has changed/);
      // The failure stays with its game.
      assert.equal((await server.study({ action: "game", index: 1 })).research.failure, null);
      assert.equal((await server.study({ action: "new" })).research.failure, null);
    }));

  it("keeps the deepest verdict on each move, through stopped and quicker reviews", () =>
    withServer([], async (server) => {
      await server.study({ action: "stop" });
      await open(server, chequeredLayout(14).slice(0, 40).join(" "));
      await review(server, { nodes: 1000 });
      const sizes =
        (await stoppedReview(server, { movetime_ms: 200 })).research.review?.search_ms ?? [];
      const deep = sizes.indexOf(1);
      assert.ok(deep > 0);
      assert.deepEqual(sizes, Array(40).fill(1).fill(200, 0, deep));
      const { research } = await review(server, { nodes: 1001 });
      assert.deepEqual(research.review?.search_ms, Array(40).fill(2).fill(200, 0, deep));
      assert.match(await refusal(server, { action: "review", nodes: 1000 }), /deeper review/);
    }));

  it("shows only the results whose moves the game has", () =>
    withServer([], async (server) => {
      await server.study({ action: "stop" });
      await open(
        server,
        "rules: {size: 6}\nmoves: [c3 d4, {move: a1, variations: [[b1 b2]]}, a2 a3 a4]",
      );
      await review(server, { nodes: 500 });
      await server.study({ action: "go", ply: 4 });
      await server.study({ action: "rollout", moves: "a3", games: 1 });
      await ended(server);
      const after = async (/** @type {object} */ action) => {
        const { review, rollouts } = (await server.study(action)).research;
        return [review && review.white.moves + review.black.moves, rollouts.length];
      };
      assert.deepEqual(await after({ action: "line", way: "c3 d4 b1", ply: 3 }), [6, 1]);
      assert.deepEqual(await after({ action: "promote" }), [2, 1]);
      assert.doesNotMatch((await server.send("GET", "/api/study/record")).text, /review-white/);
      await server.study({ action: "line", way: "c3 d4 a1", ply: 3 });
      assert.deepEqual(await after({ action: "promote" }), [6, 1]);
      await server.study({ action: "go", ply: 4 });
      assert.deepEqual(await after({ action: "delete" }), [3, 0]);
      assert.deepEqual(await after({ action: "undo" }), [6, 1]);

      await server.study({ action: "rollout", moves: "a3", games: 1000000 });
      await until(
        () => server.study(),
        ({ research }) => research.running?.standings,
      );
      await server.study({ action: "delete" });
      assert.match((await server.study({ action: "conclude" })).research.failure ?? "", /deleted/);
    }));

  it("has the same moves as turning points, marks and dots, and zooms the graph", () =>
    visit(page, async (visitor, server) => {
      await open(server, `rules: {size: 6}\nmoves: ${chequeredLayout(6).join(" ")} c4-c3??`);
      await review(server, { nodes: 2000 });
      await server.study({ action: "go", ply: 1 });
      const { moves } = await server.study({ action: "annotate", mark: "?!" });
      const marked = moves.flatMap(({ mark }, index) => (mark?.startsWith("?") ? index + 1 : []));
      assert.ok(marked.length > 2, "the engine marked nothing");
      await visitor.open("study");
      await page.click("#show-review");
      /** @type {(selector: string, wanted: number[]) => Promise<unknown>} */
      const seesPlies = (selector, wanted) =>
        until(
          () =>
            page.$$eval(selector, (nodes) =>
              nodes.map((node) => parseInt(node.dataset.ply ?? node.textContent ?? "")),
            ),
          (plies) => `${plies.sort((a, b) => a - b)}` === `${wanted}`,
        );
      await seesPlies(".turn", marked);
      await seesPlies("#graph circle", marked);
      await page.click('#zoom [value="battle"]');
      await seesPlies("#graph circle", [37]);
      await page.click("#graph", { position: { x: 2, y: 30 } });
      await page.waitForSelector('#moves .current[data-ply="36"]');
      await page.click('#zoom [value="layout"]');
      await seesPlies("#graph circle", marked.slice(0, -1));
    }));

  it("opens results of each format, and leaves damaged or newer ones alone", () =>
    withServer([], async (server) => {
      await server.study({ action: "stop" });
      const [text, newest] = [1, 2].map((format) =>
        readFileSync(new URL(`../fixtures/study/results-${format}.yaml`, import.meta.url), "utf8"),
      );
      for (const stored of [text, newest]) {
        await open(server, stored);
        const { review, rollouts } = (await server.study()).research;
        const { moves, blunders, lost, turning_points } = review?.white ?? assert.fail();
        assert.deepEqual(
          [moves, blunders, lost, turning_points[0].better, rollouts.length],
          [1, 1, 1, WIN, 1],
        );
        await server.study({ action: "go", ply: 1, branch: 1 });
        assert.equal((await server.study({ action: "promote" })).research.review, null);
        await server.study({ action: "go", ply: 1, branch: 1 });
        assert.deepEqual((await server.study({ action: "promote" })).research.review, review);
      }
      for (const [from, to, cause] of [
        [/"format":\s+1/, '"format": 3', /newer jiuqi/],
        [/"interval"/, '"range"', /damaged/],
      ]) {
        await open(server, text.replace(from, String(to)));
        assert.match((await server.study()).research.failure ?? "", RegExp(cause));
        assert.match(await refusal(server, { action: "rollout" }), RegExp(cause));
      }
    }));

  it("scores the played move beside the best, and explains what is drawn", () =>
    visit(page, async (visitor, server) => {
      await open(server, MISSED_WIN);
      await server.study({ action: "start" });
      await visitor.open("study");
      await page.click("#show-lines");
      await visitor.sees("#findings", /^a1xa3wins100%.*d1-d2played, −100%loses0%/);
      await visitor.sees("#legend", /^1bestplayed$/);

      await open(server, chequeredLayout(14).join(" "));
      await server.study({ action: "go", ply: 2 });
      await visitor.sees("#legend", /worsebetter/);
      await visitor.sees(".finding.played", /^a1played/);
      const { analysis } = await server.study({ action: "stop" });
      const names = analysis.lines.flatMap(({ move, mirrors = [] }) => [move, ...mirrors]);
      assert.equal(new Set(names).size, names.length);
      await page.click("#show-patterns");
      await visitor.sees("#race", /^With best play, neither side .* White may place elsewhere/);
      await visitor.sees("#findings", /#16h6xh8/);

      await open(server, `moves: ${chequeredLayout(14).join(" ")} g8-g7`);
      await page.waitForSelector("#graph .layout-end", { state: "attached" });
    }));
});
