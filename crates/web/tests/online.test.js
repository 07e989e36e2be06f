// Rooms and leaderboards, on a real server.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { assertAccessible, eventually, pageTest, until, visit } from "./harness/index.js";
import { assertLaidOut, SIZES } from "./harness/layout.js";
import { folder, linefall, startServer, startTerminal, throughProxy } from "./harness/online.js";
import {
  assertStack,
  button,
  choose,
  click,
  downloaded,
  follow,
  heading,
  reload,
  stack,
  text,
} from "./harness/screen.js";
import { PATIENCE_MS } from "./harness/wait.js";

const SLOW = { timeout: 20 * PATIENCE_MS };

/** A browser of its own on the site that is `served`. `luck` decides its ids, so no two browsers share one. */
function browser(served, luck, body, options) {
  return visit({ served, realTime: true, expected: /WebSocket/, ...options }, async (visited) => {
    await visited.context.addInitScript((luck) => {
      Math.random = () => luck;
    }, luck);
    return body(visited.open);
  });
}

async function makeRoom(open, name) {
  const page = await open();
  await click(page, "Online");
  await page.getByLabel("Your name").fill(name);
  await click(page, "Make a room");
  await heading(page, "Invite a friend to play");
  return page;
}

/** Drops a piece, and again if it came too early to count, and gives the stack. */
function drop(page) {
  return eventually(async () => {
    const before = await stack(page);
    await page.keyboard.press("Space", { delay: 150 });
    const after = await stack(page);
    assert.notDeepEqual(after, before);
    return after;
  });
}

/** The one replay in `home`, once it has been verified. */
function onlyReplay(home) {
  const [name, ...others] = readdirSync(join(home, "games"));
  assert.deepEqual(others, []);
  linefall(home, ["replay", "verify", join(home, "games", name)]);
  return readFileSync(join(home, "games", name));
}

async function storedReplay(page) {
  await follow(page, "#/records?tab=backup");
  const home = folder();
  linefall(home, ["import", "-"], await downloaded(page, "Export"));
  return onlyReplay(home);
}

test("two browsers and a terminal agree on a match, through delay, a reload and a cut", SLOW, async (t) => {
  const site = await throughProxy(t, await startServer(t), 150);
  await browser(site, 0.25, (openFirst) =>
    browser(site, 0.75, async (openSecond) => {
      const ada = await makeRoom(openFirst, "Ada");
      await choose(ada, "Rounds to win", "1");
      const link = await ada.locator(".invite .link").textContent();
      const bo = await openSecond(link);
      await bo.getByLabel("Your name").fill("<b>Bo");
      await bo.getByLabel("Your name").press("Enter");
      await text(ada, "<b>Bo");
      const cy = startTerminal(t, ["join", link, "--name", "Cy"]);
      await until(() => cy.text().includes("<b>Bo") && cy.text().includes("one round"));
      cy.press("r");
      await click(ada, "Ready");
      await click(bo, "Ready");

      await drop(ada);
      await drop(bo);
      const built = await drop(bo);
      await eventually(async () => assert.equal((await stack(ada, { seat: 1 })).length, built.length));
      await reload(bo);
      await assertStack(bo, built);

      site.cut();
      await text(ada, "Connecting again");
      await ada.getByText("Connecting again").first().waitFor({ state: "detached" });
      await until(async () => {
        cy.press("Space");
        await bo.keyboard.press("Space", { delay: 150 });
        return cy.text().includes("Ada wins the match");
      });
      await heading(ada, "You win the match");
      await heading(bo, "Ada wins the match");

      const record = onlyReplay(cy.home);
      assert.deepEqual(await storedReplay(ada), record);
      assert.deepEqual(await storedReplay(bo), record);
    }),
  );
});

test("a host who closes the tab and opens the link again is still the host", SLOW, async (t) => {
  await browser(await startServer(t), 0.5, async (open) => {
    const first = await makeRoom(open, "Ada");
    const link = await first.locator(".invite .link").textContent();
    await first.close();
    await text(await open(link), "you, host");
  });
});

test("a room fits every screen, and its host plays a bot over plain HTTP", SLOW, async (t) => {
  await browser(
    await startServer(t),
    0.5,
    async (open) => {
      const page = await makeRoom(open, "Wolfeschlegelsteinha");
      await click(page, "Full");
      await text(page, "Remove Full");
      await assertAccessible(page);
      for (const size of Object.values(SIZES)) {
        await page.setViewportSize(size);
        await assertLaidOut(page);
      }
      await click(page, "Ready");
      await page.locator(".countdown").first().waitFor({ state: "attached" });
      await until(async () => (await stack(page, { seat: 1 })).length > 0);
      await click(page, "Leave");
      await button(page.getByRole("dialog"), "Leave").click();
      await heading(page, "Online");
    },
    { insecure: true },
  );
});

test("a result is posted, and a stranger races it", SLOW, async (t) => {
  const site = await startServer(t);
  await browser(site, 0.25, async (open) => {
    const page = await open("#/play?mode=endless");
    await click(page, "Start");
    await drop(page);
    await click(page, "Pause", "End game", "Post online");
    await page.getByLabel("Your name").fill("Ada");
    await click(page, "Post");
    await text(page, "Your best is number 1");
  });
  await browser(site, 0.75, async (open) => {
    const page = await open("#/leaderboard?mode=endless");
    await text(page, "1. Ada");
    await assertAccessible(page);
    await click(page, "Race");
    await text(page, "Race a ghost");
  });
});

pageTest("a site with no server says how to get one", { expected: /WebSocket/ }, async ({ open }) => {
  const page = await open("#/online");
  await click(page, "Make a room");
  await eventually(async () => {
    await follow(page, "#/online");
    assert(await page.getByText("linefall serve --listen").isVisible());
  });
});
