import assert from "node:assert/strict";
import { test } from "node:test";
import { run } from "./harness/clock.js";
import { eventually, pageTest, repeat, setHidden, until, visit } from "./harness/index.js";
import {
  assertFigure,
  assertStack,
  button,
  click,
  copied,
  countDown,
  dialog,
  endGame,
  figures,
  go,
  heading,
  hold,
  home,
  piece,
  startFrom,
  startGame,
  startGameIn,
  tap,
  text,
} from "./harness/screen.js";

/** Presses keys as the system reports them, with whatever letter and time stamp. */
async function rawKeys(page, ...events) {
  const session = await page.context().newCDPSession(page);
  for (const event of events) await session.send("Input.dispatchKeyEvent", event);
}

pageTest("a key acts at its own time stamp, however late it comes", { realTime: true }, async ({ open }) => {
  const page = await startFrom(open, "O");
  assert.equal((await piece(page)).x, 4);
  // The page stalls: it has no frame until both ends of a long press have come, back to back.
  const stalledAt = await page.evaluate(async () => {
    const request = requestAnimationFrame.bind(window);
    await new Promise((stalled) => {
      window.requestAnimationFrame = (frame) => {
        window.requestAnimationFrame = request;
        window.resume = () => request(frame);
        stalled();
        return 0;
      };
    });
    const now = Date.now();
    await new Promise((done) => setTimeout(done, 400));
    return now;
  });
  const left = (type, after) => ({ type, code: "ArrowLeft", timestamp: (stalledAt + after) / 1000 });
  // One step at once, one after 167 ms and one after 200 ms.
  await rawKeys(page, left("keyDown", 100), left("keyUp", 316));
  await page.evaluate(() => void resume());
  await eventually(async () => assert.equal((await piece(page)).x, 1));
});

const PRESSES = { ArrowLeft: 271, ArrowUp: 53, ArrowRight: 209, Space: 67, ArrowDown: 1013 };

/** The links to games of three rulesets, each played with the same keys, at `hertz` frames a second. */
function linksAt(hertz) {
  return visit({ viewport: { width: 400, height: 400 } }, async ({ open, context }) => {
    await context.addInitScript(() => {
      Date.now = () => 1.8e12;
    });
    const page = await open();
    const links = [];
    for (const rules of ["modern", "nes", "smooth"]) {
      await startGameIn(page, rules, "ultra", 7);
      await page.evaluate((hertz) => Object.assign(clock, { hertz, isStrict: true }), hertz);
      for (const [key, millis] of Object.entries(PRESSES)) await hold(page, key, millis);
      await page.evaluate(() => Object.assign(clock, { hertz: 20, isStrict: false }));
      await hold(page, "ArrowDown", 1500);
      await endGame(page);
      links.push(new URL(await copied(page, "Challenge a friend")).hash);
    }
    return links;
  });
}

test("the same keys make the same replay at 30, 60 and 240 Hz", async () => {
  const usual = await linksAt(60);
  assert.deepEqual(await linksAt(30), usual);
  assert.deepEqual(await linksAt(240), usual);
});

pageTest("in play the game has its keys, and in a menu the page has", async ({ open }) => {
  const page = await startGame(open);
  await page.evaluate(() => {
    window.passed = [];
    addEventListener("keydown", (event) => event.defaultPrevented || passed.push(event.code));
  });
  await page.keyboard.down("ArrowDown");
  await tap(page, "ArrowDown", "ArrowUp", "ArrowLeft", "ArrowRight", "Space", "PageDown", "Tab");
  assert.deepEqual(await page.evaluate(() => passed), ["PageDown", "Tab"]);

  await go(page, "#/");
  await page.setViewportSize({ width: 400, height: 400 });
  await home(page);
  await tap(page, "PageDown");
  await until(() => page.evaluate(() => scrollY > 0));
});

pageTest("menus work by arrows and Enter, with the focus in sight", async ({ open }) => {
  const page = await open("#/modes?rules=modern");
  await heading(page, "Modern");
  await tap(page, "ArrowRight");
  const focused = button(page, "Endless").and(page.locator(":focus"));
  assert.notEqual(await focused.evaluate((it) => getComputedStyle(it).outlineStyle), "none");
  await tap(page, "Enter");
  await heading(page, /Endless/);
});

pageTest("a key can be rebound, and a clash is shown until it is mended", async ({ open }) => {
  const page = await open("#/settings");
  await click(page, "Keys");
  const row = (action) => page.getByRole("row", { name: new RegExp(`^${action} `) });
  async function bind(action, key) {
    await button(row(action), "Change").click();
    await dialog(page, `Press a key for ${action}`).waitFor();
    await tap(page, key);
  }
  await bind("Left", "z");
  await text(row("Left"), "clashes with Rotate back");
  await text(row("Rotate back"), "clashes with Left");
  await bind("Rotate back", "Alt");
  await page.getByText("clashes").first().waitFor({ state: "detached" });

  await go(page, "#/lab?gravity=0&queue=O");
  await click(page, "Play from here");
  await countDown(page);
  await page.keyboard.down("Alt");
  await tap(page, "z", "z", "ArrowLeft", "Space");
  await assertStack(page, ["..##......", "..##......"]);
  assert.match(await page.getByRole("list", { name: "Keys" }).textContent(), /Z\s*Left/);
});

pageTest("game keys go by position, and shortcuts by letter, in either case", async ({ open }) => {
  const page = await startFrom(open, "T");
  const press = (code, key, modifiers) =>
    rawKeys(page, ...["keyDown", "keyUp"].map((type) => ({ type, code, key, modifiers })));
  // A French keyboard, with Caps Lock on.
  await press("KeyZ", "W");
  await run(page);
  assert.equal((await piece(page)).shape, ".o/oo/.o");
  assert.match(await page.getByRole("list", { name: "Keys" }).textContent(), /W\s*Rotate back/);
  await tap(page, "Space");
  await assertStack(page, ["....#.....", "...##.....", "....#....."]);
  const control = 2;
  await press("KeyW", "Z", control);
  await assertStack(page, []);
});

pageTest("a direction held through the countdown is charged", async ({ open }) => {
  const page = await open("#/play?rules=modern&seed=1");
  await click(page, "Start");
  await page.keyboard.down("ArrowLeft");
  await run(page, 1200 + 140);
  assert.equal((await piece(page)).x, 0);
});

const LEAVINGS = {
  "losing the focus": (page) => page.evaluate(() => dispatchEvent(new Event("blur"))),
  "hiding the tab": (page) => setHidden(page, true).then(() => setHidden(page, false)),
};

pageTest("losing the focus or hiding the tab pauses, and lets go of every key", async ({ open }) => {
  const page = await startGame(open);
  for (const [how, leave] of Object.entries(LEAVINGS)) {
    // Its release goes to another window, so the page never hears of it.
    await rawKeys(page, { type: "keyDown", code: "ArrowRight" });
    await run(page, 100);
    const [{ x }, { Time }] = [await piece(page), await figures(page)];
    await leave(page);
    await dialog(page, "Paused").waitFor();
    await run(page, 5000);
    await assertFigure(page, "Time", Time);
    await click(page, "Resume");
    await countDown(page);
    await run(page, 500);
    assert.equal((await piece(page)).x, x, how);
    assert.notEqual((await figures(page)).Time, Time);
  }
});

pageTest("a Mac's Command key leaves no key stuck", async ({ open }) => {
  const page = await startFrom(open, "O");
  const command = { code: "MetaLeft", key: "Meta" };
  // Left comes up while Command is down, and so the page never hears of it.
  await rawKeys(
    page,
    { type: "keyDown", code: "ArrowLeft" },
    { type: "keyDown", ...command, modifiers: 4 },
    { type: "keyUp", ...command },
  );
  await run(page, 1000);
  assert.equal((await piece(page)).x, 3);
});

pageTest("while the handling is tried, Left moves the piece and not the slider", async ({ open }) => {
  const page = await open("#/settings");
  await click(page, "Try it");
  const slider = page.getByRole("slider", { name: /DAS\)/ });
  await slider.click();
  const das = await slider.inputValue();
  const { x } = await piece(page);
  await tap(page, "ArrowLeft");
  assert.equal((await piece(page)).x, x - 1);
  assert.equal(await slider.inputValue(), das);

  await click(page, "Stop trying");
  await slider.focus();
  await tap(page, "ArrowLeft");
  assert.equal(await slider.inputValue(), `${das - 1}`);
});

pageTest("a dialog's letters work on a Russian layout, and Enter cancels a rebinding", async ({ open }) => {
  const page = await startGame(open);
  await tap(page, "Space", "Escape");
  await rawKeys(page, ...["keyDown", "keyUp"].map((type) => ({ type, code: "KeyE", key: "у" })));
  await heading(page, "Game ended");
  await run(page, 700);

  await go(page, "#/settings?tab=keys");
  const row = page.getByRole("row", { name: /^Left / });
  await button(row, "Change").click();
  await dialog(page, "Press a key for Left").waitFor();
  await tap(page, "Enter");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  assert.doesNotMatch(await row.textContent(), /Enter/);
});

pageTest("a hard drop that is still held when the game ends presses no button", async ({ open }) => {
  const page = await startGame(open);
  await repeat(
    async () => {
      await page.keyboard.up("Space");
      await page.keyboard.down("Space");
      await run(page, 100);
    },
    () => page.getByRole("heading", { name: "Game over" }).isVisible(),
  );
  await run(page, 2000);
  await hold(page, "Space", 60);
  await heading(page, "Game over");
});
