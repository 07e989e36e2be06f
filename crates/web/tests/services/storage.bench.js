// Times opening the store with 10,000 games. Build the probe, then run this file with node.

import assert from "node:assert/strict";
import { probeTest, startProbe } from "../harness/probe.js";

const GAMES = 10_000;

/** Times a fresh page's first request, by the clock and in processor time over all processes. */
async function timeOpen(page, games) {
  await page.reload();
  await startProbe(page);
  await page.waitForTimeout(500);
  const session = await page.context().browser().newBrowserCDPSession();
  const used = async () =>
    (await session.send("SystemInfo.getProcessInfo")).processInfo.reduce(
      (sum, { cpuTime }) => sum + cpuTime,
      0,
    );
  const before = await used();
  const [line, clock] = await page.evaluate(
    () =>
      new Promise((resolve) => {
        const start = performance.now();
        new wasm.StorageProbe((line) => resolve([line, performance.now() - start])).open();
      }),
  );
  assert.match(line, new RegExp(` ${games} games`));
  return { clock, processor: 1000 * ((await used()) - before) };
}

async function report(label, page, games, runs) {
  const times = [];
  while (times.length < runs) times.push(await timeOpen(page, games));
  const median = (key) => Math.round(times.map((time) => time[key]).sort((a, b) => a - b)[runs >> 1]);
  console.log(`${label}: ${median("clock")} ms by the clock, ${median("processor")} ms of processor time`);
}

probeTest(`opening with ${GAMES} games`, async ({ page }) => {
  await report("no games", page, 0, 7);
  await page.evaluate(async (games) => {
    const event = (target, name) => new Promise((done) => target.addEventListener(name, done));
    const database = (await event(indexedDB.open("linefall"), "success")).target.result;
    const transaction = database.transaction("chunks", "readwrite");
    for (let seed = 0; seed < games; seed++) {
      const [name, bytes] = wasm.stored_game(seed);
      transaction.objectStore("chunks").add(bytes, `${name}\x0000000000`);
    }
    await event(transaction, "complete");
  }, GAMES);
  await report("no index", page, GAMES, 1);
  await report("the usual start", page, GAMES, 11);
});
