import assert from "node:assert/strict";
import { decoder, encoder, Field } from "tetris-fumen";
import { run } from "./harness/clock.js";
import { pageTest } from "./harness/index.js";
import { assertInView, SIZES } from "./harness/layout.js";
import { golden, watchLink } from "./harness/replays.js";
import {
  assertFigure,
  assertStack,
  click,
  copied,
  countDown,
  downloaded,
  heading,
  piece,
  tap,
  text,
  theBoard,
} from "./harness/screen.js";

/** Drags the mouse along the floor of the board, from one column to another. */
async function paint(page, from, to) {
  const { x, y, width, height } = await theBoard(page).boundingBox();
  const moveTo = (column) => page.mouse.move(x + ((column + 0.5) * width) / 10, y + 0.975 * height);
  await moveTo(from);
  await page.mouse.down();
  // In one leap, as a quick hand makes.
  await moveTo(to);
  await page.mouse.up();
}

pageTest("a board is painted, undone, shared and played", async ({ open }) => {
  const page = await open("#/lab?board=x.........");
  await assertStack(page, ["#........."]);
  await paint(page, 1, 2);
  await paint(page, 9, 7);
  await paint(page, 4, 4);
  await assertStack(page, ["###.#..###"]);
  await click(page, "Undo");
  await tap(page, "w", "e");
  const rows = ["#.........", "###....###"];
  await assertStack(page, rows);
  await page.getByLabel("Queue").fill("iq");
  await text(page, /['"]q['"]/i);
  await page.getByLabel("Queue").fill("io");
  await click(page, "Share");

  const friend = await open(await copied(page, "Copy link"));
  await assertStack(friend, rows);
  await click(friend, "Play from here");
  await countDown(friend);
  await tap(friend, "Space");
  await assertFigure(friend, "Lines", "1");
  assert.equal((await piece(friend)).shape, "oo/oo");
  await tap(friend, "u");
  await assertStack(friend, rows);
});

/** What the package `tetris-fumen` reads in a fumen. */
const decoded = (fumen) =>
  decoder.decode(fumen).map((page) => ({
    field: page.field.str({ garbage: false }),
    cells: page.operation && cellsOf(page.mino()),
    comment: page.comment,
  }));
const cellsOf = (mino) => [
  mino.type,
  ...mino
    .positions()
    .map(({ x, y }) => `${x},${y}`)
    .sort(),
];
const rowsOf = (field) => field.replace(/[A-Z]/g, "#").replaceAll("_", ".").split("\n").filter(Boolean);

const COMMENTS = ["<img src=x onerror=alert(1)>", "Zoë: 100% & more", "パフェを狙う", "", "a?b #c"];

pageTest("a fumen of many pages goes in and comes out as tetris-fumen wrote it", async ({ open }) => {
  const pages = Array.from({ length: 70 }, (_, at) => ({
    field: Field.create(
      `${"IJLOSTZX"[at % 8].repeat(1 + (at % 9))}`.padEnd(10, "_") + "XX_XXXXXXX".repeat(at % 4),
    ),
    operation: {
      type: "IJLOSTZ"[at % 7],
      rotation: ["spawn", "right", "reverse", "left"][at % 4],
      x: 2 + (at % 6),
      y: 8,
    },
    comment: COMMENTS[at % COMMENTS.length],
  }));
  const fumen = encoder.encode(pages);
  const page = await open("#/lab");
  await click(page, "Share");
  await page.getByLabel("Paste a fumen").fill(`https://example.org/?${fumen}`);
  for (const [at, { field, comment }] of decoded(fumen).slice(0, 3).entries()) {
    await heading(page, `Page ${at + 1} of 70`);
    await assertStack(page, rowsOf(field));
    await text(page, comment);
    await click(page, "Next page");
  }
  assert.deepEqual(decoded(await copied(page, "Copy fumen")), decoded(fumen));

  await page.getByLabel("Paste a fumen").fill("v115@!");
  await text(page, /fumen.*(damaged|cut short)/i);
});

pageTest("tetris-fumen reads a replay's pages as the viewer shows them", async ({ open }) => {
  const page = await open(watchLink(golden("modern")));
  const pages = decoded(await copied(page, "Fumen"));
  assert(pages.length > 50);
  for (const { field } of pages.slice(0, 15)) {
    await assertStack(page, rowsOf(field));
    await tap(page, ".");
  }
});

pageTest("a rules file is edited with its error in place, then played and shared", async ({ open }) => {
  const page = await open("#/lab?queue=O");
  await click(page, "Rules file");
  const editor = page.getByRole("textbox", { name: "Rules file" });
  const original = await editor.inputValue();
  const line = original.split("\n").indexOf("columns = 10") + 1;
  await editor.fill(original.replace("columns = 10", "colums = 10"));
  const error = page.getByText(new RegExp(`line ${line}\\b.*colums`, "i"));
  await error.waitFor();
  await editor.press("Control+End");
  await editor.pressSequentially("# more");
  await assertInView(error);
  assert.equal(await page.getByRole("mark", { includeHidden: true }).textContent(), `${line}`);
  assert.equal(await editor.getAttribute("aria-invalid"), "true");

  const title = "<u>Eight</u>";
  const changed = original.replace("columns = 10", "columns = 8").replace('"Modern"', `"${title}"`);
  await editor.fill(changed);
  await page.getByRole("mark", { includeHidden: true }).waitFor({ state: "detached" });
  assert.equal(`${await downloaded(page, "Save as a file")}`, changed);
  await click(page, "Share");
  const friend = await open(await copied(page, "Copy link"));
  await click(friend, "Play from here");
  await countDown(friend);
  await heading(friend, title);
  await tap(friend, "Space");
  await assertStack(friend, ["....##..", "....##.."], { columns: 8 });
});

pageTest("the inspector steps by frames, and shows what refused a move and each kick", async ({ open }) => {
  const page = await open("#/lab?rules=modern&queue=T&inspect=1");
  await heading(page, /frame 0$/);
  await run(page, 3000);
  await click(page, "Step");
  await heading(page, /frame 1$/);
  assert.equal(await page.getByRole("img", { name: /^T, picture/ }).count(), 4);
  await page.getByRole("progressbar", { name: /gravity/i }).waitFor();

  await tap(page, "x", ...Array(5).fill("ArrowLeft"));
  await page.getByRole("row", { name: /^Left border at -1,/ }).waitFor();
  await tap(page, "z");
  await page.getByRole("row", { name: /^Rotate back border/ }).waitFor();
  await page.getByRole("row", { name: "Kick 2 fits" }).waitFor();
});

pageTest("on a phone, the inspector's result is in view and the Lab shows the hold", async ({ open }) => {
  const page = await open("#/lab?queue=T&hold=S");
  await page.setViewportSize(SIZES["small phone"]);
  await page.getByRole("img", { name: "Hold: S" }).waitFor();
  await click(page, "Inspect");
  await tap(page, "ArrowLeft");
  await assertInView(page.getByRole("row", { name: "Left fits" }));
});
