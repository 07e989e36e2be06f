import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { eventually, pageTest, until, visit } from "./harness/index.js";
import { golden } from "./harness/replays.js";
import {
  assertFigure,
  assertStack,
  button,
  click,
  countDown,
  downloaded,
  endGame,
  figures,
  go,
  heading,
  home,
  importFile,
  stack,
  startGame,
  startGameIn,
  tap,
  text,
} from "./harness/screen.js";

/** Plays a game of one piece to its result. */
async function playOne(page, seed) {
  await startGameIn(page, "modern", "endless", seed);
  await tap(page, "Space");
  await endGame(page);
}

async function assertGames(page, count) {
  await go(page, "#/records");
  await text(page, new RegExp(`\\b${count} games? in all`));
}

/** The switch for this setting, on the Game tab. */
async function setting(page, name) {
  await go(page, "#/settings");
  await click(page, "Game");
  return page.getByRole("switch", { name });
}

/** Gives each stored chunk's text by its key, after adding `added` if there is one. */
function chunks(page, added) {
  return page.evaluate(async (added) => {
    const answer = (request) =>
      new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const database = await answer(indexedDB.open("linefall"));
    const store = database.transaction("chunks", "readwrite").objectStore("chunks");
    if (added) store.put(new TextEncoder().encode(added.text), added.key);
    const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(answer));
    database.close();
    return Object.fromEntries(keys.map((key, at) => [key, new TextDecoder().decode(values[at])]));
  }, added);
}

/** Waits until the page has written all that it was going to: it serves requests in order. */
const untilIdle = (page) =>
  until(async () => {
    const before = JSON.stringify(await chunks(page));
    await page.waitForTimeout(150);
    const { held } = await page.evaluate(() => navigator.locks.query());
    return before === JSON.stringify(await chunks(page)) && held.length <= 1;
  });

pageTest("settings and games outlast the tab, which asks to keep them", async ({ open }) => {
  const page = await open();
  await page.evaluate(() => {
    window.asked = 0;
    navigator.storage.persist = async () => window.asked++;
  });
  await (await setting(page, "Ghost piece")).uncheck();
  await playOne(page, 1);
  await playOne(page, 2);
  assert.equal(await page.evaluate(() => window.asked), 1);
  await page.close();

  const next = await open();
  assert.equal(await (await setting(next, "Ghost piece")).isChecked(), false);
  await assertGames(next, 2);
  await click(next, "Watch");
  await heading(next, /^Replay/);
});

pageTest("a game in play is offered after its tab closes, and not before", async ({ open }) => {
  const page = await startGame(open);
  await tap(page, "Space", "ArrowLeft", "ArrowLeft", "Space", "c", "x", "Space");
  const [rows, { Score }] = [await stack(page), await figures(page)];
  await untilIdle(page);
  const other = await open();
  await home(other);
  assert.equal(await button(other, "Resume").count(), 0);

  await page.close();
  await until(async () => {
    await other.reload();
    await home(other);
    return button(other, "Resume").isVisible();
  });
  await click(other, "Resume", "Resume");
  await countDown(other);
  await assertStack(other, rows);
  await assertFigure(other, "Score", Score);
  await run(other, 200);
  await tap(other, "Space");
  await assertFigure(await endGame(other), "Pieces", "4");
  await assertGames(other, 1);
});

pageTest("two tabs at once lose no game and no setting", async ({ open }) => {
  const names = ["Ghost piece", "Next pieces"];
  const tabs = [await open(), await open()];
  const use = async (page, tab) => {
    await (await setting(page, names[tab])).uncheck();
    for (const seed of [1, 2]) await playOne(page, 10 * tab + seed);
  };
  await Promise.all(tabs.map(use));
  await assertGames(tabs[0], 4);
  await tabs[1].reload();
  for (const name of names) assert.equal(await (await setting(tabs[1], name)).isChecked(), false);
});

pageTest("everything moves to another browser in one file, and nothing doubles", async ({ open }) => {
  const page = await open();
  await (await setting(page, "Ghost piece")).uncheck();
  await playOne(page, 1);
  await go(page, "#/records");
  await importFile(page, golden("nes"));
  await text(page, "Added 1 game");
  await heading(page, /^Replay: NES/);
  await go(page, "#/records");
  await click(page, "Back up");
  const file = await downloaded(page, "Export everything");

  await visit({}, async ({ open }) => {
    const other = await open("#/records");
    await importFile(other, file);
    await text(other, "Added 2 games");
    await importFile(other, file);
    await text(other, "Added 0 games");
    await importFile(other, Buffer.from("a letter"));
    await text(other, "not a Linefall replay");
    await assertGames(other, 2);
    assert.equal(await (await setting(other, "Ghost piece")).isChecked(), false);
  });
});

pageTest("damaged settings are set aside whole, and the player is told", async ({ open }) => {
  const page = await open();
  await home(page);
  await chunks(page, { key: "settings.toml\x0000000000", text: "\nb = " });
  await page.reload();
  await text(page, /line 2.*set aside/);
  assert.deepEqual(await chunks(page), { "set-aside/settings.toml\x0000000000": "\nb = " });
});

pageTest("with no room the game says so, and saves once there is some", async ({ open, context }) => {
  const page = await open();
  const [session, { origin }] = [await context.newCDPSession(page), new URL(page.url())];
  await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
  await playOne(page, 1);
  await text(page, "Not saving: the browser has no more room");
  await session.send("Storage.overrideQuotaForOrigin", { origin });
  await playOne(page, 2);
  await eventually(async () => assert.equal(await page.getByText("Not saving").count(), 0));
  await page.reload();
  await assertGames(page, 2);
});

pageTest("with storage denied the game plays, and says that it is not saving", async ({ open, context }) => {
  await context.addInitScript(() => {
    // A new tab's blank page has neither.
    if (!navigator.locks || !navigator.serviceWorker) return;
    const denied = new DOMException("denied", "SecurityError");
    navigator.locks.request = () => Promise.reject(denied);
    navigator.serviceWorker.register = () => Promise.reject(denied);
    indexedDB.open = () => {
      throw denied;
    };
  });
  const page = await open();
  await playOne(page, 1);
  await text(page, "Not saving: the browser does not let this site store data");
  await click(page, "Replay");
  await heading(page, /^Replay/);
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
  await change("deleteDatabase", "linefall");
  await playOne(page, 2);
  await page.reload();
  await assertGames(page, 1);
  await change("open", "linefall", 2);
  await playOne(page, 3);
  await text(page, "Not saving: a newer version");
});
