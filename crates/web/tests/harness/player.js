// A player that knows only what the screen shows. It imports nothing, so a page can run it too.

const cellsOf = (rows, mark) =>
  rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === mark ? [[x, y]] : [])));
const leftOf = (cells) => Math.min(...cells.map(([x]) => x));

function cornered(cells) {
  if (cells.length === 0) throw new Error("no piece is falling");
  const [left, top] = [leftOf(cells), Math.min(...cells.map(([, y]) => y))];
  return cells.map(([x, y]) => [x - left, y - top]).sort();
}

/** How good it is to drop `shape` in column `left`: low, flat and with no holes. */
function judge(rows, shape, left) {
  const grid = rows.map((row) => [...row].map((cell) => cell === "#"));
  const fits = (down) => shape.every(([x, y]) => grid[y + down]?.[x + left] === false);
  if (!fits(0)) return -Infinity;
  let down = 0;
  while (fits(down + 1)) down++;
  for (const [x, y] of shape) grid[y + down][x + left] = true;
  const kept = grid.filter((row) => row.includes(false));
  const flips = (cells) => cells.filter((cell, at) => at > 0 && cell !== cells[at - 1]).length;
  const across = kept.reduce((sum, row) => sum + flips([true, ...row, true]), 0);
  const upright = kept[0].reduce((sum, _, x) => sum + flips([...kept.map((row) => row[x]), true]), 0);
  return 1.5 * down - across - 4 * upright;
}

/**
 * Turns the falling piece and moves it over its best place. `look()` gives the board's rows, and
 * `tap(key)` presses a key.
 */
export async function steer({ look, tap, turnKey = "ArrowUp" }) {
  const rows = await look();
  let [shape, best] = [cornered(cellsOf(rows, "o")), { worth: -Infinity }];
  for (let turns = 0; turns < 4; turns++) {
    for (let left = 0; left < rows[0].length; left++) {
      const worth = judge(rows, shape, left);
      if (worth > best.worth) best = { worth, shape, left };
    }
    shape = cornered(shape.map(([x, y]) => [-y, x]));
  }
  // Rulesets differ in which way a piece turns, and about what point.
  let cells = cellsOf(rows, "o");
  for (let turns = 0; turns < 3 && `${cornered(cells)}` !== `${best.shape}`; turns++) {
    await tap(turnKey);
    cells = cellsOf(await look(), "o");
  }
  const steps = best.left - leftOf(cells);
  for (let step = 0; step < Math.abs(steps); step++) await tap(steps < 0 ? "ArrowLeft" : "ArrowRight");
}
