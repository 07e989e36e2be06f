// How long a player waits for a screen.

import { setTimeout as sleep } from "node:timers/promises";
import { edited, golden, watchLink } from "../harness/replays.js";
import { click, downloaded, endGame, go, heading, home } from "../harness/screen.js";
import { visit } from "../harness/visit.js";
import { withPlayer } from "./games.js";
import { DESKTOP, report, spread, timeKey, whenShown } from "./measure.js";

const [GAMES, RUNS] = [10_000, 11];

async function times(measure) {
  const all = [];
  while (all.length < RUNS) all.push(await measure());
  return spread(all);
}

/** Stores copies of a golden replay, each played at another time, and removes the index. */
async function storeGames(page) {
  const replay = golden("modern");
  const copy = (_, at) => edited(replay, { playedAt: 1.7e12 + 6e5 * at }).toString("base64");
  await page.evaluate(
    async (games) => {
      const event = (target, name) => new Promise((done) => target.addEventListener(name, done));
      const database = (await event(indexedDB.open("linefall"), "success")).target.result;
      const transaction = database.transaction("chunks", "readwrite");
      transaction.objectStore("chunks").delete(IDBKeyRange.bound("history", "history~"));
      for (const [at, game] of games.split(" ").entries()) {
        const bytes = Uint8Array.from(atob(game), (letter) => letter.charCodeAt(0));
        transaction.objectStore("chunks").add(bytes, `games/${at}.linefall\x0000000000`);
      }
      await event(transaction, "complete");
    },
    Array.from({ length: GAMES }, copy).join(" "),
  );
}

/** Waits until the index has stopped growing, and gives the page's time at its last change. */
function untilIndexed(page) {
  return page.evaluate(async () => {
    const answer = (request) => new Promise((done) => request.addEventListener("success", done));
    const database = (await answer(indexedDB.open("linefall"))).target.result;
    let chunks = 0;
    let changedAt = performance.now();
    while (performance.now() < changedAt + 5000) {
      await new Promise((done) => setTimeout(done, 250));
      const store = database.transaction("chunks").objectStore("chunks");
      const { result } = (await answer(store.count(IDBKeyRange.bound("history", "history~")))).target;
      if (result !== chunks) changedAt = performance.now();
      chunks = result;
    }
    return changedAt;
  });
}

/** From the start of loading to the home screen, and from a key to the records. */
export async function start() {
  const shownAt = (page) => page.evaluate(() => window.shownAt);
  const withStopwatch = (body) =>
    visit(DESKTOP, async ({ open, context }) => {
      await context.addInitScript(whenShown, "Settings");
      return body(await open());
    });
  report("First screen, first visit", await times(() => withStopwatch(shownAt)));

  await withStopwatch(async (page) => {
    async function reload() {
      await sleep(1000);
      await page.reload();
      return shownAt(page);
    }
    report("First screen, later visit", await times(reload));
    await storeGames(page);
    report(`First screen, ${GAMES} games and no index`, `${Math.round(await reload())} ms`);
    report("Reading those games, in the background", `${Math.round((await untilIndexed(page)) / 1000)} s`);
    report(`First screen, ${GAMES} games`, await times(reload));
    const history = async () => {
      await go(page, "#/");
      await home(page);
      await sleep(1000);
      return timeKey(page, "r", "Your bests");
    };
    report(`Records, ${GAMES} games`, await times(history));
  });
}

export async function review() {
  const replay = await withPlayer("marathon", async (page, play) => {
    await play({ pieces: 100 });
    await endGame(page);
    await click(page, "Replay");
    return downloaded(page, "File");
  });
  const once = () =>
    visit(DESKTOP, async ({ open }) => {
      const page = await open(watchLink(replay));
      await heading(page, /^Replay/);
      return timeKey(page, "v", "Judged for");
    });
  report("Analysis of 100 pieces, in a fresh page", await times(once));
}
