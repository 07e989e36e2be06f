import assert from "node:assert/strict";
import { pageTest, untilInstalled } from "./harness/index.js";

/** Only the compiled game makes this element. */
const started = (page) => page.locator("main").first().waitFor();

pageTest("the game starts offline, by any of its addresses", async ({ open, context, site }) => {
  const first = await open();
  await untilInstalled(first);
  const session = await context.newCDPSession(first);
  await session.send("Network.clearBrowserCache");
  await first.close();
  site.stop();

  for (const address of ["", "index.html", "?from=home", "#/play?rules=modern&mode=endless&seed=1"]) {
    const page = await open(address);
    await started(page);
    await page.close();
  }
});

pageTest("a first visit downloads the compiled game once", async ({ open, site }) => {
  const page = await open();
  await started(page);
  await untilInstalled(page);
  assert.equal(site.served.filter((name) => name.endsWith(".wasm")).length, 1);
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
    const icons = JSON.parse(data).icons.filter(({ type }) => type === "image/png");
    assert(icons.length > 0);
    for (const { src, sizes } of icons) {
      const size = await page.evaluate(async (src) => {
        const { width, height } = await createImageBitmap(await (await fetch(src)).blob());
        return `${width}x${height}`;
      }, src);
      assert.equal(size, sizes);
    }
  },
);
