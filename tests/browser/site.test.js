// What only the static site and the single file have: storage, tabs, offline use and books.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import {
  cpSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, describe, it } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { launch, openTab, Visitor } from "./browser.js";
import { chequeredLayout, JIUQI, TWO_PEOPLE, until, withServer } from "./server.js";
import { RELEASE, Site, withSite } from "./site.js";

/** @import { Page } from "playwright-core" */
/** @import { Server } from "./server.js" */
/** @import { Host } from "./site.js" */

const browser = await launch();
const OPENING = { action: "new", settings: TWO_PEOPLE, moves: "g7 h8 a1" };

/** @param {string[]} words */
const jiuqi = (...words) => execFileSync(JIUQI, words, { encoding: "utf8", stdio: "pipe" });

/**
 * Runs a test in a fresh browser, with the site open in its only tab.
 * @param {(visitor: Visitor, site: Site, host: Host) => Promise<void>} body
 */
async function firstVisit(body) {
  const page = await openTab(browser, { serviceWorkers: "allow" });
  await withSite(page, (site, host) => body(new Visitor(page, site), site, host)).finally(() =>
    page.context().close(),
  );
}

/**
 * @param {Visitor} visitor
 * @param {"play" | "study"} mode
 */
async function anotherTab({ page, server }, mode) {
  const visitor = new Visitor(await page.context().newPage(), server);
  await visitor.open(mode);
  return visitor;
}

/** @param {Page} page */
const installed = (page) => page.evaluate(async () => void (await navigator.serviceWorker.ready));

/** @param {Page} page whose banner offers it */
async function rescue(page) {
  await page.click("#site-banner button");
  const [file] = await Promise.all([page.waitForEvent("download"), page.click("#confirm")]);
  return readFileSync(await file.path(), "utf8");
}

describe("the static site", { skip: !RELEASE }, () => {
  it("searches as the program does", () =>
    firstVisit(async (_visitor, site) => {
      const nodes = (/** @type {{ nodes: number }[]} */ rows) => rows.map((row) => row.nodes);
      const native = JSON.parse(`[${jiuqi("bench", "--json").trim().split("\n")}]`);
      assert.deepEqual(nodes(await site.json("GET", "/api/bench")), nodes(native));

      // A review runs in slices, which the bench does not.
      const review = async (/** @type {Server} */ server) => {
        await server.study({ action: "stop" });
        await server.json("PUT", "/api/study/record", chequeredLayout(14).slice(0, 8).join(" "));
        await server.study({ action: "review", nodes: 20000 });
        const { research } = await until(
          () => server.study(),
          (state) => state.research.running === null,
        );
        assert.equal(research.review?.white.moves, 4);
        return [research.review.white, research.review.black];
      };
      await withServer([], async (server) =>
        assert.deepEqual(await review(site), await review(server)),
      );
    }));

  it("keeps a game and a study through a second tab, a closed tab and a reload", () =>
    firstVisit(async (first, site) => {
      await site.play(OPENING);
      await site.study({ action: "annotate", note: "计划" });
      const second = await anotherTab(first, "play");
      await second.click("b1");
      await first.sees("#moves", /a1.*b1$/);
      assert.equal(second.page.workers().length, 0);
      await first.page.close();
      await second.sees("#notices", /game is back/);
      await second.page.reload();
      await second.sees("#moves", /a1.*b1$/);
      await second.sees("#saved-at", /in this browser/);
      await second.page.click("#tab-study");
      await second.seesNote("计划");
    }));

  it("takes over from a tab that does not answer, which then overwrites nothing", () =>
    firstVisit(async (first, site) => {
      await site.study({ action: "annotate", note: "first" });
      // From here on it neither hears nor tells, as if it were asleep.
      await first.page.evaluate(() => {
        BroadcastChannel.prototype.postMessage = function () {
          this.close();
          BroadcastChannel.prototype.postMessage = () => {};
        };
      });
      const second = await anotherTab(first, "study");
      const secondSite = new Site("", second.page);
      await second.seesNote("first");
      await secondSite.study({ action: "annotate", note: "second" });
      await first.page.evaluate(() => (window.Worker = /** @type {any} */ (null)));
      await assert.rejects(site.study({ action: "annotate", note: "stale" }));
      await second.page.reload();
      await second.seesNote("second");
    }));

  it("says at once that storage is full, offers the download, and saves when there is room", () =>
    firstVisit(async (visitor, site) => {
      const { page } = visitor;
      const { origin } = new URL(site.address);
      const tools = await page.context().newCDPSession(page);
      await page.goto("about:blank");
      await tools.send("Storage.clearDataForOrigin", { origin, storageTypes: "all" });
      await tools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 20000 });
      await visitor.open("study");
      const note = Array.from({ length: 5000 }, (_, i) => Math.sin(i).toString(36).slice(3)).join(
        "",
      );
      await site.study({ action: "annotate", note });
      assert.match((await page.textContent("#site-banner")) ?? "", /not keeping.*QuotaExceeded/);
      assert.ok((await rescue(page)).includes(note));
      await tools.send("Storage.overrideQuotaForOrigin", { origin });
      await page.waitForSelector("#site-banner", { state: "hidden" });
      await page.reload();
      await visitor.seesNote(note);
    }));

  it("works on when the browser refuses its storage, and says so", () =>
    firstVisit(async (visitor, site) => {
      const { page } = visitor;
      await page.evaluate(
        () => new Promise((done) => (indexedDB.open("jiuqi", 999).onsuccess = done)),
      );
      await page.reload();
      await visitor.sees("#site-banner", /not keeping your work/);
      await site.play(OPENING);
      await visitor.sees("#moves", /a1$/);
      assert.match(await rescue(page), /g7 h8 a1/);
    }));

  it("downloads under 8 MB, sends nothing, and then opens offline", () =>
    firstVisit(async (visitor, site, host) => {
      await installed(visitor.page);
      await site.play({ action: "new", settings: { black: { engine: true, level: 1 } } });
      const files = ["", ...readdirSync(host.root)].map((name) => `GET /any/folder/${name}`);
      assert.ok(host.log.every(({ method, url }) => files.includes(`${method} ${url}`)));
      assert.ok(host.log.reduce((sum, { bytes }) => sum + bytes, 0) < 8e6);
      const tools = await visitor.page.context().newCDPSession(visitor.page);
      const manifest = await tools.send("Page.getAppManifest");
      assert.deepEqual([manifest.errors, JSON.parse(manifest.data ?? "").icons.length], [[], 2]);
      host.close();
      await visitor.page.goto("about:blank");
      await tools.send("Network.clearBrowserCache");
      await visitor.open("play");
      // The first board on show is the game that was kept, so a click on it counts.
      assert.match((await visitor.page.textContent("#notices")) ?? "", /game is back/);
      await visitor.click("g7");
      await visitor.sees("#moves", /g7.*h8/);
    }));

  it("is replaced by a new version, which finds the work and stops an old tab", () =>
    firstVisit(async (old, site, host) => {
      await installed(old.page);
      await old.page.reload(); // now from the service worker
      await site.play(OPENING);
      cpSync(host.root, site.folder, { recursive: true });
      host.root = site.folder;
      for (const name of ["index.html", "service-worker.js"]) {
        const text = readFileSync(join(host.root, name), "utf8")
          .replace('const BUILD = "', "$&next")
          .replace(/<meta http-equiv.*/, '<meta name="next">'); // the policy has the script's hash
        writeFileSync(join(host.root, name), text);
      }
      const replaced = old.page.evaluate(
        () => new Promise((done) => (navigator.serviceWorker.oncontrollerchange = () => done(0))),
      );
      const next = await anotherTab(old, "play");
      await replaced;
      await next.page.reload();
      await next.page.waitForSelector('meta[name="next"]', { state: "attached" });
      await next.sees("#moves", /a1$/);
      await old.sees("#site-banner", /Another version/);
    }));

  it("takes the program's book, keeps it, refuses a damaged one, and goes back to its own", () =>
    firstVisit(async (visitor, site) => {
      const { page } = visitor;
      const [games, book] = ["cup.txt", "队.book"].map((name) => join(site.folder, name));
      writeFileSync(games, "moves: [{move: g7!, note: 教练的话}]");
      jiuqi("book", "build", "-o", book, games);
      const choose = async (/** @type {Buffer} */ buffer) => {
        await page.click("#own-book");
        await page.setInputFiles('[name="file"]', { name: "队.book", mimeType: "", buffer });
        await page.click("#confirm");
      };
      await site.play(OPENING);
      await visitor.open("study");
      await page.click("#show-book");
      await visitor.sees("#findings", /default\.book/);
      await Promise.all([page.waitForEvent("load"), choose(readFileSync(book))]);
      await visitor.sees("#findings", /教练的话.*队\.book/);
      await choose(readFileSync(book).fill(1, 5000, 5001));
      await visitor.sees("dialog .bad", /^队\.book: the book is damaged/);
      await page.reload();
      await visitor.sees("#findings", /教练的话/);
      await page.click("#own-book");
      await page.selectOption('[name="book"]', "default");
      await Promise.all([page.waitForEvent("load"), page.click("#confirm")]);
      await visitor.sees("#findings", /default\.book/);
      await page.click("#tab-play");
      await visitor.sees("#moves", /a1$/);
    }));

  it("writes a large book and every format of record as the program does", () =>
    firstVisit((_visitor, site) =>
      withServer([], async (server) => {
        const points = chequeredLayout(14).slice(2);
        const games = Array.from({ length: 1000 }, (_, game) => {
          const moves = [...points.slice(game % 150), ...points].slice(0, 38);
          moves.push(...moves.splice(Math.floor(game / 150), 1));
          return `white: 扎西 བཀྲ་ཤིས\nround: ${game}\nmoves: g7 h8 ${moves.join(" ")}`;
        });
        const exports = [];
        for (const side of [site, server]) {
          await side.json("PUT", "/api/study/record", games.join("\n---\n"));
          const path = join(side.folder, "saved.book");
          writeFileSync(path, (await side.send("GET", "/api/study/book")).bytes);
          assert.ok(statSync(path).size > 1e6);
          jiuqi("book", "verify", "--book", path);
          jiuqi("book", "export", "--book", path, "-o", `${path}.yaml`);
          exports.push(readFileSync(`${path}.yaml`, "utf8"));
        }
        assert.ok(exports[0] === exports[1]);
        for (const format of Object.keys((await site.json("GET", "/api/about")).formats)) {
          const route = `/api/study/record?format=${format}&encoding=gbk`;
          const [own, native] = [await site.send("GET", route), await server.send("GET", route)];
          assert.deepEqual([own.status, own.bytes], [native.status, native.bytes], format);
        }
      }),
    ));

  it("plays legal games in a match, and keeps no saves that it has replaced", (test) => {
    const folder = mkdtempSync(join(tmpdir(), "jiuqi-"));
    test.after(() => rmSync(folder, { recursive: true }));
    const memory = (process.env.JIUQI_MEMORY_LOG = join(folder, "memory.log"));
    const [script, build, book] = [
      fileURLToPath(new URL("site-ugi.js", import.meta.url)),
      join(RELEASE, "../web"),
      join(dirname(JIUQI), "default.book"),
    ];
    const engine = `"${process.execPath}" "${script}" "${build}" "${book}"`;
    const log = jiuqi(
      "match",
      engine,
      ..."--rules small --games 2 --movetime 1 -j 1 --json".split(" "),
    );
    const { games, endings } = JSON.parse(log.trim().split("\n").at(-1) ?? "");
    assert.deepEqual([games, endings.forfeit], [2, 0], log);
    // With the devices and folders. Each of a game's hundred moves is saved.
    const files = Number(readFileSync(memory, "utf8").match(/files (\d+)\n$/)?.[1]);
    assert.ok(files < 50, `${files} files are in memory`);
  });

  it("is also one file under 16 MB, which plays from the disk and keeps its game", async () => {
    const [name] = readdirSync(RELEASE).filter((name) => /^jiuqi-.*\.html$/.test(name));
    const path = resolve(RELEASE, name);
    assert.ok(statSync(path).size < 16e6);
    const page = await openTab(browser, { offline: true });
    const site = new Site("", page);
    site.address = pathToFileURL(path).href;
    const visitor = new Visitor(page, site);
    await visitor.open("play");
    const settings = { white: { name: "甲队" }, black: { engine: true, level: 1 } };
    await site.play({ action: "new", settings });
    await visitor.sees("#player-white", /甲队/); // a click on the earlier game would be refused
    await visitor.click("g7");
    await visitor.sees("#moves", /g7.*h8/);
    const second = await anotherTab(visitor, "play");
    await page.close();
    await second.page.reload();
    await second.sees("#moves", /g7.*h8/);
  });
});

after(() => browser.close());
