// Measures the static site beside the program, for docs/performance.md. It is no test, and
// tools/site/speed.sh runs it. Times are by the clock, so the machine must be quiet. Needs Linux.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { launch, openTab } from "./browser.js";
import { chequeredLayout, ENDLESS, JIUQI, readyIn, TWO_PEOPLE, until } from "./server.js";
import { Host, Site } from "./site.js";

const ROUNDS = Number(process.argv[2] ?? 5);
const SLOWDOWN = 4;
const TURN_MS = 5;

const browser = await launch();
const tools = await browser.newBrowserCDPSession();
const host = await new Host().open();

/** @type {(what: string, values: number[], unit: string) => void} */
function report(what, values, unit) {
  const sorted = values.sort((a, b) => a - b).map((value) => Number(value.toPrecision(3)));
  const range = sorted.length > 1 ? ` (${sorted[0]} to ${sorted.at(-1)})` : "";
  console.log(`${what.padEnd(64)}${sorted[sorted.length >> 1]} ${unit}${range}`);
}

/** @type {<T>(measure: () => Promise<T>) => Promise<T[]>} */
async function rounds(measure) {
  const results = [];
  while (results.length < ROUNDS) results.push(await measure());
  return results;
}

/** @param {string} type of the browser's processes, whose ids it gives */
async function processes(type) {
  const { processInfo } = await tools.send("SystemInfo.getProcessInfo");
  return processInfo.filter((info) => info.type === type).map(({ id }) => id);
}

/**
 * DevTools slows only the page's thread. This slows the worker too, by pausing the whole browser.
 * @template T
 * @param {() => Promise<T>} task
 */
async function slowly(task) {
  const [leader] = await processes("browser"); // of its own process group
  let going = true;
  const done = task().finally(() => (going = false));
  done.catch(() => {});
  while (going) {
    const begun = performance.now();
    await sleep(TURN_MS);
    process.kill(-leader, "SIGSTOP");
    await sleep((SLOWDOWN - 1) * (performance.now() - begun));
    process.kill(-leader, "SIGCONT");
  }
  return done;
}

/** In the page: the times of the first frame with a board, and of a move that the engine searched. */
async function timeStart() {
  const frame = () => new Promise(requestAnimationFrame);
  while (!document.querySelector("#board .lines")) await frame();
  await frame();
  const board = performance.now();
  const settings = { white: { engine: true }, black: { engine: false }, movetime_ms: 10 };
  const body = JSON.stringify({ action: "new", settings, moves: "g7 h8 a1 n14" });
  let reply = await fetch("api/play", { method: "POST", body });
  while ((await reply.json()).board.ply < 5) reply = await fetch("api/play");
  return { board, move: performance.now() };
}

/** @param {boolean} whole whether all the browser is slowed, or the page's thread */
async function firstVisit(whole) {
  const page = await openTab(browser, { serviceWorkers: "allow" });
  await page.addInitScript(`window.times = (${timeStart})()`);
  const session = await page.context().newCDPSession(page);
  if (!whole) await session.send("Emulation.setCPUThrottlingRate", { rate: SLOWDOWN });
  host.log = [];
  /** @returns {ReturnType<typeof timeStart>} */
  const visit = async () => {
    await page.goto(host.address, { waitUntil: "commit", timeout: 0 });
    return page.evaluate("window.times");
  };
  const times = await (whole ? slowly(visit) : visit());
  await page.evaluate(async () => void (await navigator.serviceWorker.ready));
  await page.context().close();
  return { ...times, mb: host.log.reduce((sum, { bytes }) => sum + bytes, 0) / 1e6 };
}

for (const whole of [false, true]) {
  const visits = await rounds(() => firstVisit(whole));
  const of = (/** @type {"board" | "move" | "mb"} */ key) => visits.map((visit) => visit[key]);
  const how = `${whole ? "the whole browser" : "the page's thread"} slowed ${SLOWDOWN}-fold`;
  report(`Until the board shows, ${how}`, of("board"), "ms");
  report(`Until the engine has moved, ${how}`, of("move"), "ms");
  if (whole) report("The first visit", of("mb"), "MB");
}

const page = await openTab(browser);
const site = new Site("", page);
await page.goto(host.address);
await page.waitForSelector(readyIn("play"));

const moves = chequeredLayout(14).join(" ");
await site.play({ action: "new", settings: { ...TWO_PEOPLE, ...ENDLESS }, moves });
const stops = await rounds(async () => {
  await site.play({ action: "hint" });
  await sleep(1000);
  return page.evaluate(async () => {
    const begun = performance.now();
    let reply = await fetch("api/play", { method: "POST", body: '{"action":"stop"}' });
    while ((await reply.json()).engine !== "idle") reply = await fetch("api/play");
    return performance.now() - begun;
  });
});
report("From Stop to the move", stops, "ms");

await site.json("PUT", "/api/study/record", moves);
await site.study({ action: "rollout", games: 1000 });
await until(
  () => site.study(),
  ({ research }) => research.running?.progress,
);
const statuses = (await processes("renderer")).map((id) => readFileSync(`/proc/${id}/status`));
/** @param {string} field of which the tab's process has the most */
const memory = (field) => [
  Math.max(...statuses.map((text) => parseInt(`${text}`.split(`${field}:`)[1]) * 1.024e-3)),
];
report("The tab's own memory, during a rollout", memory("RssAnon"), "MB");
report("The same with Chromium's shared code", memory("VmRSS"), "MB");
await site.study({ action: "conclude" });
await site.study({ action: "stop" });

/** @param {string[]} words */
const jiuqi = (...words) => execFileSync(JIUQI, words, { encoding: "utf8", stdio: "pipe" });
const siteBench = async () => (await site.json("GET", "/api/bench")).at(-1).nps / 1e6;
const nativeBench = () =>
  JSON.parse(jiuqi("bench", "--json").trim().split("\n").at(-1) ?? "").nps / 1e6;
await siteBench(); // the browser optimises what has run
const speeds = await rounds(async () => ({ native: nativeBench(), own: await siteBench() }));
report(
  "bench in the program",
  speeds.map(({ native }) => native),
  "million nodes/s",
);
report(
  "bench in the browser",
  speeds.map(({ own }) => own),
  "million nodes/s",
);
report(
  "Its share",
  speeds.map(({ native, own }) => (100 * own) / native),
  "%",
);

// One whole game, in which each side's placements come in 2,000 orders.
const fixture = new URL("../fixtures/records/game.yaml", import.meta.url).pathname;
const plies = jiuqi("convert", fixture, "--to", "positions").trim().split("\n");
const game = plies.map((line) => JSON.parse(line).move);
const games = Array.from({ length: 2000 }, (_, number) => {
  const turns = [number % 97, Math.floor(number / 97)];
  const reordered = (/** @type {number} */ ply) => 2 + ((ply - 2 + 2 * turns[ply % 2]) % 194);
  return game.map((move, ply) => (ply < 2 || ply >= 196 ? move : game[reordered(ply)])).join(" ");
});
await page.evaluate(
  async (body) => void (await fetch("api/study/record", { method: "PUT", body })),
  games.join("\n"),
);
const searches = await rounds(() =>
  page.evaluate(async () => {
    const begun = performance.now();
    const found = await (await fetch("api/study/find?source=file&shape=XX%3F/XO.")).json();
    if (found.games !== 2000 || !found.matches) throw new Error(JSON.stringify(found));
    return performance.now() - begun;
  }),
);
report("Finding a shape in 2,000 games", searches, "ms");

await browser.close();
host.close();
