// Talks to the server, one request after another, so that replies cannot overtake each other.
import { element } from "./dom.js";
import { language, t } from "./language.js";

/** @typedef {{ action: string, [field: string]: unknown }} Action */

/** The server's answer was no, as opposed to none. */
export class Refusal extends Error {}

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Rejects with the server's own words if it refuses.
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {RequestInit | (() => RequestInit)} init a function is called when the turn has come
 */
export function request(route, query = {}, init = {}) {
  const reply = queue.then(async () => {
    const address = `api/${route}?${new URLSearchParams({ lang: language(), ...query })}`;
    const response = await fetch(address, typeof init === "function" ? init() : init).catch(
      () => null,
    );
    element("offline").hidden = response !== null;
    if (!response) throw new Error(t("notSent"));
    if (!response.ok) {
      const { error } = await response.json().catch(() => ({ error: response.statusText }));
      throw new Refusal(error);
    }
    return response.arrayBuffer();
  });
  queue = reply.catch(() => {});
  return reply;
}

/**
 * One of the server's two modes, and the last state that it sent.
 * @template {object} T
 */
export class Mode {
  /** @param {"play" | "study"} name */
  constructor(name) {
    this.name = name;
    /** @type {T | null} */
    this.state = null;
    this.onChange = () => {};
    this.text = "";
  }

  /**
   * Makes a request that is answered with the state.
   * @param {Parameters<typeof request>} parameters
   * @returns {Promise<T>}
   */
  async load(...[route, query = {}, init]) {
    // A study's list of games may be long, so the server sends it only when it has changed.
    /** @type {{ games?: unknown, games_version?: string }} */
    const { games, games_version } = this.state ?? {};
    const reply = await request(route, games_version ? { games_version, ...query } : query, init);
    const text = new TextDecoder().decode(reply);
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
    return this.load(this.name, {}, { method: "POST", body: JSON.stringify(action) });
  }

  /**
   * Sends an action from the main page, where a refusal is shown under the prompt.
   * @param {Action} action
   */
  act(action) {
    return attempt(element("refusal"), () => this.send(action));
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
export const about = JSON.parse(new TextDecoder().decode(await request("about")));
