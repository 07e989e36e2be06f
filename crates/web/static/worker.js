// The page's first message is its compiled module, so nothing is downloaded or compiled twice.
// Starting the module runs `main`, which listens for the jobs that follow.

import { initSync } from "./linefall.js";

addEventListener("message", (event) => initSync({ module: event.data }), { once: true });
