// No way of joining loses a seat, and no other world takes its token, in Chromium.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch, says } from "./support.js";
import { arrive, host, isLive, operate, sitDown, tokenOf, type, useToken } from "./world.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

/** @param {Page} page */
function stored(page) {
  return page.evaluate(() => JSON.stringify(localStorage));
}

/** Has the operator type a line, and gives the secret in the answer. @param {Page} operator @param {string} line */
async function secretFrom(operator, line) {
  const secret = /\b[0-9a-f]{32}\b/;
  const answers = operator.locator("#output div", { hasText: secret });
  const earlier = await answers.count();
  await type(operator, line);
  return `${(await answers.nth(earlier).textContent())?.match(secret)}`;
}

test("a double click on Join takes one seat, and keeps its token", async (t) => {
  const world = await host(t, "--invite-only");
  const operator = await operate(t, browser, world);
  for (const gap of [0, 60, 200]) {
    const invitation = await secretFrom(operator, "/invite");
    const page = await arrive(t, browser, `${world.url}#invitation=${invitation}`);
    await page.fill("#name", `ada${gap}`);
    await page.evaluate(async (gap) => {
      const join = document.getElementById("join");
      join?.click();
      await new Promise((done) => setTimeout(done, gap));
      if (join?.checkVisibility()) join.click();
    }, gap);
    await isLive(page);
    await page.evaluate(() => sessionStorage.clear());
    await page.reload();
    await says(page, "#about", `ada${gap}`);
    await page.close();
  }
});

test("a join whose welcome is lost carries on after a reload, or in a new tab", async (t) => {
  const world = await host(t, "--invite-only");
  const operator = await operate(t, browser, world);
  for (const name of ["reloaded", "reopened"]) {
    const page = await arrive(t, browser, world.url);
    let isDeaf = true;
    const { promise: welcomed, resolve } = deferred();
    await page.routeWebSocket(/play$/, (socket) =>
      socket.connectToServer().onMessage((bytes) => (isDeaf ? resolve() : socket.send(bytes))),
    );
    await page.reload();
    await page.fill("#invitation", await secretFrom(operator, "/invite"));
    await page.fill("#name", name);
    await page.click("#join");
    await welcomed;
    if (name === "reopened") await page.evaluate(() => sessionStorage.clear());
    await page.goto("about:blank");
    isDeaf = false;
    await page.goto(world.url);
    // The invitation is spent, and is not needed.
    if (name === "reopened") await sitDown(page, name);
    await says(page, "#about", name);
    assert.doesNotMatch(await stored(page), /claim/);
    await page.close();
  }
});

function deferred() {
  let resolve = () => {};
  const promise = new Promise((done) => {
    resolve = () => done(null);
  });
  return { promise, resolve };
}

test("each world at one address has its own seats, and an earlier release's are kept", async (t) => {
  const first = await host(t);
  const page = await sitDown(await arrive(t, browser, first.url), "ada");
  const token = await tokenOf(page);
  await page.waitForFunction(() => JSON.stringify(localStorage).includes("world"));
  await first.stop("SIGTERM");
  const second = await host(t, "", new URL(first.url).host);
  await says(page, "#elsewhere", "still keeps a seat");
  assert.equal(await page.locator("#resume button").count(), 0);

  await page.evaluate((token) => {
    localStorage.setItem("orebit /", JSON.stringify([{ name: "ada", token, sync: "Verified" }]));
  }, token);
  await page.addInitScript("sessionStorage.clear()");
  await page.reload();
  await says(page, "#refusal", "no such token");
  await sitDown(page, "ada");
  const other = await tokenOf(page);
  assert.notEqual(other, token);

  await second.stop("SIGTERM");
  for (const [world, expected] of /** @type {const} */ ([
    [first, token],
    [second, other],
  ])) {
    const running = await world.resume();
    await page.reload();
    await isLive(page);
    assert.equal(await tokenOf(page), expected);
    await running.stop("SIGTERM");
  }
});

test("the operator gives a seat a new token, and one is forgotten only when asked", async (t) => {
  const world = await host(t);
  const page = await sitDown(await arrive(t, browser, world.url), "ada");
  const old = await tokenOf(page);
  const token = await secretFrom(await operate(t, browser, world), "/token ada");
  await says(page, "#refusal", "a new token");
  await useToken(page, token);
  await isLive(page);
  await page.click("#seat");
  await page.click("#disconnect");
  assert.ok((await stored(page)).includes(old));
  assert.equal(await page.locator("#resume .resume").count(), 1);

  page.once("dialog", (dialog) => dialog.dismiss());
  await page.click("text=Forget");
  assert.ok((await stored(page)).includes(token));
  page.once("dialog", (dialog) => dialog.accept());
  await page.click("text=Forget");
  await page.locator("#resume").waitFor({ state: "hidden" });
  assert.doesNotMatch(await stored(page), new RegExp(`${old}|${token}`));
});

test("a page that closes its socket is answered", async (t) => {
  const page = await arrive(t, browser, (await host(t)).url);
  const closed = await page.evaluate(async () => {
    const socket = new WebSocket(`ws://${location.host}/play`);
    socket.onopen = () => socket.close(1000);
    /** @type {CloseEvent} */
    const event = await new Promise((done) => socket.addEventListener("close", done));
    return [event.code, event.wasClean];
  });
  assert.deepEqual(closed, [1000, true]);
});
