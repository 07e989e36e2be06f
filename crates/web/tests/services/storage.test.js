import assert from "node:assert/strict";
import { until } from "../harness/index.js";
import { probeTest, startProbe } from "../harness/probe.js";

/** Sends requests such as `["play", 1, 3]`, then an `open`, and gives the replies. */
function ask(page, ...requests) {
  return page.evaluate(
    (requests) =>
      new Promise((resolve) => {
        const lines = [];
        window.hear = (line) => lines.push(line) && line.startsWith("opened") && resolve(lines);
        window.store ??= new wasm.StorageProbe((line) => hear(line));
        for (const [name, ...values] of [...requests, ["open"]]) store[name](...values);
      }),
    requests,
  );
}

const opened = (settings, games, pieces) =>
  `opened: ${settings} settings, ${games} games, ${pieces} pieces unfinished`;

async function reload(page) {
  await page.reload();
  await startProbe(page);
}

probeTest("settings, games and the game in play outlast a reload", async ({ page }) => {
  await page.evaluate(() => {
    navigator.storage.persist = async () => reports.push("persist");
  });
  const replies = await ask(
    page,
    ["set", "a.b"],
    ["play", 1, 2],
    ["finish", 1, 3],
    ["finish", 2, 1],
    ["play", 3, 4],
  );
  assert.deepEqual(replies, ["saved: 1", "saved: 2", opened(1, 2, 0)]);
  assert.deepEqual(await page.evaluate(() => reports), ["persist"]);
  await reload(page);
  assert.deepEqual(await ask(page, ["load", 1, 3]), ["loaded: 3 pieces", opened(1, 2, 4)]);
});

probeTest("two tabs lose nothing, and only a closed tab's game is offered", async ({ page, open }) => {
  const other = await open();
  const session = (first) =>
    Array.from({ length: 12 }, (_, index) => first + index).flatMap((seed) => [
      ["play", seed, 2],
      ["set", `key${seed}`],
      ["finish", seed, 3],
    ]);
  const replies = await Promise.all([
    ask(page, ...session(100)),
    ask(other, ...session(200), ["play", 1, 5]),
  ]);
  assert.deepEqual(
    replies.flat().filter((line) => !/^(saved|opened.* 0 pieces)/.test(line)),
    [],
  );
  assert.deepEqual(await ask(page), [opened(24, 24, 0)]);
  await other.close();
  await until(async () => (await ask(page))[0] === opened(24, 24, 5));
});

probeTest("a damaged record is set aside whole", async ({ page }) => {
  await ask(page, ["set", "a"]);
  const chunks = (bytes) =>
    page.evaluate(async (bytes) => {
      const answer = (request) =>
        new Promise((done) => request.addEventListener("success", () => done(request.result)));
      const store = (await answer(indexedDB.open("linefall")))
        .transaction("chunks", "readwrite")
        .objectStore("chunks");
      if (bytes) store.put(new TextEncoder().encode(bytes), "settings.toml\x0000000001");
      const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(answer));
      return { keys, text: values.map((value) => new TextDecoder().decode(value)).join("") };
    }, bytes);
  const { text } = await chunks("b = ");
  const [notice, last] = await ask(page);
  assert.match(notice, /line 4.*set aside as set-aside\/settings.toml in this browser/);
  assert.equal(last, opened(0, 0, 0));
  assert.deepEqual(await chunks(), { keys: ["set-aside/settings.toml\x0000000000"], text });
});

probeTest(
  "with no room, a game is not called saved, and is stored once there is",
  async ({ page, context }) => {
    const session = await context.newCDPSession(page);
    const origin = new URL(page.url()).origin;
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    const replies = await ask(page, ["finish", 1, 3]);
    assert.equal(replies[0], "not saving: the browser has no more room for this site");
    assert.equal(replies.at(-1), opened(0, 0, 0));
    await session.send("Storage.overrideQuotaForOrigin", { origin });
    assert.deepEqual(await ask(page, ["finish", 2, 3]), ["saved: 2", opened(0, 2, 0)]);
  },
);

probeTest("with storage denied, the player is told once", async ({ page }) => {
  await page.evaluate(() => {
    const denied = new DOMException("denied", "SecurityError");
    navigator.locks.request = () => Promise.reject(denied);
    indexedDB.open = () => {
      throw denied;
    };
  });
  assert.deepEqual(await ask(page), [
    "not saving: the browser does not let this site store data",
    opened(0, 0, 0),
  ]);
});

probeTest("saving goes on after the data is cleared, and stops for a newer version", async ({ page }) => {
  await ask(page, ["finish", 1, 3]);
  const change = (name, ...values) =>
    page.evaluate(
      ([name, values]) =>
        new Promise((done) => indexedDB[name](...values).addEventListener("success", () => done())),
      [name, values],
    );
  await change("deleteDatabase", "linefall");
  assert.deepEqual(await ask(page, ["finish", 2, 3]), ["saved: 2", opened(0, 1, 0)]);
  await change("open", "linefall", 2);
  assert.match((await ask(page, ["finish", 3, 3]))[0], /^not saving: a newer version/);
});
