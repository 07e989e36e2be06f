// A simulated gamepad.

/** Plugs a pad into `page`. It has the standard mapping unless `shape` says otherwise. */
export async function plugPad(page, shape = {}) {
  const pad = { index: 0, mapping: "standard", axes: [0, 0, 0, 0], ...shape };
  await page.evaluate((pad) => {
    window.pads ??= [null, null, null, null];
    navigator.getGamepads = () => window.pads;
    const buttons = Array.from({ length: 17 }, () => ({ pressed: false }));
    window.pads[pad.index] = { ...pad, buttons, connected: true };
    dispatchEvent(new Event("gamepadconnected"));
  }, pad);

  const change = (how, ...values) => page.evaluate(how, [pad.index, ...values]);
  const setButton = (button, pressed) =>
    change(
      ([index, button, pressed]) => void window.pads[index].buttons.splice(button, 1, { pressed }),
      button,
      pressed,
    );
  return {
    down: (button) => setButton(button, true),
    up: (button) => setButton(button, false),
    tilt: (axis, value) =>
      change(([index, axis, value]) => void window.pads[index].axes.splice(axis, 1, value), axis, value),
    unplug: () =>
      change(([index]) => {
        window.pads[index] = null;
        dispatchEvent(new Event("gamepaddisconnected"));
      }),
  };
}
