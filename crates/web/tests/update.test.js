import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { pageTest, setHidden, until, untilInstalled } from "./harness/index.js";
import { click, countDown, endGame, go, home, startGame, tap, text } from "./harness/screen.js";
import { rebuilt } from "./harness/site.js";

/** Longer than the second within which a page that takes an update reloads. */
const SETTLE_MS = 1200;

const isNextBuild = async (page) => (await page.content()).includes("build-next");
const isWaiting = (page) => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting));

/** Puts a new build on the server, and has the page fetch it. */
async function deploy(page, site) {
  await untilInstalled(page);
  site.files = rebuilt(site.files);
  await setHidden(page, false);
  await until(() => isWaiting(page));
}

/** Stirs the page, which must be in a menu, until it has reloaded into the new build. */
async function untilUpdated(page) {
  await until(async () => {
    await page.keyboard.press("Shift");
    return isNextBuild(page);
  });
  await page.getByRole("main").waitFor();
}

async function assertNotUpdated(...pages) {
  for (const page of pages) await page.keyboard.press("Shift");
  await sleep(SETTLE_MS);
  for (const page of pages) assert.equal(await isNextBuild(page), false);
}

/** A hint needs the worker, whose script is first loaded then. */
async function assertWorkerRuns(page) {
  await go(page, "#/lab");
  await click(page, "Play from here");
  await tap(page, "h");
  await text(page, "the marked cells");
}

pageTest("an update waits for the end of a game, and then works offline", async ({ open, site }) => {
  const page = await startGame(open);
  const neighbour = `${site.url}beta/ build-1`;
  await page.evaluate((name) => caches.open(name), neighbour);
  await deploy(page, site);
  site.stop();
  await click(page, "Resume");
  await countDown(page);
  await tap(page, "Space");
  await endGame(page);
  await assertNotUpdated(page);

  await page.keyboard.press("Escape");
  await untilUpdated(page);
  await go(page, "#/records");
  await text(page, "1 game in all");
  await assertWorkerRuns(page);
  assert.deepEqual(await page.evaluate(() => caches.keys()), [neighbour, `${site.url} build-next`]);
});

pageTest("an update waits for other tabs, which keep their whole build", async ({ open, site }) => {
  const [page, other] = [await open(), await open()];
  await deploy(page, site);
  await assertNotUpdated(page, other);
  await assertWorkerRuns(other);
  await other.close();
  await untilUpdated(page);
});

pageTest("an update that takes over after a game has begun does not reload it", async ({ open, site }) => {
  const page = await open();
  await page.evaluate(() => {
    const { postMessage } = ServiceWorker.prototype;
    ServiceWorker.prototype.postMessage = function (message) {
      window.deliver = () => postMessage.call(this, message);
    };
  });
  await deploy(page, site);
  await tap(page, "Shift");
  await until(() => page.evaluate(() => "deliver" in window));
  await click(page, "Play");
  await sleep(SETTLE_MS);
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        navigator.serviceWorker.addEventListener("controllerchange", () => resolve());
        deliver();
      }),
  );
  await assertNotUpdated(page);
  await page.keyboard.press("Escape");
  await untilUpdated(page);
});

const HALF_DEPLOYED = {
  "a file is missing": (files) => files.delete("build-next/linefall_bg.wasm"),
  "its page is still the old one": (files, old) => files.set("index.html", old.get("index.html")),
};

pageTest(
  "a half-deployed update is refused",
  { expected: /404|another build|addAll/ },
  async ({ open, site }) => {
    const [page, old] = [await open(), site.files];
    await untilInstalled(page);
    for (const [fault, spoil] of Object.entries(HALF_DEPLOYED)) {
      site.files = rebuilt(old);
      spoil(site.files, old);
      const outcome = await page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        return installing.state;
      });
      assert.equal(outcome, "redundant", fault);
    }
    await page.reload();
    await home(page);
    await assertWorkerRuns(page);
  },
);
