// A tournament's exported site.

import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { photograph, SCREENS, smallTargets } from "./screens.js";
import { folder, launch, report, says, visit } from "./support.js";
import { listen } from "./world.js";

/** @import { TestContext } from "node:test" */
/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

const ENTRANTS = [
  [`é${"W".repeat(199)}`, "miner"],
  ["The Royal Society for Putting Things on Top of Other Things", "wanderer"],
  ['"><img src=x>', "idle"],
  ["Ada", "miner,return_at=100"],
];
const rows = ENTRANTS.map(([name, bot]) => `[[entrant]]\nname = '${name}'\nbot = '${bot}'\n`);
writeFileSync(join(folder, "cup.toml"), rows.join(""));
const FLAGS = "--games 2 --seed 1 --set size=24 --set creatures=0 --ticks 60";
/** @type {{ standings: { name: string }[] }} */
const { standings } = report(
  `tournament cup.toml --db two ${FLAGS} --html`,
  "site/the cup #1.html",
);
report(`tournament cup.toml --db four --players 4 ${FLAGS} --html site/four.html`);
const SITE = `${pathToFileURL(join(folder, "site"))}/`;
const PAGE = encodeURIComponent("the cup #1.html");

/** Opens a page that may lead to any other of its site. @param {TestContext} test @param {string} site */
async function enter(test, site, name = PAGE) {
  const page = await visit(test, browser, site);
  await page.goto(site + name);
  return page;
}

/** The names in each game that is on show. @param {Page} page */
function games(page) {
  return page
    .locator(".game:visible")
    .evaluateAll((all) =>
      all.map((row) => [...row.querySelectorAll(".name")].map((it) => it.textContent)),
    );
}

test("a click plays a game, from disk and from a static server", async (t) => {
  const files = createServer(async ({ url }, response) => {
    const path = decodeURIComponent(new URL(`${url}`, "http://site").pathname);
    const type = path.endsWith(".js") ? "text/javascript" : "text/html";
    const file = readFile(join(folder, path)).catch(() => null);
    const bytes = (await file) ?? (path.endsWith("/") ? "A folder" : null);
    response.writeHead(bytes ? 200 : 404, { "content-type": type }).end(bytes);
  });
  for (const site of [SITE, `${await listen(t, files)}site/`]) {
    const page = await enter(t, site);
    const game = page.locator(".game").last();
    const file = decodeURIComponent(`${await game.getByText("Save").getAttribute("href")}`);
    const { hash } = report("replay", join("site", file));
    await game.getByText("Watch").click();
    await says(page, "#check.good", /./);
    await page.keyboard.press("End");
    await page.locator('#app[data-shown="60"]').waitFor();
    await says(page, "aside", hash);

    await page.goto(page.url().replace(/game=\w+/, "game=0123"));
    await says(page, "#problem", "this site does not have the game");
  }
  assert.ok(readFileSync(join(folder, "site/four.html")).length < 30_000, "it holds no viewer");
});

test("a name leads to its games, and a cell to those of its pair", async (t) => {
  const page = await enter(t, SITE);
  const all = await games(page);
  assert.equal(all.length, 12);
  const [first, , third] = standings.map(({ name }) => name);
  const having = (/** @type {string[]} */ ...names) =>
    all.filter((game) => names.every((name) => game.includes(name)));
  for (const link of ["#standings tr:nth-child(4) a", "#cross tr:nth-child(4) .name a"]) {
    await page.click(link);
    assert.deepEqual(await games(page), having(third));
    await page.click("#all");
    assert.deepEqual(await games(page), all);
  }
  await page.click("#cross tr:nth-child(4) td:nth-of-type(1) a");
  assert.deepEqual(await games(page), having(first, third));
  assert.equal(await page.innerText("#games h2:visible"), `Games of ${first} against ${third}`);
  assert.ok(await page.evaluate(() => scrollY > 0));
  assert.equal(await page.locator("img").count(), 0);
});

test("no name hides a result, on any screen", async (t) => {
  for (const name of [PAGE, "four.html"]) {
    const page = await enter(t, SITE, name);
    for (const [screen, size] of Object.entries(SCREENS)) {
      await page.setViewportSize(size);
      await photograph(page, `report-${name === PAGE ? "two" : "four"}-${screen}`, true);
      const hidden = await page.locator("th, td").evaluateAll((cells) =>
        cells.flatMap((cell) => {
          const isCut = cell.scrollWidth > cell.clientWidth + 1;
          return isCut || cell.getBoundingClientRect().right > innerWidth ? cell.textContent : [];
        }),
      );
      assert.deepEqual(hidden, [], `${name} ${screen}`);
      if (size.width < 800) assert.deepEqual(await smallTargets(page, "a"), [], screen);
    }
  }
});
