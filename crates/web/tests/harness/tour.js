// A way to every screen.

import { run } from "./clock.js";
import { golden, watchLink } from "./replays.js";
import { click, countDown, endGame, go, home, loseBy, startGameIn, tap, text } from "./screen.js";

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

const fromLab = (position) => then(at(`#/lab?gravity=0&${position}`, "Play from here"), countDown);
async function analysis(page) {
  await fromLab(`queue=OI&board=${"xxxxxxxxx./".repeat(4)}`)(page);
  await tap(page, "End", "Space");
  await endGame(page);
  await click(page, "Analyse");
  await text(page, "Judged for");
}
const versus = then(at("#/play?mode=versus&opponent=friend", "Start"), countDown);
const race = watchLink(golden("modern")).replace("watch", "race");

/** Each screen by name. Later ones show more, as there are games in the records by then. */
export const SCREENS = {
  "first visit": at("#/"),
  rulesets: at("#/rulesets"),
  modes: at("#/modes?rules=nes"),
  learn: at("#/learn"),
  guide: at("#/guide"),
  chapter: at("#/guide?chapter=rows", "Remove the rows", "Step"),
  lesson: at("#/lesson"),
  "lesson over": then(at("#/lesson"), (page) =>
    tap(page, "ArrowLeft", "z", "Space", "c", "x", "ArrowRight", "ArrowRight", "Space"),
  ),
  bench: at("#/bench"),
  title: at("#/play?rules=smooth"),
  countdown: at("#/play?rules=modern", "Start"),
  nes: (page) => startGameIn(page, "nes"),
  master: (page) => startGameIn(page, "master"),
  flash: (page) => startGameIn(page, "flash"),
  playing,
  paused: then(playing, (page) => click(page, "Pause")),
  "home, with a game to resume": at("#/"),
  results: async (page) => {
    await startGameIn(page, "modern", "marathon");
    await loseBy(page, "Space");
  },
  analysis,
  "an idea": then(analysis, (page) => click(page, "Try an idea")),
  habits: then(at("#/habits"), (page) => text(page, "Take the lesson")),
  course: at("#/course"),
  "a guided lesson": at("#/course?lesson=t-spin-double"),
  puzzles: at("#/puzzles"),
  puzzle: at("#/puzzle", "Hint"),
  rush: at("#/rush", "Start"),
  openers: at("#/openers"),
  opener: at("#/opener?seed=1"),
  "a puzzle of your own": at("#/lab?queue=TIO", "Puzzle"),
  solution: async (page) => {
    await startGameIn(page, "modern", "perfect-clear");
    await tap(page, "h");
    await text(page, "In order");
  },
  opponents: at("#/versus"),
  versus,
  "versus results": then(versus, (page) => loseBy(page, "w")),
  challenge: at(race),
  race: then(at(race, "Start"), countDown),
  replay: then(at(watchLink(golden("modern"))), (page) => run(page, 1000)),
  online: at("#/online"),
  "a room's door": at("#/room?code=K7QM-2XWD"),
  progress: at("#/records"),
  achievements: at("#/records?tab=achievements"),
  history: at("#/records?tab=history"),
  "back up": at("#/records?tab=backup"),
  handling: at("#/settings"),
  "trying the handling": at("#/settings", "Try it"),
  keys: at("#/settings?tab=keys"),
  rebinding: at("#/settings?tab=keys", "Change"),
  "game settings": at("#/settings?tab=game"),
  look: at("#/settings?tab=look"),
  sound: at("#/settings?tab=sound"),
  lab: at("#/lab?board=xxx..xxTTT&queue=TIO&hold=S"),
  share: at("#/lab", "Share"),
  "rules file": at("#/lab", "Rules file"),
  inspector: then(at("#/lab?queue=T&inspect=1"), (page) => tap(page, "x")),
  variant: at("#/rulesets", "Make a variant"),
  "a variant's pieces": at("#/rulesets", "Make a variant", "Pieces"),
  "wrong link": at("#/nowhere"),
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
