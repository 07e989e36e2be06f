// A simulated gamepad.

import { run } from "./clock.js";

/** Buttons of the standard mapping. */
export const PAD = { a: 0, b: 1, start: 9, up: 12, down: 13, left: 14, right: 15 };

/** Plugs a pad into `page`. It has the standard mapping unless `shape` says otherwise. */
export async function plugPad(page, shape = {}) {
  const pad = { index: 0, mapping: "standard", axes: [0, 0, 0, 0], ...shape };

  /** Makes a change, and gives the page a frame in which to poll it. */
  async function change(how, ...values) {
    await page.evaluate(how, [pad.index, ...values]);
    await run(page);
  }
  const set = (part, at, value) =>
    change(([index, part, at, value]) => void window.pads[index][part].splice(at, 1, value), part, at, value);

  await change(([index, pad]) => {
    window.pads ??= [null, null, null, null];
    navigator.getGamepads = () => window.pads;
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pads[index] = { ...pad, buttons, connected: true };
    dispatchEvent(new Event("gamepadconnected"));
  }, pad);

  return {
    down: (button) => set("buttons", button, { pressed: true }),
    up: (button) => set("buttons", button, { pressed: false }),
    tilt: (axis, value) => set("axes", axis, value),
    async tap(...buttons) {
      for (const button of buttons) {
        await this.down(button);
        await this.up(button);
        await run(page, 60);
      }
    },
    unplug: () =>
      change(([index]) => {
        window.pads[index] = null;
        dispatchEvent(new Event("gamepaddisconnected"));
      }),
  };
}
