import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { pageTest, setHidden, until } from "./harness/index.js";
import { choose, click, countDown, go, hold, home, startGameIn, switchOff, tap } from "./harness/screen.js";

const RATE = 48_000;
/** A pure tone of 2 kHz bends by this share of its peak. A step bends by its whole height. */
const SMOOTH = ((2 * Math.PI * 2000) / RATE) ** 2;

/** Runs before a page's own scripts, so that its sound goes on a tape, whose time a test sets. */
function installTape({ seconds, rate }) {
  window.tape = { state: "suspended", time: 0 };
  window.AudioContext = class extends OfflineAudioContext {
    constructor() {
      super(1, seconds * rate, rate);
      tape.context = this;
    }
    get state() {
      return tape.state;
    }
    get currentTime() {
      return tape.time;
    }
    async resume() {}
    async suspend() {}
  };
}

const setTape = (page, values) => page.evaluate((values) => void Object.assign(tape, values), values);

/** Renders the tape, and measures each second of it. Levels are shares of full scale. */
function listen(page) {
  return page.evaluate(async () => {
    const sound = await tape.context.startRendering();
    const [wave, seconds] = [sound.getChannelData(0), []];
    for (let start = 0; start < wave.length; start += sound.sampleRate) {
      let [peak, bend, energy] = [0, 0, 0];
      for (let at = Math.max(start, 2); at < start + sound.sampleRate; at++) {
        peak = Math.max(peak, Math.abs(wave[at]));
        // A click is a corner in the wave: a sudden change of slope.
        bend = Math.max(bend, Math.abs(wave[at] - 2 * wave[at - 1] + wave[at - 2]));
        energy += wave[at] ** 2;
      }
      seconds.push({ peak, bend, energy });
    }
    return seconds;
  });
}

async function setVolumes(page, effects, music) {
  await go(page, "#/settings?tab=sound");
  await page.getByRole("slider", { name: "Effects" }).fill(`${effects}`);
  await page.getByRole("slider", { name: "Music" }).fill(`${music}`);
  await run(page);
}

const gap = (rows) => "xxxxx.xxxx/".repeat(rows);
const clear = (rows) => ({ position: `queue=I&board=x........./${gap(rows)}`, before: ["x"] });

/** Each is heard from a position in the Lab, as its key is held, after the keys `before`. */
const SCENES = {
  move: { key: "ArrowLeft" },
  slide: { key: "ArrowLeft", millis: 500 },
  turn: { key: "x" },
  hold: { key: "c" },
  drop: {},
  single: clear(1),
  double: clear(2),
  triple: clear(3),
  quad: clear(4),
  perfect: { position: `queue=I&board=${gap(4)}`, before: ["x"] },
  spin: { position: "queue=T&board=xxxx....../xxx...xxxx/xxxx.xxxxx", before: ["x", "ArrowDown", "x"] },
  "game over": { key: "e", before: ["Escape"] },
  "quiet move": { key: "ArrowLeft", volume: 50 },
};
const SLOT = 5;
/** These have a rush of air in them, which no test can tell from clicks. */
const HISSING = ["quad", "perfect"];

pageTest(
  "each sound is audible and its own, neither loud nor clicking, and dies away",
  async ({ open, context }) => {
    const names = Object.keys(SCENES);
    await context.addInitScript(installTape, { seconds: SLOT * names.length, rate: RATE });
    const page = await open();
    await setVolumes(page, 100, 0);
    for (const [slot, name] of names.entries()) {
      const { position = "queue=T", before = [], key = "Space", millis = 50, volume } = SCENES[name];
      await setTape(page, { state: "suspended", time: SLOT * slot });
      if (volume) await setVolumes(page, volume, 0);
      await go(page, `#/lab?gravity=0&${position}`);
      await click(page, "Play from here");
      await countDown(page);
      for (const key of before) await hold(page, key, key === "ArrowDown" ? 1100 : 50);
      await setTape(page, { state: "running", time: SLOT * slot + 0.2 });
      await hold(page, key, millis);
    }

    const seconds = await listen(page);
    const {
      slide,
      "quiet move": quiet,
      ...heard
    } = Object.fromEntries(names.map((name, slot) => [name, seconds[SLOT * slot]]));
    for (const [name, { peak, bend }] of Object.entries(heard)) {
      assert(peak > 0.03 && peak < 0.8, `${name} peaks at ${peak}`);
      assert(HISSING.includes(name) || bend < peak * SMOOTH, `${name} bends by ${bend / peak} of its peak`);
      assert(seconds[SLOT * names.indexOf(name) + SLOT - 1].peak < 0.001, `${name} goes on for too long`);
    }
    const rewards = ["single", "double", "triple", "quad", "perfect"].map((name) => heard[name].energy);
    assert.deepEqual(
      rewards,
      rewards.toSorted((a, b) => a - b),
      "a greater reward has a greater sound",
    );
    const energies = Object.values(heard).map(({ energy }) => energy.toPrecision(4));
    assert.equal(new Set(energies).size, energies.length, `two sounds are the same: ${energies}`);
    assert(Math.abs(slide.peak / heard.move.peak - 1) < 0.01, "a burst of one sound is heard as one");
    assert(Math.abs(quiet.peak / heard.move.peak - 0.25) < 0.01, "half the volume is a quarter of the level");
  },
);

pageTest("each tune plays with no gap, and leaves room for the effects", async ({ open, context }) => {
  const tunes = ["Daybreak", "Rapids", "Nightfall"];
  const length = 8;
  await context.addInitScript(installTape, { seconds: length * tunes.length, rate: RATE });
  await context.addInitScript(() => {
    window.setInterval = (tick, period) => {
      Object.assign(tape, { tick, period });
      return 1;
    };
  });
  const page = await open();
  await setVolumes(page, 0, 100);
  for (const [index, tune] of tunes.entries()) {
    await go(page, "#/settings?tab=sound");
    await choose(page, "Tune", tune);
    await startGameIn(page, "modern");
    await page.evaluate(
      (end) => {
        for (tape.state = "running"; tape.time < end; tape.time += tape.period / 1000) tape.tick();
      },
      length * (index + 1),
    );
  }
  const seconds = await listen(page);
  for (const [second, { peak }] of seconds.entries()) {
    assert(peak > 0.03 && peak < 0.5, `at ${second} s it peaks at ${peak}`);
  }
  const [daybreak, rapids, nightfall] = tunes.map((_, index) => seconds[length * index + 2].energy);
  assert.equal(new Set([daybreak, rapids, nightfall]).size, 3);
});

pageTest("a drop vibrates unless that is turned off, even with no sound", async ({ open, context }) => {
  await context.addInitScript(() => {
    window.patterns = [];
    navigator.vibrate = (pattern) => patterns.push(pattern) > 0;
  });
  const page = await open();
  const dropOne = async () => {
    await startGameIn(page, "modern");
    await tap(page, "ArrowLeft", "Space");
    return page.evaluate(() => patterns.splice(0));
  };
  await setVolumes(page, 0, 0);
  assert.deepEqual(await dropOne(), [[8]]);
  await go(page, "#/settings?tab=sound");
  await switchOff(page.getByRole("switch", { name: "Vibration" }));
  assert.deepEqual(await dropOne(), []);
});

/** Runs before a page's own scripts, to count its audio contexts and repeating timers. */
function spy() {
  const seen = { contexts: [], timers: new Set() };
  window.seen = seen;
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      seen.contexts.push(this);
    }
  };
  const { setInterval: set, clearInterval: clear } = window;
  window.setInterval = (...given) => [...seen.timers.add(set(...given))].at(-1);
  window.clearInterval = (timer) => seen.timers.delete(timer) && clear(timer);
}

pageTest("sound waits for a press, and rests while the tab is hidden", async ({ open, context }) => {
  await context.addInitScript(spy);
  const page = await open();
  const state = () => page.evaluate(() => `${seen.contexts.map(({ state }) => state)} ${seen.timers.size}`);
  const becomes = (wanted) => until(async () => (await state()) === wanted);
  await home(page);
  await go(page, "#/play?rules=modern");
  assert.equal(await state(), " 0");

  await tap(page, "Space");
  await countDown(page);
  await becomes("running 1");
  await setHidden(page, true);
  await becomes("suspended 0");
  await setHidden(page, false);
  await click(page, "Resume");
  await becomes("running 1");
  await tap(page, "Escape");
  await becomes("running 0");
});
