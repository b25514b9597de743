// Takes each call to the back end. As with `jiuqi serve`, all tabs share one: the owner runs it in a
// worker, and the others call it through a BroadcastChannel. When the owner is closed, or does not
// answer because a phone has put it to sleep, the next tab to make a call takes its place.
//
// Tabs may claim that place at the same moment. All then agree that the last claim holds. A call is
// sent just once, to an owner that has said it is ready, so a claim that loses costs no call.
// Web Locks cannot decide it, as a host without HTTPS lacks them.
import { store, stored } from "../web/storage.js";

/** @import { Answer, Call, Start } from "./types.js" */

/**
 * What tabs tell each other.
 * @typedef {object} News
 * @property {string} from the sender
 * @property {string} build of the sender
 * @property {true} [asks] who the owner is
 * @property {"claims" | "starting" | "ready"} [owns] it has just become the owner, or still is
 * @property {number} [since] the time of its claim
 * @property {true} [left] it is the owner no longer
 * @property {Call} [call]
 * @property {string} [to] the owner that is to take the call
 * @property {Answer} [answer]
 */

/**
 * @typedef {object} Waiting
 * @property {(answer: Answer) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {Call} call
 * @property {string} [sentTo]
 */

const OWNER_KEY = "jiuqi-owner"; // only spares a lone tab the wait; files.js has the last word
const OWNER_PATIENCE_MS = 3000;

const randomId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");
const storedOwner = () => /** @type {{ tab?: string }} */ (stored(OWNER_KEY)).tab;

/** @type {(tab: string, task: () => unknown) => void} */
const withLockOf = (tab, task) =>
  void navigator.locks?.request(`jiuqi ${tab}`, task).catch(() => {});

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
    /** @type {{ worker: Worker, ready: boolean } | null} while it is the owner */
    this.own = null;
    /** @type {string | undefined} another tab that is thought to be the owner */
    this.owner = undefined;
    this.lastClaim = { since: 0, from: "" };
    /** @type {ReturnType<typeof setTimeout> | undefined} runs while the owner is awaited */
    this.patience = undefined;
    /** @type {Map<string, Waiting>} */
    this.waiting = new Map();
    /** Another version has taken over, and this tab must be reloaded. */
    this.outdated = false;
    /** A page that is being left must not claim again. */
    this.leaving = false;
    /** @type {(cause: string) => void} hears why this tab's worker has ended */
    this.onFailure = () => {};
    this.channel = new BroadcastChannel("jiuqi");
    this.channel.onmessage = ({ data }) => this.hear(data);
    withLockOf(this.tab, () => new Promise(() => {}));
    this.follow(storedOwner());
    addEventListener("pagehide", () => {
      this.leaving = true;
      this.resign();
    });
    addEventListener("pageshow", ({ persisted }) => {
      this.leaving = false;
      if (persisted) this.follow(storedOwner());
      this.seekOwner();
    });
  }

  // ---- Calls

  /**
   * @param {Omit<Call, "id">} request
   * @param {AbortSignal | null} [signal]
   * @returns {Promise<Answer>}
   */
  call(request, signal) {
    const call = { ...request, id: randomId() };
    return new Promise((resolve, reject) => {
      if (this.outdated) throw new Error("outdated");
      this.waiting.set(call.id, { resolve, reject, call });
      signal?.addEventListener("abort", () => this.settle(call.id)?.reject(signal.reason));
      this.seekOwner();
    });
  }

  /** @param {string} id */
  settle(id) {
    const waiting = this.waiting.get(id);
    this.waiting.delete(id);
    return waiting;
  }

  unsent() {
    return [...this.waiting.values()].filter(({ sentTo }) => !sentTo);
  }

  /**
   * What an owner was sent before it went may or may not be done, so that is not sent again.
   * @param {(sentTo?: string) => unknown} isLost
   */
  drop(isLost) {
    for (const [id, { sentTo }] of this.waiting)
      if (isLost(sentTo)) this.settle(id)?.reject(new Error("the back end has gone"));
  }

  /** @param {string} owner which is ready */
  sendTo(owner) {
    this.drop((sentTo) => sentTo && sentTo !== owner);
    for (const waiting of this.unsent()) {
      waiting.sentTo = owner;
      if (this.own) this.own.worker.postMessage(waiting.call);
      else this.tell({ call: waiting.call, to: owner });
    }
  }

  // ---- Finding the owner

  /** Moves the calls on that are yet to be sent. */
  seekOwner() {
    if (this.leaving || !this.unsent().length) return;
    if (this.own) {
      if (this.own.ready) this.sendTo(this.tab);
    } else if (!this.owner) {
      this.claim();
    } else if (!this.patience) {
      this.tell({ asks: true });
      this.bePatient(() => this.claim());
    }
  }

  /** @param {(() => void) | null} then is done unless the owner is heard in time */
  bePatient(then) {
    clearTimeout(this.patience);
    this.patience = undefined;
    if (!then) return;
    this.patience = setTimeout(() => {
      this.patience = undefined;
      then();
    }, OWNER_PATIENCE_MS);
  }

  /**
   * A tab that is killed says nothing, but the lock that it held for life comes free.
   * @param {string | undefined} owner
   */
  follow(owner) {
    if (owner && owner !== this.owner) withLockOf(owner, () => this.forget(owner));
    this.owner = owner;
  }

  /** @param {string} tab which is not the owner any more */
  forget(tab) {
    this.drop((sentTo) => sentTo === tab);
    if (this.owner !== tab) return;
    this.owner = undefined;
    this.bePatient(null);
    this.seekOwner();
  }

  /** @param {Omit<News, "from" | "build">} news */
  tell(news) {
    this.channel.postMessage({ ...news, from: this.tab, build: this.build });
  }

  /** @param {News} news */
  hear({ from, build, asks, owns, since = 0, left, call, to, answer }) {
    if (left) this.forget(from);
    if (build !== this.build && owns !== "claims") return;
    if (owns && (since - this.lastClaim.since || from.localeCompare(this.lastClaim.from)) >= 0) {
      this.lastClaim = { since, from };
      this.resign();
      this.outdated = build !== this.build;
      if (this.outdated) return this.drop(() => true);
      this.follow(from);
      this.bePatient(owns === "ready" ? null : () => this.seekOwner());
      if (owns === "ready") this.sendTo(from);
    }
    const { own } = this;
    if (asks && own) this.announce(own.ready ? "ready" : "starting");
    if (call && to === this.tab) {
      if (own?.ready) own.worker.postMessage(call);
      else this.tell({ left: true });
    }
    if (answer) this.settle(answer.id)?.resolve(answer);
  }

  // ---- Being the owner

  claim() {
    const own = { worker: new Worker(this.workerUrl), ready: false };
    const fail = (/** @type {{ message: string }} */ { message }) => {
      if (this.own !== own) return;
      this.resign();
      this.drop(() => true);
      this.onFailure(message);
    };
    own.worker.onerror = (event) => {
      event.preventDefault();
      fail(event);
    };
    own.worker.onmessage = (/** @type {MessageEvent<Answer | "ready">} */ { data }) => {
      if (this.own !== own) return;
      if (data === "ready") {
        own.ready = true;
        this.announce("ready");
        return this.sendTo(this.tab);
      }
      const waiting = this.settle(data.id);
      if (waiting) waiting.resolve(data);
      else this.tell({ answer: data });
    };
    this.files.then((files) => own.worker.postMessage({ ...files, tab: this.tab }), fail);
    [this.own, this.owner] = [own, undefined];
    this.bePatient(null);
    this.lastClaim = { since: Math.max(Date.now(), this.lastClaim.since + 1), from: this.tab };
    this.announce("claims");
  }

  /** @param {News["owns"]} owns */
  announce(owns) {
    if (storedOwner() !== this.tab) store(OWNER_KEY, { tab: this.tab });
    this.tell({ owns, since: this.lastClaim.since });
  }

  resign() {
    if (!this.own) return;
    this.own.worker.terminate();
    this.own = null;
    this.drop((sentTo) => sentTo === this.tab);
    if (storedOwner() === this.tab) store(OWNER_KEY, {});
    this.tell({ left: true });
  }
}
