// Runs the real `jiuqi serve` for one test. $JIUQI names the program.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { request } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const JIUQI =
  process.env.JIUQI ?? fileURLToPath(new URL("../../build/jiuqi", import.meta.url));
export const PATIENCE_MS = 30000;
export const TWO_PEOPLE = { white: { engine: false }, black: { engine: false } };
// A search that would outlast any test, so that only `stop` can end it.
export const ENDLESS = { movetime_ms: 3600000 };

/**
 * Selects the page's prompt, once it shows the mode's present state.
 * @param {string} mode
 */
export const readyIn = (mode) =>
  `body[data-showing="${mode}"]:not([data-waiting]) main:not([inert]) #prompt h2`;

export class Server {
  /** @param {string} folder holds its autosaves */
  constructor(folder) {
    this.folder = folder;
    this.address = "";
    this.errors = "";
    this.searchPath = process.env.PATH;
    /** @type {string[]} a command to run it under */
    this.launcher = [];
    this.choosesPort = false;
    /** @type {import("node:child_process").ChildProcess | null} */
    this.child = null;
  }

  /** @param {string[]} options */
  async start(...options) {
    const port = this.address ? new URL(this.address).port : "0";
    const folders = { XDG_STATE_HOME: this.folder, TMPDIR: this.folder };
    const env = { ...process.env, ...folders, LC_ALL: "C", PATH: this.searchPath };
    const [program, ...words] = [...this.launcher, JIUQI, "serve"];
    if (!this.choosesPort) words.push("--port", port);
    words.push("--variety", "0"); // so that tests can name the book's move
    const child = spawn(program, [...words, ...options], { env });
    this.child = child;
    child.stderr.on("data", (text) => (this.errors += text));
    const [line] = await Promise.race([once(child.stdout, "data"), once(child, "close")]);
    assert.match(String(line), /^http:\/\/127\.0\.0\.1:\d+\/\n$/, this.errors);
    this.address = String(line).trim();
  }

  /** @param {NodeJS.Signals} signal */
  async stop(signal = "SIGINT") {
    const { child } = this;
    if (!child) return;
    this.child = null;
    if (child.exitCode === null && child.signalCode === null) {
      child.kill(signal);
      await once(child, "close");
    }
    if (signal !== "SIGKILL") assert.equal(child.exitCode, 0, this.errors);
  }

  /**
   * Not by fetch(), which will not send a Host of its caller's choice.
   * @param {string} method
   * @param {string} path
   * @param {string | Buffer} [body]
   * @param {Record<string, string>} headers
   */
  async send(method, path, body, headers = {}) {
    const options = { host: "127.0.0.1", port: new URL(this.address).port, agent: false };
    /** @type {import("node:http").IncomingMessage} */
    const response = await new Promise((resolve, reject) => {
      request({ ...options, method, path, headers }, resolve)
        .on("error", reject)
        .end(body);
    });
    const pieces = [];
    for await (const piece of response) pieces.push(piece);
    const bytes = Buffer.concat(pieces);
    return { status: response.statusCode, headers: response.headers, bytes, text: String(bytes) };
  }

  /** @param {Parameters<Server["send"]>} parameters of a request that must succeed */
  async json(...parameters) {
    const { status, text } = await this.send(...parameters);
    assert.equal(status, 200, text);
    return JSON.parse(text);
  }

  /**
   * Posts an action if there is one, and gives the state.
   * @param {object} [action]
   * @returns {Promise<import("../../tools/web/types.js").PlayState>}
   */
  play(action) {
    return this.json(action ? "POST" : "GET", "/api/play", JSON.stringify(action));
  }

  /**
   * @param {object} [action]
   * @returns {Promise<import("../../tools/web/types.js").StudyState>}
   */
  study(action) {
    return this.json(action ? "POST" : "GET", "/api/study", JSON.stringify(action));
  }
}

/**
 * @param {string[]} options
 * @param {(server: Server) => Promise<void>} body
 */
export async function withServer(options, body) {
  const server = new Server(mkdtempSync(join(tmpdir(), "jiuqi-test-")));
  try {
    await server.start(...options);
    await body(server);
  } finally {
    await server.stop().finally(() => rmSync(server.folder, { recursive: true }));
  }
}

/**
 * Asks again until the answer passes the test.
 * @template T
 * @param {() => Promise<T> | T} ask
 * @param {(answer: T) => unknown} test
 */
export async function until(ask, test) {
  for (const deadline = Date.now() + PATIENCE_MS; ; await sleep(15)) {
    const answer = await ask();
    if (test(answer)) return answer;
    assert.ok(Date.now() < deadline, `never ${test}: ${JSON.stringify(answer)?.slice(0, 600)}`);
  }
}

/**
 * All the placements of a layout that leaves a chequered board, so without any square.
 * @param {number} size
 */
export function chequeredLayout(size) {
  const name = (/** @type {number} */ x, /** @type {number} */ y) => "abcdefghijklmn"[x] + (y + 1);
  const centres = [name(size / 2 - 1, size / 2 - 1), name(size / 2, size / 2)];
  /** @type {string[][]} */
  const [even, odd] = [[], []];
  for (let x = 0; x < size; x++)
    for (let y = 0; y < size; y++)
      if (!centres.includes(name(x, y))) ((x + y) % 2 ? odd : even).push(name(x, y));
  // Both centre points are even, so White takes one odd point to make up for Black's.
  even.push(...odd.splice(0, 1));
  return [...centres, ...even.flatMap((point, index) => [point, odd[index]])];
}

/**
 * A battle on the small board, with White to move.
 * @param {string} white
 * @param {string} black
 * @param {object} rules
 */
export function battle(white, black, rules) {
  const position = { white: white.split(" "), black: black.split(" ") };
  return { action: "new", settings: TWO_PEOPLE, rules: { size: 8, ...rules }, position };
}

// a1xa3xc3 closes the square c3 c4 d3 d4, and could go on to c1.
export const CHAIN = battle("a1 c4 d3 d4", "a2 b3 c2 g7 g8 h1 h5 h8", { fly_at: 0 });
