// One player's whole visit to a live world, which each browser must get through.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { CHATTY, launch, says } from "./support.js";
import { arrive, host, isLive, sitDown, tokenOf, type, until } from "./world.js";

const browser = await launch();
after(() => browser.close());

test("a player joins, moves, speaks, runs a bot, and keeps the seat through a reload and a restart", async (t) => {
  const world = await host(t);
  const page = await sitDown(await arrive(t, browser, world.url), "ada");
  const token = await tokenOf(page);
  const before = await until(page, ({ actor, fleet }) => actor && fleet[0]?.drawn);
  /** @param {typeof before} state */
  const placeOf = ({ fleet }) => `${fleet.find(({ id }) => id === before.actor)?.confirmed}`;
  // Its base is on one side of it at most.
  for (const key of ["ArrowUp", "ArrowLeft"]) await page.keyboard.press(key);
  await until(page, (now) => placeOf(now) !== placeOf(before));

  await type(page, "/shout hello");
  await says(page, "#output", /to all.*hello/);
  await page.check("#tab-bot");
  await page.setInputFiles("#file", {
    name: "chatty.wat",
    mimeType: "",
    buffer: Buffer.from(CHATTY),
  });
  await says(page, "#panel-bot", "chatty");

  await page.reload();
  await says(page, "#about", "ada");
  await world.stop("SIGTERM");
  await isLive(page, false);
  await world.resume();
  await isLive(page);
  assert.equal(await tokenOf(page), token);
});
