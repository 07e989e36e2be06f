// Tests of the browser's services, through `examples/probe.rs`.

import { pageTest } from "./index.js";
import { built } from "./site.js";

/**
 * Gives the page three globals: `wasm`, the probe's exports; `probe`, its services; and
 * `reports`, a line for each callback so far.
 */
export function startProbe(page) {
  return page.evaluate(async () => {
    const script = document.querySelector("link[rel=modulepreload]").href;
    window.wasm = await import(script);
    // The page's own start is under way, and until it is done every export throws.
    const isStarted = () =>
      Promise.resolve()
        .then(wasm.cue_names)
        .then(Boolean, () => false);
    for (let tries = 0; tries < 3000 && !(await isStarted()); tries++) {
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    window.reports = [];
    window.probe = new wasm.Probe((line) => reports.push(line));
  });
}

/** Like `pageTest`, but `open` gives a page with the probe started, and `page` is one such. */
export function probeTest(name, ...rest) {
  const body = rest.pop();
  pageTest(name, { files: built("probe"), ...rest[0] }, async (visit) => {
    async function open() {
      const page = await visit.open();
      await startProbe(page);
      return page;
    }
    await body({ ...visit, open, page: await open() });
  });
}
