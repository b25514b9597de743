// Measures the static site beside the program, for docs/performance.md. It is no test.
//     JIUQI=build/jiuqi JIUQI_RELEASE=build/release node tests/browser/site-speed.js
// Times are CPU times, so that other work on the machine matters little. Needs Linux.
import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { launch, openTab } from "./browser.js";
import { chequeredLayout, ENDLESS, JIUQI, TWO_PEOPLE, until } from "./server.js";
import { Host, Site } from "./site.js";

const ROUNDS = 5;
const PAGE_THREAD = /^chromium/;
const WORKER_THREAD = /^DedicatedWorker/;

const browser = await launch();
const tools = await browser.newBrowserCDPSession();
const median = (/** @type {number[]} */ values) => values.sort((a, b) => a - b)[values.length >> 1];

/** The folders in /proc of the tabs' processes. */
async function renderers() {
  const { processInfo } = await tools.send("SystemInfo.getProcessInfo");
  return processInfo.filter(({ type }) => type === "renderer").map(({ id }) => `/proc/${id}`);
}

/** @param {RegExp} name of the tabs' threads whose CPU time so far is added up */
async function cpuMs(name = /./) {
  return (await renderers())
    .flatMap((folder) => readdirSync(`${folder}/task`).map((id) => `${folder}/task/${id}`))
    .filter((task) => name.test(readFileSync(`${task}/comm`, "utf8")))
    .reduce((sum, task) => sum + parseInt(readFileSync(`${task}/schedstat`, "utf8")) / 1e6, 0);
}

/** @param {() => Promise<unknown>} task */
async function workerMs(task) {
  const before = await cpuMs(WORKER_THREAD);
  await task();
  return (await cpuMs(WORKER_THREAD)) - before;
}

function nativeBenchMs() {
  const script = 'TIMEFORMAT="%3U %3S"; { time "$0" bench >/dev/null; } 2>&1';
  const [user, system] = String(execFileSync("bash", ["-c", script, JIUQI])).split(" ");
  return 1000 * (Number(user) + Number(system));
}

const host = await new Host().open();
const page = await openTab(browser);
const site = new Site("", page);

// The worker is held back at first, to time the board alone.
let release = () => {};
const released = new Promise((resolve) => (release = () => resolve(null)));
await page.route("**/*.bin", (route) => released.then(() => route.continue()));
const [pageStart, allStart] = [await cpuMs(PAGE_THREAD), await cpuMs()];
const report = async (/** @type {string} */ moment) =>
  console.log(`CPU ms until ${moment}:`, {
    page: (await cpuMs(PAGE_THREAD)) - pageStart,
    worker: await cpuMs(WORKER_THREAD),
    "all threads": (await cpuMs()) - allStart,
  });
const shown = (/** @type {string} */ selector) =>
  until(
    () => page.evaluate(`Boolean(document.querySelector("${selector}"))`),
    (there) => there,
  );
await page.goto(host.address, { waitUntil: "commit" });
await shown("#board .lines");
await report("the board shows");
release();
await page.evaluate("fetch('api/about').then(() => {})");
await report("the engine can move");

const moves = chequeredLayout(14).join(" ");
await site.play({ action: "new", settings: { ...TWO_PEOPLE, ...ENDLESS }, moves });
const waits = [];
for (let round = 0; round < ROUNDS; round++) {
  await site.play({ action: "hint" });
  await page.waitForTimeout(1000);
  const stop = async () => {
    const begun = performance.now();
    let reply = await fetch("api/play", { method: "POST", body: '{"action":"stop"}' });
    while ((await reply.json()).engine !== "idle") reply = await fetch("api/play");
    return performance.now() - begun;
  };
  waits.push(await page.evaluate(stop));
}
console.log("ms by the clock from Stop to the move:", waits);

await site.json("PUT", "/api/study/record", moves);
await site.study({ action: "rollout", games: 1000 });
await until(
  () => site.study(),
  ({ research }) => research.running?.progress,
);
for (const folder of await renderers())
  console.log(
    readFileSync(`${folder}/status`, "utf8")
      .match(/(VmHWM|RssAnon).*/g)
      ?.join(" "),
  );
await site.study({ action: "conclude" });
await site.study({ action: "stop" });

const bench = () => site.json("GET", "/api/bench");
await bench(); // the browser optimises what has run
const shares = [];
for (let round = 0; round < ROUNDS; round++) shares.push(nativeBenchMs() / (await workerMs(bench)));
console.log("share of the program's speed:", median(shares), shares);

await browser.close();
host.close();
