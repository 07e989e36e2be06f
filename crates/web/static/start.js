// An old browser must be able to read this file, so the game is imported only once it can run.

const element = (/** @type {string} */ id) => /** @type {HTMLElement} */ (document.getElementById(id));

// Of all that the game needs, browsers gained these two last: CSS's round() and @property.
const isNewEnough = CSS.supports("width", "round(1px, 1px)") && "registerProperty" in CSS;

// This must work when the compiled game does not, as after a panic.
element("reload").addEventListener("click", () => location.reload());

if (isNewEnough) {
  import("./linefall.js")
    .then((game) => game.default())
    .catch((/** @type {unknown} */ error) => {
      element("cause").append(` It could not start. ${error}`);
      element("stopped").hidden = false;
      throw error;
    });
} else {
  element("too-old").hidden = false;
}
