// An hour's game: the memory that it takes, and moving about in its replay.

import { watchLink } from "../harness/replays.js";
import { click, downloaded, endGame, figures, go, home } from "../harness/screen.js";
import { visit } from "../harness/visit.js";
import { withPlayer } from "./games.js";
import { DESKTOP, report, spread, timeKey, whenShown } from "./measure.js";

const megabytes = (bytes) => `${(bytes / 1e6).toFixed(2)} MB`;

async function reportMemory(page, minutes) {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize } = await session.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await session.send("Memory.getDOMCounters");
  report(
    `Memory after ${minutes} minutes`,
    `WebAssembly ${megabytes(await page.evaluate(() => memory.buffer.byteLength))}`,
    `script ${megabytes(usedSize)}`,
    `${nodes} nodes`,
    `${jsEventListeners} listeners`,
  );
}

/** Runs in the page. Moves the scrub bar to `share` of its length, and gives the script's time. */
async function seek(bar, share) {
  const frame = () => new Promise((done) => requestAnimationFrame(() => done(performance.now())));
  const [before, start] = [frame(), performance.now()];
  bar.value = share * bar.max;
  bar.dispatchEvent(new Event("input", { bubbles: true }));
  const [handled, after] = [performance.now(), frame()];
  return handled - start + (await after) - (await before);
}

export async function hour() {
  const replay = await withPlayer("zen", async (page, play) => {
    for (let minutes = 10; minutes <= 60; minutes += 10) {
      await play({ millis: 600_000 });
      await reportMemory(page, minutes);
    }
    const { Time, Pieces, Lines } = await figures(await endGame(page));
    await click(page, "Replay");
    const replay = await downloaded(page, "File");
    report("The game", Time, `${Pieces} pieces`, `${Lines} lines`, `${replay.length} bytes`);
    return replay;
  });

  await visit(DESKTOP, async ({ open }) => {
    const page = await open();
    await home(page);
    await page.evaluate(whenShown, "Take over");
    const asked = await page.evaluate(() => performance.now());
    await go(page, watchLink(replay));
    report("Opening its link", `${Math.round((await page.evaluate(() => shownAt)) - asked)} ms`);
    await click(page, "Pause");
    const [bar, seeks] = [page.getByRole("slider"), []];
    while (seeks.length < 200) seeks.push(await bar.evaluate(seek, (seeks.length * 0.618) % 1));
    report("A seek in it, with drawing", spread(seeks));

    await bar.evaluate(seek, 1);
    await click(page, "Take over");
    await page.keyboard.press("Space");
    await click(page, "Pause");
    report("Its results", `${Math.round(await timeKey(page, "e", "Game ended"))} ms`);
  });
}
