// Talks to the server, one request after another, so that replies cannot overtake each other.
// Every action names the state that it was made on, and the server refuses it if that has passed.
import { element, find } from "./dom.js";
import { inOwnWords, language, t } from "./language.js";

/** @typedef {{ action: string, [field: string]: unknown }} Action */

/**
 * The state that an action was made on, by the two names that the server gives it.
 * @typedef {{ version: string, epoch: string, action?: string }} Seen
 */

/** The server's answer was no, as opposed to none. */
export class Refusal extends Error {}
/** It was no because the state had passed. */
class Stale extends Refusal {}

const TIMEOUT_MS = 8000;
const LONG_TIMEOUT_MS = 120000; // for requests that read or write whole files
const INSTANT_MS = 100; // an answer this quick counts as seen by whoever clicked ahead of it
const QUICK_ROUTES = ["play", "study", "study/explorer", "practice"];
const LONG_ACTIONS = ["reopen", "correct", "book_game", "found_game"];
const MOVE_INPUT = ["click", "move", "cancel"];

// These name only the epoch: the same game whatever the engine has played, or the same study at any
// move. All others name the exact version.
const EPOCH_ACTIONS = {
  play: "cancel new resume configure clock pause stop fill declare".split(" "),
  study: "cancel new open reopen game line go annotate start stop conclude".split(" "),
};

/** @type {Promise<unknown>} */
let queue = Promise.resolve();
let timeouts = 0;
let answersAwaited = 0;

/**
 * @template T
 * @param {() => Promise<T>} task
 */
function inTurn(task) {
  const timeoutsBefore = timeouts;
  const done = queue.then(() => {
    // What waited behind a hung request was meant for a moment that is long past.
    if (timeouts !== timeoutsBefore) throw new Error(t("notSent"));
    return task();
  });
  queue = done.catch(() => {});
  return done;
}

/**
 * Rejects with the server's reason if it refuses. Also keeps the banner that says it is gone.
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {RequestInit} init
 */
async function exchange(route, query = {}, init = {}, long = !QUICK_ROUTES.includes(route)) {
  const address = `api/${route}?${new URLSearchParams({ lang: language(), ...query })}`;
  const signal = AbortSignal.timeout(long ? LONG_TIMEOUT_MS : TIMEOUT_MS);
  let response, bytes;
  try {
    response = await fetch(address, { ...init, signal });
    bytes = await response.arrayBuffer();
  } catch {
    element("offline").hidden = false;
    if (signal.aborted) timeouts++;
    throw new Error(t(signal.aborted ? "noAnswer" : "notSent"));
  }
  if (!element("offline").hidden) element("offline").hidden = true;
  if (response.ok) return bytes;
  const { error = response.statusText } = await new Response(bytes).json().catch(() => ({}));
  throw new (response.status === 409 ? Stale : Refusal)(inOwnWords(error));
}

/** @param {Parameters<typeof exchange>} parameters */
export const request = (...parameters) => inTurn(() => exchange(...parameters));

/** @param {Parameters<typeof exchange>} parameters */
export async function requestText(...parameters) {
  return new TextDecoder().decode(await request(...parameters));
}

/** @param {Action} action */
export const post = (action) => ({ method: "POST", body: JSON.stringify(action) });

/**
 * Marks the page as waiting, for as long as what it shows is about to be replaced.
 * @template T
 * @param {Promise<T>} answer
 */
export function waitFor(answer) {
  const count = (/** @type {number} */ change) =>
    document.body.toggleAttribute("data-waiting", (answersAwaited += change) > 0);
  count(1);
  return answer.finally(() => count(-1));
}

/**
 * One of the server's two modes, and the last state that it sent.
 * @template {import("./types.js").State} T
 */
export class Mode {
  #text = "";
  /** @type {Seen | null} the state that the open dialog is about */
  #pinned = null;
  /** @type {Set<Seen>} of the actions that wait for their turn */
  #waiting = new Set();

  /** @param {"play" | "study"} name */
  constructor(name) {
    this.name = name;
    /** @type {T | null} */
    this.state = null;
    this.onChange = () => {};
  }

  /**
   * @param {Parameters<typeof exchange>} parameters of a request that is answered with the state
   * @returns {Promise<T>}
   */
  async #fetchState(...[route, query = {}, init, long]) {
    // A study's list of games may be long, so the server sends it only when it has changed.
    /** @type {{ games?: unknown, games_version?: string }} */
    const { games, games_version } = /** @type {object | null} */ (this.state) ?? {};
    const known = games_version ? { games_version, ...query } : query;
    const text = new TextDecoder().decode(await exchange(route, known, init, long));
    if (this.state && text === this.#text) return this.state;
    const state = JSON.parse(text);
    if (state.games === null) state.games = games;
    [this.state, this.#text] = [state, text];
    this.onChange();
    return state;
  }

  refresh() {
    return inTurn(() => this.#fetchState(this.name));
  }

  /** Until the dialog closes, actions name the state that is on show now. */
  pin() {
    this.#pinned = this.state && { version: this.state.version, epoch: this.state.epoch };
  }

  /**
   * This page's own action has changed the state. Those made since then go on to the new epoch,
   * and to the new version if they `mayFollow`.
   * @param {Seen | null} before
   * @param {Seen} after
   * @param {(seen: Seen) => boolean} mayFollow
   */
  #follow(before, after, mayFollow) {
    for (const seen of [...this.#waiting, this.#pinned]) {
      if (!seen || !before) continue;
      if (seen.epoch === before.epoch) seen.epoch = after.epoch;
      if (seen.version === before.version && mayFollow(seen)) seen.version = after.version;
    }
  }

  /**
   * Makes a request that changes the state, and names the one that it was made on.
   * @param {string} action
   * @param {Parameters<typeof exchange>} parameters
   */
  change(action, ...[route, query, init, long]) {
    const pinned = find("dialog", HTMLDialogElement).open ? this.#pinned : null;
    const { version = "", epoch = "" } = pinned ?? this.state ?? {};
    const seen = { version, epoch, action };
    const madeAt = performance.now();
    const send = async () => {
      const before = this.state;
      const state = EPOCH_ACTIONS[this.name].includes(action) ? seen.epoch : seen.version;
      try {
        const after = await this.#fetchState(
          route,
          state ? { ...query, state } : query,
          init,
          long,
        );
        const instant = performance.now() - madeAt < INSTANT_MS;
        // The clicks of one move may run ahead of a slow server, but not into the next move.
        const sameMove = MOVE_INPUT.includes(action) && before?.board.fen === after.board.fen;
        this.#follow(
          before,
          after,
          (next) => instant || (sameMove && MOVE_INPUT.includes(next.action ?? "")),
        );
        if (pinned) this.pin();
        return after;
      } catch (error) {
        if (error instanceof Stale) {
          await this.#fetchState(this.name);
          if (pinned) this.pin(); // the user has been told, and may try again
        }
        throw error;
      }
    };
    this.#waiting.add(seen);
    return waitFor(inTurn(send).finally(() => this.#waiting.delete(seen)));
  }

  /** @param {Action} action */
  send(action) {
    const long = LONG_ACTIONS.includes(action.action);
    return this.change(action.action, this.name, {}, post(action), long);
  }

  /**
   * Sends an action from the main page, where a refusal is shown under the prompt.
   * @param {Action} action
   */
  act(action) {
    return attempt(element("refusal"), () => this.send(action));
  }

  /**
   * For an action that holds on any state, as a note does, which names its own move.
   * @param {() => Action | null} make is called when its turn has come
   */
  sendLate(make) {
    return inTurn(async () => {
      const [before, action] = [this.state, make()];
      if (!action) return;
      const after = await this.#fetchState(this.name, {}, post(action));
      this.#follow(before, after, () => before?.board.stamp === after.board.stamp);
    });
  }
}

/**
 * Runs a task, and says whether it worked. If not, the reason is put in `notice`, where it stays
 * until a task succeeds that was begun with the reason on show.
 * @param {HTMLElement} notice
 * @param {() => unknown} task
 */
export async function attempt(notice, task) {
  const earlierReason = notice.firstChild;
  try {
    await task();
    earlierReason?.remove();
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
