// Games to time, played from the screen on a clock that runs as fast as it can.

import { readFileSync } from "node:fs";
import { readBoard, startGame } from "../harness/screen.js";
import { built } from "../harness/site.js";
import { visit } from "../harness/visit.js";

/** The time from one key to the next. */
export const KEY_MS = 100;

/** Runs in the page. Places pieces until `millis` have passed or `pieces` are down, and gives the keys. */
async function play({ millis = Infinity, pieces = Infinity, keyMs }) {
  const { steer, readBoard } = await import("./player.js");
  const [keys, end] = [[], performance.now() + millis];
  async function tap(code) {
    keys.push(code);
    for (const type of ["keydown", "keyup"]) {
      dispatchEvent(new KeyboardEvent(type, { code }));
      await clock.run(keyMs / 2);
    }
  }
  Object.assign(clock, { hertz: 1000 / keyMs, isStrict: true });
  for (let placed = 0; placed < pieces && performance.now() < end; placed++) {
    await steer({ look: () => readBoard({ sky: 2 }), tap });
    await tap("Space");
  }
  clock.isStrict = false;
  return keys;
}

/** Starts a modern game, and gives `body` its page and a function that plays on in it. */
export function withPlayer(mode, body) {
  const player = readFileSync(new URL("../harness/player.js", import.meta.url));
  const files = built().set("player.js", `${player}\nexport ${readBoard}`);
  return visit({ files, viewport: { width: 640, height: 480 } }, async ({ open, context }) => {
    await context.addInitScript(keepMemory);
    const page = await startGame(open, "modern", mode);
    return body(page, (length) => page.evaluate(play, { ...length, keyMs: KEY_MS }));
  });
}

/** Runs before a page's own scripts, and gives it the module's memory as a global. */
function keepMemory() {
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (...given) => {
    const made = await instantiateStreaming(...given);
    window.memory = Object.values(made.instance.exports).find((it) => it instanceof WebAssembly.Memory);
    return made;
  };
}
