// The static site's WebAssembly engine as a UGI engine, with as much of the protocol as
// `jiuqi match --movetime` needs. Its moves are the hints of the page's routes.
//     jiuqi match "node tests/browser/site-ugi.js build/web build/default.book" --movetime 10
// It writes its memory after each game to the file that $JIUQI_MEMORY_LOG names, if any.
/* global createBackend -- the loader */
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { runInThisContext } from "node:vm";
import { handle, preRun, start, work } from "../../tools/site/calls.js";
import { TWO_PEOPLE } from "./server.js";

const [build, book] = process.argv.slice(2);

// The loader expects to be in a Web Worker.
Object.assign(globalThis, { self: { location: { href: "" } } });
runInThisContext(readFileSync(join(build, "backend.js"), "utf8"));
const backend = await createBackend({
  preRun,
  wasmBinary: readFileSync(join(build, "backend.wasm")),
});
start(backend, readFileSync(book));

let rules = "competition";
/** @type {{ start: string, moves: string[] } | null} the game that the back end has */
let game = null;

/**
 * Posts an action if there is one, and gives the state.
 * @param {object} [action]
 * @returns {import("../../tools/web/types.js").PlayState}
 */
function play(action) {
  const { buffer: body } = new TextEncoder().encode(JSON.stringify(action));
  const call = { method: action ? "POST" : "GET", path: "/api/play", query: {}, body };
  const reply = JSON.parse(new TextDecoder().decode(handle(backend, call).body));
  if (reply.error) throw new Error(reply.error);
  return reply;
}

/** @param {string} text such as "startpos moves g7 h8" */
function setPosition(text) {
  const [start, list] = text.split(" moves ");
  const moves = list?.split(" ") ?? [];
  if (game?.start === start && game.moves.every((move, ply) => move === moves[ply])) {
    for (const text of moves.slice(game.moves.length)) play({ action: "move", text });
  } else {
    const fen = start.match(/^fen (.*)/)?.[1];
    play({ action: "new", settings: TWO_PEOPLE, rules, fen, moves: list });
  }
  game = { start, moves };
}

/** @param {string} limits */
function bestMove(limits) {
  const [, ms] = limits.match(/^movetime (\d+)$/) ?? [];
  if (!ms) throw new Error("the only limit is movetime");
  play({ action: "configure", settings: { movetime_ms: Number(ms) } });
  let state = play({ action: "hint" });
  for (; state.engine === "hinting"; state = play()) while (work(backend));
  return state.hint?.text;
}

function endGame() {
  const { JIUQI_MEMORY_LOG: log } = process.env;
  let files = 0;
  for (let node of Reflect.get(backend.FS, "nameTable"))
    for (; node; node = node.name_next) files++;
  const memory = `heap ${backend.HEAPU8.length} resident ${process.memoryUsage.rss()} files ${files}`;
  if (game && log) appendFileSync(log, `process ${process.pid} ${memory}\n`);
  game = null;
}

/** @type {Record<string, (rest: string) => unknown>} */
const COMMANDS = {
  ugi: () =>
    console.log("id name jiuqi-wasm\noption name Rules type string default competition\nugiok"),
  isready: () => console.log("readyok"),
  setoption(rest) {
    if (!rest.startsWith("name Rules value ")) throw new Error("the only option is Rules");
    rules = rest.split(" value ")[1];
  },
  uginewgame: endGame,
  position: setPosition,
  go: (limits) => console.log(`bestmove ${bestMove(limits)}`),
};

// Any error ends it, which the match counts as a crash.
for await (const line of createInterface({ input: process.stdin })) {
  const [command, ...words] = line.split(" ");
  if (command === "quit") break;
  COMMANDS[command](words.join(" "));
}
endGame();
process.exit();
