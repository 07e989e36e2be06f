// What every browser test stands on. A test looks like this:
//
//   pageTest("the title is shown", async ({ open }) => {
//     const page = await open("#/play?rules=flash");
//     await page.getByRole("heading").waitFor();
//   });

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import axe from "axe-core";
import { chromium } from "playwright-core";
import which from "which";
import { installClock } from "./clock.js";
import { built, serve } from "./site.js";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);
// The headless shell opens a page in half the time.
const BROWSER_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

let browser;
after(async () => (await browser)?.close());

function launch() {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : BROWSER_NAMES;
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  assert(executablePath, `Found no ${names.join(" or ")}. Install Chromium, or set CHROMIUM to its path.`);
  // Without a graphics card, Chromium is much quicker if it does not emulate one.
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/**
 * Runs `body` with a server and a browser profile of its own, and then fails if a page logged an
 * error, threw, broke its content security policy or asked another origin for anything.
 *
 * `body` is given `open(hash)`, which opens the site in a new tab, and the `context` and `site`.
 * The options are Playwright's for a context (`viewport`, `hasTouch` ...), and three more: `files`
 * to serve in place of the game, `expected`, a pattern for faults that the test itself causes, and
 * `realTime`, without which the page's clock stands still until the test runs it.
 */
export async function visit({ files = built(), expected, realTime, ...options }, body) {
  browser ??= launch();
  const context = await (await browser).newContext(options);
  const site = await serve(files);
  context.setDefaultTimeout(PATIENCE_MS);
  if (!realTime) await context.addInitScript(installClock);
  const faults = await watchForFaults(context, new URL(site.url).origin);
  const unexpected = () => faults.filter((fault) => !expected?.test(fault));

  async function open(hash = "") {
    const page = await context.newPage();
    await page.goto(new URL(hash, site.url).href);
    return page;
  }

  try {
    await body({ open, context, site });
  } catch (error) {
    // A panic in the page explains more than the wait that it made time out.
    if (unexpected().length === 0) throw error;
    throw new Error(unexpected().join("\n"), { cause: error });
  } finally {
    await context.close();
    site.stop();
  }
  assert.deepEqual(unexpected(), []);
}

async function watchForFaults(context, origin) {
  const faults = [];
  context.on("console", (message) => {
    if (message.type() === "error") faults.push(`logged: ${message.text()} (${message.location().url})`);
  });
  context.on("weberror", (fault) => faults.push(`threw: ${fault.error()}`));
  context.on("request", (request) => {
    const url = new URL(request.url());
    if (url.protocol !== "data:" && url.origin !== origin) faults.push(`left the origin: ${url}`);
  });
  await context.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) =>
      console.error(`against ${event.violatedDirective}`),
    );
  });
  return faults;
}

/** A test that is one `visit`. The options may be left out. */
export function pageTest(name, ...rest) {
  const body = rest.pop();
  test(name, { timeout: 20 * PATIENCE_MS }, () => visit(rest[0] ?? {}, body));
}

/** Tries `check` until it does not throw, and gives what it returns. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(25);
  }
}

/** Waits until `condition`, which may be asynchronous, holds. */
export function until(condition) {
  return eventually(async () => assert(await condition(), `never came true: ${condition}`));
}

/** Does `step` until `condition` holds. */
export async function repeat(step, condition) {
  for (let steps = 0; !(await condition()); steps++) {
    assert(steps < 200, `never came true: ${condition}`);
    await step();
  }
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
  const found = await page.evaluate(async (runOnly) => {
    // Colours are judged as they end up, not halfway through a fade.
    for (const animation of document.getAnimations()) animation.finish();
    const { violations } = await axe.run({ preload: false, resultTypes: ["violations"], runOnly });
    return violations.flatMap(({ id, nodes }) =>
      nodes.map((it) => `${id}: ${it.html}: ${it.failureSummary}`),
    );
  }, runOnly);
  assert.deepEqual(found, []);
}
