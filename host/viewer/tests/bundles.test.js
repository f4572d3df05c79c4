// The committed bundles, which are what the binary serves.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { OPTIONS } from "../bundle.js";

const { outputFiles } = await build({ ...OPTIONS, write: false });

test("the committed bundles were built from today's sources", () => {
  const committed = readdirSync(join(OPTIONS.absWorkingDir, OPTIONS.outdir));
  assert.deepEqual(committed.sort(), outputFiles.map(({ path }) => basename(path)).sort());
  for (const { path, text } of outputFiles) {
    const advice = `${basename(path)} is stale: run npm --prefix host/viewer run bundle`;
    assert.ok(readFileSync(path, "utf8") === text, advice);
  }
});

test("no bundle can end the element that holds it, or open a comment in it", () => {
  for (const { path, text } of outputFiles) {
    assert.equal(text.match(/<\/(script|style)|<!--/i)?.[0], undefined, path);
  }
});
