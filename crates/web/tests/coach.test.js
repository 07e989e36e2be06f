import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { pageTest, until, untilInstalled } from "./harness/index.js";
import { golden, watchLink } from "./harness/replays.js";
import {
  assertStack,
  button,
  click,
  countDown,
  endGame,
  figures,
  heading,
  reload,
  stack,
  startFrom,
  startGame,
  tap,
  text,
  untilStored,
} from "./harness/screen.js";
import { fingers, middleOf, PHONE } from "./harness/touch.js";

const LATER_FAILS = { serviceWorkers: "block", expected: /Failed to (load|fetch)|Service Worker/ };

pageTest("a player who plays badly analyses, tries an idea, retries and does better", async ({ open }) => {
  const page = await startFrom(open, "OIJLSZT", Array(4).fill("#########."));
  // The square goes over the well that the line was waiting for.
  await tap(page, ...Array(4).fill("ArrowRight"), "Space", "Space");
  assert.equal((await figures(await endGame(page))).Lines, "0");

  await click(page, "Analyse");
  await text(page, "It blocks your well.");
  await text(page, "The O goes in columns 9 to 10.");
  await page.getByRole("slider", { name: "Piece" }).fill("1");
  await heading(page, "Piece 2 of 2");
  await tap(page, "ArrowLeft");
  await heading(page, "Piece 1 of 2");

  const lineIntoWell = ["c", "x", ...Array(4).fill("ArrowRight"), "Space"];
  await click(page, "Try an idea");
  await tap(page, ...lineIntoWell);
  await text(page, "Hold. The I goes in column 10. It clears 4 lines.");
  await run(page, 1000);

  await click(page, "Retry from here");
  await countDown(page);
  await assertStack(page, Array(4).fill("#########."));
  await tap(page, ...lineIntoWell);
  assert.equal((await figures(await endGame(page))).Lines, "4");
});

pageTest("an analysis shows its first grade before the rest have come", async ({ open }) => {
  const page = await open(watchLink(golden("modern")));
  await heading(page, /^Replay/);
  // Only the worker's first answer gets through, so that it is sure to be caught at work.
  await page.evaluate(() => {
    Worker.prototype.addEventListener = function (type, listener) {
      delete Worker.prototype.addEventListener;
      this.addEventListener(type, listener, { once: true });
    };
  });
  await click(page, "Analyse");
  await page.getByRole("progressbar", { name: /Graded 1 of/ }).waitFor();
  await button(page, "Played").waitFor();
});

pageTest(
  "a puzzle from the Lab is solved by a finger, and its link opens offline",
  PHONE,
  async (visited) => {
    const page = await visited.open("#/lab?board=xxxxxxxxx./xxxxxxxxx./xxxxxxxxx./xxxxxxxxx.&queue=I");
    await click(page, "Puzzle", "Clear 4 lines");
    await untilInstalled(page);
    visited.site.stop();
    await reload(page);
    await heading(page, "Clear 4 lines");

    const touch = await fingers(page);
    const middle = await middleOf(page.locator(".floor"));
    const swipe = async (right, down, millis) => {
      await touch("touchStart", { x: middle.x + 10, y: middle.y });
      await run(page, millis);
      if (right || down) await touch("touchMove", { x: middle.x + 10 + right, y: middle.y + down });
      await touch("touchEnd");
      await run(page, 100);
    };
    await swipe(0, 0, 30);
    await swipe(160, 0, 200);
    await swipe(0, 150, 30);
    await text(page, "Solved.");
  },
);

pageTest("a puzzle's rating is kept over a reload", async ({ open }) => {
  const page = await open("#/puzzle");
  await text(page, "Your rating is 1000.");
  await until(async () => {
    await tap(page, "Space");
    return page.getByRole("main").getByText("run out").isVisible();
  });
  await untilStored(page);
  await reload(page);
  await text(page, /Your rating is [6-9]\d\d\./);
});

pageTest(
  "a part of the game that cannot be fetched says so, and opens once it can",
  LATER_FAILS,
  async (visited) => {
    await visited.context.route("**/later/*", (route) => route.abort(), { times: 1 });
    const page = await visited.open();
    await click(page, "Learn");
    await text(page, "could not be fetched");
    await click(page, "Learn");
    await heading(page, "Play better");
  },
);

pageTest("the finesse drill takes back a piece that took too many keys", async ({ open }) => {
  const page = await startGame(open, "modern", "finesse");
  await tap(page, "ArrowLeft", "ArrowRight", "ArrowLeft", "Space");
  await text(page, /3 keys\. Try:/);
  await assertStack(page, []);
  await tap(page, "ArrowLeft", "Space");
  assert.notDeepEqual(await stack(page), []);
  assert.equal((await figures(await endGame(page))).Faults, "1");
});

pageTest("the perfect-clear drill shows its solution on request", async ({ open }) => {
  const page = await startGame(open, "modern", "perfect-clear");
  await tap(page, "h");
  await page.getByRole("img", { name: "The solution" }).waitFor();
  await text(page, /In order: [IJLOSTZ]{5,10}$/);
});
