// The browser's Back, Forward, reload and address bar.

import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { pageTest } from "./harness/index.js";
import { golden, watchLink } from "./harness/replays.js";
import {
  assertStack,
  button,
  click,
  countDown,
  dialog,
  follow,
  heading,
  home,
  piece,
  reload,
  stack,
  startGame,
  tap,
  text,
  travel,
} from "./harness/screen.js";

/** The addresses of this site's entries in the history. The one that is showing is in brackets. */
function entries(page) {
  return page.evaluate(() =>
    navigation.entries().map((entry) => {
      const path = new URL(entry.url).hash.split("?")[0];
      return entry === navigation.currentEntry ? `[${path}]` : path;
    }),
  );
}

const assertEntries = async (page, expected) => assert.equal((await entries(page)).join(" "), expected);

pageTest("each screen has one entry, and the game's own Back adds none", async ({ open }) => {
  const page = await open();
  await click(page, "Rulesets", "NES");
  await assertEntries(page, "#/ #/rulesets [#/modes]");
  await click(page, "Back", "Back");
  await assertEntries(page, "[#/] #/rulesets #/modes");

  await travel(page, 2);
  await heading(page, "NES");
  await travel(page);
  await heading(page, "Rulesets");
  await travel(page);
  await click(page, "Records", "History", "Back up");
  await assertEntries(page, "#/ [#/records]");
});

pageTest("a reload keeps the screen, and those below it", async ({ open }) => {
  const page = await open();
  await click(page, "Learn", "Analyse a game");
  await reload(page);
  await button(page, "History").and(page.locator("[aria-pressed=true]")).waitFor();
  await assertEntries(page, "#/ #/learn [#/records]");
  await click(page, "Back");
  await heading(page, "Learn");
  await travel(page);
  await home(page);
});

pageTest("a link opens over home, a typed one over the screen, and a wrong one says so", async ({ open }) => {
  const page = await open("#/learn");
  await assertEntries(page, "#/ [#/learn]");
  await follow(page, `${watchLink(golden("modern"))}&utm_source=x`);
  await heading(page, /^Replay/);
  await assertEntries(page, "#/ #/learn [#/watch]");
  await travel(page);
  await heading(page, "Learn");

  await follow(page, "#/play?rules=modern&mode=nonsense");
  await text(page, /nonsense.* is not a mode/);
  await heading(page, "Learn");
  assert.equal(new URL(page.url()).hash, "#/learn");
  await travel(page);
  await home(page);
  assert.equal(await page.getByText("nonsense").count(), 0, "the notice stays behind");
});

pageTest("Back pauses a game, returns to it from Settings, and never ends it", async ({ open }) => {
  const page = await startGame(open);
  await tap(page, "Space");
  const rows = await stack(page);
  await travel(page);
  await dialog(page, "Paused").waitFor();
  await assertEntries(page, "#/ [#/play]");

  await click(page, "Settings");
  await travel(page);
  await dialog(page, "Paused").waitFor();
  await assertStack(page, rows);

  await travel(page);
  await home(page);
  await click(page, "Resume");
  await assertStack(page, rows);
});

pageTest("after a reload the game waits, and an arrow does not throw it away", async ({ open }) => {
  const page = await startGame(open);
  await tap(page, "Space", "Space");
  const rows = await stack(page);
  await reload(page);
  await button(page, "Resume").and(page.locator(":focus")).waitFor();
  await tap(page, "ArrowLeft");
  await click(page, "Resume");
  await countDown(page);
  await assertStack(page, rows);
  await piece(page);
});

pageTest("a reload keeps a challenge, and the work in the Lab", async ({ open }) => {
  const page = await open(watchLink(golden("modern")).replace("watch", "race"));
  await reload(page);
  await text(page, "To beat");

  await follow(page, "#/lab?board=xx........");
  await page.getByLabel("Queue").fill("T?");
  await run(page, 2000);
  await reload(page);
  await assertStack(page, ["##........"]);
  assert.equal(await page.getByLabel("Queue").inputValue(), "T?");
});
