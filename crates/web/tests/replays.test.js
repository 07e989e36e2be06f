import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { pageTest, visit } from "./harness/index.js";
import { edited, golden, goldenNames, watchLink } from "./harness/replays.js";
import {
  assertFigure,
  assertStack,
  board,
  click,
  copied,
  countDown,
  downloaded,
  endGame,
  figures,
  go,
  heading,
  home,
  importFile,
  stack,
  startGame,
  tap,
  text,
} from "./harness/screen.js";

pageTest("every golden replay verifies, and one with a checksum changed does not", async ({ open }) => {
  const page = await open();
  assert(goldenNames().length >= 7);
  for (const name of goldenNames()) {
    // The viewer opens only a replay whose every checksum and result it has played out again.
    await go(page, watchLink(golden(name)));
    await heading(page, /^Replay/);
  }
  await go(page, watchLink(await downloaded(page, "File")));
  await heading(page, /^Replay/);

  await go(page, watchLink(edited(golden("modern"), { header: (bytes) => bytes[bytes.length - 1]++ })));
  await text(page, "does not play as recorded");
  await home(page);
});

pageTest("the viewer shows the same moment by playing, scrubbing or stepping", async ({ open }) => {
  const page = await open(watchLink(golden("modern")));
  await click(page, "Faster", "Faster");
  await run(page, 5000);
  await click(page, "Pause");
  const moment = async () => [await stack(page), await figures(page)];
  const played = await moment();
  assert.equal(played[1].Time, "0:20.0");

  const bar = page.getByRole("slider");
  for (const millis of ["30000", "0", "20000"]) await bar.fill(millis);
  await run(page);
  assert.deepEqual(await moment(), played);
  await tap(page, ".");
  assert.notDeepEqual(await stack(page), played[0]);
  await tap(page, ",");
  await assertStack(page, played[0]);
});

pageTest("a friend watches a link, takes over, and races its ghost", async ({ open }) => {
  const page = await startGame(open, "modern", "sprint");
  const first = await board(page, { sky: 2 });
  await tap(page, "Space");
  const afterOne = await stack(page);
  await tap(page, "ArrowLeft", "ArrowLeft", "Space", "x", "Space");
  const rows = await stack(page);
  await endGame(page);
  const challenge = await copied(page, "Challenge a friend");
  await click(page, "Replay");
  const link = await copied(page, "Link");
  assert(link.startsWith(page.url().split("#")[0]));

  await visit({}, async ({ open }) => {
    const friend = await open(new URL(link).hash);
    await heading(friend, /^Replay.*Sprint 40/);
    await run(friend, 2000);
    await assertStack(friend, rows);
    await tap(friend, ",", ",", ",");
    await assertStack(friend, afterOne);
    await click(friend, "Take over");
    await countDown(friend);
    await assertStack(friend, afterOne);
    await tap(friend, "ArrowRight", "Space");
    await assertFigure(await endGame(friend), "Pieces", "2");
    await text(friend, "sets no record");

    await go(friend, new URL(challenge).hash);
    await text(friend, "To beat");
    await click(friend, "Start");
    await countDown(friend);
    assert.deepEqual(await board(friend, { sky: 2 }), first, "the pieces are the same");
    await run(friend, 2000);
    await assertStack(friend, rows, { seat: 1 });
    await assertStack(friend, []);

    await go(friend, new URL(link).hash.slice(0, -9));
    await text(friend, "damaged or cut short");
  });
});

pageTest("markup in a replay or a link stays text", async ({ open }) => {
  const mode = "<img src=x onerror=alert(1)>";
  const page = await open("#/records");
  await importFile(page, edited(golden("modern"), { mode }));
  await heading(page, mode);
  await go(page, "#/records?tab=history");
  await page.getByRole("cell", { name: mode }).first().waitFor();
  await go(page, "#/play?mode=<u>odd</u>");
  await text(page, "<u>odd</u>");
});
