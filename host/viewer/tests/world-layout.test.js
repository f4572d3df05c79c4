// The world's page on each size of screen.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { photograph, SCREENS, smallTargets } from "./screens.js";
import { CHATTY, launch, says, visit } from "./support.js";
import { host, sitDown, type, upload } from "./world.js";

/** @import { Page } from "playwright-core" */

const browser = await launch();
after(() => browser.close());

const TARGETS = "button, select, nav input, .check, [type=text], [type=password]";

/** The elements that are on show, and whose middle is off the screen or under another. @param {Page} page @param {string} selector */
function unreachable(page, selector) {
  return page.locator(selector).evaluateAll((all) =>
    all.flatMap((it) => {
      const { x, y, width, height } = it.getBoundingClientRect();
      const top = document.elementFromPoint(x + width / 2, y + height / 2);
      return it.checkVisibility() && !it.contains(top) ? it.id || it.textContent : [];
    }),
  );
}

for (const level of ["", "--level flags --players 2 --paused"]) {
  const game = level ? "flags" : "frontier";
  test(`in ${game}, each screen has all in reach, and the map's middle free`, async (t) => {
    const { url } = await host(t, level);
    const page = await visit(t, browser, url, { viewport: SCREENS.sideways, hasTouch: true });
    await page.locator("#join").waitFor();
    assert.deepEqual(await smallTargets(page, `dialog :is(${TARGETS})`), []);
    await photograph(page, "world-join");
    await sitDown(page, "a-name-as-long-as-any-is");
    await type(page, "/shout Is anyone out there? There is ore to the north.");
    await upload(page, "chatty.wat", CHATTY);
    await says(page, "#bot-state", "chatty");

    for (const [screen, size] of Object.entries(SCREENS)) {
      await page.setViewportSize(size);
      for (const tab of await page.locator("aside nav input:visible").all()) {
        await tab.check();
        const name = `${game}-${screen}-${await tab.getAttribute("id")}`;
        await photograph(page, name);
        assert.deepEqual(await smallTargets(page, TARGETS), [], name);
        const fixed =
          "#map, header button, .pad button, #next, .zoom button, nav input, #line, #say";
        assert.deepEqual(await unreachable(page, fixed), [], name);
        const scrolled = await page.evaluate(() => {
          const { scrollWidth: width, scrollHeight: height } = document.documentElement;
          return { width, height };
        });
        assert.deepEqual(scrolled, size, name);
      }
      const map = await page.locator("#map").boundingBox();
      assert.ok(map && map.width >= 300 && map.height >= 250, screen);
      // The selected robot is in the middle, with a tile or so on each side.
      const middle = { x: map.x + map.width / 2, y: map.y + map.height / 2 };
      for (const button of await page.locator(".orders button:visible").all()) {
        const { x, y, width, height } = (await button.boundingBox()) ?? map;
        const gaps = [x - middle.x, middle.x - x - width, y - middle.y, middle.y - y - height];
        assert.ok(Math.max(...gaps) >= 36, `${screen}: ${await button.innerText()} ${gaps}`);
      }
    }
  });
}
