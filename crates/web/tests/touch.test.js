import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { pageTest } from "./harness/index.js";
import {
  assertStack,
  button,
  click,
  countDown,
  dialog,
  go,
  piece,
  startFrom,
  theBoard,
} from "./harness/screen.js";

const PHONE = { viewport: { width: 360, height: 640 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true };

/** Gives a function that puts fingers at these points of the screen, or with none lifts them. */
async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return async (type, ...points) => {
    // The browser may hold a move back for a frame, and the clock must not run meanwhile.
    await page.evaluate((type) => {
      window.felt = new Promise((done) => addEventListener(type.toLowerCase(), () => done(), { once: true }));
    }, type);
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((at, id) => ({ ...at, id })),
    });
    await page.evaluate(() => felt);
  };
}

pageTest("a finger drags, taps and flicks the piece, and never the page", PHONE, async ({ open }) => {
  const page = await startFrom(open, "TOI");
  const start = await piece(page);
  const [touch, area] = [await fingers(page), await theBoard(page).boundingBox()];
  assert(area.height > 400, "the board fills most of a phone");
  const at = (x, y) => ({ x: area.x + (x * area.width) / 10, y: area.y + (y * area.height) / 20 });
  async function stroke([x, y], [across, down], millis) {
    await touch("touchStart", at(x, y));
    for (const share of across || down ? [0.5, 0.75, 1] : []) {
      await run(page, millis / 3);
      await touch("touchMove", at(x + share * across, y + share * down));
    }
    await touch("touchEnd");
    await run(page, 100);
  }

  await stroke([6, 10], [-2.3, 0], 300);
  assert.equal((await piece(page)).x, start.x - 2);
  await stroke([8, 10], [0, 0]);
  assert.equal((await piece(page)).shape, "o/oo/o");
  await stroke([2, 10], [0, 0]);
  assert.equal((await piece(page)).shape, start.shape);
  await stroke([5, 5], [0, 4], 600);
  const { y } = await piece(page);
  assert(y < start.y - 2, `a slow drag is a soft drop, not from row ${start.y} to ${y}`);
  await assertStack(page, []);
  await stroke([5, 5], [0.7, 6], 90);
  await assertStack(page, ["..#.......", ".###......"]);
  await stroke([5, 12], [0, -5], 90);
  assert.equal((await piece(page)).shape, "oooo", "a flick up holds");
  assert.deepEqual(await page.evaluate(() => [scrollX, scrollY, visualViewport.scale]), [0, 0, 1]);

  // The system takes a finger away, as for a swipe from the edge.
  await touch("touchStart", at(8, 10));
  await touch("touchCancel");
  await dialog(page, "Paused").waitFor();
  assert.equal((await piece(page)).shape, "oooo");
});

pageTest("touch buttons work two at a time, repeat, and suit either hand", PHONE, async ({ open }) => {
  const page = await open("#/settings");
  const touch = await fingers(page);
  async function middleOf(name) {
    const { x, y, width, height } = await page.getByRole("button", { name, exact: true }).boundingBox();
    assert(Math.min(width, height) >= 44, `${name} is large enough for a thumb`);
    return { x: x + width / 2, y: y + height / 2 };
  }

  for (const hand of ["Right", "Left"]) {
    await go(page, "#/settings");
    await click(page, "Game");
    await page.getByLabel("Touch controls").selectOption("Buttons");
    await page.getByLabel("Touch hand").selectOption(hand);
    await go(page, "#/lab?queue=T");
    await button(page, "Play from here").tap();
    await countDown(page);
    const [left, turn] = [await middleOf("Left"), await middleOf("Turn")];
    assert.equal(left.x < turn.x, hand === "Right");

    await touch("touchStart", left);
    await touch("touchStart", left, turn);
    await run(page, 500);
    await touch("touchEnd");
    await button(page, "Hard drop").tap();
    await assertStack(page, ["#.........", "##........", "#........."]);
  }
});
