// What assemble.py puts before the scripts.

/** A hash that tells versions apart. */
declare const BUILD: string;
/** worker.js, bundled, with Emscripten's loader. */
declare const WORKER_SOURCE: string;
/** That loader. */
declare function createBackend(options: object): Promise<import("./types.js").Backend>;
