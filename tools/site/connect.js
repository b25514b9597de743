// Runs before the page's own modules. It answers their fetch() of api/ from the back end in this
// browser, and says when that cannot start or cannot keep their work.
/* global BUILD, WORKER_SOURCE -- assemble.py defines them */
import { BoardView } from "../web/board/board.js";
import { element, find, html, redraw } from "../web/dom.js";
import { term, translatePage } from "../web/language.js";
import { STRINGS } from "../web/strings.js";
import { SITE_STRINGS } from "./strings.js";
import { Tabs } from "./tabs.js";

/** @import { Board } from "../web/types.js" */

const download = fetch.bind(window);

/** @param {string} id of a link to the file, which in the single file is a data: address */
async function fileAt(id) {
  const response = await download(find(id, HTMLLinkElement).href);
  if (!response.ok) throw new Error(`${id}: ${response.status} ${response.statusText}`);
  return response.blob();
}

const files = Promise.all([fileAt("backend-file"), fileAt("book-file")]);
const tabs = new Tabs(
  BUILD,
  WORKER_SOURCE,
  files.then(([wasm, book]) => ({ wasm, book })),
);

const banner = html("p", { id: "site-banner", role: "alert", hidden: true });
let unsaved = false;
let edited = false;

/**
 * @param {keyof typeof SITE_STRINGS | null} key null hides the banner
 * @param {string | null} cause in the browser's words
 */
function warn(key, cause = null) {
  const offer =
    key === "notKept"
      ? {
          label: "download",
          click: () => element(`${document.body.dataset.showing}-download`).click(),
        }
      : { label: "reload", click: () => location.reload() };
  banner.hidden = !key;
  redraw(banner, [key, cause], () => [
    key && html("span", {}, term(key), cause && ` (${cause})`),
    key && html("button", { click: offer.click }, term(offer.label)),
  ]);
}

/** An empty board, while the engine starts. The function that it gives takes that away. */
function showEmptyBoard() {
  const view = new BoardView(find("board", SVGSVGElement), () => {});
  const board = {
    draft: null,
    size: 14,
    centre: ["g7", "h8"],
    side: "white",
    white: [],
    black: [],
    choices: [],
  };
  view.draw(/** @type {Board} */ (/** @type {unknown} */ (board)));
  view.layers.points.remove(); // nothing may be clicked yet
  document.body.dataset.showing = location.hash === "#study" ? "study" : "play";
  element("prompt").textContent = term("starting");
  return () => Object.values(view.layers).forEach((layer) => layer.remove());
}

Object.assign(STRINGS, SITE_STRINGS);
document.body.prepend(banner);
translatePage();
export const removeEmptyBoard = showEmptyBoard();
tabs.onFailure = (/** @type {string} */ cause) => warn("cannotStart", cause);

window.fetch = async (address, options = {}) => {
  const [route, search] = String(address).split("?");
  const method = options.method ?? "GET";
  const query = Object.fromEntries(new URLSearchParams(search));
  const body = await new Response(options.body).arrayBuffer();
  if (tabs.outdated) warn("otherVersion");
  const call = () => tabs.call({ method, path: `/${route}`, query, body }, options.signal);
  // What only reads may be asked again, if the owner has changed meanwhile.
  const answer = await call().catch((error) =>
    method === "GET" && !options.signal?.aborted ? call() : Promise.reject(error),
  );
  // Asks the browser not to clear the storage when the disk runs low.
  if (method !== "GET" && !edited) navigator.storage?.persist().catch(() => {});
  edited ||= method !== "GET";
  unsaved = answer.unsaved !== null;
  document.body.classList.toggle("unsaved", unsaved);
  warn(unsaved ? "notKept" : null, answer.unsaved);
  return new Response(answer.body, {
    status: answer.status,
    headers: { "Content-Type": answer.type },
  });
};

addEventListener("beforeunload", (event) => unsaved && edited && event.preventDefault());

// The page's first request would time out on a slow network. It reports a failure, though.
await files.catch(() => {});

// Only a hosted copy has a manifest. Its files are in the browser's cache by now, so the service
// worker does not download them again.
if (document.querySelector('link[rel="manifest"]'))
  navigator.serviceWorker
    ?.register("service-worker.js")
    .then((registration) => registration.update())
    .catch(() => {}); // as when offline
