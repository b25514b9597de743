// What the routes promise about naming a state, and about a game's clocks and autosave.
import assert from "node:assert/strict";
import { describe, it } from "node:test";
import { TWO_PEOPLE, until, withServer } from "./server.js";

/** @import { Server } from "./server.js" */

/**
 * Gives the status of an action that names a state.
 * @type {(server: Server, mode: string, state: string, action: object) => Promise<number | undefined>}
 */
const statusOn = async (server, mode, state, action) =>
  (await server.send("POST", `/api/${mode}?state=${state}`, JSON.stringify(action))).status;

describe("an action", () => {
  it("is refused on a version or an epoch that has passed, and changes nothing", () =>
    withServer(["--nodes", "1"], async (server) => {
      const first = await server.play({ action: "move", text: "g7" });
      await until(
        () => server.play(),
        ({ board }) => board.ply === 2,
      );
      assert.equal(await statusOn(server, "play", first.version, { action: "undo" }), 409);
      assert.equal(await statusOn(server, "play", first.epoch, { action: "pause" }), 200);
      const resign = { action: "declare", result: "black" };
      assert.equal(await statusOn(server, "play", first.epoch, resign), 409);
      const { board, outcome, version } = await server.play();
      assert.deepEqual([board.ply, outcome], [2, null]);
      assert.equal(await statusOn(server, "play", version, resign), 200);

      const study = await server.study({ action: "move", text: "g7" });
      await server.study({ action: "annotate", note: "an edit that leaves the board alone" });
      assert.equal(await statusOn(server, "study", study.version, { action: "undo" }), 409);
      assert.equal(await statusOn(server, "study", study.epoch, { action: "new" }), 200);
      const late = await server.send("PUT", `/api/study/record?state=${study.epoch}`, "g7");
      assert.equal(late.status, 409);
    }));

  it("that starts a game is saved before any move, and unplayed games do not pile up", () =>
    withServer([], async (server) => {
      const settings = { ...TWO_PEOPLE, white: { name: "甲队" }, base_ms: 900000 };
      await server.play({ action: "new" });
      await server.play({ action: "new", settings, rules: "small" });
      await server.stop("SIGKILL");
      await server.start();
      assert.ok((await server.play()).autosave.resume_now);
      const {
        rules,
        clocks,
        settings: back,
      } = await server.play({ action: "resume", paused: true });
      assert.deepEqual([rules.name, back.white.name, clocks?.black], ["small", "甲队", 900000]);
      assert.deepEqual((await server.json("GET", "/api/kept")).kept, []);
    }));

  it("that changes the minutes keeps the time used, and can be taken back", () =>
    withServer([], async (server) => {
      await server.play({ action: "new", settings: { ...TWO_PEOPLE, base_ms: 900000 } });
      await server.play({ action: "pause" });
      await server.play({ action: "clock", side: "white", ms: 680000 });
      await server.play({ action: "clock", side: "black", ms: 60000 });
      const change = async (/** @type {number} */ base_ms) =>
        (await server.play({ action: "configure", settings: { base_ms } })).clocks;
      assert.deepEqual(await change(1200000), { white: 980000, black: 360000 });
      assert.equal(await change(0), null);
      assert.deepEqual(await change(900000), { white: 680000, black: 60000 });
    }));
});
