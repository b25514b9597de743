// The Web Worker that runs backend.c. It answers calls between slices of the engine's work, each
// only once its changes are stored. Any error that it reports ends it.
/* global createBackend -- Emscripten's loader, which assemble.py puts before this */
import { KEPT_FOLDER, KeptFiles } from "./files.js";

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
    // The program finds the default book beside its path, which is "_".
    const environment = { XDG_STATE_HOME: KEPT_FOLDER, TMPDIR: "/tmp", _: "/program/jiuqi" };
    const preRun = [(/** @type {Backend} */ { ENV }) => Object.assign(ENV, environment)];
    const print = (/** @type {string} */ line) => printed.push(line);
    createBackend({ instantiateWasm, preRun, print }).then(resolve, reject);
  });
}

/**
 * backend.c's BackendOutcome.
 * @param {Backend} backend
 */
function outcome(backend) {
  const [status, type, body, length, busy] = backend.HEAPU32.subarray(
    backend._backend_outcome() / 4,
  );
  const reply = () => ({
    status,
    type: backend.UTF8ToString(type),
    body: backend.HEAPU8.slice(body, body + length),
  });
  return { reply, busy };
}

/**
 * @param {Backend} backend
 * @param {Call} call
 */
function handle(backend, { method, path, query, body }) {
  if (path === "/api/bench") {
    backend._backend_bench();
    const lines = new TextEncoder().encode(`[${printed.splice(0)}]`);
    return { status: 200, type: "application/json", body: lines };
  }
  const texts = [method, path, JSON.stringify(query)].map((text) => new TextEncoder().encode(text));
  const addresses = [...texts, new Uint8Array(body)].map((bytes) => {
    const address = backend._malloc(bytes.length + 1);
    if (!address) throw new RangeError("out of memory");
    backend.HEAPU8.set(bytes, address);
    backend.HEAPU8[address + bytes.length] = 0;
    return address;
  });
  backend._backend_handle(...addresses, body.byteLength);
  for (const address of addresses) backend._free(address);
  return outcome(backend).reply();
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
    backend._backend_work();
    if (outcome(backend).busy) wake();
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
  backend.FS.mkdirTree("/program");
  backend.FS.writeFile("/program/default.book", new Uint8Array(bookBytes), { canOwn: true });
  backend.FS.chdir("/tmp");
  const files = new KeptFiles(backend.FS, tab);
  await files.load();
  backend._backend_start();
  const { status, body } = outcome(backend).reply();
  if (status !== 200) throw new Error(JSON.parse(new TextDecoder().decode(body)).error);
  setInterval(() => files.save().catch(reportError), SAVE_MS);
  const wake = keepWorking(backend);

  return async (/** @type {Call} */ call) => {
    const reply = handle(backend, call);
    wake();
    await files.save();
    /** @type {Answer} */
    const answer = { id: call.id, ...reply, unsaved: files.failure };
    postMessage(answer, { transfer: [reply.body.buffer] });
  };
}

// The first message is the Start, and the others are Calls.
onmessage = ({ data: start }) => {
  const ready = begin(start);
  ready.catch(reportError);
  onmessage = ({ data: call }) => ready.then((answer) => answer(call)).catch(reportError);
};
