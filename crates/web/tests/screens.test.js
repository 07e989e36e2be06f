import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { assertAccessible, pageTest, setHidden, until } from "./harness/index.js";
import { button, startFrom } from "./harness/screen.js";
import { tour } from "./harness/tour.js";

pageTest("axe-core finds nothing on any screen, light or dark", { colorScheme: "light" }, ({ open }) =>
  tour(open, async (page) => {
    await assertAccessible(page);
    await page.emulateMedia({ colorScheme: "dark" });
    await assertAccessible(page, ["color-contrast"]);
    await page.emulateMedia({ colorScheme: "light" });
  }),
);

const NARROW = { viewport: { width: 360, height: 640 }, reducedMotion: "reduce" };

pageTest("every screen fits a narrow window, and with reduced motion is still", NARROW, ({ open }) =>
  tour(open, async (page) => {
    const faults = await page.evaluate(() => {
      const isOutside = (it) => it.getBoundingClientRect().right > 360 || it.getBoundingClientRect().left < 0;
      const outside = [...document.querySelectorAll("button, input, select, canvas")].filter(isOutside);
      const moving = [...document.querySelectorAll("*")].filter(
        (it) => getComputedStyle(it).animationName !== "none",
      );
      return { outside: outside.map((it) => it.outerHTML), moving: moving.map((it) => it.className) };
    });
    assert.deepEqual(faults, { outside: [], moving: [] });
  }),
);

pageTest(
  "the board is drawn pixel for pixel on a dense screen",
  { deviceScaleFactor: 1.5 },
  async ({ open }) => {
    const page = await startFrom(open, "T");
    await until(() =>
      page.evaluate(
        () =>
          [...document.querySelectorAll("canvas")]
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

pageTest("random keys, resizes and changes of focus cause no fault and no dead end", async ({ open }) => {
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
    const wayOut = button(page, "(Back$|Leave|Menu|Cancel|Pause)");
    await until(async () => {
      if (await page.getByRole("heading", { name: "Linefall", exact: true }).isVisible()) return true;
      await wayOut.dispatchEvent("click", {}, { timeout: 1000 });
      await run(page);
    });
  });
});
