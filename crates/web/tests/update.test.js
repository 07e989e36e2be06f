import assert from "node:assert/strict";
import { pageTest, setHidden, until, untilInstalled } from "./harness/index.js";
import { click, countDown, endGame, go, home, startGame, tap, text } from "./harness/screen.js";
import { rebuilt } from "./harness/site.js";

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

/** Holds back what the page asks of a waiting build, until the test calls `deliver`. */
function holdMessages(page) {
  return page.evaluate(() => {
    const { postMessage } = ServiceWorker.prototype;
    ServiceWorker.prototype.postMessage = function (message) {
      window.deliver = () => {
        ServiceWorker.prototype.postMessage = postMessage;
        this.postMessage(message);
      };
    };
  });
}

/** Stirs the page, and tells whether it has asked the waiting build to take over. */
async function hasAsked(page) {
  await tap(page, "Shift");
  // The page makes this same call before it asks, and the answers come in order.
  return page.evaluate(() => navigator.serviceWorker.getRegistration().then(() => "deliver" in window));
}

/** A hint needs the worker, whose script is first loaded then. */
async function assertWorkerRuns(page) {
  await go(page, "#/lab");
  await click(page, "Play from here");
  await countDown(page);
  await tap(page, "h");
  await text(page, "the marked cells");
}

pageTest("an update waits for the end of a game, and then works offline", async ({ open, site }) => {
  const page = await startGame(open);
  const neighbour = `${site.url}beta/ build-1`;
  await page.evaluate((name) => caches.open(name), neighbour);
  await holdMessages(page);
  await deploy(page, site);
  site.stop();
  await tap(page, "Space");
  await endGame(page);
  assert.equal(await hasAsked(page), false);

  await tap(page, "Escape");
  await until(() => hasAsked(page));
  await page.evaluate(() => deliver());
  await untilUpdated(page);
  await go(page, "#/records?tab=history");
  await text(page, "1 game.");
  await assertWorkerRuns(page);
  assert.deepEqual(await page.evaluate(() => caches.keys()), [neighbour, `${site.url} build-next`]);
});

pageTest("an update waits for other tabs, which keep their whole build", async ({ open, site, context }) => {
  const [page, other] = [await open(), await open()];
  await deploy(page, site);
  const takesOver = await context
    .serviceWorkers()
    .at(-1)
    .evaluate(async () => {
      const { skipWaiting } = self;
      let takesOver = false;
      self.skipWaiting = () => (takesOver = true);
      await takeOver();
      self.skipWaiting = skipWaiting;
      return takesOver;
    });
  assert.equal(takesOver, false);
  await assertWorkerRuns(other);
  await other.close();
  await untilUpdated(page);
});

pageTest("an update that takes over after a game has begun does not reload it", async ({ open, site }) => {
  const page = await open();
  await holdMessages(page);
  await deploy(page, site);
  await until(() => hasAsked(page));
  await click(page, "Play");
  const reloads = await page.evaluate(async () => {
    // The build answers late.
    const later = Date.now() + 2000;
    Date.now = () => later;
    let reloads = false;
    navigation.addEventListener("navigate", () => (reloads = true));
    deliver();
    await new Promise((done) => navigator.serviceWorker.addEventListener("controllerchange", done));
    return reloads;
  });
  assert.equal(reloads, false);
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
