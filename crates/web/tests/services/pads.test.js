import assert from "node:assert/strict";
import { plugPad } from "../harness/pad.js";
import { probeTest } from "../harness/probe.js";

/** Asserts the changes that a poll reports after `action`: `0+12` is a press of 12 on pad 0. */
async function assertChanges(page, action, changes) {
  await action;
  assert.equal((await page.evaluate(() => probe.poll())).join(" "), changes);
}

const anyPad = (page) => page.evaluate(() => probe.any_pad());

probeTest("pads are hot-plugged, and unplugging one releases its buttons", async ({ page }) => {
  assert.equal(await anyPad(page), false);
  const [first, second] = [await plugPad(page), await plugPad(page, { index: 2 })];
  assert.deepEqual(await page.evaluate(() => reports), ["connected", "connected"]);
  await assertChanges(page, first.down(0), "0+0");
  await assertChanges(page, second.down(14), "2+14");
  await assertChanges(page, null, "");
  await assertChanges(page, first.unplug(), "0-0");

  await second.unplug();
  assert.equal(await anyPad(page), true, "a release is still to be reported");
  await assertChanges(page, null, "2-14");
  assert.equal(await anyPad(page), false);
});

probeTest("a pad's stick is its d-pad, and does not chatter", async ({ page }) => {
  const pad = await plugPad(page);
  const sweep = [
    [0.45, ""],
    [0.6, "0+15"],
    [0.45, ""],
    [0.6, ""],
    [-1, "0-15 0+14"],
    [-0.2, "0-14"],
  ];
  for (const [tilt, changes] of sweep) await assertChanges(page, pad.tilt(0, tilt), changes);

  await assertChanges(page, pad.tilt(1, 1), "0+13");
  await assertChanges(page, pad.down(13), "");
  await assertChanges(page, pad.tilt(1, 0), "");
  await assertChanges(page, pad.up(13), "0-13");
});

probeTest("an unmapped pad's hat is its d-pad, as one axis or as two", async ({ page }) => {
  const one = await plugPad(page, { mapping: "", axes: Array(10).fill(0) });
  const turn = [
    [0, ""],
    [-1, "0+12"],
    [-5 / 7, "0+15"],
    [1 / 7, "0-12 0-15 0+13"],
    [9 / 7, "0-13"],
  ];
  for (const [value, changes] of turn) await assertChanges(page, one.tilt(9, value), changes);
  await assertChanges(page, one.down(12), "0+16");

  const two = await plugPad(page, { index: 1, mapping: "", axes: [0, 0, -1, 0, 0, -1, 0, 0] });
  await assertChanges(page, null, "");
  await assertChanges(page, two.tilt(6, -1), "1+14");
  await assertChanges(page, two.tilt(7, 1), "1+13");
});

probeTest("an unmapped pad's resting trigger is not taken for a hat", async ({ page }) => {
  await assertChanges(page, plugPad(page, { mapping: "", axes: [0, 0, -1, 0, 0, -1] }), "");
});
