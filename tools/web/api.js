// Talks to the server, one request after another, so that replies cannot overtake each other.
import { element } from "./dom.js";
import { language, t } from "./language.js";

/** @typedef {{ action: string, [field: string]: unknown }} Action */

/** @type {Promise<unknown>} */
let queue = Promise.resolve();

/**
 * Rejects with the server's own words if it refuses.
 * @param {string} route
 * @param {Record<string, string>} query
 * @param {RequestInit} init
 */
export function request(route, query = {}, init = {}) {
  const reply = queue.then(async () => {
    const address = `api/${route}?${new URLSearchParams({ lang: language(), ...query })}`;
    const response = await fetch(address, init).catch(() => null);
    element("offline").hidden = response !== null;
    if (!response) throw new Error(t("notSent"));
    if (!response.ok) throw new Error((await response.json()).error);
    return response.arrayBuffer();
  });
  queue = reply.catch(() => {});
  return reply;
}

/**
 * One of the server's two modes, and the last state that it sent.
 * @template T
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
   * @param {Parameters<typeof request>} parameters of a request that is answered with the state
   * @returns {Promise<T>}
   */
  async load(...parameters) {
    const text = new TextDecoder().decode(await request(...parameters));
    if (this.state && text === this.text) return this.state;
    const state = JSON.parse(text);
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
