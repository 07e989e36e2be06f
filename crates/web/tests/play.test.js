import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { eventually, pageTest, repeat } from "./harness/index.js";
import { steer } from "./harness/player.js";
import {
  assertFigure,
  assertStack,
  board,
  button,
  click,
  countDown,
  dialog,
  endGame,
  figures,
  go,
  heading,
  home,
  loseBy,
  piece,
  stack,
  startFrom,
  startGame,
  tap,
  text,
} from "./harness/screen.js";

const count = (rows) => rows.join("").split("#").length - 1;

const GAMES = {
  flash: { columns: 10, turnKey: "ArrowUp", dropKey: "ArrowDown" },
  smooth: { columns: 12, turnKey: "Space", dropKey: "ArrowDown" },
  modern: { columns: 10, turnKey: "ArrowUp", dropKey: "Space" },
};

for (const [rules, { columns, turnKey, dropKey }] of Object.entries(GAMES)) {
  pageTest(`in ${rules}, real keys clear a row, and the screen shows it`, async ({ open }) => {
    const page = await startGame(open, rules);
    const look = () => board(page, { columns });
    let pieces = 0;
    for (; (await figures(page)).Lines === "0"; pieces++) {
      assert(pieces < 15, `no row has gone from\n${(await look()).join("\n")}`);
      await repeat(
        () => run(page, 200),
        async () => (await look()).join("").split("o").length === 5,
      );
      await steer({ look, turnKey, tap: (key) => tap(page, key) });
      const before = count(await look());
      await page.keyboard.down(dropKey);
      await repeat(
        () => run(page, 100),
        async () => count(await look()) !== before,
      );
      await page.keyboard.up(dropKey);
      // Long enough for the Flash game's bars.
      await run(page, 1100);
    }
    const lines = Number((await figures(page)).Lines);
    assert.equal(count(await stack(page, { columns })), 4 * pieces - columns * lines);
    const shown = await figures(await endGame(page));
    assert.deepEqual([shown.Lines, shown.Pieces], [`${lines}`, `${pieces}`]);
    assert.match(await page.getByRole("status").textContent(), /Game ended/);
  });
}

pageTest("on the bench, arrows move the piece, Space turns it and digits swap it", async ({ open }) => {
  const page = await open();
  await click(page, "Test bench");
  const after = (...keys) => tap(page, ...keys).then(() => piece(page, { columns: 12 }));
  const start = await after("3", ...Array(6).fill("ArrowDown"));
  assert.equal(start.shape, ".o/ooo");
  await run(page, 5000);
  assert.deepEqual(await after(), start, "nothing falls by itself");
  assert.deepEqual(await after("ArrowLeft", "ArrowLeft", "ArrowRight"), { ...start, x: start.x - 1 });
  assert((await after("ArrowUp", "ArrowUp")).y > start.y);
  assert.equal((await after("Space")).shape, "o/oo/o");
  assert.equal((await after("1")).shape, "oo/oo");
  await text(page, /Arrows move the piece/);
});

pageTest("a stranger is playing within two presses, and after that within one", async ({ open }) => {
  const page = await open();
  await home(page);
  await tap(page, "Enter");
  await heading(page, "Lesson");
  await tap(page, "Enter");
  await countDown(page);
  await heading(page, /Marathon/);
  await piece(page);

  const next = await open();
  await click(next, "Play");
  await heading(next, /Marathon/);
});

pageTest("the lesson teaches each key in turn, and ends in a game", async ({ open }) => {
  const page = await open("#/lesson");
  const steps = [["ArrowLeft"], ["z"], ["Space"], ["c"], ["x", "ArrowRight", "ArrowRight", "Space"]];
  for (const [step, keys] of steps.entries()) {
    await text(page, `${step + 1} of 5`);
    await tap(page, ...keys);
  }
  await run(page, 700);
  await button(dialog(page, "That is all it takes"), "Play").click();
  await heading(page, /Marathon/);
});

const RULESETS = ["modern", "modern-plus", "nes", "nes-pal", "master", "flash", "smooth"];

pageTest("every ruleset starts from its list of modes, and shows a piece that moves", async ({ open }) => {
  const page = await open();
  for (const rules of RULESETS) {
    const columns = rules === "smooth" ? 12 : 10;
    await go(page, `#/modes?rules=${rules}`);
    await click(page, "Sprint 40");
    await run(page, 2000);
    const { x } = await piece(page, { columns });
    await tap(page, "ArrowLeft");
    assert.equal((await piece(page, { columns })).x, x - 1, rules);
  }
});

pageTest("the bot can be watched, thinking in its worker", async ({ open }) => {
  const page = await open();
  for (const rules of ["modern", "nes", "smooth"]) {
    await go(page, `#/modes?rules=${rules}`);
    await click(page, "Watch the bot");
    await repeat(
      () => run(page, 500),
      async () => Number((await figures(page)).Lines) > 0,
    );
  }
});

pageTest("a lost game shows its result, and one key starts the next", async ({ open }) => {
  const page = await startGame(open);
  assert.equal((await figures(await loseBy(page, "Space"))).Lines, "0");
  await tap(page, "Space");
  await heading(page, "Game over");
  await tap(page, "r");
  await countDown(page);
  await assertStack(page, []);
  await assertFigure(page, "Score", "0");
});

pageTest("undo and redo go by piece, and a hint comes on its key", async ({ open }) => {
  const page = await startFrom(open, "OI");
  await tap(page, "Space", "Space");
  await assertStack(page, ["...####...", "....##....", "....##...."]);
  await page.keyboard.press("Control+z");
  await assertStack(page, ["....##....", "....##...."]);
  await tap(page, "i");
  await eventually(async () => assert.equal((await stack(page)).length, 3));
  await tap(page, "h");
  await text(page, "the marked cells");
});
