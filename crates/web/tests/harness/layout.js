// Finds what is cut off, covered or too small to tap.

import assert from "node:assert/strict";

/** The screens that every page must suit. */
export const SIZES = {
  phone: { width: 390, height: 844 },
  "small phone": { width: 360, height: 600 },
  "phone on its side": { width: 844, height: 340 },
  desktop: { width: 1920, height: 1080 },
};

/** Runs in the page. Gives a sentence for each fault. */
function findFaults() {
  const TARGET = 44;
  /** Boxes may be this many pixels out, as a line of text is taller than its letters. */
  const SLACK = 3;
  const CONTROLS = "button, input, select, summary, textarea";
  const faults = [];
  const name = (it) => `"${(it.ariaLabel || it.textContent || it.id).trim().slice(0, 40)}"`;
  const ancestors = (it) => (it && it !== document.body ? [it, ...ancestors(it.parentElement)] : []);

  /** What is faded, behind a dialog or only for screen readers is not meant to be seen. */
  function isShown(it) {
    if (!it.checkVisibility({ visibilityProperty: true }) || it.closest("[inert]")) return false;
    const styles = ancestors(it).map((above) => getComputedStyle(above));
    return styles.every((style) => style.opacity >= 0.5 && style.clipPath !== "inset(50%)");
  }

  const meet = (a, b) => ({
    left: Math.max(a.left, b.left),
    right: Math.min(a.right, b.right),
    top: Math.max(a.top, b.top),
    bottom: Math.min(a.bottom, b.bottom),
  });

  /** Notes if `box` is cut off for good. Gives the part that no scrolling box hides. */
  function checkWhole(it, box) {
    let seen = box;
    let canScroll = false;
    function checkInside(frame) {
      const across = box.left < frame.left - SLACK || box.right > frame.right + SLACK;
      const down = box.top < frame.top - SLACK || box.bottom > frame.bottom + SLACK;
      if (across || (down && !canScroll)) faults.push(`cut off: ${name(it)}`);
    }
    for (const above of ancestors(it)) {
      const style = getComputedStyle(above);
      canScroll ||= style.overflowY === "auto";
      if (style.overflowY !== "visible" || above.matches(CONTROLS) || style.position === "fixed") {
        checkInside(above.getBoundingClientRect());
        seen = meet(seen, above.getBoundingClientRect());
      }
    }
    checkInside({ left: 0, right: document.documentElement.clientWidth, top: -Infinity, bottom: Infinity });
    return seen;
  }

  const things = [];
  const add = (it, box, kind) => things.push({ it, kind, box: checkWhole(it, box) });
  const controls = [...document.querySelectorAll(CONTROLS)].filter(isShown);
  for (const it of controls) add(it, it.getBoundingClientRect(), "control");
  for (const it of document.querySelectorAll("[role=img]")) {
    if (isShown(it)) add(it, it.getBoundingClientRect(), "picture");
  }
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (walker.nextNode()) {
    const it = walker.currentNode.parentElement;
    if (!walker.currentNode.data.trim() || it.closest("svg") || !isShown(it)) continue;
    const range = new Range();
    range.selectNode(walker.currentNode);
    for (const box of range.getClientRects()) add(it, box, "text");
  }

  // What floats over a scrolling page is judged below, by whether each control can be reached.
  const floats = (it) =>
    ancestors(it).find(
      (above) => above.matches(".messages") || getComputedStyle(above).position === "sticky",
    );
  for (const thing of things) thing.layer = floats(thing.it);
  for (const [index, one] of things.entries()) {
    for (const other of things.slice(index + 1)) {
      const { left, right, top, bottom } = meet(one.box, other.box);
      if (right - left <= SLACK || bottom - top <= 2 * SLACK || one.layer !== other.layer) continue;
      if (one.it.contains(other.it) || other.it.contains(one.it)) continue;
      // Hints and the countdown are written on the board.
      if (one.kind === "picture" && other.kind !== "control") continue;
      faults.push(`covered: ${name(one.it)} and ${name(other.it)}`);
    }
  }

  const scrolled = [...document.querySelectorAll("html, .page, .scrim")].map((it) => [it, it.scrollTop]);
  for (const it of controls) {
    it.scrollIntoView({ block: "center" });
    const { left, top, width, height } = it.getBoundingClientRect();
    if (Math.min(width, height) < TARGET - 0.5) faults.push(`too small: ${name(it)}, ${width} by ${height}`);
    const hit = document.elementFromPoint(left + width / 2, top + height / 2);
    // A notice can be put away.
    if (!it.contains(hit) && !hit?.closest(".notice")) faults.push(`out of reach: ${name(it)}`);
  }
  for (const [it, top] of scrolled) it.scrollTop = top;
  return [...new Set(faults)];
}

/** The faults of the page's layout, once all that moves has come to rest. */
export async function layoutFaults(page) {
  await settle(page);
  return page.evaluate(findFaults);
}

/** Fails if the layout has a fault. `where` names the screen. */
export async function assertLaidOut(page, where = page.url()) {
  assert.deepEqual({ where, faults: await layoutFaults(page) }, { where, faults: [] });
}

/** Waits for the font and for the page to have answered a change of size, and ends every animation. */
export function settle(page) {
  return page.evaluate(async () => {
    await document.fonts.ready;
    await new Promise((done) => {
      const observer = new ResizeObserver(() => {
        observer.disconnect();
        done();
      });
      observer.observe(document.documentElement);
      observer.observe(document.querySelector(".screen") ?? document.body);
    });
    await window.clock?.run(0);
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime < Infinity) animation.finish();
    }
  });
}

/** Fails unless all of what `locator` finds can be seen without scrolling. */
export async function assertInView(locator) {
  await settle(locator.page());
  const share = await locator.evaluate(
    (it) =>
      new Promise((done) => new IntersectionObserver(([seen]) => done(seen.intersectionRatio)).observe(it)),
  );
  assert(share > 0.99, `only ${share} of it is in view`);
}
