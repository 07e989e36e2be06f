import assert from "node:assert/strict";
import { pageTest, untilInstalled } from "./harness/index.js";
import { startGame, tap, text } from "./harness/screen.js";

pageTest(
  "the game starts offline, by any of its addresses, and its coach works",
  async ({ open, context, site }) => {
    const first = await open();
    await untilInstalled(first);
    const session = await context.newCDPSession(first);
    await session.send("Network.clearBrowserCache");
    await first.close();
    site.stop();

    for (const address of ["", "index.html", "?from=home", "#/play?rules=modern&mode=endless&seed=1"]) {
      const page = await open(address);
      await page.getByRole("main").waitFor();
      await page.close();
    }
    const page = await startGame(open, "modern", "zen");
    await tap(page, "h");
    await text(page, "the marked cells");
  },
);

pageTest("a game starts without the bot's module, and its own is fetched once", async ({ open, site }) => {
  const page = await startGame(open, "modern", "zen");
  const loaded = await page.evaluate(() => performance.getEntries().map(({ name }) => name));
  assert(!loaded.some((name) => name.includes("/later/")), `${loaded}`);
  await untilInstalled(page);
  await tap(page, "h");
  await text(page, "the marked cells");
  assert.equal(site.served.filter((name) => name.endsWith("linefall_bg.wasm")).length, 1);
});

pageTest(
  "the game can be installed as an app, with icons of the sizes that it states",
  async ({ open, context }) => {
    const page = await open();
    const session = await context.newCDPSession(page);
    const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
    // Every test's profile is a private one.
    assert.deepEqual(
      installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
      [],
    );

    const { errors, data } = await session.send("Page.getAppManifest");
    assert.deepEqual(errors, []);
    // The headless shell finds every site installable, so the main conditions are checked here too.
    const manifest = JSON.parse(data);
    assert(manifest.name && manifest.start_url && manifest.display !== "browser");
    const icons = manifest.icons.filter(({ type }) => type === "image/png");
    assert(icons.some(({ sizes }) => Number.parseInt(sizes, 10) >= 192));
    for (const { src, sizes } of icons) {
      const size = await page.evaluate(async (src) => {
        const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
        return `${width}x${height}`;
      }, src);
      assert.equal(size, sizes);
    }
  },
);
