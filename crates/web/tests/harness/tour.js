// A way to every screen.

import { run } from "./clock.js";
import { golden, watchLink } from "./replays.js";
import { click, countDown, endGame, go, home, startGameIn, tap, text } from "./screen.js";

const drop = (page, pieces) => tap(page, ...Array(pieces).fill("Space"));

/** Goes to `hash`, and clicks these buttons. */
const at =
  (hash, ...names) =>
  async (page) => {
    await go(page, hash);
    await click(page, ...names);
  };
const then = (first, next) => async (page) => {
  await first(page);
  await next(page);
};

const playing = then(
  (page) => startGameIn(page, "modern"),
  (page) => drop(page, 3),
);

/** Each screen by name. Those of the records have more to show after `results`. */
export const SCREENS = {
  home: at("#/"),
  modes: at("#/modes?rules=nes"),
  learn: at("#/learn"),
  lesson: at("#/lesson"),
  "lesson over": then(at("#/lesson"), (page) =>
    tap(page, "ArrowLeft", "z", "Space", "c", "x", "ArrowRight", "ArrowRight", "Space"),
  ),
  bench: at("#/bench"),
  title: at("#/play?rules=smooth"),
  countdown: at("#/play?rules=modern", "Start"),
  playing,
  nes: (page) => startGameIn(page, "nes"),
  master: (page) => startGameIn(page, "master"),
  flash: (page) => startGameIn(page, "flash"),
  paused: then(playing, (page) => click(page, "Pause")),
  results: then(playing, endGame),
  review: async (page) => {
    await at(`#/lab?queue=OI&board=${"xxxxxxxxx./".repeat(4)}`, "Play from here")(page);
    await tap(page, ...Array(4).fill("ArrowRight"), "Space");
    await endGame(page);
    await click(page, "Review");
    await text(page, "Retry from here");
  },
  solution: async (page) => {
    await startGameIn(page, "modern", "perfect-clear");
    await tap(page, "h");
    await text(page, "In order");
  },
  opponents: at("#/versus"),
  versus: then(at("#/versus", "A friend"), countDown),
  replay: then(at(watchLink(golden("modern"))), (page) => run(page, 1000)),
  history: at("#/records"),
  records: at("#/records", "Records"),
  "back up": at("#/records", "Back up"),
  handling: at("#/settings"),
  "trying the handling": at("#/settings", "Try it"),
  keys: at("#/settings", "Keys"),
  rebinding: at("#/settings", "Keys", "Change"),
  "game settings": at("#/settings", "Game"),
  look: at("#/settings", "Look"),
  sound: at("#/settings", "Sound"),
  lab: at("#/lab?board=xxx..xxTTT&queue=TIO"),
  share: at("#/lab", "Share"),
  "rules file": at("#/lab", "Rules file"),
  inspector: then(at("#/lab?queue=T&inspect=1"), (page) => tap(page, "x")),
  "wrong link": then(at("#/"), at("#/nowhere")),
};

/** Opens the game, and calls `look` with the page and a name at each screen. */
export async function tour(open, look) {
  const page = await open();
  await home(page);
  for (const [name, reach] of Object.entries(SCREENS)) {
    try {
      await reach(page);
      await look(page, name);
    } catch (error) {
      throw new Error(`on the screen "${name}"`, { cause: error });
    }
  }
}
