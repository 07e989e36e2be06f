import init from "./linefall.js";

init().catch((/** @type {unknown} */ error) => {
  document.body.textContent = `Linefall could not start. Reload the page, or try a newer browser. (${error})`;
  throw error;
});
