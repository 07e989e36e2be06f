// Times the browser game: `cargo xtask browser-bench [NAME]...`.

import assert from "node:assert/strict";
import { closeBrowser } from "../harness/visit.js";
import { frames, idle, keys, versus } from "./frames.js";
import { hour } from "./hour.js";
import { review, start } from "./screens.js";

const ALL = { keys, frames, versus, idle, start, review, hour };
const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ALL);
for (const name of names)
  assert(name in ALL, `There is no ${name}. Choose from ${Object.keys(ALL).join(", ")}.`);
try {
  for (const name of names) await ALL[name]();
} finally {
  await closeBrowser();
}
