import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { pageTest, repeat, until } from "./harness/index.js";
import { assertLaidOut, SIZES } from "./harness/layout.js";
import {
  assertStack,
  button,
  choose,
  countDown,
  dialog,
  figures,
  go,
  heading,
  piece,
  stack,
  startFrom,
  startGame,
  startGameIn,
  text,
  theBoard,
} from "./harness/screen.js";
import { fingers, middleOf, PHONE } from "./harness/touch.js";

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
  await run(page, 100);
  assert.equal((await piece(page)).shape, "oooo");
});

pageTest("touch buttons work two at a time, repeat, and suit either hand", PHONE, async ({ open }) => {
  const page = await open("#/settings");
  const touch = await fingers(page);
  const place = (name) => middleOf(page.getByRole("button", { name, exact: true }));

  for (const hand of ["Right", "Left"]) {
    await go(page, "#/settings?tab=game");
    await choose(page, "Touch controls", "Buttons");
    await choose(page, "Touch hand", hand);
    await go(page, "#/lab?gravity=0&queue=T");
    await button(page, "Play from here").tap();
    await countDown(page);
    const [left, turn] = [await place("Left"), await place("Rotate")];
    assert.equal(left.x < turn.x, hand === "Right");

    await touch("touchStart", left);
    await touch("touchStart", left, turn);
    await run(page, 500);
    await touch("touchEnd");
    await button(page, "Hard drop").tap();
    await assertStack(page, ["#.........", "##........", "#........."]);
  }
});

// A browser takes a quick flick for a fling, and spends the next tap on stopping it.
pageTest("a tap on Pause just after a flick pauses", { ...PHONE, realTime: true }, async ({ open }) => {
  const page = await startFrom(open, "OOOO");
  await until(async () => (await figures(page)).Time !== "0:00.0");
  const board = await middleOf(theBoard(page));
  const pause = await middleOf(button(page, "Pause"));
  const session = await page.context().newCDPSession(page);
  // The times are given, and lie ahead, so that a busy machine cannot slow the flick.
  const start = Date.now() / 1000 + 30;
  const touch = (millis, type, ...touchPoints) =>
    session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: start + millis / 1000 });
  await touch(0, "touchStart", board);
  for (const step of [1, 2, 3, 4, 5]) {
    await touch(10 * step, "touchMove", { ...board, y: board.y + 40 * step });
  }
  await touch(55, "touchEnd");
  await touch(200, "touchStart", pause);
  await touch(250, "touchEnd");
  await dialog(page, "Paused").waitFor();
  assert.equal((await stack(page)).length, 2, "the flick dropped a piece");
});

pageTest("a finger that is down as the game ends presses nothing when it lifts", PHONE, async ({ open }) => {
  const page = await startGame(open);
  const touch = await fingers(page);
  await touch("touchStart", await middleOf(theBoard(page)));
  await page.evaluate(() => Object.assign(clock, { hertz: 0.2 }));
  await repeat(
    () => run(page, 20_000),
    () => button(page, "Play again").isVisible(),
  );
  await run(page, 2000);
  // Whether a browser sends this click depends on how long the finger was down.
  await button(page, "Play again").dispatchEvent("click", { detail: 1 });
  await touch("touchEnd");
  await run(page);
  await heading(page, "Game over");

  await button(page, "Play again").tap();
  await button(page, "Pause").waitFor();
});

pageTest(
  "a phone is told the gestures, and is offered no friend to share it with",
  PHONE,
  async ({ open }) => {
    const page = await open("#/play?rules=modern");
    await text(page.getByRole("dialog"), /Flick down/);
    await go(page, "#/versus");
    await button(page, "Beginner").waitFor();
    assert.equal(await button(page, "A friend").count(), 0);
  },
);

const PHONES = [SIZES.phone, SIZES["small phone"], SIZES["phone on its side"], { width: 667, height: 325 }];

pageTest("touch controls cover nothing, upright or sideways", PHONE, async ({ open }) => {
  const page = await open();
  const screens = {
    zen: () => startGameIn(page, "modern", "zen"),
    versus: () => startGameIn(page, "modern", "versus&opponent=beginner"),
    paused: () => button(page, "Pause").tap(),
    ready: () => go(page, "#/play?rules=modern"),
    lesson: () => go(page, "#/lesson"),
  };
  for (const controls of ["Gestures", "Buttons"]) {
    await go(page, "#/settings?tab=game");
    await choose(page, "Touch controls", controls);
    for (const [name, reach] of Object.entries(screens)) {
      await reach();
      for (const size of PHONES) {
        await page.setViewportSize(size);
        await assertLaidOut(page, `${name} with ${controls} at ${size.width} by ${size.height}`);
      }
    }
  }
});
