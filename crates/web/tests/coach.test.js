import assert from "node:assert/strict";
import { pageTest, until } from "./harness/index.js";
import { golden, watchLink } from "./harness/replays.js";
import {
  assertStack,
  click,
  countDown,
  endGame,
  figures,
  heading,
  stack,
  startFrom,
  startGame,
  tap,
  text,
} from "./harness/screen.js";

pageTest("a player who plays badly reviews, retries and does better", async ({ open }) => {
  const page = await startFrom(open, "OIJLSZT", Array(4).fill("#########."));
  // The square goes over the well that the line was waiting for.
  await tap(page, ...Array(4).fill("ArrowRight"), "Space", "Space");
  assert.equal((await figures(await endGame(page))).Lines, "0");

  await click(page, "Review");
  await click(page, "Piece 1");
  await text(page, "It blocks your well.");
  await page.getByRole("img", { name: "You played: O from column 9" }).waitFor();
  const advice = await page.getByRole("img", { name: /^Better/ }).getAttribute("aria-label");
  await page.getByRole("group", { name: "Next" }).getByRole("img").first().waitFor();
  await click(page, "Retry from here");
  await countDown(page);
  await assertStack(page, Array(4).fill("#########."));

  const lineIntoWell = ["x", ...Array(4).fill("ArrowRight"), "Space"];
  const [, name, column] = advice.match(/(\w) from column (\d+)/);
  const steps = Array(Math.abs(column - 5)).fill(column < 5 ? "ArrowLeft" : "ArrowRight");
  await tap(page, ...(name === "O" ? [...steps, "Space"] : ["c"]), ...lineIntoWell);
  assert.equal((await figures(await endGame(page))).Lines, "4");
});

pageTest("a review shows its progress and can be cancelled, and the next one finishes", async ({ open }) => {
  const page = await open(watchLink(golden("modern")));
  await heading(page, /^Replay/);
  // The first worker's answers are held back, so that it is sure to be caught at work.
  await page.evaluate(() => {
    Worker.prototype.addEventListener = function (type, listener) {
      delete Worker.prototype.addEventListener;
      this.addEventListener(type, listener, { once: true });
    };
  });
  await click(page, "Review");
  await page.getByRole("progressbar", { name: /Piece [1-9]/ }).waitFor();
  await click(page, "Cancel");
  await until(() => page.workers().length === 0);
  await click(page, "Review");
  await text(page, "How good the position was");
});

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
