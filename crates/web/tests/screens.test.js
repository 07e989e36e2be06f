import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { assertAccessible, pageTest, setHidden, until } from "./harness/index.js";
import { layoutFaults, SIZES } from "./harness/layout.js";
import { button, click, go, startFrom, tap } from "./harness/screen.js";
import { tour } from "./harness/tour.js";

pageTest("axe-core finds nothing on any screen, light or dark", { colorScheme: "light" }, ({ open }) =>
  tour(open, async (page) => {
    await assertAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await page.locator("[data-theme=dark]").waitFor({ state: "attached" });
    await assertAccessible(page, ["color-contrast"]);
    await page.emulateMedia({ colorScheme: "light" });
    await page.locator("[data-theme=light]").waitFor({ state: "attached" });
  }),
);

pageTest("no screen has anything cut off, covered or too small, at any size", async ({ open }) => {
  const faults = [];
  await tour(open, async (page, screen) => {
    for (const [size, viewport] of Object.entries(SIZES)) {
      await page.setViewportSize(viewport);
      for (const fault of await layoutFaults(page)) faults.push(`${screen}, ${size}: ${fault}`);
    }
    await page.setViewportSize(SIZES.phone);
  });
  assert.deepEqual(faults, []);
});

pageTest("with reduced motion, no screen moves", { reducedMotion: "reduce" }, ({ open }) =>
  tour(open, async (page) => {
    const moving = await page.evaluate(() => {
      const moves = ({ effect }) =>
        effect.getKeyframes().some((it) => it.translate ?? it.scale ?? it.transform);
      return document
        .getAnimations()
        .filter(moves)
        .map(({ effect }) => effect.target.outerHTML);
    });
    assert.deepEqual(moving, []);
  }),
);

pageTest("a menu at rest asks for no frame, and animates nothing", async ({ open }) => {
  const page = await open();
  for (const hash of ["#/", "#/modes?rules=modern", "#/records", "#/lab"]) {
    await go(page, hash);
    await run(page, 3000);
    const frames = await page.evaluate(async () => {
      await Promise.all(document.getAnimations().map((animation) => animation.finished));
      const request = requestAnimationFrame;
      let frames = 0;
      window.requestAnimationFrame = (call) => {
        frames++;
        return request(call);
      };
      await clock.run(5000);
      window.requestAnimationFrame = request;
      return frames + document.getAnimations().length;
    });
    assert.equal(frames, 0, hash);
  }
});

pageTest("a new screen starts at its top, and Back returns to the same place", async ({ open }) => {
  const page = await open();
  await page.setViewportSize(SIZES["small phone"]);
  const scrolled = () => page.evaluate(() => scrollY);
  await button(page, "Learn").focus();
  const before = await scrolled();
  assert(before > 100);
  await tap(page, "Enter");
  assert.equal(await scrolled(), 0);
  await click(page, "Back");
  assert.equal(await scrolled(), before);
  await button(page, "Learn").and(page.locator(":focus")).waitFor();
});

pageTest("the stylesheets use nothing that Safari 16.4 lacks for colours or nesting", async ({ site }) => {
  const sheets = [...site.files].filter(([name]) => name.endsWith(".css"));
  assert(sheets.length > 0);
  for (const [name, sheet] of sheets) assert.doesNotMatch(`${sheet}`, /light-dark\(|\(from |^\s*&/m, name);
});

pageTest(
  "the board is drawn pixel for pixel on a dense screen",
  { deviceScaleFactor: 1.5 },
  async ({ open }) => {
    const page = await startFrom(open, "T");
    await until(() =>
      page.evaluate(
        () =>
          [...document.querySelectorAll(".well canvas:not(.light)")]
            .filter((canvas) => canvas.height > 200)
            .map((canvas) => Math.abs(canvas.getBoundingClientRect().width * devicePixelRatio - canvas.width))
            .reduce((worst, error) => Math.max(worst, error)) < 0.1,
      ),
    );
  },
);

const KEYS = [
  ..."ArrowLeft ArrowRight ArrowUp ArrowDown Space Space Enter Enter Tab Tab Escape Backspace Shift".split(
    " ",
  ),
  ..."Control+z Shift+Tab Home End".split(" "),
  ..."abcdefghijklmnpqrstuvwxz1234578,./",
];

/** For a long run, raise STEPS and vary SEED in the environment. */
const { STEPS = 12, SEED = 1 } = process.env;

/** A random key may go online, and the tests' static host has no server to answer. */
const NO_SERVER = { expected: /WebSocket connection .* 404/ };

pageTest(
  "random keys, resizes and changes of focus cause no fault and no dead end",
  NO_SERVER,
  async ({ open }) => {
    let state = Number(SEED);
    const below = (limit) => {
      state = (state * 48271) % 2147483647;
      return state % limit;
    };
    const key = () => KEYS[below(KEYS.length)];
    const whims = [
      ...Array(8).fill((page) => page.keyboard.press(key())),
      (page) => page.keyboard[below(2) ? "down" : "up"](KEYS[below(4)]),
      (page) => page.mouse.click(below(page.viewportSize().width), below(page.viewportSize().height)),
      (page) => page.setViewportSize({ width: 120 + below(1200), height: 120 + below(800) }),
      (page) => page.evaluate(() => dispatchEvent(new Event("blur"))),
      (page) => setHidden(page, true).then(() => setHidden(page, false)),
    ];
    await tour(open, async (page) => {
      for (let step = 0; step < STEPS; step++) {
        await whims[below(whims.length)](page);
        await run(page, below(200));
      }
      await page.setViewportSize({ width: 1000, height: 700 });
      for (const held of KEYS.slice(0, 4)) await page.keyboard.up(held);
      await page.keyboard.press("Backspace");
      const wayOut = button(page, "(Back$|Leave|Cancel|Close|Pause|End game|Stop trying)");
      await until(async () => {
        if (await page.getByRole("heading", { name: "Linefall", exact: true }).isVisible()) return true;
        await wayOut.dispatchEvent("click", {}, { timeout: 1000 });
        await run(page, 700);
      });
    });
  },
);
