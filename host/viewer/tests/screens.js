// What the tests of the pages' layouts share.

import { mkdirSync } from "node:fs";
import { join } from "node:path";

/** @import { Page } from "playwright-core" */

export const SCREENS = {
  phone: { width: 360, height: 640 },
  sideways: { width: 568, height: 320 },
  "wide-sideways": { width: 844, height: 390 },
  tablet: { width: 768, height: 1024 },
  "half-screen": { width: 960, height: 1000 },
  desktop: { width: 1280, height: 800 },
};

/** Saves a picture in the folder that `OREBIT_SCREENSHOTS` names, if it is set. @param {Page} page @param {string} name */
export async function photograph(page, name, fullPage = false) {
  const folder = process.env.OREBIT_SCREENSHOTS;
  if (!folder) return;
  mkdirSync(folder, { recursive: true });
  await page.screenshot({ path: join(folder, `${name}.png`), fullPage });
}

/** The things to press that are on show and under 44 px either way. @param {Page} page @param {string} selector */
export function smallTargets(page, selector) {
  return page.locator(selector).evaluateAll((all) =>
    all.flatMap((it) => {
      const { width, height } = it.getBoundingClientRect();
      const isSmall = it.checkVisibility() && Math.min(width, height) < 43.9;
      return isSmall ? `${it.id || it.textContent}: ${width}×${height}` : [];
    }),
  );
}
