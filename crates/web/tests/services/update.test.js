import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { setHidden, until, untilInstalled } from "../harness/index.js";
import { probeTest, startProbe } from "../harness/probe.js";
import { rebuilt } from "../harness/site.js";

/** Longer than the second within which a page that takes an update reloads. */
const SETTLE_MS = 1500;

const isNextBuild = async (page) => (await page.content()).includes("build-next");
const isUnreloaded = (page) => page.evaluate(() => "probe" in window);
const isWaiting = (page) => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting));

async function deploy(page, site) {
  await untilInstalled(page);
  site.files = rebuilt(site.files);
  await setHidden(page, false);
  await until(() => isWaiting(page));
}

/** Asks for the update at each moment, as a page at its menu might, until it has reloaded. */
async function takeUpdate(page) {
  const reloaded = page.waitForEvent("load");
  await page.evaluate(() => void setInterval(() => probe.take_update(), 200));
  await reloaded;
}

async function assertJobsRun(page) {
  await page.evaluate(() => probe.send("done"));
  await until(() => page.evaluate(() => reports.length > 0));
  assert.deepEqual(await page.evaluate(() => reports), ["done"]);
}

probeTest("with no update, taking one does nothing", async ({ page }) => {
  await page.evaluate(() => probe.take_update());
  await untilInstalled(page);
  await page.evaluate(() => probe.take_update());
  await sleep(SETTLE_MS);
  assert(await isUnreloaded(page));
});

probeTest("an update waits until it is taken, and then works offline", async ({ page, site }) => {
  await deploy(page, site);
  await sleep(SETTLE_MS);
  assert(await isUnreloaded(page));

  site.stop();
  await takeUpdate(page);
  assert(await isNextBuild(page));
  await startProbe(page);
  await assertJobsRun(page);
  const kept = await page.evaluate(() => caches.keys());
  assert.deepEqual(kept, [`${site.url} build-next`]);
});

probeTest("an update waits for other tabs, which keep their whole build", async ({ page, site, open }) => {
  const playing = await open();
  await deploy(page, site);
  await page.evaluate(() => probe.take_update());
  await sleep(SETTLE_MS);
  assert((await isUnreloaded(page)) && (await isUnreloaded(playing)));
  // The worker's script is first loaded now, when the server has it no longer.
  await assertJobsRun(playing);

  await playing.close();
  await takeUpdate(page);
  assert(await isNextBuild(page));
});

probeTest(
  "an update that takes over late does not reload until it is asked again",
  async ({ page, site }) => {
    await deploy(page, site);
    await page.evaluate(async () => {
      const takenOver = new Promise((resolve) =>
        navigator.serviceWorker.addEventListener("controllerchange", resolve),
      );
      probe.take_update();
      const now = Date.now;
      Date.now = () => now() + 5000;
      await takenOver;
    });
    await sleep(SETTLE_MS);
    assert(await isUnreloaded(page));
    await takeUpdate(page);
    assert(await isNextBuild(page));
  },
);

const HALF_DEPLOYED = {
  "its page is still the old one": (files, old) => files.set("index.html", old.get("index.html")),
  "a file is missing": (files) => files.delete("build-next/linefall_bg.wasm"),
};

for (const [fault, spoil] of Object.entries(HALF_DEPLOYED)) {
  probeTest(
    `an update is refused while ${fault}`,
    { expected: /404|another build|addAll/ },
    async ({ page, site }) => {
      await untilInstalled(page);
      const old = site.files;
      site.files = rebuilt(old);
      spoil(site.files, old);
      const outcome = await page.evaluate(async () => {
        const { installing } = await (await navigator.serviceWorker.ready).update();
        await new Promise((resolve) => installing.addEventListener("statechange", resolve));
        return installing.state;
      });
      assert.equal(outcome, "redundant");
      await page.reload();
      await startProbe(page);
      await assertJobsRun(page);
    },
  );
}

probeTest("an update leaves the caches of other sites on the origin alone", async ({ page, site }) => {
  const neighbour = `${site.url}beta/ build-1`;
  await page.evaluate((name) => caches.open(name), neighbour);
  await deploy(page, site);
  await takeUpdate(page);
  await untilInstalled(page);
  assert(await page.evaluate((name) => caches.has(name), neighbour));
});
