// The Match panel's statistics, against those of `orebit stats`.

import assert from "node:assert/strict";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { folder, launch, orebit, ROOT, report, saved, says, visit } from "./support.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

/** Each row's label and numbers, as the terminal would have them. @param {Page} page */
async function rowsOf(page) {
  const rows = await page.locator("#statistics tbody tr:has(td)").allInnerTexts();
  return rows.map((row) => row.replace(/(?<=\d),/g, "").replaceAll("\t", " "));
}

for (const name of ["mining", "flags", "clip"]) {
  test(`the panel has the rows of the command line, for ${name}`, async (t) => {
    const file = `${name}.orb`;
    copyFileSync(join(ROOT, "tests", "golden", file), join(folder, file));
    const { first_tick, ticks, players } = report(`stats ${file}`);
    const page = await visit(t, browser, saved(file, `${name}.html`));
    await says(page, "#statistics h3", `ticks ${first_tick} to ${ticks}`);
    const table = orebit(`stats ${file}`)
      .split("\n\n")
      .find((part) => part.includes("Result"));
    const lines = `${table}`.trimEnd().split("\n").slice(2);
    const expected = lines.map((line) => line.replace(/^\S*\s+/, "").replace(/ +/g, " "));
    assert.deepEqual(
      await rowsOf(page),
      expected.filter((line) => !line.startsWith("score at")),
    );

    await page.selectOption("#fog", "2");
    await page.locator("#statistics thead th").nth(1).waitFor({ state: "detached" });
    await says(page, "#statistics thead th", players[1].name);
    assert.equal((await rowsOf(page)).at(-1), `burned ${players[1].fuel}`);
  });
}
