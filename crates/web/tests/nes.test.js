import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { assertAccessible, pageTest, repeat } from "./harness/index.js";
import {
  assertFigure,
  click,
  countDown,
  heading,
  hold,
  reload,
  startGameIn,
  text,
} from "./harness/screen.js";

pageTest("the DAS meter fills while a direction is held", async ({ open }) => {
  const page = await open("#/settings?tab=game");
  await page.getByRole("switch", { name: "Expert figures" }).click();
  await startGameIn(page, "nes");
  const fill = () =>
    page.locator("[data-meter]").evaluate((meter) => Number(meter.style.getPropertyValue("--fill")));
  assert.equal(await fill(), 0);
  await hold(page, "ArrowLeft", 1000);
  await assertFigure(page, "DAS", "16/16");
  assert.equal(await fill(), 1);
  await assertAccessible(page);
});

pageTest("a score match shows the lead, and the bot chases through a reload", async ({ open }) => {
  const page = await open("#/play?rules=nes&opponent=beginner&level=29&level2=0&rounds=1&seed=1");
  await click(page, "Start");
  await countDown(page);
  await assertFigure(page, "Lead", "+0");
  await hold(page, "ArrowDown", 1000);
  await reload(page);
  await click(page, "Resume");
  await repeat(
    () => run(page, 1000),
    () => page.getByRole("heading", { name: /wins the match/ }).isVisible(),
  );
  await heading(page, "Beginner wins the match");
  await text(page, /points to \d+\./);
});
