// Runs the page's jobs. Those that come while their module is loading wait for it, in order.

import init, { run } from "./later/jobs.js";

const loaded = init();

addEventListener("message", (event) => {
  // An error that is reported reaches the page, which then tells the player.
  loaded
    .then(() => run(event.data, (/** @type {Uint8Array} */ answer) => postMessage(answer)))
    .catch(reportError);
});
