// `orebit dev --view` and `orebit console --view`, in Chromium.

import assert from "node:assert/strict";
import { copyFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  CHATTY,
  cameraOf,
  folder,
  goTo,
  launch,
  RAINMAKER,
  report,
  says,
  serve,
  shown,
  visit,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

test("dev shows its match, its errors and its reloads, under one camera", async (t) => {
  const bot = join(folder, "bot.wat");
  writeFileSync(bot, CHATTY);
  const match = "bot.wat miner --seed 5 --ticks 150";
  const { url, stop } = await serve(`dev ${match} --rate 50 --view`);
  t.after(stop);
  const page = await visit(t, browser, url);
  await shown(page, 150);
  await says(page, "#hash", report(`run ${match} --out one.orb`).hash);
  assert.ok(await page.isHidden("#console"));

  await page.click("#zoom-in");
  await page.keyboard.press("d");
  const camera = await cameraOf(page);
  await goTo(page, 30);
  await page.check("#tab-logs");
  await says(page, "#lines .now", "</script><b>x");

  writeFileSync(bot, "(module <b>");
  await says(page, "#host-error", "bot.wat");
  writeFileSync(bot, CHATTY.replace("</script>", "reloaded!"));
  await says(page, "#lines .now", "30reloaded!");
  await page.locator("#host-error").waitFor({ state: "hidden" });
  assert.deepEqual(await cameraOf(page), camera);

  await stop();
  await says(page, "#status", "The host has stopped");
});

test("the page's console line plays the match, and no other page's does", async (t) => {
  const { url, stop } = await serve("console --level first-steps --seed 1 --paused --view");
  t.after(stop);
  const page = await visit(t, browser, url);
  await shown(page, 0);
  assert.equal(await page.inputValue("#fog"), "1");

  /** @param {string} body @param {Record<string, string>} headers */
  const post = async (body, headers) =>
    (await fetch(`${url}line`, { method: "POST", body, headers })).status;
  const own = { origin: new URL(url).origin };
  assert.equal(await post("echo stranger", { origin: "http://example.test" }), 403);
  assert.equal(await post("echo stranger", {}), 403);
  assert.equal(await post(`echo stranger${" ".repeat(20_000)}`, own), 413);
  assert.equal(await post("echo stranger\nquit", own), 400);
  assert.equal(await post("echo friend", own), 202);

  for (const line of ["select 1", "move east", "fly", "echo <b>x", "step 2"]) {
    await page.fill("#line", line);
    await page.press("#line", "Enter");
  }
  await shown(page, 2);
  await says(page, "#output", "friend");
  await says(page, "#output div", /^error: .*fly/);
  await says(page, "#output div", /^<b>x$/);
  await says(page, "#entity-log", "move east");
  assert.doesNotMatch(`${await page.textContent("#output")}`, /stranger/);
  await page.press("#line", "ArrowUp");
  assert.equal(await page.inputValue("#line"), "step 2");
});

test("a bot cannot set the weather of a live match", async (t) => {
  copyFileSync(RAINMAKER, join(folder, "rainmaker.wat"));
  const { url, stop } = await serve("dev rainmaker.wat idle --seed 5 --ticks 20 --rate 50 --view");
  t.after(stop);
  const page = await visit(t, browser, url);
  await shown(page, 20);
  assert.ok(await page.isHidden("#weather"));
});
