// `--listen`, as seen from an address that is not loopback. The file runs itself again in a network
// of its own, which has such an address and which nothing else can reach.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { enter, eventually, launch, report, says, served, shown, visit } from "./support.js";

const OTHER = "192.0.2.1";

if (process.argv[2] !== "inside") {
  const isolated = ["--net", "--map-root-user"];
  const skip =
    spawnSync("unshare", [...isolated, "true"]).status !== 0 && "it needs a network namespace";
  test("--listen, in a network of its own", { skip }, () => {
    const script = `ip link set lo up && ip address add ${OTHER}/32 dev lo && exec "$@"`;
    const node = [process.execPath, fileURLToPath(import.meta.url), "inside"];
    const { NODE_TEST_CONTEXT: _, ...env } = process.env;
    const ran = spawnSync("unshare", [...isolated, "sh", "-c", script, "sh", ...node], { env });
    assert.equal(ran.status, 0, `${ran.stdout}${ran.stderr}`);
    assert.match(`${ran.stdout}`, /pass 2\b/);
  });
} else {
  const browser = await launch();
  test.after(() => browser.close());

  test("a replay is served to another address only when that is asked for", async (t) => {
    const { hash } = report("run miner --seed 1 --ticks 50 --out m.orb");
    const closed = await served(t, "view m.orb");
    await assert.rejects(fetch(closed.url.replace("127.0.0.1", OTHER)));
    assert.doesNotMatch(closed.printed(), /anyone who can reach/);

    const { url, printed } = await served(t, `view m.orb --listen ${OTHER}:0`);
    await eventually(() => printed().includes("anyone who can reach this address"));
    const page = await visit(t, browser, `${url}#tick=50`);
    await says(page, "#hash", hash);
    // Such a page has no clipboard.
    await page.click("#link");
    await says(page, "#toast", "The link is in the address bar");
  });

  test("another address watches a console's match, and cannot type", async (t) => {
    const { url, printed } = await served(t, "console idle --paused --view --listen 0.0.0.0:0");
    const outside = url.replace("127.0.0.1", OTHER);
    const watcher = await visit(t, browser, outside);
    await shown(watcher, 0);
    assert.match(
      `${await watcher.getAttribute("#line:disabled", "placeholder")}`,
      /Only the machine/,
    );
    assert.ok(await watcher.isHidden("#restart"));
    for (const path of ["line", "complete"]) {
      const headers = { origin: new URL(outside).origin };
      const answer = await fetch(outside + path, {
        method: "POST",
        body: "echo stranger",
        headers,
      });
      assert.equal(answer.status, 403);
    }
    await enter(await visit(t, browser, url), "step 3");
    await shown(watcher, 3);
    assert.doesNotMatch(printed(), /stranger/);
  });
}
