// The opening explorer, over an opened file and over the engine's book.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, describe, it } from "node:test";
import { launch, openTab, visit } from "./browser.js";
import { chequeredLayout, JIUQI, until, withServer } from "./server.js";

const browser = await launch();
const page = await openTab(browser);

// The second and third games are mirror images of the first at move 3.
const GAMES = [
  "white: 甲队\nblack: 乙队\nevent: 省赛\nresult: white\nmoves: g7 h8 g8 a1 a2",
  "white: 丙队\nblack: 甲队\nresult: black\nmoves: g7 h8 h7 c1",
  "white: 甲队\nblack: <b>丁</b>\nresult: white\nmoves: h8 g7 h7 d1",
  "white: 乙队\nblack: 丙队\nresult: draw\nmoves: g7 h8 f6",
].join("\n---\n");

/** @param {string[]} options */
const book = (...options) =>
  execFileSync(JIUQI, ["book", ...options], { encoding: "utf8", stdio: "pipe" });

describe("the explorer", () => {
  after(() => browser.close());

  it("browses a file as a book, follows its edits, and goes to a game", () =>
    visit(page, async (visitor, server) => {
      await server.json("PUT", "/api/study/record?name=cup.yaml", GAMES);
      await server.study({ action: "go", ply: 2 });
      await visitor.open("study");
      await page.click("#show-book");
      await visitor.sees("#findings", /(g8 = h7|h7 = g8)367%33%▸.*f61100%All450%25%25%/);
      assert.equal(
        await page.getAttribute(".sum .share-bar", "title"),
        "White won 2, drawn 1, Black won 1",
      );
      await page.click('.game:has-text("<b>丁</b>"):has-text("mirror image")');
      await visitor.seesPoints(".stones .white", "h8");
      assert.equal((await server.study()).game, 2);

      // The bars are White's and Black's whoever is to move.
      await page.keyboard.press("ArrowRight");
      await visitor.sees("#findings", /Games that came here: 3/);
      assert.equal(await page.textContent(".sum .white"), "67%");
      await server.study({ action: "details", result: "black" });
      await visitor.sees(".sum .white", /33%/);

      await server.study({ action: "start" });
      await visitor.sees(".opening .strong", /^\d+%$/);
    }));

  it("changes no game while a file is browsed", () =>
    visit(page, async (visitor, server) => {
      await server.json("PUT", "/api/study/record", GAMES);
      await server.study({ action: "go", ply: 3 });
      await visitor.open("study");
      await page.click("#show-book");
      // After g8, the second game's c1 is a3.
      await page.click('.opening:has-text("a3")');
      await visitor.seesPoints(".stones .black", "c1 h8");
      await page.keyboard.press("ArrowLeft");
      await page.keyboard.press("ArrowLeft");
      await page.click('.opening:has-text("f6")');
      await visitor.seesPoints(".stones .white", "f6 g7");
      const { game, edited } = await server.study();
      assert.deepEqual([game, edited], [3, false]);
    }));

  it("turns to another game's variation, and adds no move that the games lack", () =>
    visit(page, async (visitor, server) => {
      const nested = "{move: a1, variations: [[b1, {move: b2, variations: [[c2], [d2]]}]]}";
      await server.json(
        "PUT",
        "/api/study/record",
        `moves: g7 h8 f6\n---\nmoves: [g7 h8, ${nested}]\n---\nmoves: g7 h8 b1`,
      );
      await server.study({ action: "game", index: 2, ply: 3 });
      await visitor.open("study");
      await page.click("#show-book");
      await page.click('.opening:has-text("d2")');
      await visitor.sees("#moves .current.variation", /d2/);
      const refused = await server.send("POST", "/api/study", '{"action":"explore","move":"n1"}');
      assert.match(refused.text, /no game of this study has/);
      const { game, edited } = await server.study();
      assert.deepEqual([game, edited], [1, false]);
    }));

  it("shows an edited note without building the book again", () =>
    withServer([], async (server) => {
      await server.study({ action: "stop" });
      await server.json("PUT", "/api/study/record", GAMES);
      const explore = () => server.json("GET", "/api/study/explorer?source=file");
      await until(explore, ({ building }) => building === null);
      const { place } = await server.study({ action: "game", index: 1, ply: 4 });
      await server.study({ action: "game", index: 0, ply: 3 });
      /** @type {[string, RegExp][]} */
      const notes = [
        ["first", /^first .*c1/],
        ["second", /^second .*c1/],
        ["", /^$/],
      ];
      for (const [note, shown] of notes) {
        await server.study({ action: "annotate", at: place, note });
        /** @type {import("../../tools/web/types.js").Explorer} */
        const { building, moves } = await explore();
        assert.equal(building, null);
        assert.match(moves.find(({ move }) => move === "a3")?.note ?? "?", shown);
      }
      await server.study({ action: "annotate", at: place, mark: "!" });
      assert.notEqual((await explore()).building, null);
    }));

  it("saves by default a book that the engine follows to the end, as the explorer says", () =>
    visit(page, async (visitor, server) => {
      const line = chequeredLayout(14).slice(0, 50);
      await server.json(
        "PUT",
        "/api/study/record",
        `moves: ${line.join(" ")}\n---\nmoves: g7 h8 f6?`,
      );
      await server.study({ action: "go", ply: 2 });
      await visitor.open("study");
      await page.click("#show-book");
      await visitor.sees(".opening:has(.plays)", /^a1/);
      await page.click("#save-book");
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("#confirm")]);
      await server.stop();
      await server.start("--book", await download.path());
      const settings = { white: { engine: true }, black: { engine: false } };
      await server.play({ action: "new", settings, moves: line.slice(0, 48).join(" ") });
      const { board, from_book } = await until(
        () => server.play(),
        ({ board }) => board.ply === 49,
      );
      assert.deepEqual([board.last?.text, from_book], [line[48], true]);
    }));

  it("saves a file as a book that the program reads, and leaves no temporary file", () =>
    visit(page, async (visitor, server) => {
      await server.json("PUT", "/api/study/record?name=cup.yaml", GAMES);
      await visitor.open("study");
      await page.click("#show-book");
      await visitor.sees("#findings", /Games that came here: 4/);
      await page.click("#save-book");
      await page.fill('[name="plies"]', "4");
      await page.selectOption('[name="colour"]', "black");
      await page.selectOption('[name="player"]', "甲队");
      const [download] = await Promise.all([page.waitForEvent("download"), page.click("#confirm")]);
      assert.equal(download.suggestedFilename(), "cup.book");
      const saved = ["--book", await download.path(), "--moves", "g7 h8 h7", "--json"];
      const [reply, ...others] = JSON.parse(book("probe", ...saved)).moves;
      assert.deepEqual([reply.move, reply.wins, reply.source, others], ["c1", 1, "repertoire", []]);
      const { source, line } = JSON.parse(book("games", ...saved));
      assert.deepEqual([source, line], ["cup.yaml", 2]);

      const nobody = await server.send("GET", "/api/study/book?player=nobody");
      assert.deepEqual([nobody.status, /no game has a move/.test(nobody.text)], [400, true]);
      const books = () => readdirSync(server.folder).filter((name) => name.includes(".book"));
      await until(books, (names) => names.length === 0); // the one being browsed needs no name
      await server.stop("SIGKILL");
      assert.deepEqual(books(), []);
    }));

  it("opens a game of the engine's book, and leads back to the study", () =>
    visit(page, async (visitor, server) => {
      const [games, path] = ["cup.yaml", "team.book"].map((name) => join(server.folder, name));
      const others = Array.from(
        { length: 30 },
        (_, round) => `round: ${round}\nmoves: g7 h8 n${1 + (round % 5)}`,
      );
      writeFileSync(games, [GAMES, ...others].join("\n---\n"));
      book("build", "-o", path, "--ply", "3", games);
      await server.stop();
      await server.start("--book", path);
      await server.study({ action: "stop" });
      await server.json("PUT", "/api/study/record", "white: Mine\nmoves: g7 h8");
      await server.study({ action: "go", ply: 2 });
      await visitor.open("study");
      await page.click("#show-book");
      await page.click('.sum:has-text("All 7")');
      await page.waitForSelector("button.opening:not(.sum) >> nth=6");
      await page.click("#more-games");
      await until(
        () => page.locator(".game").count(),
        (count) => count === 34,
      );
      await page.click('.game:has-text("省赛")');
      await visitor.sees("#players", /甲队.*乙队/);
      const { moves, board } = await server.study();
      assert.deepEqual([moves.map(({ text }) => text).join(" "), board.ply], ["g7 h8 g8 a1 a2", 2]);
      await page.click('.game:has-text("丙队 – 甲队")');
      await visitor.sees("#players", /丙队.*甲队/);
      await page.click("#way-back");
      await visitor.sees("#players", /Mine/);
      const beyond = await server.send("POST", "/api/study", '{"action":"book_game","index":34}');
      assert.match(beyond.text, /no game 35 here/);
    }));
});
