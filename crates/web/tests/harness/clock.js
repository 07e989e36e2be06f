// A clock that stands still until a test runs it, so that a busy machine plays the same game.
// Playwright's own clock has frames at 60 Hz only, and none at all while it is paused.

/** Runs before a page's own scripts, and gives it the global `clock`. */
export function installClock() {
  const real = { frame: requestAnimationFrame.bind(window), timer: setTimeout.bind(window) };
  const [frames, timers] = [new Map(), new Map()];
  let [now, count, framedAt] = [1000, 0, 0];

  performance.now = () => now;
  Object.defineProperty(Event.prototype, "timeStamp", { get: () => now });

  function take(calls, id) {
    const entry = calls.get(id);
    calls.delete(id);
    entry?.call(now);
  }
  // What is due on either clock runs, so that menus answer while this one stands still.
  const schedule = (calls, onRealClock) => (handler, wait) => {
    const id = ++count;
    calls.set(id, { call: (now) => handler(now), due: now + (wait ?? 0) });
    onRealClock(() => clock.isStrict || take(calls, id), wait);
    return id;
  };
  window.requestAnimationFrame = schedule(frames, real.frame);
  window.cancelAnimationFrame = (id) => frames.delete(id);
  window.setTimeout = schedule(timers, real.timer);
  window.clearTimeout = (id) => timers.delete(id);

  // The bot thinks in no time at all: the clock waits for the first answer to each job.
  const jobs = [];
  window.Worker = class extends Worker {
    constructor(...given) {
      super(...given);
      super.addEventListener("message", () => jobs.shift());
      super.addEventListener("error", () => jobs.splice(0));
    }
    postMessage(message) {
      if (message instanceof Uint8Array) jobs.push(message);
      super.postMessage(message);
    }
    terminate() {
      jobs.splice(0);
      super.terminate();
    }
  };

  async function frame() {
    framedAt = now;
    for (const calls of [timers, frames]) {
      for (const [id, { due }] of [...calls]) if (due <= now) take(calls, id);
    }
    // Lets the page render, and hear from its worker and its storage.
    await scheduler.postTask(() => {});
    while (jobs.length > 0) await new Promise((done) => real.timer(done, 2));
  }

  window.clock = {
    hertz: 20,
    /** Whether frames come only at `hertz`, and none while the clock stands still. */
    isStrict: false,
    async run(millis) {
      const end = now + millis;
      while (framedAt + 1000 / this.hertz <= end) {
        now = Math.max(now, framedAt + 1000 / this.hertz);
        await frame();
      }
      now = end;
      if (!this.isStrict) await frame();
    },
  };
}

/** Runs before a page's own scripts. `arrival` is a promise while the page moves through its history. */
export function watchHistory() {
  const go = history.go.bind(history);
  history.go = (steps) => {
    window.arrival = new Promise((arrive) => addEventListener("popstate", () => arrive(), { once: true }));
    go(steps);
  };
}

/** Runs before a page's own scripts. `transactions` counts those of its database that are open. */
export function watchStorage() {
  window.transactions = 0;
  const { transaction } = IDBDatabase.prototype;
  IDBDatabase.prototype.transaction = function (...given) {
    const opened = transaction.apply(this, given);
    window.transactions++;
    for (const end of ["complete", "abort"]) opened.addEventListener(end, () => window.transactions--);
    return opened;
  };
}

/** Runs before a page's own scripts. `fetching` is a promise while a module is on its way. */
export function watchModules() {
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => {
    const module = instantiate(...given);
    const forget = () => delete window.fetching;
    window.fetching = module.then(forget, forget);
    return module;
  };
}

/** Lets so many milliseconds pass in `page`. With none, it only draws what has changed. */
export function run(page, millis = 0) {
  return page.evaluate(async (millis) => {
    await window.clock?.run(millis);
    // A screen that is fetched when it is first wanted takes no time either.
    if (window.fetching) {
      await window.fetching;
      await scheduler.postTask(() => {});
      await window.clock?.run(0);
    }
    await window.arrival;
  }, millis);
}
