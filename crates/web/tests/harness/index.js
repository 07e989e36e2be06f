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
import { built, serve } from "./site.js";

const PATIENCE_MS = 30_000;
const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];

let browser;
after(async () => (await browser)?.close());

function launch() {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : BROWSER_NAMES;
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  assert(executablePath, `Found no ${names.join(" or ")}. Install Chromium, or set CHROMIUM to its path.`);
  return chromium.launch({ executablePath });
}

/**
 * Runs `body` with a server and a browser profile of its own, and then fails if a page logged an
 * error, threw, broke its content security policy or asked another origin for anything.
 *
 * `body` is given `open(hash)`, which opens the site in a new tab, and the `context` and `site`.
 * The options are Playwright's for a context (`viewport`, `hasTouch` ...), and two more: `files`
 * to serve in place of the game, and `expected`, a pattern for faults that the test itself causes.
 */
export async function visit({ files = built("web"), expected, ...options }, body) {
  browser ??= launch();
  const context = await (await browser).newContext(options);
  const site = await serve(files);
  context.setDefaultTimeout(PATIENCE_MS);
  const faults = await watchForFaults(context, new URL(site.url).origin);
  const unexpected = () => faults.filter((fault) => !expected?.test(fault));

  async function open(hash = "") {
    const page = await context.newPage();
    await page.goto(site.url + hash);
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
  test(name, { timeout: 6 * PATIENCE_MS }, () => visit(rest[0] ?? {}, body));
}

/** Waits until `condition`, which may be asynchronous, holds. */
export async function until(condition) {
  const deadline = Date.now() + PATIENCE_MS;
  while (!(await condition())) {
    assert(Date.now() < deadline, `never came true: ${condition}`);
    await sleep(25);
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

/** Fails if axe-core finds anything wrong with the page as it now stands. */
export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() => window.axe.run({ preload: false }));
  const found = violations.flatMap(({ id, help, nodes }) =>
    nodes.map(({ html }) => `${id}: ${help}: ${html}`),
  );
  assert.deepEqual(found, []);
}
