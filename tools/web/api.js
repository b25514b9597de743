// Talks to the server, one request after another, so that replies cannot overtake each other.
import { element } from "./dom.js";
import { language, t } from "./language.js";

/** @typedef {{ action: string, [field: string]: unknown }} Action */

/** The server's answer was no, as opposed to none. */
export class Refusal extends Error {}

const TIMEOUT_MS = 8000;
const LONG_TIMEOUT_MS = 120000; // for requests that read or write whole files
const QUICK_ROUTES = ["play", "study", "study/explorer", "practice"];
const LONG_ACTIONS = ["reopen", "correct", "book_game"];

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let timeouts = 0;
let lastFailure = "";

/**
 * Rejects with the server's own words if it refuses.
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {RequestInit | (() => RequestInit)} init a function is called when the turn has come
 */
export function request(route, query = {}, init = {}, long = !QUICK_ROUTES.includes(route)) {
  const timeoutsBefore = timeouts;
  const reply = queue.then(async () => {
    // What waited behind a hung request was meant for a moment that is long past.
    if (timeouts !== timeoutsBefore) throw new Error((lastFailure = t("notSent")));
    const address = `api/${route}?${new URLSearchParams({ lang: language(), ...query })}`;
    const options = typeof init === "function" ? init() : init;
    const { response, bytes } = await exchange(
      address,
      options,
      long ? LONG_TIMEOUT_MS : TIMEOUT_MS,
    );
    if (response.ok) return bytes;
    const { error } = await new Response(bytes)
      .json()
      .catch(() => ({ error: response.statusText }));
    throw new Refusal(error);
  });
  queue = reply.catch(() => {});
  return reply;
}

/**
 * Also keeps the banner that says the server is gone.
 * @param {string} address
 * @param {RequestInit} options
 * @param {number} patienceMs
 */
async function exchange(address, options, patienceMs) {
  const signal = AbortSignal.timeout(patienceMs);
  try {
    const response = await fetch(address, { ...options, signal });
    const bytes = await response.arrayBuffer();
    element("offline").hidden = true;
    if (element("refusal").textContent === lastFailure) element("refusal").textContent = "";
    return { response, bytes };
  } catch {
    element("offline").hidden = false;
    if (signal.aborted) timeouts++;
    // After a timeout the action may have been done. That warning outlasts the banner.
    throw new Error(signal.aborted ? t("noAnswer") : (lastFailure = t("notSent")));
  }
}

/** @param {Action} action */
export const post = (action) => ({ method: "POST", body: JSON.stringify(action) });

/** @param {Parameters<typeof request>} parameters */
export async function requestText(...parameters) {
  return new TextDecoder().decode(await request(...parameters));
}

/**
 * One of the server's two modes, and the last state that it sent.
 * @template {import("./types.js").State} T
 */
export class Mode {
  /** @param {"play" | "study"} name */
  constructor(name) {
    this.name = name;
    /** @type {T | null} */
    this.state = null;
    this.onChange = () => {};
    this.text = "";
    /** @type {{ stamp?: number, waiting: number, last: Promise<void> }} see `enter` */
    this.hand = { waiting: 0, last: Promise.resolve() };
  }

  /**
   * Makes a request that is answered with the state.
   * @param {Parameters<typeof request>} parameters
   * @returns {Promise<T>}
   */
  async load(...[route, query = {}, init, long]) {
    // A study's list of games may be long, so the server sends it only when it has changed.
    /** @type {{ games?: unknown, games_version?: string }} */
    const { games, games_version } = /** @type {object | null} */ (this.state) ?? {};
    const text = await requestText(
      route,
      games_version ? { games_version, ...query } : query,
      init,
      long,
    );
    if (this.state && text === this.text) return this.state;
    const state = JSON.parse(text);
    if (state.games === null) state.games = games;
    [this.state, this.text] = [state, text];
    this.onChange();
    return state;
  }

  refresh() {
    return this.load(this.name);
  }

  /** @param {Action} action */
  send(action) {
    return this.load(this.name, {}, post(action), LONG_ACTIONS.includes(action.action));
  }

  /**
   * As `act`, for part of a move. It counts only on the board that is on show, or on the one that
   * this page's own clicks, still under way, make of it.
   * @param {Action} action
   */
  enter(action) {
    const { hand } = this;
    const first = hand.waiting++ === 0;
    if (first) hand.stamp = this.state?.board.stamp;
    const send = async () => {
      const stamped = action.action === "cancel" ? action : { stamp: hand.stamp, ...action };
      hand.stamp = (await this.send(stamped)).board.stamp;
    };
    const done = first ? send() : hand.last.then(send);
    hand.last = done.catch(() => {}).then(() => void hand.waiting--);
    return attempt(element("refusal"), () => done);
  }

  /**
   * Sends an action from the main page, where a refusal is shown under the prompt.
   * @param {Action} action
   */
  act(action) {
    const send = () => this.send(action);
    return attempt(element("refusal"), () =>
      this.hand.waiting ? this.hand.last.then(send) : send(),
    );
  }
}

/**
 * Runs a task, and says whether it worked. If not, the reason is put in `notice`.
 * @param {HTMLElement} notice
 * @param {() => unknown} task
 */
export async function attempt(notice, task) {
  try {
    await task();
    notice.textContent = "";
    return true;
  } catch (error) {
    notice.textContent = error instanceof Error ? error.message : String(error);
    return false;
  }
}

/** @type {Mode<import("./types.js").PlayState>} */
export const play = new Mode("play");
/** @type {Mode<import("./types.js").StudyState>} */
export const study = new Mode("study");
/** @type {import("./types.js").About} */
export const about = JSON.parse(await requestText("about"));
