// Hosts the static site for one test, and stands in for `jiuqi serve` there. $JIUQI_RELEASE names
// the folder that `tools/release.sh web` has filled. With it, the page's tests use the site.
import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { basename, extname, join } from "node:path";
import { readyIn, Server } from "./server.js";

/**
 * A tab of Playwright or of Puppeteer.
 * @typedef {object} Tab
 * @property {(address: string) => Promise<unknown>} goto
 * @property {(selector: string) => Promise<unknown>} waitForSelector
 * @property {(run: any, argument?: any) => Promise<any>} evaluate
 */

export const RELEASE = process.env.JIUQI_RELEASE ?? "";

/** @type {Record<string, string>} */
const TYPES = { ".html": "text/html", ".js": "text/javascript" };

/** A plain host, with no special headers, that has the site in a folder. */
export class Host {
  constructor() {
    this.root = join(RELEASE, "web");
    this.address = "";
    /** @type {{ method?: string, url: string, bytes: number }[]} */
    this.log = [];
    this.http = createServer({ maxHeaderSize: 2 ** 17 }, async ({ method, url = "" }, response) => {
      const name = url.endsWith("/") ? "index.html" : basename(url);
      const file = await readFile(join(this.root, name)).catch(() => null);
      this.log.push({ method, url, bytes: file?.length ?? 0 });
      const type = TYPES[extname(name)] ?? "application/octet-stream";
      response.writeHead(file ? 200 : 404, { "Content-Type": type }).end(file);
    });
  }

  async open() {
    await once(this.http.listen(0, "127.0.0.1"), "listening");
    const { port } = /** @type {import("node:net").AddressInfo} */ (this.http.address());
    this.address = `http://127.0.0.1:${port}/any/folder/`;
    return this;
  }

  close() {
    this.http.close();
    this.http.closeAllConnections();
  }
}

/** The site's back end, as a tab reaches it. */
export class Site extends Server {
  /**
   * @param {string} folder for the test's own files
   * @param {Tab} tab which has the site open
   * @param {() => Promise<unknown>} crash ends the back end without warning
   */
  constructor(folder, tab, crash = async () => {}) {
    super(folder);
    this.tab = tab;
    this.crash = crash;
  }

  /**
   * The back end starts again by itself, so this only does what the options would.
   * @param {string[]} options a book or a record
   */
  async start(...options) {
    if (!options.length) return;
    const route = options[0] === "--book" ? "book" : "study/record";
    const [path, ...others] = options.slice(route === "book" ? 1 : 0);
    assert.deepEqual(others, []);
    await this.json("PUT", `/api/${route}?name=${basename(path)}`, readFileSync(path));
  }

  async stop() {
    await this.crash();
  }

  /** @type {Server["send"]} */
  async send(method, path, body) {
    const request = [method, path.slice(1), Buffer.from(body ?? "").toString("latin1")];
    const [status, content] = await this.tab.evaluate(async (/** @type {string[]} */ call) => {
      const body = Uint8Array.from(call[2], (letter) => letter.charCodeAt(0));
      const reply = await fetch(call[1], { method: call[0], body });
      const bytes = new Uint8Array(await reply.arrayBuffer());
      return [reply.status, Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")];
    }, request);
    const bytes = Buffer.from(content, "latin1");
    return { status, headers: {}, bytes, text: String(bytes) };
  }
}

/**
 * As withServer(). Each host has a port of its own, and so empty storage.
 * @param {Tab} tab
 * @param {(site: Site, host: Host) => Promise<void>} body
 * @param {() => Promise<unknown>} [crash]
 */
export async function withSite(tab, body, crash) {
  const host = await new Host().open();
  const site = new Site(mkdtempSync(join(tmpdir(), "jiuqi-test-")), tab, crash);
  site.address = host.address;
  try {
    await tab.goto(site.address);
    await tab.waitForSelector(readyIn("play"));
    await body(site, host);
  } finally {
    host.close();
    rmSync(site.folder, { recursive: true });
  }
}
