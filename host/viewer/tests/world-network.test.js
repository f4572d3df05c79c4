// The world's page as it sleeps and wakes, and behind the manual's TLS proxy.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { after, test } from "node:test";
import { eventually, folder, launch, ROOT, says, visit } from "./support.js";
import { arrive, host, isLive, proxy, sitDown, type, until, useToken, walk } from "./world.js";

/** @import { TestContext } from "node:test" */
/** @import { AddressInfo } from "node:net" */

const browser = await launch();
after(() => browser.close());

test("a page that sleeps until the server gives up wakes on the same seat", async (t) => {
  const { url } = await host(t, "--max-idle 2");
  const page = await sitDown(await arrive(t, browser, url), "ada");
  const before = await until(page, ({ selected }) => selected);
  // A page that is stopped in the debugger runs no timer and takes no message, as a frozen one.
  const session = await page.context().newCDPSession(page);
  await session.send("Debugger.enable");
  await session.send("Debugger.pause");
  await eventually(async () => /cause="idle"/.test(await (await fetch(`${url}metrics`)).text()));
  await session.send("Debugger.disable");

  await says(page, "#output", "this page was asleep");
  await says(page, "#output", "connected again");
  const now = await until(page, ({ live }) => live);
  assert.deepEqual([now.seat, now.selected], [before.seat, before.selected]);
  assert.ok(now.tick > before.tick + 20);
  await walk(page);
});

test("a machine that wakes to a dead socket says so, and its order runs once", async (t) => {
  const gate = await proxy(t, (await host(t, "--max-idle 3600")).url);
  const page = await sitDown(await arrive(t, browser, gate.url), "ada");
  // Sleep moves the calendar's clock, and no other.
  const sleep = (/** @type {number} */ milliseconds) =>
    page.evaluate((milliseconds) => {
      const { now } = Date;
      Date.now = () => now() + milliseconds;
    }, milliseconds);
  gate.silence();
  await type(page, "echo awake");
  await sleep(5000);
  await says(page, "#status.bad", "No answer");
  await sleep(3_600_000);
  await page.locator("#output", { hasText: "connected again" }).waitFor({ timeout: 15_000 });
  await says(page, "#status", "Live");
  await walk(page);
  assert.equal(await page.locator("#output div", { hasText: /^awake$/ }).count(), 1);
});

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = /** @type {AddressInfo} */ (server.address());
  await once(server.close(), "close");
  return port;
}

/** Runs nginx as the manual sets it up, until the test ends. @param {TestContext} test @param {number} port @param {string} url */
async function nginx(test, port, url) {
  const cwd = mkdtempSync(join(folder, "nginx-"));
  const key = "-newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem";
  const words = `req -x509 ${key} -subj /CN=127.0.0.1 -out certificate.pem`;
  execFileSync("openssl", words.split(" "), { cwd, stdio: "pipe" });
  const manual = readFileSync(join(ROOT, "docs/guides/host.md"), "utf8");
  const locations = manual.match(/```nginx.*\n([^`]*)```/)?.[1];
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"];
  writeFileSync(
    join(cwd, "nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
    http { access_log off; ${scratch.map((name) => `${name}_temp_path .;`).join(" ")} server {
      listen 127.0.0.1:${port} ssl; ssl_certificate certificate.pem; ssl_certificate_key key.pem;
      ${locations?.replace("http://127.0.0.1:7407/", url)}
    } }`,
  );
  // Debian keeps it in a folder that only root has on the PATH.
  const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
  const child = spawn("nginx", ["-e", "stderr", "-c", "nginx.conf", "-p", cwd], {
    env,
    stdio: "ignore",
  });
  test.after(() => child.kill("SIGKILL"));
  await once(child, "spawn");
  await eventually(() => {
    const socket = connect(port, "127.0.0.1");
    return once(socket, "connect").then(
      () => socket.destroy(),
      () => false,
    );
  });
}

test("behind the manual's nginx, an invitation's link leads to a seat over TLS", async (t) => {
  const port = await freePort();
  const origin = `https://127.0.0.1:${port}`;
  const world = await host(t, `--invite-only --origin ${origin}`);
  await nginx(t, port, world.url);
  /** @type {Set<string>} */
  const sockets = new Set();
  const options = { ignoreHTTPSErrors: true, viewport: { width: 860, height: 560 } };
  const open = (/** @type {string} */ url) =>
    visit(t, browser, url, options, async (page) =>
      page.on("websocket", (it) => sockets.add(it.url())),
    );

  const operator = await useToken(await open(`${origin}/orebit/`), world.operatorToken);
  await isLive(operator);
  await type(operator, "/invite");
  const link = await operator.innerText(".invitation span");
  assert.ok(link.startsWith(`${origin}/orebit/#invitation=`), link);
  await operator.close();

  const page = await sitDown(await open(link), "ada");
  await walk(page);
  await world.stop("SIGTERM");
  await says(page, "#status", "Reconnecting");
  await world.resume();
  await says(page, "#status", "Live");
  await page.reload();
  await says(page, "#about", "ada");
  assert.deepEqual([...sockets], [`wss://127.0.0.1:${port}/orebit/play`]);
});
