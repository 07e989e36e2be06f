// What each frame costs, and when there are none.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { click, figures, go, piece, readBoard, startGame, tap } from "../harness/screen.js";
import { visit } from "../harness/visit.js";
import { KEY_MS, withPlayer } from "./games.js";
import { DESKTOP, report, spread, trace } from "./measure.js";

const FRAME_MS = 1000 / 60;

/** Whether a key's effect is on the canvas by the end of the first frame after it. */
export function keys() {
  return visit(DESKTOP, async ({ open }) => {
    const page = await startGame(open, "modern", "zen");
    await piece(page);
    await page.evaluate(`window.readBoard = ${readBoard}`);
    await page.evaluate(() => {
      const look = () => `${readBoard({ sky: 2 })}`;
      let before = look();
      window.presses = [];
      // The page listened first, so its frame comes before this one.
      addEventListener("keydown", ({ timeStamp }) =>
        requestAnimationFrame(() => {
          const [delay, after] = [performance.now() - timeStamp, look()];
          presses.push({ delay, isDrawn: after !== before });
          before = after;
        }),
      );
    });
    for (let press = 0; press < 300; press++) {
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

async function reportFrames(label, page, work) {
  const { frames } = await trace(page, work);
  const lost = Math.round((frames.at(-1).at - frames[0].at) / FRAME_MS) + 1 - frames.length;
  const script = ["processor", "clock"].map(
    (by) => `script by the ${by} ${spread(frames.map((it) => it[by]))}`,
  );
  report(label, ...script, `${lost} frames lost`);
}

/** Script time a frame, with effects and sound on, and the frames that did not come. */
export async function frames() {
  const presses = await withPlayer("zen", (_, play) => play({ millis: 30_000 }));
  await visit(DESKTOP, async ({ open }) => {
    const page = await startGame(open, "modern", "zen");
    await reportFrames("Ten keys a second", page, async () => {
      for (const key of presses) await Promise.all([page.keyboard.press(key), sleep(KEY_MS)]);
    });
    assert(Number((await figures(page)).Lines) > 10);

    for (const [label, hash, name] of [
      ["The bot plays Modern", "#/modes?rules=modern", "Watch the bot"],
      ["The bot plays Smooth", "#/modes?rules=smooth", "Watch the bot"],
      ["Versus the full bot", "#/versus", "Full"],
    ]) {
      await go(page, hash);
      await click(page, name);
      // The page has no frames during a countdown.
      await sleep(1500);
      await reportFrames(label, page, () => sleep(20_000));
    }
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
