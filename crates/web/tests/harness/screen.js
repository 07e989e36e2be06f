// Reads and works the page as a player does: by roles, names and pixels.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { run } from "./clock.js";
import { eventually, repeat, until } from "./wait.js";

/** A card's name goes on with its description, so only the start of a name is matched. */
export const button = (scope, name) =>
  scope
    .getByRole("button", { name: new RegExp(`^${name}\\b`) })
    .and(live(scope))
    .first();
const live = (scope) => (scope.page?.() ?? scope).locator(":not([inert] *)");

export const heading = (page, name) => page.getByRole("heading", { name }).first().waitFor();
export const text = (page, words) => page.getByText(words).first().waitFor();
export const home = (page) => page.getByRole("heading", { name: "Linefall", exact: true }).waitFor();
export const dialog = (page, name) => page.getByRole("dialog", { name });
export const theBoard = (page) => page.getByRole("img", { name: "The board" });

/** Clicks each of the buttons with these names in turn. */
export async function click(page, ...names) {
  for (const name of names) {
    await button(page, name).click();
    await run(page);
  }
}

/** Turns a switch off. Playwright's `uncheck` looks at once, and the page may only draw it in the next frame. */
export async function switchOff(control) {
  await control.click();
  await run(control.page());
  await until(async () => !(await control.isChecked()));
}

/** Chooses `option` in a list, which may be shown as a row of buttons. */
export async function choose(page, label, option) {
  const list = page.getByLabel(label, { exact: true });
  if ((await list.getAttribute("role")) === "group") await button(list, option).click();
  else await list.selectOption(option);
  await run(page);
}

/** Presses each key in turn, for long enough that a ruleset with frames sees it go down and up. */
export async function tap(page, ...keys) {
  for (const key of keys) await hold(page, key, 60);
}

export async function hold(page, key, millis) {
  await page.keyboard.down(key);
  await run(page, millis);
  await page.keyboard.up(key);
  await run(page, 60);
}

/** The labelled numbers in `scope`, as an object. Of two with one label, it has the first. */
export async function figures(scope) {
  const read = (terms) => terms.map((term) => [term.textContent, term.nextElementSibling.textContent]);
  return Object.fromEntries((await scope.locator("dt").evaluateAll(read)).reverse());
}

export const assertFigure = (scope, label, value) =>
  eventually(async () => assert.equal((await figures(scope))[label], value));

/**
 * Runs in the page. Gives a board's rows from its pixels, the top one first: `#` is the stack and
 * `o` the falling piece.
 */
export function readBoard({ seat = 0, columns = 10, sky = 0 } = {}) {
  const floor = document.querySelectorAll("[role=img][aria-label^='The board']")[seat];
  if (!floor) return [];
  const [area, rows] = [floor.getBoundingClientRect(), 20 + sky];
  const height = (area.height * rows) / 20;
  const [, stack, piece] = [...floor.parentElement.querySelectorAll("canvas")].map((canvas) => {
    const { left, top, width } = canvas.getBoundingClientRect();
    const from = [area.left - left, area.bottom - height - top, area.width, height];
    // Shrunk to a pixel a cell without smoothing, it keeps the middle of each.
    const pen = new OffscreenCanvas(columns, rows).getContext("2d", { willReadFrequently: true });
    pen.imageSmoothingEnabled = false;
    pen.drawImage(canvas, ...from.map((length) => (length * canvas.width) / width), 0, 0, columns, rows);
    return pen.getImageData(0, 0, columns, rows).data;
  });
  const cell = (at) => (piece[4 * at + 3] === 255 ? "o" : stack[4 * at + 3] === 255 ? "#" : ".");
  const cells = Array.from({ length: columns * rows }, (_, at) => cell(at)).join("");
  return cells.match(new RegExp(`.{${columns}}`, "g"));
}

export const board = (page, options) => page.evaluate(readBoard, options);

/** The rows of the stack that are not empty. */
export async function stack(page, options) {
  const rows = await board(page, options);
  return rows.map((row) => row.replaceAll("o", ".")).filter((row) => row.includes("#"));
}

export const assertStack = (page, rows, options) =>
  eventually(async () => assert.deepEqual(await stack(page, options), rows));

/** The falling piece, once there is one: its leftmost column, its lowest row and its picture. */
export function piece(page, options) {
  return eventually(async () => {
    const rows = await board(page, { sky: 2, ...options });
    const own = rows.filter((row) => row.includes("o"));
    assert(own.length > 0, "no piece is falling");
    const x = Math.min(...own.map((row) => row.indexOf("o")));
    const y = rows.length - 1 - rows.findLastIndex((row) => row.includes("o"));
    const shape = own.map((row) => row.slice(x, row.lastIndexOf("o") + 1).replaceAll("#", ".")).join("/");
    return { x, y, shape };
  });
}

/** Runs the clock until the countdown, if there is one, is over. */
export async function countDown(page) {
  await button(page, "Pause").waitFor();
  await run(page, 1200);
}

/** Opens a game by its link, and starts it. */
export async function startGame(open, rules = "modern", mode = "endless", seed = 1) {
  return begin(await open(gameLink(rules, mode, seed)));
}

/** As `startGame`, in a page that is already open. */
export async function startGameIn(page, rules, mode = "endless", seed = 1) {
  await go(page, gameLink(rules, mode, seed));
  await begin(page);
}

const gameLink = (rules, mode, seed) => `#/play?rules=${rules}&mode=${mode}&seed=${seed}`;

async function begin(page) {
  await click(page, "Start");
  await countDown(page);
  return page;
}

/** Starts a game without gravity from a position in the Lab. Rows are as `stack` gives them. */
export async function startFrom(open, queue, rows = []) {
  const page = await open(`#/lab?gravity=0&queue=${queue}&board=${rows.join("/").replaceAll("#", "x")}`);
  await click(page, "Play from here");
  await countDown(page);
  return page;
}

/** Ends the game from its pause menu, and gives the results, which by then take keys. */
export async function endGame(page) {
  await click(page, "Pause", "End game");
  return results(page);
}

/** Drops pieces with `key` until the game is lost, and gives the results. */
export async function loseBy(page, key) {
  await repeat(
    () => tap(page, key),
    () => page.locator(".results").isVisible(),
  );
  return results(page);
}

export async function results(page) {
  const results = page.locator(".results");
  await results.waitFor();
  await run(page, 700);
  return results;
}

/** What the button `name` puts on the clipboard. */
export async function copied(page, name) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await click(page, name);
  return eventually(async () => {
    const words = await page.evaluate(() => navigator.clipboard.readText());
    assert(words, "nothing was copied");
    return words;
  });
}

/** The bytes of the file that the button `name` saves. */
export async function downloaded(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), click(page, name)]);
  return readFile(await download.path());
}

/** Imports `buffer` on the Records screen. */
export async function importFile(page, buffer) {
  await click(page, "Back up");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Import a file")]);
  await chooser.setFiles({ name: "import.linefall", mimeType: "application/octet-stream", buffer });
}

/** Goes home and then follows a link to `hash`, without loading the page again. */
export async function go(page, hash) {
  await follow(page, "#/");
  // Presses are ignored for a moment after a game.
  await run(page, 700);
  await follow(page, hash);
}

/** Follows a link to `hash`, as if it had been typed in the address bar. */
export async function follow(page, hash) {
  await page.evaluate((hash) => location.assign(hash), hash);
  await run(page);
}

/** Presses the browser's own Back, or with 1 its Forward. */
export async function travel(page, steps = -1) {
  await page.evaluate((steps) => history.go(steps), steps);
  // The second wait is for the page's own move, if it undoes this one.
  await run(page);
  await run(page);
}

/** Waits for storage to catch up, which it does sooner than a hand can reach for a key. */
export function untilStored(page) {
  // Between two transactions it may wait for a lock, which is granted before this query is answered.
  const isIdle = async () => transactions === 0 && (await navigator.locks.query()) && transactions === 0;
  return until(() => page.evaluate(isIdle));
}

/** Loads the page again. */
export async function reload(page) {
  await untilStored(page);
  await page.reload();
  await page.getByRole("main").waitFor();
}
