// Waits for content, never for a length of time.

import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";

export const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 30_000);

/** Tries `check` until it does not throw, and gives what it returns. */
export async function eventually(check) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(25);
  }
}

/** Waits until `condition`, which may be asynchronous, holds. */
export function until(condition) {
  return eventually(async () => assert(await condition(), `never came true: ${condition}`));
}

/** Does `step` until `condition` holds. */
export async function repeat(step, condition) {
  for (let steps = 0; !(await condition()); steps++) {
    assert(steps < 200, `never came true: ${condition}`);
    await step();
  }
}
