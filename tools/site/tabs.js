// Takes each call to the back end. As with `jiuqi serve`, all tabs share one: the owner runs it in a
// worker, and the others call it through a BroadcastChannel. When the owner is closed, or does not
// answer because a phone has put it to sleep, the next tab to make a call takes its place.
import { store, stored } from "../web/storage.js";

/** @import { Answer, Call, Start } from "./types.js" */

/**
 * What tabs tell each other. `claimed` and `left` are about the sender, as owner.
 * @typedef {object} News
 * @property {string} build of the sender
 * @property {Call} [call]
 * @property {string} [taken] the id of a call that the owner is working on
 * @property {Answer} [answer]
 * @property {string} [claimed]
 * @property {string} [left]
 */

/**
 * @typedef {object} Waiting
 * @property {(answer: Answer) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {Call} call
 * @property {ReturnType<typeof setTimeout>} [untaken] runs until an owner has the call
 */

const OWNER_KEY = "jiuqi-owner"; // only spares a lone tab the wait; files.js has the last word
const OWNER_PATIENCE_MS = 3000;

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const knownOwner = () => /** @type {{ tab?: string }} */ (stored(OWNER_KEY)).tab;

export class Tabs {
  /**
   * @param {string} build tells versions apart, which cannot answer each other's calls
   * @param {string} workerSource
   * @param {Promise<Omit<Start, "tab">>} files
   */
  constructor(build, workerSource, files) {
    this.build = build;
    this.files = files;
    this.workerUrl = URL.createObjectURL(new Blob([workerSource], { type: "text/javascript" }));
    this.tab = randomId();
    /** @type {{ worker: Worker, started: Promise<unknown> } | null} while this tab is the owner */
    this.own = null;
    /** @type {Map<string, Waiting>} */
    this.waiting = new Map();
    /** Another version has taken over, and this tab must be reloaded. */
    this.outdated = false;
    /** @type {(cause: string) => void} hears why this tab's worker has ended */
    this.onFailure = () => {};
    this.channel = new BroadcastChannel("jiuqi");
    this.channel.onmessage = ({ data }) => this.hear(data);
    addEventListener("pagehide", () => this.resign());
  }

  /**
   * @param {Omit<Call, "id">} request
   * @param {AbortSignal | null} [signal]
   * @returns {Promise<Answer>}
   */
  call(request, signal) {
    const call = { ...request, id: randomId() };
    return new Promise((resolve, reject) => {
      if (this.outdated) throw new Error("outdated");
      if (!this.own && !knownOwner()) this.claim();
      /** @type {Waiting} */
      const waiting = { resolve, reject, call };
      this.waiting.set(call.id, waiting);
      signal?.addEventListener("abort", () => this.settle(call.id)?.reject(signal.reason));
      if (this.own) return this.pass(call);
      waiting.untaken = setTimeout(() => this.claim(), OWNER_PATIENCE_MS);
      this.tell({ call });
    });
  }

  /** @param {string} id */
  settle(id) {
    const waiting = this.waiting.get(id);
    clearTimeout(waiting?.untaken);
    this.waiting.delete(id);
    return waiting;
  }

  /**
   * Notes that an owner has the call.
   * @param {string} id
   */
  markTaken(id) {
    const waiting = this.waiting.get(id);
    clearTimeout(waiting?.untaken);
    delete waiting?.untaken;
  }

  /** The owner has gone. What it had taken may or may not be done, so that is not sent again. */
  dropTaken() {
    for (const [id, { untaken }] of this.waiting)
      if (!untaken) this.settle(id)?.reject(new Error("the back end has gone"));
  }

  /** @param {Omit<News, "build">} news */
  tell(news) {
    this.channel.postMessage({ ...news, build: this.build });
  }

  /** @param {News} news */
  hear({ build, call, taken, answer, claimed, left }) {
    if (claimed) {
      this.outdated = build !== this.build;
      this.stopWorker();
    }
    if (left && !this.own) {
      this.dropTaken();
      if (this.waiting.size) this.claim();
    }
    if (build !== this.build) return;
    if (call && this.own) {
      this.tell({ taken: call.id });
      this.pass(call);
    }
    if (taken) this.markTaken(taken);
    if (answer) this.settle(answer.id)?.resolve(answer);
  }

  /** @param {Call} call for this tab's worker */
  pass(call) {
    const { own } = this;
    this.markTaken(call.id);
    own?.started.then(() => own.worker.postMessage(call));
  }

  claim() {
    const worker = new Worker(this.workerUrl);
    const fail = (/** @type {{ message: string }} */ { message }) => {
      if (this.own?.worker !== worker) return;
      this.resign();
      this.onFailure(message);
    };
    worker.onerror = (event) => {
      event.preventDefault();
      fail(event);
    };
    worker.onmessage = (/** @type {MessageEvent<Answer>} */ { data: answer }) => {
      const waiting = this.settle(answer.id);
      if (waiting) waiting.resolve(answer);
      else this.tell({ answer });
    };
    const started = this.files.then(
      (files) => worker.postMessage({ ...files, tab: this.tab }),
      fail,
    );
    this.dropTaken();
    this.own = { worker, started };
    store(OWNER_KEY, { tab: this.tab });
    this.tell({ claimed: this.tab });
    for (const { call } of this.waiting.values()) this.pass(call);
  }

  /** Calls that no owner has taken are put to the next one. */
  stopWorker() {
    this.own?.worker.terminate();
    this.own = null;
    this.dropTaken();
    for (const [id, { call, untaken }] of this.waiting) {
      if (this.outdated) this.settle(id)?.reject(new Error("outdated"));
      else if (untaken) this.tell({ call });
    }
  }

  resign() {
    if (!this.own) return;
    this.stopWorker();
    if (knownOwner() !== this.tab) return;
    store(OWNER_KEY, {});
    this.tell({ left: this.tab });
  }
}
