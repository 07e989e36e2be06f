// The guide's JavaScript does what its words say. These tests need no browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createContext, runInContext } from "node:vm";
import { gameJs, listings } from "./harness/listings.js";

const KEYS = { left: "ArrowLeft", right: "ArrowRight", cw: "ArrowUp", soft_drop: "ArrowDown" };

/** Loads `code` beside a canvas that draws nothing. */
function load(code) {
  const listeners = {};
  const canvas = { getContext: () => ({ fillRect() {} }), addEventListener() {} };
  const scope = createContext({
    document: { querySelector: () => canvas },
    addEventListener(type, listener) {
      listeners[type] = listener;
    },
  });
  runInContext(code, scope);
  return {
    scope,
    run: (source) => structuredClone(runInContext(source, scope)),
    key: (type, key) => listeners[type]({ key, preventDefault() {} }),
  };
}

const everything = () => load(listings("js").join("\n"));

/** Plays a recorded game on game.js, through its own key handlers and clock. */
function play({ board = [], queue, rotations, inputs, until }) {
  const { scope, run, key } = load(gameJs);
  const locks = [];
  let frame = 0;
  let dealt = 0;
  const rolls = [...queue].flatMap((letter, index) => ["ITSZJLO".indexOf(letter), rotations[index]]);
  scope.randomBelow = () => rolls[dealt++] ?? 0;
  const { place, cellsOf } = scope;
  scope.place = (piece) => {
    const cells = Array.from(cellsOf(piece), ({ x, y }) => [x, y]);
    locks.push({ at: frame, cells: cells.sort(([x1, y1], [x2, y2]) => x1 - x2 || y1 - y2) });
    place(piece);
  };
  for (const [y, row] of board.toReversed().entries()) {
    run(`board[${y}] = [${[...row].map((cell) => (cell === "." ? 0 : 1))}]`);
  }
  run("piece = newPiece(); nextFrameAt = 50");
  for (frame = 1; frame <= until; frame++) {
    for (const [, word] of inputs.filter(([at]) => at === frame)) {
      key(word.startsWith("+") ? "keydown" : "keyup", KEYS[word.slice(1)]);
    }
    run(`advance(${50 * frame})`);
  }
  const rows = run("board").map((row) => row.map((cell) => (cell ? "#" : ".")).join(""));
  const height = rows.findLastIndex((row) => row.includes("#")) + 1;
  return { locks, lines: run("lines"), board: rows.slice(0, height).reverse() };
}

test("game.js plays every recorded Flash game as the original does", () => {
  const file = readFileSync(new URL("../../engine/tests/data/flash.jsonl", import.meta.url), "utf8");
  const games = file.trim().split("\n").map(JSON.parse);
  assert(games.some((game) => game.expect.lines > 0));
  for (const game of games) {
    const { board, lines, locks } = game.expect;
    const expected = { board, lines, locks: locks.map(({ at, cells }) => ({ at, cells })) };
    assert.deepEqual(play(game), expected, game.name);
  }
});

test("show prints the piece at the top of the board", () => {
  const { scope, run } = everything();
  const printed = [];
  scope.console = { log: (text) => printed.push(text) };
  run("piece = { kind: KINDS[1], rotation: 0, x: 3, y: 19 }; show()");
  assert.deepEqual(printed[0].split("\n").slice(1, 3), [".....o....", "....ooo..."]);
});

test("tiles collide when they overlap by a pixel, and not when they touch", () => {
  const { run } = everything();
  const collides = (left, top) =>
    run(`collides(tilesOf([[0, 1]], ${left}, ${top}), [{ left: 46, top: 60 }])`);
  assert.deepEqual([collides(23, 30), collides(23, 31), collides(0, 60)], [false, true, false]);
  assert.deepEqual([collides(0, 570), collides(0, 571), collides(253, 0)], [false, true, true]);
  assert.deepEqual(run("cellOf({ left: 46, top: 63 })"), { column: 2, row: 2 });
  assert.equal(run("nextPicture([0, 1], 1)"), 0);
});

test("an I against the wall is kicked away from it", () => {
  const { run } = everything();
  run("piece = { kind: KINDS[0], rotation: 0, x: 7, y: 10 }");
  assert.deepEqual(run("[tryPiece(rotated(piece)), rotateWithKicks(), piece.x]"), [false, true, 6]);
});

test("every seven pieces from the queue are all different", () => {
  const { run } = everything();
  for (let bag = 0; bag < 5; bag++) {
    assert.equal(run("new Set(Array.from({ length: 7 }, takeFromQueue)).size"), 7);
  }
});

test("a seed and a recording give the same game again", () => {
  const { run } = everything();
  run(`startGame(7);
  for (let count = 0; count < 600; count++) {
    const keys = new Set(["ArrowDown", ["ArrowLeft", "ArrowRight", "ArrowUp"][count % 7]]);
    recordedFrame(keys, keys);
  }`);
  const played = run("board");
  assert(played.flat().some(Boolean));
  run("replay(7, recording)");
  assert.deepEqual(run("board"), played);
  run("replay(8, recording)");
  assert.notDeepEqual(run("board"), played);
});

test("the small bot clears rows", () => {
  const { run } = everything();
  run(`randomBelow = seeded(1);
    for (let count = 0; count < 100; count++) {
      place(bestLanding(newPiece()));
      lines += removeFullRows();
    }`);
  assert(run("lines") >= 30);
  run("for (const row of board) row.fill(1)");
  assert.equal(run("bestLanding(newPiece())"), null);
});
