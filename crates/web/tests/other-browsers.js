// One short visit in Firefox and in WebKit, through WebDriver. Chromium has the full tests.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { test } from "node:test";
import { promisify } from "node:util";
import { Builder, By, Key } from "selenium-webdriver";
import portprober from "selenium-webdriver/net/portprober.js";
import remote from "selenium-webdriver/remote/index.js";
import which from "which";
import { folder, LINEFALL, startServer } from "./harness/online.js";
import { readBoard } from "./harness/screen.js";
import { eventually, PATIENCE_MS, until } from "./harness/wait.js";

const BROWSERS = {
  Firefox: {
    driver: "geckodriver",
    capabilities: () => ({
      browserName: "firefox",
      "moz:firefoxOptions": { binary: which.sync(process.env.FIREFOX ?? "firefox-esr") },
    }),
  },
  // The driver knows where its own MiniBrowser is, and starts it with --automation.
  WebKit: { driver: "WebKitWebDriver", capabilities: () => ({ browserName: "MiniBrowser" }) },
};

/** Starts a browser, which ends with the test. */
async function launch(t, { driver, capabilities }) {
  const port = await portprober.findFreePort();
  const options = { loopback: true, port, args: [`--port=${port}`] };
  const service = new remote.DriverService(which.sync(driver), options);
  let browser;
  t.after(async () => {
    await browser?.quit();
    await service.kill();
  });
  const address = await service.start(PATIENCE_MS);
  browser = await new Builder().usingServer(address).withCapabilities(capabilities()).build();
  return browser;
}

/** What a player does in `browser`. */
function playerIn(browser) {
  const words = () => browser.executeScript("return document.body.innerText");
  const stack = async (seat = 0) => {
    const rows = await browser.executeScript(readBoard, { seat });
    return rows.filter((row) => row.includes("#"));
  };
  const sees = (wanted) => eventually(async () => assert.match(await words(), wanted));
  const click = (name) => {
    const path = `//*[self::button or self::a][starts-with(normalize-space(), "${name}")]`;
    return eventually(() => browser.findElement(By.xpath(`${path}[not(ancestor::*[@inert])]`)).click());
  };
  /** Drops pieces until `isDone`. */
  const dropUntil = (isDone) =>
    until(async () => {
      await browser.actions().keyDown(Key.SPACE).pause(30).keyUp(Key.SPACE).pause(120).perform();
      return isDone();
    });
  return { words, stack, sees, click, dropUntil };
}

const timeout = 10 * PATIENCE_MS;
for (const [name, kind] of Object.entries(BROWSERS)) {
  test(`${name} plays, stores, reloads, analyses and joins a room`, { timeout }, async (t) => {
    const site = await startServer(t);
    const browser = await launch(t, kind);
    const { words, stack, sees, click, dropUntil } = playerIn(browser);

    await browser.get(`${site.url}#/play?mode=endless&seed=1`);
    await click("Start");
    await dropUntil(async () => (await stack()).length > 5);
    const hasFont = () => [...document.fonts].some((font) => font.status === "loaded");
    await until(() => browser.executeScript(hasFont));
    await click("Pause");
    await click("End game");
    await sees(/Your first result/);

    // The address of the results names a stored game.
    await browser.navigate().refresh();
    await click("Analyse");
    await sees(/Accuracy\s+\d+%/i);

    await browser.get(`${site.url}#/online`);
    await eventually(() => browser.findElement(By.css("input[type=text]")).sendKeys("Ada"));
    await click("Make a room");
    const link = await eventually(() =>
      browser.findElement(By.css(".invite .link")).getProperty("textContent"),
    );
    const options = { env: { ...process.env, LINEFALL_HOME: folder() }, signal: t.signal };
    const bot = promisify(execFile)(LINEFALL, ["join", link, "--bot", "expert", "--json"], options);
    await until(async () => !/Invite a friend/i.test(await words()));
    await click("Ready");
    await until(async () => (await stack(1)).length > 0);
    await dropUntil(async () => /wins the match/.test(await words()));
    assert.deepEqual(JSON.parse((await bot).stdout), { won: 2, lost: 0 });
  });
}
