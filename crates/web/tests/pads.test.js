import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { pageTest } from "./harness/index.js";
import { PAD, plugPad } from "./harness/pad.js";
import {
  assertFigure,
  assertStack,
  button,
  choose,
  click,
  countDown,
  dialog,
  go,
  home,
  piece,
  results,
  startFrom,
  text,
} from "./harness/screen.js";

pageTest("a pad alone goes through the menus, plays and pauses", async ({ open }) => {
  const page = await open("#/modes?rules=modern");
  await page.setViewportSize({ width: 500, height: 800 });
  const pad = await plugPad(page);
  await pad.tap(PAD.up, PAD.right, PAD.right);
  assert.equal(await page.getByLabel("Start at level").inputValue(), "3");
  await pad.tap(PAD.down, PAD.a);
  await countDown(page);
  await assertFigure(page, "Level", "3");

  const { x } = await piece(page);
  await pad.tap(PAD.left);
  assert.equal((await piece(page)).x, x - 1);
  await pad.tap(PAD.up, PAD.start);
  await dialog(page, "Paused").waitFor();
  await pad.tap(PAD.down, PAD.down, PAD.a);
  await assertFigure(await results(page), "Pieces", "1");
  await pad.tap(PAD.b, PAD.b);
  await home(page);
});

pageTest("a bounce or a diagonal drops no piece, and an unplugged pad pauses", async ({ open }) => {
  const page = await startFrom(open, "OOO");
  const pad = await plugPad(page);
  await pad.down(PAD.up);
  await run(page, 150);
  await pad.up(PAD.up);
  await run(page, 10);
  await pad.tap(PAD.up);
  await assertStack(page, ["....##....", "....##...."]);

  await pad.down(PAD.left);
  await pad.tap(PAD.up);
  await pad.unplug();
  await run(page, 1000);
  await dialog(page, "Paused").waitFor();
  assert.equal((await piece(page)).x, 3);
  await assertStack(page, ["....##....", "....##...."]);
});

pageTest("a pad's button can be rebound, even one that has no name", async ({ open }) => {
  const page = await open("#/settings");
  await click(page, "Keys");
  await choose(page, "Keys for", "Gamepad");
  const pad = await plugPad(page, { mapping: "" });
  const row = page.getByRole("row", { name: /^Hard drop/ });
  await button(row, "Change").click();
  await dialog(page, /Press a pad button/).waitFor();
  // An unmapped pad's own buttons are numbered past the d-pad's.
  await pad.tap(14);
  await text(row, "Pad 18");

  await go(page, "#/lab?gravity=0&queue=OO");
  await click(page, "Play from here");
  await countDown(page);
  await pad.tap(14);
  await assertStack(page, ["....##....", "....##...."]);
});

pageTest("a stick or a hat is a d-pad, and neither chatters", async ({ open }) => {
  const page = await open("#/lab?gravity=0&queue=O");
  await click(page, "Play from here");
  await countDown(page);
  /** Tilts an axis to each value in turn, and checks the piece's column after it. */
  async function sweep(pad, axis, ...steps) {
    for (const [value, column] of steps) {
      await pad.tilt(axis, value);
      assert.equal((await piece(page)).x, column, `axis ${axis} at ${value}`);
    }
  }
  await sweep(
    await plugPad(page),
    0,
    [0.45, 4],
    [0.6, 5],
    [0.45, 5],
    [0.6, 5],
    [-1, 4],
    [-0.2, 4],
    [-1, 3],
    [0, 3],
  );

  const oneAxis = await plugPad(page, { index: 1, mapping: "", axes: Array(10).fill(0) });
  await sweep(oneAxis, 9, [0, 3], [-3 / 7, 4], [9 / 7, 4], [5 / 7, 3], [9 / 7, 3]);

  const twoAxes = await plugPad(page, { index: 2, mapping: "", axes: [0, 0, -1, 0, 0, -1, 0, 0] });
  // Its first press only shows that these axes are a hat, which springs back to the middle.
  await sweep(twoAxes, 6, [1, 3], [0, 3], [1, 4], [0, 4], [-1, 3], [0, 3]);
  await assertStack(page, []);
});

pageTest("an unmapped pad's triggers are no direction", async ({ open }) => {
  const page = await startFrom(open, "O");
  // They read 0 until they are pulled, and from then on rest at -1.
  const pad = await plugPad(page, { mapping: "", axes: Array(6).fill(0) });
  for (const axis of [4, 5]) {
    for (const value of [1, -1, -0.3, 0.6, 1, 0.2, -1]) await pad.tilt(axis, value);
  }
  await run(page, 1000);
  assert.equal((await piece(page)).x, 4);
  await assertStack(page, []);
});
