import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { pageTest, repeat } from "./harness/index.js";
import { PAD, plugPad } from "./harness/pad.js";
import {
  assertStack,
  click,
  countDown,
  figures,
  heading,
  loseBy,
  piece,
  stack,
  tap,
  text,
  theBoard,
} from "./harness/screen.js";

async function startMatch(open, opponent) {
  const page = await open("#/versus");
  await click(page, opponent);
  await countDown(page);
  return page;
}

pageTest(
  "the bot's garbage is announced, rises and wins the round, and both boards are kept",
  async ({ open }) => {
    const page = await startMatch(open, "Expert");
    const meter = page.getByRole("img", { name: /^[1-9]\d* rows? of garbage/ });
    await repeat(
      () => run(page, 500),
      () => meter.first().isVisible(),
    );
    await run(page, 400);
    await tap(page, "Space");
    assert.match((await stack(page)).at(-1), /^#*\.#*$/);

    const { You, Expert } = await figures(await loseBy(page, "Space"));
    await heading(page, "Expert wins the round");
    assert.deepEqual({ You, Expert }, { You: "0", Expert: "1" });
    await click(page, "Replay");
    await heading(page, /^Replay/);
    assert.equal(await theBoard(page).count(), 2);
  },
);

pageTest("two people share a keyboard or use a pad, and play a match of rounds", async ({ open }) => {
  const page = await startMatch(open, "A friend");
  const columns = async () => [(await piece(page)).x, (await piece(page, { seat: 1 })).x];
  const [x] = await columns();
  await tap(page, "a", "ArrowRight");
  await (await plugPad(page)).tap(PAD.right);
  assert.deepEqual(await columns(), [x - 1, x + 2]);

  for (const [prize, next] of [
    ["round", "Next round"],
    ["match", "Rematch"],
  ]) {
    await loseBy(page, "w");
    await heading(page, `Player 2 wins the ${prize}`);
    await assertStack(page, [], { seat: 1 });
    await click(page, next);
    await countDown(page);
  }
});

pageTest(
  "a bot that cannot start is reported",
  { expected: /404|worker/, serviceWorkers: "block" },
  async ({ open, site }) => {
    site.files = new Map([...site.files].filter(([name]) => !name.endsWith("worker.js")));
    await text(await startMatch(open, "Beginner"), "The bot has stopped working");
  },
);
