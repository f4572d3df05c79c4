// A page and the command that serves it: how it is opened, and what outlives the other.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  CHATTY,
  CHROMIUM_ONLY,
  enter,
  eventually,
  folder,
  goTo,
  launch,
  report,
  says,
  served,
  serving,
  shown,
  start,
  visit,
} from "./support.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

for (const name of ["one", "two"]) {
  writeFileSync(join(folder, `${name}.wat`), CHATTY.replace("</script>", `bot ${name}: `));
}
report("run one.wat --seed 1 --ticks 200 --out one.orb");
report("run two.wat --seed 2 --ticks 30 --out two.orb");

/** Gives the way to wake it. Meanwhile none of its code runs, as in a laptop that is shut. @param {Page} page */
async function putToSleep(page) {
  const session = await page.context().newCDPSession(page);
  await session.send("Debugger.enable");
  const paused = new Promise((done) => session.once("Debugger.paused", done));
  await session.send("Debugger.pause");
  await paused;
  await page.context().setOffline(true);
  return async () => {
    // The network comes back a moment after the page does.
    const failed = page.waitForEvent("requestfailed");
    await session.send("Debugger.resume");
    await failed;
    await page.context().setOffline(false);
  };
}

test("a tab that outlives its host says so, and shows the next one's match alone", async (t) => {
  let host = await served(t, "view one.orb");
  const { port } = new URL(host.url);
  const page = await visit(t, browser, `${host.url}#tick=20`);
  await page.check("#tab-logs");
  await says(page, "#lines .now", "20bot one");
  await host.stop();
  await goTo(page, 199);
  await says(page, "#log-hint", "Cannot fetch the log: the host does not answer.");

  /** @type {[string, number, string | null][]} */
  const hosts = [
    ["view two.orb", 2, "bot two"],
    ["dev one.wat --seed 3 --ticks 30 --rate 100 --view", 3, "bot one"],
    ["console idle --seed 4 --view", 4, null],
    ["dev two.wat --seed 5 --ticks 30 --rate 100 --view", 5, "bot two"],
  ];
  for (const [words, seed, logged] of hosts) {
    await says(page, "#status", "The host has stopped");
    host = await served(t, `${words} --port ${port}`);
    await says(page, "#about", `seed ${seed}`);
    await says(page, "#restarted", "The host was started again");
    assert.equal(await page.isVisible("#console"), logged === null);
    await shown(page, logged ? 30 : 0);
    assert.equal(await page.inputValue("#tick"), logged ? "30" : "0");
    if (logged) {
      await page.check("#tab-logs");
      await says(page, "#lines .now", `30${logged}`);
    }
    await host.stop();
  }
});

test("a file that was opened in the page stays when the host is replaced", async (t) => {
  const first = await served(t, "view one.orb");
  const page = await visit(t, browser, `${first.url}#tick=20`);
  await shown(page, 20);
  await page.setInputFiles("#file", join(folder, "two.orb"));
  await says(page, "#about", "seed 2");
  await first.stop();
  await served(t, `console idle --seed 4 --view --port ${new URL(first.url).port}`);
  await goTo(page, 0);
  await page.click("#play");
  await shown(page, 30);
  assert.match(await page.innerText("#about"), /seed 2/);
  await page.evaluate(() => location.assign("#tick=5"));
  await says(page, "#about", "seed 4");
});

test("a console page that sleeps wakes to the match as it is now", CHROMIUM_ONLY, async (t) => {
  const { url, child, printed } = await served(t, "console miner --seed 7 --paused --view");
  const page = await visit(t, browser, url);
  await enter(page, "step 2");
  await shown(page, 2);
  const wake = await putToSleep(page);
  const echoes = Array.from({ length: 600 }, (_, i) => `echo line ${i}`);
  child.stdin.write(["select 3", ...echoes, "step 300", "{ echo played }", "step", ""].join("\n"));
  await eventually(() => printed().includes("] played"));
  await wake();
  await enter(page, "step 1000");
  await shown(page, 500);
  await says(page, "#status", "Match over");
  await says(page, "#check.good", "500 ticks verified");
  await says(page, "#subject", "bot 3");
  assert.equal(await page.locator("#output div", { hasText: /^line 599$/ }).count(), 1);
});

test("a replay's page that sleeps wakes on its tick, and fetches on", CHROMIUM_ONLY, async (t) => {
  const { url } = await served(t, "view one.orb");
  const page = await visit(t, browser, `${url}#tick=20`);
  await shown(page, 20);
  await (await putToSleep(page))();
  await page.check("#tab-logs");
  await says(page, "#lines .now", "20bot one");
  await page.locator("#host").waitFor({ state: "hidden" });

  // A log that could not be had is asked for again.
  await page.context().setOffline(true);
  await goTo(page, 199);
  await says(page, "#log-hint", "the host does not answer");
  await page.context().setOffline(false);
  await page.locator("#log-hint", { hasText: "does not answer" }).waitFor({ state: "hidden" });
});

test("each command has the desktop open its page, once it is being served", async (t) => {
  const bin = join(folder, "bin");
  const opened = join(folder, "opened");
  mkdirSync(bin);
  /** It is the only program on the PATH, so no real browser can open. @param {string} then */
  const mockOpener = (then) => {
    rmSync(opened, { force: true });
    const script = `#!/bin/sh\necho "$@" >> "${opened}"\n${then}\n`;
    for (const name of ["xdg-open", "open"])
      writeFileSync(join(bin, name), script, { mode: 0o755 });
  };
  /** @param {string} words */
  const run = async (words) => {
    const host = await serving(start(words, { PATH: bin }));
    t.after(host.stop);
    return host;
  };
  for (const words of ["view one.orb", "dev one.wat --seed 1 --view", "console --seed 1 --view"]) {
    // Some openers return only when the browser is closed.
    mockOpener("while kill -0 $PPID; do /bin/sleep 0.1; done");
    const { url, stop } = await run(words);
    await eventually(() => existsSync(opened) && readFileSync(opened, "utf8") === `${url}\n`);
    await says(await visit(t, browser, url), "#about", "seed 1");
    await stop();
  }
  mockOpener("exit 4");
  const unopened = await run("view one.orb --no-open");
  const failed = await run("view one.orb");
  await eventually(() =>
    failed.printed().includes(`No browser could be started. Open ${failed.url}`),
  );
  assert.ok(!readFileSync(opened, "utf8").includes(unopened.url));
});
