// Stopwatches, and how their readings are shown.

/** A full-HD screen, with the page on its own clock. */
export const DESKTOP = { realTime: true, viewport: { width: 1920, height: 1080 } };

export const report = (label, ...figures) => console.log(`${label}: ${figures.join("; ")}`);

/** The median, the 99th percentile where there are enough times for one, and the worst. */
export function spread(times) {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share) => sorted[Math.ceil(share * sorted.length) - 1].toFixed(2);
  const tail = times.length >= 100 ? ` 99% ${at(0.99)},` : "";
  return `median ${at(0.5)},${tail} worst ${at(1)} ms of ${times.length}`;
}

const SCRIPT = new Set(["FireAnimationFrame", "FunctionCall", "TimerFire", "RunMicrotasks"]);

/**
 * Traces the page's main thread during `work`. Gives its number of `paints`, and its `frames`: the
 * time of each, and all the script that ran since the one before, by the clock and by the processor.
 */
export async function trace(page, work) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["devtools.timeline", "v8.execute"] });
  await page.evaluate(() => console.timeStamp("here"));
  await work();
  const all = JSON.parse(await browser.stopTracing()).traceEvents;
  const { pid, tid } = all.find(({ name }) => name === "TimeStamp");
  const events = all.filter((it) => it.pid === pid && it.tid === tid && it.dur);
  events.sort((a, b) => a.ts - b.ts || b.dur - a.dur);

  const frames = [];
  let [clock, processor, busyUntil] = [0, 0, 0];
  let startedAt;
  for (const { name, ts, dur, tdur = dur } of events) {
    // The game and the effects each have a callback in a frame. Painting follows them both.
    if (name === "PrePaint" && startedAt) {
      frames.push({ at: startedAt / 1000, clock: clock / 1000, processor: processor / 1000 });
      [clock, processor, startedAt] = [0, 0, undefined];
    }
    if (!SCRIPT.has(name) || ts < busyUntil) continue;
    [clock, processor, busyUntil] = [clock + dur, processor + tdur, ts + dur];
    if (name === "FireAnimationFrame") startedAt ??= ts;
  }
  return { frames, paints: events.filter(({ name }) => name === "Paint").length };
}

/** Runs in the page. Gives the time, on its clock, of the first frame that has `words` in it. */
export function whenShown(words) {
  window.shownAt = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      if (!document.body?.textContent.includes(words)) return;
      observer.disconnect();
      // This runs once the frame has been laid out and painted.
      setTimeout(() => resolve(performance.now()));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

/** The time from pressing `key` until `words` are on the screen. */
export async function timeKey(page, key, words) {
  await page.evaluate(whenShown, words);
  await page.evaluate(() =>
    addEventListener("keydown", ({ timeStamp }) => Object.assign(window, { timeStamp }), { once: true }),
  );
  await page.keyboard.press(key);
  return page.evaluate(async () => (await shownAt) - timeStamp);
}
