import assert from "node:assert/strict";
import { pageTest } from "./harness/index.js";
import { assertStack, button, stack, startGame, tap, text, untilStored } from "./harness/screen.js";

const stopped = (page) => page.getByRole("alertdialog", { name: "Linefall has stopped" });

pageTest(
  "after a panic the page says what happened, and a reload brings the game back",
  { expected: /panicked|unreachable|failed to/ },
  async ({ open }) => {
    const page = await startGame(open);
    await tap(page, "Space", "ArrowLeft", "Space");
    const rows = await stack(page);
    // Yew panics when the document refuses a node, as it will the pause dialog.
    await page.evaluate(() => {
      Node.prototype.insertBefore = () => {
        throw new Error("planted");
      };
    });
    await tap(page, "Escape");
    await text(stopped(page), /panicked at .*\.rs/);

    await tap(page, "Escape", "r");
    await untilStored(page);
    await Promise.all([page.waitForEvent("load"), button(stopped(page), "Reload").click()]);
    await button(page, "Resume").click();
    await assertStack(page, rows);
    assert(await stopped(page).isHidden());
  },
);

pageTest(
  "a game that cannot be loaded says so",
  { expected: /404|WebAssembly|wasm/ },
  async ({ context, site }) => {
    site.files = new Map([...site.files].filter(([name]) => !name.endsWith(".wasm")));
    const page = await context.newPage();
    await page.goto(site.url);
    await text(stopped(page), "could not start");
  },
);

pageTest("a browser that is too old is told which will do", async ({ context, site }) => {
  await context.addInitScript(() => delete CSS.registerProperty);
  const page = await context.newPage();
  await page.goto(site.url);
  await text(page.getByRole("alertdialog", { name: "This browser is too old" }), "Firefox 128");
  assert(!site.served.some((name) => name.endsWith(".wasm")));
});
