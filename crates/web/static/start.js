import init from "./linefall.js";

// This must work when the compiled game does not, as after a panic.
document.getElementById("reload")?.addEventListener("click", () => location.reload());

init().catch((/** @type {unknown} */ error) => {
  document.getElementById("cause")?.append(` It could not start, and may need a newer browser. ${error}`);
  document.getElementById("stopped")?.removeAttribute("hidden");
  throw error;
});
