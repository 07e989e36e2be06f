// What each frame costs, and when there are none.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { button, click, figures, go, readBoard, startGameIn, tap } from "../harness/screen.js";
import { visit } from "../harness/visit.js";
import { KEY_MS, withPlayer } from "./games.js";
import { DESKTOP, report, spread, trace } from "./measure.js";

const FRAME_MS = 1000 / 60;

/** During the countdown no key moves a piece, and the page has no frames. */
async function untilPlaying(page) {
  await button(page, "Pause").waitFor();
  await page.locator(".countdown").first().waitFor({ state: "detached" });
}

/** Runs in the page. Notes for each key whether the first frame after it has drawn its effect. */
function watchKeys() {
  const look = () => `${readBoard({ sky: 2 })}`.replaceAll("#", ".");
  window.presses = [];
  // The page listened first, so its frame comes before this one.
  addEventListener("keydown", ({ timeStamp }) => {
    const before = look();
    requestAnimationFrame(() => {
      const delay = performance.now() - timeStamp;
      presses.push({ delay, isDrawn: look() !== before });
    });
  });
}

/** Whether keys are drawn in the next frame, in short rounds against the full bot. */
export function keys() {
  return visit(DESKTOP, async ({ open }) => {
    const page = await open();
    await page.evaluate(`window.readBoard = ${readBoard}`);
    await page.evaluate(watchKeys);
    for (let press = 0; press < 300; press++) {
      if (press % 60 === 0) {
        await startGameIn(page, "modern", "versus&opponent=full");
        await untilPlaying(page);
      }
      await page.keyboard.press(["ArrowLeft", "x", "ArrowRight", "z"][press % 4]);
      await page.waitForFunction((press) => presses.length > press, press);
      await sleep(20 + (press % 17));
    }
    const presses = await page.evaluate(() => window.presses);
    const drawn = presses.filter(({ isDrawn }) => isDrawn).length;
    const delays = spread(presses.map(({ delay }) => delay));
    report("Keys", `${drawn} of ${presses.length} drawn in the next frame`, `key to drawing ${delays}`);
  });
}

/** Reports on `stretches` of play, each of which is a list of frames. */
function reportFrames(label, stretches) {
  const lostIn = (frames) => Math.round((frames.at(-1).at - frames[0].at) / FRAME_MS) + 1 - frames.length;
  const lost = stretches.reduce((sum, frames) => sum + lostIn(frames), 0);
  const script = ["processor", "clock"].map(
    (by) => `script by the ${by} ${spread(stretches.flat().map((it) => it[by]))}`,
  );
  report(label, ...script, `${lost} frames lost`);
}

/** Starts a game, and gives the frames of `work`, which must end before the game does. */
async function framesOf(page, game, work) {
  await go(page, `#/play?${game}&seed=1`);
  await click(page, "Start");
  await untilPlaying(page);
  const { frames } = await trace(page, work);
  assert(await button(page, "Pause").isVisible(), "the game ended too soon");
  return frames;
}

async function press(page, keys) {
  for (const key of keys) await Promise.all([page.keyboard.press(key), sleep(KEY_MS)]);
}

/** Script time a frame, with effects and sound on, and the frames that did not come. */
export async function frames() {
  const keys = await withPlayer("zen", (_, play) => play({ millis: 30_000 }));
  await visit(DESKTOP, async ({ open }) => {
    const page = await open();
    reportFrames("Ten keys a second", [await framesOf(page, "mode=zen", () => press(page, keys))]);
    assert(Number((await figures(page)).Lines) > 10);

    for (const rules of ["modern", "smooth"]) {
      const watched = await framesOf(page, `rules=${rules}&opponent=demo`, () => sleep(20_000));
      reportFrames(`The bot plays ${rules}`, [watched]);
    }
  });
}

/** The same, in six rounds against the full bot. Each is too short for the bot to win it. */
export async function versus() {
  const keys = await withPlayer("zen", (_, play) => play({ millis: 4000 }));
  await visit(DESKTOP, async ({ open }) => {
    const page = await open();
    const rounds = [];
    while (rounds.length < 6) {
      rounds.push(await framesOf(page, "mode=versus&opponent=full", () => press(page, keys)));
    }
    reportFrames("Ten keys a second against the full bot", rounds);
  });
}

export function idle() {
  return visit(DESKTOP, async ({ open }) => {
    const page = await open();
    async function watch(name) {
      await sleep(1500);
      const { frames, paints } = await trace(page, () => sleep(3000));
      report(`Idle for 3 s, ${name}`, `${frames.length} frames`, `${paints} paints`);
    }
    for (const name of ["", "modes", "settings", "records", "lab", "bench"]) {
      await go(page, `#/${name}`);
      await watch(name || "home");
    }
    await go(page, "#/play?mode=endless");
    await click(page, "Start");
    await watch("in play, for comparison");
    await tap(page, "Space", "Escape");
    await watch("pause");
    await click(page, "End game");
    await watch("results");
  });
}
