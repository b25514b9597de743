// Starts backend.c, passes requests into its memory, and reads the replies out.
import { KEPT_FOLDER } from "./files.js";

/** @import { Backend, Call, FileSystem } from "./types.js" */

// The program finds the default book beside its path, which is "_".
const ENVIRONMENT = { XDG_STATE_HOME: KEPT_FOLDER, TMPDIR: "/tmp", _: "/program/jiuqi" };

/** For Emscripten's loader. */
export const preRun = [(/** @type {Backend} */ { ENV }) => Object.assign(ENV, ENVIRONMENT)];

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
 * Emscripten 3.1 keeps a file that a rename replaces, so every save would leak the one before.
 * @param {FileSystem} fs
 */
function freeReplacedFiles(fs) {
  const { rename } = fs;
  fs.rename = (from, to) => {
    const replaced = fs.analyzePath(to).object;
    rename(from, to);
    if (replaced && replaced !== fs.analyzePath(to).object) fs.destroyNode(replaced);
  };
}

/**
 * @param {Backend} backend
 * @param {Uint8Array} book the default one
 */
export function start(backend, book) {
  freeReplacedFiles(backend.FS);
  backend.FS.mkdirTree("/program");
  backend.FS.writeFile("/program/default.book", book, { canOwn: true });
  backend.FS.chdir("/tmp");
  backend._backend_start();
  const { status, body } = outcome(backend).reply();
  if (status !== 200) throw new Error(JSON.parse(new TextDecoder().decode(body)).error);
}

/**
 * @param {Backend} backend
 * @param {Omit<Call, "id">} call
 */
export function handle(backend, { method, path, query, body }) {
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
 * Gives the engine a slice of time, and says whether it has more to do.
 * @param {Backend} backend
 */
export function work(backend) {
  backend._backend_work();
  return Boolean(outcome(backend).busy);
}
