// What only a real browser can show of storage. The store's own tests cover its logic.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { run } from "./harness/clock.js";
import { eventually, pageTest, until, visit } from "./harness/index.js";
import {
  assertFigure,
  assertStack,
  button,
  click,
  countDown,
  downloaded,
  endGame,
  go,
  heading,
  home,
  importFile,
  reload,
  stack,
  startGame,
  startGameIn,
  switchOff,
  tap,
  text,
} from "./harness/screen.js";

/** Plays a game of one piece to its result. */
async function playOne(page, seed) {
  await startGameIn(page, "modern", "endless", seed);
  await tap(page, "Space");
  await endGame(page);
}

/** The history leaves out short games, so they are counted by the name of a backup. */
async function assertGames(page, count) {
  await go(page, "#/records?tab=backup");
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, "Export everything")]);
  assert.match(download.suggestedFilename(), new RegExp(`-${count}-games?\\.`));
}

/** The switch for this setting, on the Game tab. */
async function setting(page, name) {
  await go(page, "#/settings?tab=game");
  return page.getByRole("switch", { name });
}

/** Gives every chunk in base64, by its key. If `added` is given, it replaces them all first. */
function chunks(page, added) {
  return page.evaluate(async (added) => {
    const answer = (request) =>
      new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const database = await answer(indexedDB.open("linefall"));
    const store = database.transaction("chunks", "readwrite").objectStore("chunks");
    if (added) store.clear();
    for (const [key, value] of Object.entries(added ?? {})) {
      const bytes = Uint8Array.from(atob(value), (letter) => letter.charCodeAt(0));
      store.put(bytes, key);
    }
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(answer));
    database.close();
    return Object.fromEntries(keys.map((key, at) => [key, btoa(String.fromCharCode(...values[at]))]));
  }, added);
}

/** Waits until a journal has its snapshot and this many steps. */
const untilJournalled = (page, steps) =>
  until(async () => {
    const keys = Object.keys(await chunks(page));
    return keys.filter((key) => key.startsWith("journals/")).length > steps;
  });

/** A game with three pieces safely in its journal, and its stack. */
async function threePieces(open) {
  const page = await startGame(open);
  await tap(page, "Space", "ArrowLeft", "ArrowLeft", "Space", "c", "x", "Space");
  await untilJournalled(page, 2);
  return { page, rows: await stack(page) };
}

/** Resumes that game from the home screen, and ends it with a fourth piece. */
async function assertResumes(page, rows) {
  await click(page, "Resume");
  await heading(page, "Paused");
  await click(page, "Resume");
  await countDown(page);
  await assertStack(page, rows);
  await run(page, 200);
  await tap(page, "Space");
  await assertFigure(await endGame(page), "Pieces", "4");
  await assertGames(page, 1);
}

const WARNING = /may clear/;

for (const isKept of [true, false]) {
  pageTest(`the browser is asked once to keep the games, and says ${isKept}`, async ({ open, context }) => {
    await context.addInitScript((isKept) => {
      window.asked = 0;
      // A new tab's blank page has no storage.
      if (!navigator.storage) return;
      navigator.storage.persist = async () => {
        window.asked++;
        return isKept;
      };
    }, isKept);
    const page = await open();
    await playOne(page, 1);
    if (!isKept) await text(page, WARNING);
    await playOne(page, 2);
    await assertGames(page, 2);
    assert.equal(await page.evaluate(() => window.asked), 1);
    assert.equal(await page.getByText("has not promised").count(), isKept ? 0 : 1);
  });
}

pageTest("on plain HTTP, two tabs lose no game and no setting", { insecure: true }, async ({ open }) => {
  const names = ["Ghost piece", "Next pieces"];
  const tabs = [await open(), await open()];
  assert.equal(await tabs[0].evaluate(() => navigator.locks), undefined);
  const use = async (page, tab) => {
    await switchOff(await setting(page, names[tab]));
    for (const seed of [1, 2]) await playOne(page, 10 * tab + seed);
  };
  await Promise.all(tabs.map(use));
  for (const tab of tabs) await tab.close();

  const page = await open();
  for (const name of names) assert.equal(await (await setting(page, name)).isChecked(), false);
  await assertGames(page, 4);
  await text(page, WARNING);
});

pageTest(
  "a game is offered once its tab has closed, and not before",
  { insecure: true },
  async ({ open }) => {
    const { page, rows } = await threePieces(open);
    const other = await open();
    await home(other);
    assert.equal(await button(other, "Resume").count(), 0);
    await assertGames(other, 1);

    await page.close();
    await assertResumes(await open(), rows);
  },
);

pageTest("a game is offered after its tab has crashed", async ({ open, context }) => {
  const { page, rows } = await threePieces(open);
  const session = await context.newCDPSession(page);
  // The tab does not live to answer.
  session.send("Page.crash").catch(() => {});
  await page.waitForEvent("crash");
  await assertResumes(await open(), rows);
});

pageTest("a reload takes its game back without waiting for an answer", async ({ open, context }) => {
  const { page, rows } = await threePieces(open);
  await context.addInitScript(() => {
    AbortSignal.timeout = () => new AbortController().signal;
  });
  await reload(page);
  await heading(page, "Paused");
  await assertStack(page, rows);
});

pageTest("everything moves to another browser in one file, and nothing doubles", async ({ open }) => {
  const page = await open();
  await switchOff(await setting(page, "Ghost piece"));
  await playOne(page, 1);
  await playOne(page, 2);
  await go(page, "#/records?tab=backup");
  const file = await downloaded(page, "Export everything");

  await visit({}, async ({ open }) => {
    const other = await open("#/records");
    await importFile(other, file);
    await text(other, "Added 2 games");
    await importFile(other, file);
    await text(other, "2 games were here already");
    await assertGames(other, 2);
    assert.equal(await (await setting(other, "Ghost piece")).isChecked(), false);
  });
});

pageTest("the database of release 0.1 opens whole", async ({ open }) => {
  const dump = new URL("../../app/tests/data/release-0.1/browser-database.json", import.meta.url);
  const page = await open();
  await chunks(page, JSON.parse(readFileSync(dump, "utf8")));
  await reload(page);
  await click(page, "Resume");
  await heading(page, "Paused");
  await text(page, "Expert");
  assert.equal(await (await setting(page, "Ghost piece")).isChecked(), false);
  await assertGames(page, 3);
  await go(page, "#/records?tab=history");
  await page.getByRole("cell", { name: "Flash" }).first().waitFor();
});

pageTest("a damaged game is set aside, and can be downloaded", async ({ open }) => {
  const page = await open();
  await chunks(page, { "games/torn.linefall\x0000000000": btoa("LNFL\x01 torn") });
  await reload(page);
  await text(page, /torn.linefall.*set aside/);
  await go(page, "#/records?tab=backup");
  assert.equal(`${await downloaded(page, "Download")}`, "LNFL\x01 torn");
});

pageTest("with no room the game says so, and saves once there is some", async ({ open, context }) => {
  const page = await open();
  const session = await context.newCDPSession(page);
  const { origin } = new URL(page.url());
  // Chromium remembers how much room there was, until the database is made again.
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await session.send("Storage.clearDataForOrigin", { origin, storageTypes: "indexeddb" });
  await playOne(page, 1);
  await text(page, "Not saving: the browser has no more room");
  await assertGames(page, 1);
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await playOne(page, 2);
  await eventually(async () => assert.equal(await page.getByText("Not saving").count(), 0));
  await reload(page);
  await assertGames(page, 2);
});

pageTest("with storage denied the game says so, and can still export", async ({ open, context }) => {
  await context.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("denied", "SecurityError");
    };
    indexedDB.open = refuse;
    window.BroadcastChannel = new Proxy(BroadcastChannel, { construct: refuse });
    Object.defineProperty(window, "localStorage", { get: refuse });
  });
  const page = await open();
  await playOne(page, 1);
  await text(page, "Not saving: the browser does not let this site store data");
  await assertGames(page, 1);
});

pageTest("saving goes on after the data is cleared, and stops for a newer version", async ({ open }) => {
  const page = await open();
  const change = (name, ...values) =>
    page.evaluate(
      ([name, values]) =>
        new Promise((done) => indexedDB[name](...values).addEventListener("success", () => done())),
      [name, values],
    );
  await playOne(page, 1);
  await assertGames(page, 1);
  await change("deleteDatabase", "linefall");
  await playOne(page, 2);
  await assertGames(page, 1);
  await change("open", "linefall", 2);
  await playOne(page, 3);
  await text(page, "Not saving: a newer version");
});
