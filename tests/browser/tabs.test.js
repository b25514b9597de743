// How the site's tabs agree on an owner. Stand-ins for the workers set the order of events.
import assert from "node:assert/strict";
import { afterEach, describe, it } from "node:test";
import { Tabs } from "../../tools/site/tabs.js";
import { until } from "./server.js";

/** @import { Call } from "../../tools/site/types.js" */

/** @type {Set<FakeWorker>} */
const running = new Set();
/** @type {string[]} the paths that any worker was asked for */
const handled = [];
/** @type {Tabs[]} */
const opened = [];

class FakeWorker {
  /** @type {(event: { data: unknown }) => void} */
  onmessage = () => {};

  constructor() {
    running.add(this);
  }

  terminate() {
    running.delete(this);
  }

  /** @param {Call} call or the Start, which has no id */
  postMessage({ id, path }) {
    if (!id) return;
    handled.push(path);
    this.onmessage({ data: { id, status: 200 } });
  }
}

/** @type {(name: string, value: unknown) => unknown} */
const provide = (name, value) =>
  Object.defineProperty(globalThis, name, { value, configurable: true });

/** @param {{ lastOwner?: string, locks?: object }} browser */
function openTab({ lastOwner, locks } = {}) {
  const events = new EventTarget();
  provide("Worker", FakeWorker);
  provide("navigator", { locks });
  provide("localStorage", { getItem: () => JSON.stringify({ tab: lastOwner }) });
  provide("addEventListener", events.addEventListener.bind(events));
  const tabs = new Tabs("build", "", Promise.resolve({ wasm: new Blob([]), book: new Blob([]) }));
  opened.push(tabs);
  return {
    /** @param {string} path */
    call: (path) => tabs.call({ method: "POST", path, query: {}, body: new ArrayBuffer(0) }),
    leave: () => events.dispatchEvent(new Event("pagehide")),
  };
}

async function startTheOnlyWorker() {
  await until(
    () => running.size,
    (count) => count === 1,
  );
  for (const worker of running) worker.onmessage({ data: "ready" });
}

describe("the site's tabs", () => {
  afterEach(() => {
    for (const tabs of opened.splice(0)) {
      tabs.bePatient(null);
      tabs.channel.close();
    }
    running.clear();
    handled.length = 0;
  });

  it("keep one owner when all claim at once, and have each call done once", async () => {
    const paths = ["a", "b", "c"];
    const answers = paths.map(() => openTab()).map((tab, index) => tab.call(paths[index]));
    assert.equal(running.size, 3);
    // Whichever worker is left may start at any time, even while the others are still being heard.
    const starting = setInterval(() => {
      if (running.size === 1) for (const worker of running) worker.onmessage({ data: "ready" });
    });
    await Promise.all(answers).finally(() => clearInterval(starting));
    assert.deepEqual([running.size, handled.sort()], [1, paths]);
  });

  it("do not claim again while they are being left", async () => {
    const tab = openTab();
    await Promise.all([tab.call("a"), startTheOnlyWorker()]);
    tab.leave();
    void tab.call("b");
    assert.equal(running.size, 0);
  });

  it("do not wait for an owner that was killed", async () => {
    /** @type {Record<string, () => unknown>} */
    const wanted = {};
    /** @type {(name: string, task: () => unknown) => Promise<unknown>} */
    const request = async (name, task) => (wanted[name] = task);
    const answer = openTab({ lastOwner: "killed", locks: { request } }).call("a");
    assert.equal(running.size, 0);
    wanted["jiuqi killed"]();
    assert.equal(running.size, 1);
    await Promise.all([answer, startTheOnlyWorker()]);
  });
});
