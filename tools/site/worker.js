// The Web Worker that runs backend.c. It answers calls between slices of the engine's work, each
// only once its changes are stored. Any error that it reports ends it.
/* global createBackend -- Emscripten's loader, which assemble.py puts before this */
import { handle, preRun, start, work } from "./calls.js";
import { KeptFiles } from "./files.js";

/** @import { Answer, Backend, Call, Start } from "./types.js" */

const IDLE_MS = 50;
const SAVE_MS = 250; // between looks for what the engine has changed by itself

/** @type {string[]} */
const printed = [];

/**
 * @param {Blob} packed
 * @param {string} type
 */
function unpack(packed, type) {
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream, { headers: { "Content-Type": type } });
}

/**
 * @param {Blob} wasm
 * @returns {Promise<Backend>}
 */
function instantiate(wasm) {
  return new Promise((resolve, reject) => {
    /** @type {(imports: WebAssembly.Imports, done: (instance: object) => void) => object} */
    const instantiateWasm = (imports, done) =>
      WebAssembly.instantiateStreaming(unpack(wasm, "application/wasm"), imports)
        .then(({ instance }) => done(instance))
        .catch(reject);
    const print = (/** @type {string} */ line) => printed.push(line);
    createBackend({ instantiateWasm, preRun, print }).then(resolve, reject);
  });
}

/** @param {Backend} backend */
function bench(backend) {
  backend._backend_bench();
  const lines = new TextEncoder().encode(`[${printed.splice(0)}]`);
  return { status: 200, type: "application/json", body: lines };
}

/**
 * Keeps the engine working. The function that it gives ends a pause.
 * @param {Backend} backend
 */
function keepWorking(backend) {
  // A message lets waiting calls in, without the 4 ms that a browser adds to a timer.
  const { port1, port2 } = new MessageChannel();
  let due = false;
  const wake = () => {
    if (!due) port2.postMessage(null);
    due = true;
  };
  port1.onmessage = () => {
    due = false;
    if (work(backend)) wake();
  };
  setInterval(wake, IDLE_MS);
  return wake;
}

/** @param {Start} start */
async function begin({ tab, wasm, book }) {
  const [backend, bookBytes] = await Promise.all([
    instantiate(wasm),
    unpack(book, "application/octet-stream").arrayBuffer(),
  ]);
  const files = new KeptFiles(backend.FS, tab);
  await files.load();
  start(backend, new Uint8Array(bookBytes));
  setInterval(() => files.save().catch(reportError), SAVE_MS);
  const wake = keepWorking(backend);

  return async (/** @type {Call} */ call) => {
    const reply = call.path === "/api/bench" ? bench(backend) : handle(backend, call);
    wake();
    await files.save();
    /** @type {Answer} */
    const answer = { id: call.id, ...reply, unsaved: files.failure };
    postMessage(answer, { transfer: [reply.body.buffer] });
  };
}

// The first message is the Start. Calls follow once it has been answered with "ready".
onmessage = ({ data }) =>
  begin(data).then((answer) => {
    onmessage = ({ data: call }) => answer(call).catch(reportError);
    postMessage("ready");
  }, reportError);
