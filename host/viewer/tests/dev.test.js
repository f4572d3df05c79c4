// `orebit dev --view`, in a browser.

import assert from "node:assert/strict";
import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  CHATTY,
  cameraOf,
  eventually,
  folder,
  goTo,
  launch,
  orebit,
  RAINMAKER,
  report,
  says,
  served,
  shown,
  visit,
} from "./support.js";

const browser = await launch();
after(() => browser.close());

test("dev shows its match, its errors and its reloads, under one camera", async (t) => {
  const bot = join(folder, "bot.wat");
  writeFileSync(bot, CHATTY);
  const match = "bot.wat miner --seed 5 --ticks 150";
  const { url, stop } = await served(t, `dev ${match} --rate 50 --view`);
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

test("each script's error stands until that script is mended, in a box that closes", async (t) => {
  const write = (/** @type {string} */ name, /** @type {string} */ text) =>
    writeFileSync(join(folder, name), text);
  write("a.wat", CHATTY);
  write("b.wat", CHATTY);
  const { url, printed } = await served(t, "dev a.wat b.wat --seed 5 --ticks 9 --rate 50 --view");
  const page = await visit(t, browser, url);
  await says(page, "#status", "Match over");
  write("a.wat", "(module");
  await says(page, "#errors", "a.wat");
  await page.click("#close-errors");
  write("b.wat", CHATTY.replace("</script>", "reloaded!"));
  await says(page, "#news", /Reloaded b.wat.*; a.wat still has an error/);
  await eventually(() => printed().includes("a.wat still has an error"));
  assert.ok(await page.isHidden("#host-error"));
  await page.click("#show-errors");
  await says(page, "#errors", "a.wat");

  write("b.wat", "(module");
  await says(page, "#errors", /a\.wat.*b\.wat/s);
  write("a.wat", CHATTY);
  await says(page, "#news", "b.wat still has an error");
  assert.doesNotMatch(await page.innerText("#errors"), /a\.wat/);
});

test("a level's fault stands until the level changes", async (t) => {
  const level = join(folder, "brittle.wat");
  const text = readFileSync(new URL("brittle.wat", import.meta.url), "utf8");
  writeFileSync(level, text);
  const { url, child } = await served(t, "dev idle --level brittle.wat --rate 50 --view");
  const page = await visit(t, browser, url);
  await says(page, "#errors", "the level faulted on tick 5");
  await says(page, "#status", "Match over");
  writeFileSync(level, text);
  await says(
    page,
    "#news",
    "its code is the same; the match broke off, and only a change plays it",
  );
  assert.ok(await page.isVisible("#errors"));

  writeFileSync(level, text.replace("unreachable", "nop"));
  await says(page, "#status", "Live");
  assert.ok(await page.isHidden("#host-error"));
  await eventually(async () => Number(await page.getAttribute("#app", "data-shown")) > 5);
  child.kill("SIGINT");
  await says(page, "#status", "Match quit");
});

test("a compiler's errors come above its warnings", async (t) => {
  orebit("new noisy --lang c");
  const { url } = await served(t, "dev noisy --ticks 5 --view");
  const page = await visit(t, browser, url);
  await shown(page, 5);
  writeFileSync(join(folder, "noisy/src/more.c"), "#warning first\n#error second\n");
  await says(page, "#errors", "error: second");
  assert.doesNotMatch(await page.innerText("#errors"), /first/);
  assert.match(await page.innerText("#host-error"), /error: second.*warning: first/s);
});

test("a bot cannot set the weather of a live match", async (t) => {
  copyFileSync(RAINMAKER, join(folder, "rainmaker.wat"));
  const { url } = await served(t, "dev rainmaker.wat idle --seed 5 --ticks 20 --rate 50 --view");
  const page = await visit(t, browser, url);
  await shown(page, 20);
  assert.ok(await page.isHidden("#weather"));
});
