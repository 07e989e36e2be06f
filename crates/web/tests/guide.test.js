import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { eventually, pageTest, until, untilInstalled } from "./harness/index.js";
import { layoutFaults, SIZES } from "./harness/layout.js";
import { chapters, gameJs, listings } from "./harness/listings.js";
import { button, click, go, heading, tap, text } from "./harness/screen.js";

const liveBoard = (page, place = 0) => page.getByRole("group", { name: "Live board" }).nth(place);
const exercise = (page) => page.getByRole("group", { name: "Exercise" });

async function press(scope, ...names) {
  for (const name of names) await scope.getByRole("button", { name, exact: true }).click();
}

const assertRunning = (scope, line) =>
  eventually(async () => assert.equal((await scope.locator("[aria-current]").textContent()).trim(), line));

pageTest("a reader steps through a chapter, solves its exercise, and finds that kept", async ({ open }) => {
  const page = await open("#/learn");
  await click(page, "How it works", "Full rows");
  await text(page, "Chapter 6 of 15");

  const board = liveBoard(page, 1);
  await press(board, "Remove the rows");
  await assertRunning(board, "rows[write..].fill(empty);");
  await press(board, "Step", "Step", "Step");
  await assertRunning(board, "continue;");
  await press(board, "Step", "Step");
  await assertRunning(board, "rows[write] = rows[read];");
  await text(board, "read = 2, write = 1");

  await press(exercise(page), "Land");
  await text(exercise(page), "That leaves a gap");
  await press(exercise(page), "Rotate", "Right", "Right", "Land");
  await text(exercise(page), "Solved!");
  await click(page, "Next");
  await heading(page, "Falling by pixels");
  await press(exercise(page), "Show an answer");
  await text(exercise(page), "One answer:");

  await click(page, "Back");
  await until(async () => {
    await page.reload();
    await heading(page, "How it works");
    return button(page, "Full rows Solved").isVisible();
  });
  assert.equal(await page.getByText("Solved", { exact: true }).count(), 1);
});

pageTest("the keys scroll a chapter, and Back returns from a link in it", async ({ open }) => {
  const page = await open("#/guide?chapter=board");
  await heading(page, "The board");
  await tap(page, "Space");
  await until(() => page.evaluate(() => scrollY > 200));
  await press(exercise(page), "Column 2");
  await page.getByRole("link", { name: "key repeat" }).click();
  await heading(page, "Key repeat");
  await page.goBack();
  await text(exercise(page), "The row is the number 4.");
});

pageTest("a piece that is dragged down stops on the floor", async ({ open }) => {
  const page = await open("#/guide?chapter=rectangles");
  const diagram = liveBoard(page).getByRole("img");
  await diagram.scrollIntoViewIfNeeded();
  const { x, y, width, height } = await diagram.boundingBox();
  await page.mouse.move(x + (5 / 9) * width, y + 0.2 * height);
  await page.mouse.down();
  await page.mouse.move(x + (5 / 9) * width, y + 0.35 * height, { steps: 3 });
  await text(liveBoard(page), "between two rows");
  await page.mouse.move(x + (5 / 9) * width, y + height + 40, { steps: 3 });
  await text(liveBoard(page), "pixels_down = 0");
});

pageTest("the inspector marks the line that refused a move, and leads to its chapter", async ({ open }) => {
  const page = await open("#/lab?rules=flash&queue=O&inspect=1");
  await tap(page, ...Array(5).fill("ArrowLeft"));
  await assertRunning(page, "return Some(cell);");
  await click(page, "Read the guide");
  await heading(page, "Collisions");
});

pageTest(
  "every chapter fits a phone, offline",
  { viewport: SIZES["small phone"] },
  async ({ open, site }) => {
    const page = await open();
    await untilInstalled(page);
    site.stop();
    await page.reload();
    await heading(page, "Linefall");
    for (const [index, name] of chapters.entries()) {
      await go(page, `#/guide?chapter=${name}`);
      await text(page, `Chapter ${index + 1} of`);
      assert.deepEqual(await layoutFaults(page), [], name);
    }
  },
);

const ownGame = new Map([
  ["index.html", listings("html")[0]],
  ["game.js", gameJs],
]);

pageTest("the game that the guide builds plays in a browser", { files: ownGame }, async ({ open }) => {
  const page = await open();
  const floorColours = () =>
    page.locator("canvas").evaluate((canvas) => {
      const { data } = canvas.getContext("2d").getImageData(24, 20 * 24 + 12, 240, 1);
      return new Set(new Uint32Array(data.buffer)).size;
    });
  assert.equal(await floorColours(), 1);
  await page.locator("canvas").click();
  await page.keyboard.down("ArrowDown");
  await run(page, 1500);
  assert.equal(await floorColours(), 2);
});
