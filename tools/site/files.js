// Makes a folder of the back end's files, which are in memory, last: it is mirrored in IndexedDB.
// One tab at a time owns the database, and every write first checks that it still does. So a tab
// that was asleep cannot overwrite the work of the one that took its place.

/** @import { FileSystem } from "./types.js" */
/** @typedef {{ path: string, bytes: Uint8Array, modified: number }} KeptFile */

const DATABASE = "jiuqi";
const DATABASE_VERSION = 1;
const RETRY_MS = 2000;

export const KEPT_FOLDER = "/kept";

/** Another tab owns the database now. */
export class Displaced extends Error {}

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(DATABASE, DATABASE_VERSION);
    request.onupgradeneeded = () => {
      request.result.createObjectStore("files", { keyPath: "path" });
      request.result.createObjectStore("owner");
    };
    request.onsuccess = () => {
      request.result.onversionchange = () => request.result.close();
      resolve(request.result);
    };
    request.onerror = () => reject(request.error);
  });
}

/** @param {IDBTransaction} transaction */
function completion(transaction) {
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error ?? new Error("aborted"));
  });
}

/** @param {unknown} error */
const causeOf = (error) => (error instanceof Error ? error.name : String(error));

export class KeptFiles {
  /**
   * @param {FileSystem} fs
   * @param {string} tab
   */
  constructor(fs, tab) {
    this.fs = fs;
    this.tab = tab;
    this.owner = tab; // that the database must name, for this tab to write
    /** @type {IDBDatabase | null} null if the browser refuses */
    this.database = null;
    /** @type {Map<string, string>} the version of each file that the database holds */
    this.stored = new Map();
    /** @type {string | null} why the last changes are not in the database */
    this.failure = null;
    this.failedAt = -Infinity;
    /** @type {Promise<void>} */
    this.saving = Promise.resolve();
  }

  /** Takes the database over, and fills the folder from it. */
  async load() {
    this.fs.mkdirTree(KEPT_FOLDER);
    try {
      const database = await openDatabase();
      const claim = database.transaction("owner", "readwrite");
      claim.objectStore("owner").put(this.tab, "tab");
      // Storage that is full can still be read, and the first write that fits takes it over.
      let refused = false;
      await completion(claim).catch(() => (refused = true));
      const reading = database.transaction(["owner", "files"]);
      const owner = reading.objectStore("owner").get("tab");
      const all = reading.objectStore("files").getAll();
      await completion(reading);
      for (const { path, bytes, modified } of /** @type {KeptFile[]} */ (all.result)) {
        this.fs.mkdirTree(path.slice(0, path.lastIndexOf("/")));
        this.fs.writeFile(path, bytes, { canOwn: true });
        this.fs.utime(path, modified, modified);
      }
      this.stored = this.versions();
      this.database = database;
      if (refused) this.owner = owner.result;
    } catch (error) {
      this.failure = causeOf(error);
    }
  }

  /**
   * Something that changes with each file. Hidden ones are locks and drafts, and are left out.
   * @param {Map<string, string>} found
   */
  versions(folder = KEPT_FOLDER, found = new Map()) {
    for (const name of this.fs.readdir(folder).filter((name) => !name.startsWith("."))) {
      const path = `${folder}/${name}`;
      const { mode, ino, size, mtime } = this.fs.stat(path);
      if (this.fs.isDir(mode)) this.versions(path, found);
      else found.set(path, `${ino} ${size} ${mtime.getTime()}`);
    }
    return found;
  }

  /** Resolves once all changes so far are stored, or `failure` says why not. May be Displaced. */
  save() {
    return (this.saving = this.saving.then(() => this.saveChanges()));
  }

  async saveChanges() {
    if (!this.database || performance.now() - this.failedAt < RETRY_MS) return;
    const versions = this.versions();
    const removed = [...this.stored.keys()].filter((path) => !versions.has(path));
    const changed = [...versions.keys()]
      .filter((path) => versions.get(path) !== this.stored.get(path))
      .map((path) => ({
        path,
        bytes: this.fs.readFile(path),
        modified: this.fs.stat(path).mtime.getTime(),
      }));
    try {
      if (removed.length || changed.length) await this.write(this.database, removed, changed);
      [this.stored, this.failure] = [versions, null];
    } catch (error) {
      if (error instanceof Displaced) throw error;
      [this.failure, this.failedAt] = [causeOf(error), performance.now()];
    }
  }

  /**
   * All or nothing.
   * @param {IDBDatabase} database
   * @param {string[]} removed
   * @param {KeptFile[]} changed
   */
  async write(database, removed, changed) {
    const transaction = database.transaction(["owner", "files"], "readwrite");
    const owner = transaction.objectStore("owner").get("tab");
    owner.onsuccess = () => {
      if (owner.result !== this.owner) return;
      transaction.objectStore("owner").put(this.tab, "tab");
      for (const path of removed) transaction.objectStore("files").delete(path);
      for (const file of changed) transaction.objectStore("files").put(file);
    };
    await completion(transaction);
    if (owner.result !== this.owner) throw new Displaced("another tab has taken over");
    this.owner = this.tab;
  }
}
