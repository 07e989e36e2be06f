import assert from "node:assert/strict";
import { until, untilInstalled } from "../harness/index.js";
import { probeTest } from "../harness/probe.js";

/** All that the probe has reported, once that includes `last`. */
async function reportsUpTo(page, last) {
  await until(() => page.evaluate((last) => reports.includes(last), last));
  return page.evaluate(() => reports);
}

probeTest(
  "a worker starts at the first job, replies in order, and downloads no module",
  async ({ page, site }) => {
    await untilInstalled(page);
    assert.equal(page.workers().length, 0);
    await page.evaluate(() => {
      probe.send("one two");
      probe.send("three");
    });
    assert.deepEqual(await reportsUpTo(page, "three"), ["one", "two", "three"]);
    assert.equal(page.workers().length, 1);
    const loaded = await page
      .workers()[0]
      .evaluate(() => performance.getEntriesByType("resource").map(({ name }) => name));
    assert(!loaded.some((name) => name.endsWith(".wasm")), `${loaded}`);
    assert.equal(site.served.filter((name) => name.endsWith(".wasm")).length, 1);
  },
);

probeTest("a cancelled worker says no more, and the next job starts afresh", async ({ page }) => {
  await page.evaluate(() => probe.send("for ever"));
  await reportsUpTo(page, "still here");
  await page.evaluate(() => {
    probe.send("queued");
    probe.cancel();
    reports.length = 0;
    probe.send("next");
  });
  assert.deepEqual(await reportsUpTo(page, "next"), ["next"]);
  await until(() => page.workers().length === 1);
});

probeTest("a worker that panics is reported, and replaced", { expected: /unreachable/ }, async ({ page }) => {
  await page.evaluate(() => probe.send("panic"));
  await reportsUpTo(page, "failed");
  await page.evaluate(() => probe.send("next"));
  assert.deepEqual(await reportsUpTo(page, "next"), ["failed", "next"]);
});
