// What the page, its worker and other tabs tell each other.

/**
 * A request to the back end, as docs/routes.md has them.
 * @typedef {object} Call
 * @property {string} id
 * @property {string} method
 * @property {string} path
 * @property {Record<string, string>} query
 * @property {ArrayBuffer} body
 */

/**
 * @typedef {object} Answer
 * @property {string} id of the call
 * @property {number} status
 * @property {string} type
 * @property {Uint8Array<ArrayBuffer>} body
 * @property {string | null} unsaved why the browser has not kept the last changes, if it has not
 */

/**
 * What a worker starts from. The files are gzipped.
 * @typedef {{ tab: string, wasm: Blob, book: Blob }} Start
 */

/**
 * The part of Emscripten's file system that is used.
 * @typedef {object} FileSystem
 * @property {(path: string) => void} mkdirTree
 * @property {(path: string) => void} chdir
 * @property {(path: string) => string[]} readdir
 * @property {(path: string) => { mode: number, ino: number, size: number, mtime: Date }} stat
 * @property {(mode: number) => boolean} isDir
 * @property {(path: string) => Uint8Array} readFile
 * @property {(path: string, bytes: Uint8Array, options: { canOwn: boolean }) => void} writeFile
 * @property {(path: string, accessed: number, modified: number) => void} utime
 * @property {(from: string, to: string) => void} rename
 * @property {(path: string) => { object: object | null }} analyzePath
 * @property {(node: object) => void} destroyNode
 */

/**
 * backend.c, as Emscripten's loader gives it.
 * @typedef {object} Backend
 * @property {FileSystem} FS
 * @property {Record<string, string>} ENV
 * @property {Uint8Array<ArrayBuffer>} HEAPU8
 * @property {Uint32Array} HEAPU32
 * @property {(address: number) => string} UTF8ToString
 * @property {(bytes: number) => number} _malloc
 * @property {(address: number) => void} _free
 * @property {() => void} _backend_start
 * @property {(...addresses: number[]) => void} _backend_handle
 * @property {() => void} _backend_work
 * @property {() => void} _backend_bench
 * @property {() => number} _backend_outcome
 */

export {};
