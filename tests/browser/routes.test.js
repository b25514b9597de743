// The server's routes and guards, without a browser.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  chmodSync,
  existsSync,
  readdirSync,
  readFileSync,
  writeFileSync,
} from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { test } from "node:test";
import { chequeredLayout, JIUQI, Server, TWO_PEOPLE, until, withServer } from "./server.js";

const PLACE = JSON.stringify({ action: "move", text: "g7" });
const STOP = JSON.stringify({ action: "stop" });

/** @param {{ moves: { text: string }[] }} state */
const texts = ({ moves }) => moves.map(({ text }) => text).join(" ");

test("refuses a foreign Host or Origin, and does nothing for it", () =>
  withServer([], async (server) => {
    const { host, port } = new URL(server.address);
    const hosts = [
      "other.test",
      `other.test:${port}`,
      "localhost.other.test",
      `${host}.other.test`,
      "127.0.0.10",
    ];
    const origins = [
      "http://other.test",
      "null",
      "http://127.0.0.1:1",
      `https://${host}`,
      `http://${host}0`,
    ];
    for (const headers of [
      ...hosts.map((Host) => ({ Host })),
      ...origins.map((Origin) => ({ Origin })),
    ]) {
      assert.equal((await server.send("GET", "/", undefined, headers)).status, 403);
      assert.equal((await server.send("POST", "/api/play", PLACE, headers)).status, 403);
    }
    assert.equal((await server.play()).board.ply, 0);
    const own = { Host: `localhost:${port}`, Origin: `http://localhost:${port}` };
    assert.equal((await server.send("POST", "/api/play", PLACE, own)).status, 200);
  }));

test("listens on loopback only", { skip: !existsSync("/proc/net/tcp") }, () =>
  withServer([], async (server) => {
    const port = Number(new URL(server.address).port).toString(16).toUpperCase().padStart(4, "0");
    const listeners = readFileSync("/proc/net/tcp", "utf8").match(
      new RegExp(`\\w+(?=:${port} \\S+ 0A )`, "g"),
    );
    assert.deepEqual([...(listeners ?? [])], ["0100007F"]);
  }),
);

test("limits the size of a request, and goes on", () =>
  withServer([], async (server) => {
    const limit = 32 * 2 ** 20;
    const put = (/** @type {Buffer | undefined} */ body, headers = {}) =>
      server.send("PUT", "/api/study/record", body, headers);
    assert.equal((await put(undefined, { "Content-Length": `${limit + 1}` })).status, 413);
    await assert.rejects(put(Buffer.alloc(limit + 1, " "), { "Transfer-Encoding": "chunked" }));
    const full = Buffer.alloc(limit, `#${" ".repeat(1000)}\n`);
    full.write("g7 h8\n#");
    assert.equal(texts(JSON.parse((await put(full)).text)), "g7 h8");
    assert.match(
      (await server.send("POST", "/api/play", " ".repeat(2 ** 20))).text,
      /at most 512 KB/,
    );
  }));

test("serves only the page, under a strict policy", () =>
  withServer([], async (server) => {
    const { headers } = await server.send("GET", "/");
    assert.match(
      String(headers["content-security-policy"]),
      /^default-src 'none'; script-src 'self';/,
    );
    assert.doesNotMatch(String(headers["content-security-policy"]), /unsafe|\*/);
    for (const path of ["/../CMakeLists.txt", "/%2e%2e/serve/http.c", "/api", "/%ff%fe"])
      assert.equal((await server.send("GET", path)).status, 404, path);
    for (const [path, allowed] of [
      ["/", "GET, HEAD"],
      ["/api/play", "GET, HEAD, POST"],
      ["/api/study/record", "GET, HEAD, PUT"],
    ]) {
      const refusal = await server.send("DELETE", path);
      assert.deepEqual([refusal.status, refusal.headers.allow], [405, allowed]);
    }
  }));

test("bears other sites' cookies, and answers 431 to far too many", () =>
  withServer([], async (server) => {
    for (const cookie of [`id=${"x".repeat(100)}; `, `session=${"x".repeat(4000)}; `])
      for (const kilobytes of [33, 64, 120, 130, 256, 720]) {
        const Cookie = cookie.repeat((kilobytes * 1024) / cookie.length);
        const { status, text } = await server.send("POST", "/api/study", STOP, { Cookie });
        assert.equal(status, kilobytes < 128 ? 200 : 431, `${kilobytes} KB`);
        if (status === 431) assert.match(JSON.parse(text).error, /at most 128 KB.*cookies/);
      }
  }));

test("a bad action names its cause and changes nothing", () =>
  withServer(["--moves", "g7 h8"], async (server) => {
    const before = await server.play({ action: "configure", settings: TWO_PEOPLE });
    const rulesFile = join(server.folder, "rules.yaml");
    writeFileSync(rulesFile, "size: 8\n");
    /** @type {[string, unknown, RegExp][]} */
    const cases = [
      ["play", "{", /bad JSON at byte 1/],
      ["play", "[".repeat(100000), /bad JSON/],
      ["play", [], /'action' is missing/],
      ["play", { action: "dance" }, /unknown action 'dance'/],
      ["play", { action: "undo", cont: 1 }, /unknown key 'cont'/],
      ["play", { action: "undo", count: 1.5 }, /'count' must be a whole number/],
      ["play", { action: "click", point: "o1" }, /from a1 to n14/],
      ["play", { action: "click", point: "g7" }, /g7/],
      ["play?lang=zh", { action: "click", point: "g7" }, /g7.*\p{Script=Han}/u],
      ["play?lang=fr", { action: "undo" }, /'lang' must be en or zh/],
      ["play", { action: "move", candidate: 0 }, /no candidates/],
      ["play", { action: "clock", side: "white", ms: -1 }, /time left must be from 0 to 1000 h/],
      [
        "play?lang=zh",
        { action: "new", settings: { base_ms: 1e12 } },
        /^每方用时应为 0 到 1000 小时$/,
      ],
      ["play?lang=zh", { action: "new", fen: "8" }, /^FEN 有误：棋盘应有 14 行/],
      ["play", { action: "clock", ms: 1 }, /'side' is missing/],
      ["play", { action: "new", rules: rulesFile }, /rules/],
      ["play", { action: "new", rules: { size: 7 } }, /size/],
      ["play", { action: "new", moves: "g7 g7" }, /g7 is illegal/],
      [
        "play",
        { action: "new", settings: { white: { name: "x".repeat(200) } } },
        /name must be shorter/,
      ],
      ["play", { action: "configure", rules: "small", settings: { base_ms: 1000 } }, /size|board/],
      [
        "play",
        { action: "setup", position: { white: ["a1"], black: ["a1"] } },
        /a1 is listed twice/,
      ],
      [
        "play",
        { action: "setup", position: { white: ["a1"], black: [], phase: "layout" } },
        /layout/,
      ],
      ["play", { action: "resume" }, /no unfinished game/],
      ["study", { action: "go", ply: 1 }, /'ply' must be/],
      ["study", { action: "game", index: 1 }, /'index' must be/],
      ["study", { action: "annotate", mark: "!" }, /no move to mark/],
      ["study", { action: "annotate", note: "x".repeat(70000) }, /at most 64 KB/],
      ["study", { action: "delete" }, /no move to delete/],
      ["study", { action: "undo" }, /nothing to undo/],
      ["study", { action: "annotate", at: "g7", note: "x" }, /'at' must be/],
      ["study", { action: "annotate", at: "1/0/g7", note: "x" }, /neither open nor kept/],
      ["study", { action: "details", result: "maybe" }, /'result' must be/],
      ["study", { action: "details", event: "x".repeat(2000) }, /at most 1024 bytes/],
      ["study", { action: "reopen", file: "rules.yaml" }, /nothing is kept as/],
      ["play", { action: "resume", file: "rules.yaml" }, /nothing is kept as/],
    ];
    for (const [route, action, cause] of cases) {
      const body = typeof action === "string" ? action : JSON.stringify(action);
      const { status, text } = await server.send("POST", `/api/${route}`, body);
      assert.equal(status, 400, body.slice(0, 99));
      assert.match(JSON.parse(text).error, cause);
    }
    assert.deepEqual(await server.play(), before);
  }));

test("time for relaying is kept back only when a move has to be relayed", () =>
  withServer([], async (server) => {
    /** @param {boolean} engine */
    const relayWith = async (engine) => {
      const settings = { white: { engine }, black: { engine: true, level: 1 }, base_ms: 600000 };
      return (await server.play({ action: "new", settings })).settings.relay_ms;
    };
    assert.equal(await relayWith(false), 1000);
    assert.equal(await relayWith(true), 0);
    assert.equal(await relayWith(false), 1000);
  }));

test("two engines finish a game whose record reads back in every format", () =>
  withServer([], async (server) => {
    const engine = { engine: true, level: 2 };
    const rules = { size: 6, quiet_draw: 20 };
    await server.play({ action: "new", rules, settings: { white: engine, black: engine } });
    const game = await until(
      () => server.play(),
      ({ outcome }) => outcome,
    );
    const { bytes } = await server.send("GET", "/api/play/record");
    assert.equal(texts(await server.json("PUT", "/api/study/record", bytes)), texts(game));

    const layout = chequeredLayout(8).join(" ");
    await server.play({ action: "new", rules: "small", settings: TWO_PEOPLE, moves: layout });
    for (const format of Object.keys((await server.json("GET", "/api/about")).formats)) {
      const record = await server.send("GET", `/api/play/record?format=${format}&encoding=gbk`);
      assert.equal(
        texts(await server.json("PUT", "/api/study/record?rules=small", record.bytes)),
        layout,
      );
    }
  }));

test("speaks in the opponent's coordinates, but records ours", () =>
  withServer([], async (server) => {
    const settings = { ...TWO_PEOPLE, view: "turn-left", notation: "aba" };
    const { board } = await server.play({ action: "new", settings });
    assert.deepEqual([...board.centre].sort(), ["g8", "h7"]);
    await server.play({ action: "click", point: board.centre[0] });
    await server.play({ action: "move", text: board.centre[1] });
    assert.ok((await server.play({ action: "click", point: "a2" })).board.white.includes("a2"));
    assert.match(
      (await server.send("GET", "/api/play/record?format=moves")).text,
      /^g7 h8 (b14|m1)$/m,
    );
  }));

test("a killed server goes on with the game, its clocks and the study", () =>
  withServer([], async (server) => {
    await server.play({ action: "new", settings: { ...TWO_PEOPLE, base_ms: 600000 } });
    await server.play({ action: "move", text: "g7" });
    await server.play({ action: "clock", side: "white", ms: 123000 });
    await server.play({ action: "pause" });
    await server.study({ action: "move", text: "h8" });
    const { autosave } = await server.study({ action: "annotate", note: "ཚིག 注" });
    const path = String(autosave.path);
    await until(
      () => existsSync(path) && readFileSync(path, "utf8"),
      (text) => String(text).includes("注"),
    );
    await server.stop("SIGKILL");

    await server.start("--resume");
    const resumed = await server.play();
    assert.deepEqual([texts(resumed), resumed.clocks?.white], ["g7", 123000]);
    assert.equal((await server.study({ action: "go", ply: 1 })).note, "ཚིག 注");
  }));

test("--open hands its address to the desktop", { skip: process.platform !== "linux" }, () =>
  withServer([], async (server) => {
    await server.stop();
    server.searchPath = server.folder;
    await server.start("--open");
    await until(
      () => server.errors,
      (errors) => errors.includes("no browser could be started"),
    );
    await server.stop();
    const opener = join(server.folder, "xdg-open"),
      log = `${opener}.log`;
    writeFileSync(opener, '#!/bin/sh\necho "$1" > "$0.log"\n', { mode: 0o755 });
    await server.start("--open");
    await until(
      () => existsSync(log) && readFileSync(log, "utf8"),
      (text) => text === `${server.address}\n`,
    );
  }),
);

test("a second server gets its own autosave, but not the same port", () =>
  withServer([], async (server) => {
    const second = new Server(server.folder);
    await second.start();
    const { autosave } = await second.play().finally(() => second.stop());
    assert.match(String(autosave.path), /serve-2\.yaml$/);
    const { status, stderr } = spawnSync(JIUQI, ["serve", "--port", new URL(server.address).port]);
    assert.equal(status, 1);
    assert.match(String(stderr), /cannot listen on 127\.0\.0\.1:\d+: .*in use/);
  }));

test("a resumed game keeps its book, and takes the options given with --resume", () =>
  withServer([], async (server) => {
    await server.stop();
    const book = join(server.folder, "team.book");
    const input = "moves: g7 h8 b2!";
    assert.equal(spawnSync(JIUQI, ["book", "build", "-o", book, "-"], { input }).status, 0);
    await server.start("--book", book);
    await server.play({ action: "new", settings: TWO_PEOPLE, moves: "g7 h8" });
    await server.stop();

    await server.start("--movetime", "70"); // would be lost if the page resumed by itself
    const { autosave } = await server.play();
    assert.deepEqual([autosave.resumable, autosave.resume_now], [true, false]);
    await server.stop();

    await server.start("--resume", "--movetime", "70", "--rules", "fly_at=9");
    const { settings, rules } = await server.play({ action: "hint" });
    assert.deepEqual([settings.movetime_ms, rules.fly_at], [70, 9]);
    const { hint } = await until(
      () => server.play(),
      ({ hint }) => hint,
    );
    assert.match(String(hint?.text), /^b2$/);
  }));

test("takes a free port if the usual one is not to be had", () =>
  withServer([], async (server) => {
    const squatter = createServer().listen(1414, "127.0.0.1");
    await once(squatter, "listening").catch(() => {}); // or another program has it already
    const second = new Server(server.folder);
    second.choosesPort = true;
    try {
      await second.start();
      assert.notEqual(new URL(second.address).port, "1414");
      assert.equal((await second.play()).board.ply, 0);
    } finally {
      squatter.close();
      await second.stop();
    }
  }));

test("loses nothing that is added to its study file from outside", () =>
  withServer([], async (server) => {
    const path = String((await server.study({ action: "move", text: "g7" })).autosave.path);
    const addition = join(server.folder, "more.moves");
    writeFileSync(addition, "h8 g7 n14\n");
    const { status, stderr } = spawnSync(JIUQI, ["convert", path, addition, "-o", path]);
    assert.deepEqual([status, /in use/.test(String(stderr))], [1, true]);

    appendFileSync(path, "---\nmoves: h8 g7 n14\n"); // as an editor would
    const { autosave } = await server.study({ action: "move", text: "h8" });
    assert.deepEqual([autosave.kept_changes, autosave.failure], [true, null]);
    assert.match(readFileSync(String(autosave.kept_as), "utf8"), /n14/);
    assert.match(readFileSync(path, "utf8"), /g7 h8\n$/);

    await server.study({ action: "new" }); // an empty board is not kept, unless it was added to
    appendFileSync(path, "---\nmoves: h8 g7 m13\n");
    const next = await server.json("PUT", "/api/study/record", "g7 h8 a1");
    assert.match(readFileSync(next.autosave.kept_as, "utf8"), /m13/);
  }));

test("shows what is saved in a folder that has become read-only", () =>
  withServer([], async (server) => {
    await server.play({ action: "new", settings: TWO_PEOPLE, moves: "h8 g7" });
    await server.json("PUT", "/api/study/record?name=first", "g7 h8 a1");
    await server.json("PUT", "/api/study/record?name=second", "g7 h8 b1");
    await server.stop();
    const folder = join(server.folder, "jiuqi");
    chmodSync(folder, 0o555);
    if (process.getuid?.() === 0) server.launcher = ["setpriv", "--bounding-set=-dac_override"];
    try {
      await server.start();
      const { name, autosave } = await server.study();
      assert.deepEqual(
        [name, /Permission denied/.test(String(autosave.failure))],
        ["second", true],
      );
      /** @type {{ kept: { file: string, name?: string }[] }} */
      const { kept } = await server.json("GET", "/api/kept");
      const file = kept.find((entry) => entry.name === "first")?.file;
      assert.equal((await server.study({ action: "reopen", file })).moves[2].text, "a1");
      assert.equal((await server.play({ action: "resume", file: "serve.yaml" })).board.ply, 2);
    } finally {
      chmodSync(folder, 0o755);
    }
  }));

test("clears away the temporary books of a server that was killed while it made one", () =>
  withServer([], async (server) => {
    await server.stop();
    const book = "jiuqi-0123456789abcdef.book";
    const left = [book, `.${book}.draft0`, `.${book}.lock`, `.${book}.use.lock`];
    for (const name of [...left, "jiuqi-team.book"]) writeFileSync(join(server.folder, name), "");
    await server.start();
    const books = readdirSync(server.folder).filter((name) => name.includes(".book"));
    assert.deepEqual(books, ["jiuqi-team.book"]);
  }));

test("opens a file of many games, and keeps the study if a file is unreadable", () =>
  withServer([], async (server) => {
    const opened = await server.json(
      "PUT",
      "/api/study/record?name=a.txt",
      "g7 h8 a1\nh8 g7 g7 b2\n",
    );
    assert.match(opened.warnings[0], /^a\.txt:2: /);
    assert.equal(texts(await server.study({ action: "game", index: 1 })), "h8 g7");
    assert.equal(
      (await server.send("PUT", "/api/study/record", Buffer.from([0, 255, 1]))).status,
      400,
    );
    assert.equal(texts(await server.study()), "h8 g7");
    const many = await server.json("PUT", "/api/study/record", "g7 h8\n".repeat(20001));
    assert.equal(many.games.length, 20000);
    assert.match(many.warnings[0], /:20001: only the first 20000 games/);
    const poll = () => server.json("GET", `/api/study?games_version=${many.games_version}`);
    await server.study({ action: "annotate", note: "leaves the list as it is" });
    assert.equal((await poll()).games, null);
    await server.study({ action: "details", white: "甲" });
    assert.equal((await poll()).games[0].white, "甲");

    const { warnings } = await server.json("PUT", "/api/study/record", "g7 h8 g7\n".repeat(130));
    assert.match(warnings.at(-1), /30 more warnings/);
    assert.match(
      (await server.send("PUT", "/api/study/record", "a1\r".repeat(3000001))).text,
      /at most 3000000 lines/,
    );
  }));

test("downloads one game or all, in every format", () =>
  withServer([], async (server) => {
    for (const format of Object.keys((await server.json("GET", "/api/about")).formats)) {
      await server.json("PUT", "/api/study/record", "g7 h8 a1\nh8 g7\n");
      const one = await server.send("GET", `/api/study/record?format=${format}`);
      const all = await server.send("GET", `/api/study/record?format=${format}&games=all`);
      for (const [{ bytes }, plies] of /** @type {const} */ ([
        [one, [3]],
        [all, [3, 2]],
      ])) {
        await server.json("PUT", "/api/study/record", bytes);
        assert.deepEqual(
          (await server.study()).games.map((game) => game.plies),
          plies,
          format,
        );
      }
    }
    await server.json("PUT", "/api/study/record", "moves: g7\n---\nmoves: []\n");
    assert.match(
      (await server.send("GET", "/api/study/record?format=aba&games=all")).text,
      /game 2: /,
    );
  }));

test("reads a file in the encoding that is named", () =>
  withServer([], async (server) => {
    const path = join(server.folder, "big5.yaml");
    writeFileSync(path, Buffer.from("white: \xbf\x4f\xb6\xa4\nmoves: g7\n", "latin1"));
    await server.stop();
    await server.start("--from-encoding", "big5", path);
    assert.equal((await server.study()).games[0].white, "燈隊");
    const { status, text } = await server.send("PUT", "/api/study/record?encoding=runes", "g7");
    assert.equal(status, 400);
    assert.match(text, /runes/);
  }));

test("keeps a saved study that it cannot read, and saves the next", () =>
  withServer([], async (server) => {
    const path = String((await server.study()).autosave.path);
    await server.stop();
    writeFileSync(path, "format: 99\nmoves: g7\n");
    await server.start();
    const { autosave } = await server.study({ action: "move", text: "h8" });
    assert.equal(readFileSync(String(autosave.kept_as), "utf8"), "format: 99\nmoves: g7\n");
    assert.match(readFileSync(path, "utf8"), /h8/);
  }));

test("draws the graph with the weights that it was given", () =>
  withServer([], async (server) => {
    // Untrained weights only count the stones of a battle, and these are far from any capture.
    const weights = join(server.folder, "untrained.weights");
    assert.equal(spawnSync(JIUQI, ["train", "--untrained", "-o", weights]).status, 0);
    await server.stop();
    await server.start("--weights", weights);
    const position = { white: ["a1", "a7", "a13", "c4"], black: ["n2", "n8", "n14", "m5"] };
    await server.study({ action: "new", rules: { fly_at: 0 }, position });
    const { graph } = await until(
      () => server.study(),
      (state) => state.graph[0] !== null,
    );
    assert.deepEqual(graph, [0.5]);
  }));

test("a correction may split a game in two, and names a line that is not there", () =>
  withServer([], async (server) => {
    await server.json("PUT", "/api/study/record", "g7 h8 a1 h8 g7 b1\nh8 g7 c1\n");
    await server.study({ action: "game", index: 1 });
    await server.study({ action: "annotate", note: "mine" });
    assert.match((await server.send("GET", "/api/study/line?number=3")).text, /no line 3/);
    const state = await server.study({ action: "correct", line: 1, text: "g7 h8 a1\nh8 g7 b1" });
    assert.deepEqual([state.games.length, state.warnings, state.correctable], [3, [], false]);
    assert.equal((await server.study({ action: "game", index: 2 })).note, "mine");
  }));

test("a pause stops the filling of a layout", () =>
  withServer([], async (server) => {
    await server.play({ action: "configure", settings: TWO_PEOPLE });
    assert.ok((await server.play({ action: "fill" })).filling);
    await server.play({ action: "pause" });
    const { filling, engine } = await server.play({ action: "pause", paused: false });
    assert.deepEqual([filling, engine], [false, "idle"]);
  }));
