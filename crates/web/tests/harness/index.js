// What every browser test stands on. A test looks like this:
//
//   pageTest("the title is shown", async ({ open }) => {
//     const page = await open("#/play?rules=flash");
//     await page.getByRole("heading").waitFor();
//   });

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { settle } from "./layout.js";
import { closeBrowser, visit } from "./visit.js";
import { PATIENCE_MS, until } from "./wait.js";

export { visit } from "./visit.js";
export { eventually, repeat, until } from "./wait.js";

after(closeBrowser);

/** A test that is one `visit`. The options may be left out. */
export function pageTest(name, ...rest) {
  const body = rest.pop();
  test(name, { timeout: 20 * PATIENCE_MS }, () => visit(rest[0] ?? {}, body));
}

/** Waits until the site is kept for offline use. */
export function untilInstalled(page) {
  return until(() => page.evaluate(() => navigator.serviceWorker.controller?.state === "activated"));
}

/** Makes the page believe that its tab was hidden or shown, which a headless browser never does. */
export function setHidden(page, hidden) {
  return page.evaluate((hidden) => {
    Object.defineProperties(document, {
      hidden: { value: hidden, configurable: true },
      visibilityState: { value: hidden ? "hidden" : "visible", configurable: true },
    });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

/** Fails if axe-core finds anything wrong with the page. It applies all its rules, or `runOnly`. */
export async function assertAccessible(page, runOnly) {
  if (!(await page.evaluate(() => "axe" in window))) await page.evaluate(axe.source);
  // Colours are judged as they end up, not halfway through a fade.
  await settle(page);
  const found = await page.evaluate(async (runOnly) => {
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], runOnly });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((it) => `${id}: ${it.html}: ${it.failureSummary}`),
    );
  }, runOnly);
  assert.deepEqual(found, []);
}
