// A student's way from the guide to a game of their own.

import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { pageTest, visit } from "./harness/index.js";
import { board, click, copied, countDown, go, heading, piece, reload, tap, text } from "./harness/screen.js";

const NARROW = { columns: 8, sky: 2 };

/** Plays the start of a game. Gives the board once gravity has acted, and after seven drops. */
async function playOpening(page) {
  await countDown(page);
  const start = await piece(page, NARROW);
  await run(page, 3100);
  assert.equal((await piece(page, NARROW)).y, start.y - 3);
  const fallen = await board(page, NARROW);
  // A bag holds each piece once, so the painted one is among these.
  await tap(page, ...Array(7).fill("Space"));
  return { fallen, stacked: await board(page, NARROW) };
}

pageTest("a reader makes a variant by the form, and a friend plays the same game", async ({ open }) => {
  const page = await open("#/guide?chapter=rows");
  const exercise = page.getByRole("group", { name: "Exercise" });
  for (const name of ["Rotate", "Right", "Right", "Land"]) {
    await exercise.getByRole("button", { name, exact: true }).click();
  }
  await text(exercise, "Solved!");

  await go(page, "#/rulesets");
  await click(page, "Make a variant");
  await page.getByLabel("Name").fill("Narrow");
  await page.getByRole("slider", { name: "Columns" }).fill("8");
  await click(page, "Pieces", "Row 1, column 1");
  await reload(page);
  await heading(page, "Edit: Narrow");
  const link = await copied(page, "Share");

  await click(page, "Play");
  const own = await playOpening(page);
  // The I has gained a cell.
  assert.equal(own.stacked.join("").match(/#/g).length, 7 * 4 + 1);

  await visit({}, async (other) => {
    // The tests' seeds are the same in every browser, so the same rules deal the same pieces.
    const friend = await other.open(new URL(link).hash);
    await heading(friend, "Narrow");
    await click(friend, "Endless");
    assert.deepEqual(await playOpening(friend), own);
  });
});
