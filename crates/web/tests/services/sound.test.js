import assert from "node:assert/strict";
import { setHidden, until } from "../harness/index.js";
import { probeTest } from "../harness/probe.js";

const RATE = 48_000;

/** Renders sound offline, and measures it. Levels are shares of full scale. */
function render(page, { cues = [], music = 0, volume = 100, seconds = 4 }) {
  return page.evaluate(
    async ({ cues, music, volume, seconds, rate }) => {
      const context = new OfflineAudioContext(1, seconds * rate, rate);
      wasm.compose(context, cues, 0.2, music, volume);
      const wave = (await context.startRendering()).getChannelData(0);
      const peakOf = (samples) => samples.reduce((peak, sample) => Math.max(peak, Math.abs(sample)), 0);
      // A click is a corner in the wave: a sudden change of slope.
      const bends = wave.subarray(2).map((sample, at) => sample - 2 * wave[at + 1] + wave[at]);
      const bySecond = Array.from({ length: seconds }, (_, at) =>
        peakOf(wave.subarray(at * rate, (at + 1) * rate)),
      );
      return {
        peak: peakOf(wave),
        bend: peakOf(bends),
        bySecond,
        energy: wave.reduce((sum, s) => sum + s * s, 0),
      };
    },
    { cues, music, volume, seconds, rate: RATE },
  );
}

/** A pure tone of 2 kHz bends by this share of its peak. A step bends by its whole height. */
const SMOOTH = ((2 * Math.PI * 2000) / RATE) ** 2;

probeTest("each sound is audible and its own, neither loud nor clicking, and dies away", async ({ page }) => {
  const energies = new Set();
  for (const cue of await page.evaluate(() => wasm.cue_names())) {
    const { peak, bend, bySecond, energy } = await render(page, { cues: [cue] });
    assert(peak > 0.03 && peak < 0.5, `${cue} peaks at ${peak}`);
    assert(bend < peak * SMOOTH, `${cue} bends by ${bend / peak} of its peak`);
    assert(bySecond.at(-1) < 0.001, `${cue} still sounds after three seconds`);
    assert(!energies.has(energy.toPrecision(4)), `${cue} is the same as another`);
    energies.add(energy.toPrecision(4));
  }
});

probeTest("all sounds at once over the music do not clip", async ({ page }) => {
  const { peak } = await render(page, { cues: await page.evaluate(() => wasm.cue_names()), music: 4 });
  assert(peak > 0.5 && peak < 1, `the peak is ${peak}`);
});

probeTest("a burst of one sound is heard as one, and the volume scales it", async ({ page }) => {
  const { peak } = await render(page, { cues: ["Move"] });
  assert.equal((await render(page, { cues: Array(9).fill("Move") })).peak, peak);
  const half = await render(page, { cues: ["Move"], volume: 50 });
  assert(Math.abs(half.peak / peak - 0.25) < 0.01);
  assert((await render(page, { cues: ["Move"], volume: 0 })).peak < 1e-6);
});

probeTest("the music is a soft sound with no gap or click", async ({ page }) => {
  const { peak, bend, bySecond } = await render(page, { music: 60, seconds: 60 });
  assert(peak < 0.3 && bend < peak * SMOOTH, `peak ${peak}, bend ${bend}`);
  assert(Math.min(...bySecond) > 0.01);
});

/** Runs before a page's own scripts, to count its audio contexts, notes and timers. */
function spy() {
  const seen = { contexts: [], notes: 0, timers: new Set() };
  window.seen = seen;
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      seen.contexts.push(this);
    }
    createOscillator() {
      seen.notes++;
      return super.createOscillator();
    }
  };
  const { setInterval: set, clearInterval: clear } = window;
  window.setInterval = (...given) => [...seen.timers.add(set(...given))].at(-1);
  window.clearInterval = (timer) => seen.timers.delete(timer) && clear(timer);
}

probeTest("sound waits for a press, and rests while it is off or hidden", async ({ context, open }) => {
  await context.addInitScript(spy);
  const page = await open();
  const seen = () =>
    page.evaluate(() => {
      const { contexts, notes, timers } = window.seen;
      return { states: `${contexts.map(({ state }) => state)}`, notes, timers: timers.size };
    });
  await page.evaluate(() => {
    addEventListener("keydown", () => probe.unlock());
    probe.set_volumes(80, 80);
    probe.set_music(true);
    probe.play("Drop");
  });
  assert.deepEqual(await seen(), { states: "", notes: 0, timers: 0 });

  await page.keyboard.press("a");
  await page.keyboard.press("a");
  await until(async () => (await seen()).notes > 0);
  assert.deepEqual({ ...(await seen()), notes: 0 }, { states: "running", notes: 0, timers: 1 });

  await setHidden(page, true);
  await until(async () => (await seen()).states === "suspended");
  assert.equal((await seen()).timers, 0);
  await setHidden(page, false);
  await until(async () => (await seen()).states === "running");
  assert.equal((await seen()).timers, 1);

  await page.evaluate(() => probe.set_music(false));
  const { notes, timers } = await seen();
  assert.equal(timers, 0);
  await page.evaluate(() => probe.play("Drop"));
  assert((await seen()).notes > notes);
});
