// Chromium, with the game served to it and a watch kept for faults.

import assert from "node:assert/strict";
import { chromium } from "playwright-core";
import which from "which";
import { installClock, watchHistory, watchModules, watchStorage } from "./clock.js";
import { built, serve } from "./site.js";
import { PATIENCE_MS } from "./wait.js";

// The headless shell opens a page in half the time.
const BROWSER_NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"];

// A name for this machine that a browser does not trust, as it does not one on a home network.
const INSECURE_HOST = "linefall.test";

let browser;
export const closeBrowser = async () => (await browser)?.close();

function launch() {
  const names = process.env.CHROMIUM ? [process.env.CHROMIUM] : BROWSER_NAMES;
  const executablePath = names.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  assert(executablePath, `Found no ${names.join(" or ")}. Install Chromium, or set CHROMIUM to its path.`);
  // Without a graphics card, Chromium is much quicker if it does not emulate one.
  const args = ["--disable-gpu", "--no-proxy-server", `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`];
  return chromium.launch({ executablePath, args });
}

/**
 * Runs `body` with a server and a browser profile of its own, and then fails if a page logged an
 * error, threw, broke its content security policy or asked another origin for anything.
 *
 * `body` is given `open(hash)`, which opens the site in a new tab, and the `context` and `site`.
 * The options are Playwright's for a context (`viewport`, `hasTouch` ...), and four more: `files`
 * to serve in place of the game, `expected`, a pattern for faults that the test itself causes,
 * `realTime`, without which the page's clock stands still until the test runs it, and `insecure`,
 * which serves it as plain HTTP from another machine would be. `served` is a site to visit in
 * place of a static one.
 */
export async function visit({ files = built(), served, expected, realTime, insecure, ...options }, body) {
  browser ??= launch();
  const context = await (await browser).newContext(options);
  const site = served ?? (await serve(files));
  if (insecure) site.url = site.url.replace("127.0.0.1", INSECURE_HOST);
  context.setDefaultTimeout(PATIENCE_MS);
  // The game takes its seeds from this, so each run deals the same pieces.
  await context.addInitScript(() => {
    Math.random = () => 0.5;
  });
  await context.addInitScript(watchHistory);
  await context.addInitScript(watchModules);
  await context.addInitScript(watchStorage);
  if (!realTime) await context.addInitScript(installClock);
  const faults = await watchForFaults(context, new URL(site.url).origin);
  const unexpected = () => faults.filter((fault) => !expected?.test(fault));

  async function open(hash = "") {
    const page = await context.newPage();
    await page.goto(new URL(hash, site.url).href);
    await page.locator(".splash").waitFor({ state: "detached" });
    return page;
  }

  let outcome;
  try {
    outcome = await body({ open, context, site });
  } catch (error) {
    // A panic in the page explains more than the wait that it made time out.
    if (unexpected().length === 0) throw error;
    throw new Error(unexpected().join("\n"), { cause: error });
  } finally {
    await context.close();
    site.stop();
  }
  assert.deepEqual(unexpected(), []);
  return outcome;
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
