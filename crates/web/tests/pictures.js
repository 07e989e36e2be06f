// Makes the README's pictures in the folder that it is given: `cargo xtask pictures`.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { run } from "./harness/clock.js";
import { SIZES, settle } from "./harness/layout.js";
import { choose, click, countDown, go, home } from "./harness/screen.js";
import { closeBrowser, visit } from "./harness/visit.js";

const FRAME_MS = 50;
const FILM_MS = 6000;
const LARGEST_GIF = 2e6;
/** A change of colour, in each channel of 255, that is not worth its bytes. */
const UNNOTICED = 8;
const PHONE = { viewport: SIZES.phone, hasTouch: true, isMobile: true };

/** Runs the page's clock, and moves the stylesheet's animations, which have their own, along with it. */
async function advance(page, millis) {
  for (let passed = 0; passed < millis; passed += FRAME_MS) {
    await run(page, FRAME_MS);
    await page.evaluate(() => {
      for (const animation of document.getAnimations()) {
        animation.bornAt ??= performance.now();
        animation.pause();
        animation.currentTime = performance.now() - animation.bornAt;
      }
    });
  }
}

/** Starts the bot playing, on the same pieces each time, and lets it play for a while. */
async function watchTheBot(page, { skin, level, seed, millis }) {
  await go(page, "#/settings?tab=look");
  await choose(page, "Blocks", skin);
  await go(page, `#/play?rules=modern&mode=marathon&opponent=demo&level=${level}&seed=${seed}`);
  await click(page, "Start");
  await page.mouse.move(0, 0);
  await page.evaluate((hertz) => Object.assign(clock, { hertz, isStrict: true }), 1000 / FRAME_MS);
  await countDown(page);
  await run(page, millis);
  await settle(page);
}

/** Plays on until the light of a great clear is falling. */
async function untilGreatClear(page) {
  const words = page.locator(".callout.weight-2, .callout.weight-3");
  for (const wanted of [0, 1]) {
    for (let frame = 0; (await words.count()) !== wanted; frame++) {
      assert(frame < 1000, "the bot made no great clear");
      await advance(page, FRAME_MS);
    }
  }
  await advance(page, 450);
}

/** One palette serves all frames, and a pixel that has hardly changed is left transparent. */
function gif(frames) {
  const { width, height } = frames[0];
  const sample = Buffer.concat(frames.filter((_, at) => at % 10 === 0).map(({ data }) => data));
  const palette = gifenc.quantize(new Uint8Array(sample), 255);
  const transparentIndex = palette.length;
  const isNear = palette.map((one) =>
    palette.map((other) => one.every((value, channel) => Math.abs(value - other[channel]) <= UNNOTICED)),
  );
  const encoder = gifenc.GIFEncoder();
  const shown = gifenc.applyPalette(new Uint8Array(frames[0].data), palette);
  encoder.writeFrame(shown, width, height, { palette: [...palette, [0, 0, 0]], delay: FRAME_MS, dispose: 1 });
  for (const { data } of frames.slice(1)) {
    const pixels = gifenc.applyPalette(new Uint8Array(data), palette);
    for (const [at, colour] of pixels.entries()) {
      if (isNear[colour][shown[at]]) pixels[at] = transparentIndex;
      else shown[at] = colour;
    }
    encoder.writeFrame(pixels, width, height, {
      transparent: true,
      transparentIndex,
      delay: FRAME_MS,
      dispose: 1,
    });
  }
  encoder.finish();
  return encoder.bytes();
}

function film() {
  return visit({ viewport: { width: 1000, height: 620 }, deviceScaleFactor: 0.72 }, async ({ open }) => {
    const page = await open();
    await watchTheBot(page, { skin: "Soft", level: 11, seed: 1, millis: 4000 });
    await untilGreatClear(page);
    const frames = [];
    while (frames.length < FILM_MS / FRAME_MS) {
      frames.push(PNG.sync.read(await page.screenshot()));
      await advance(page, FRAME_MS);
    }
    const animation = gif(frames);
    assert(animation.length < LARGEST_GIF, `the animation takes ${animation.length} bytes`);
    return animation;
  });
}

async function homeScreen({ open }) {
  const page = await open();
  await home(page);
  await page.evaluate(() => Promise.all([...document.images].map((image) => image.decode())));
  await settle(page);
  return page.screenshot();
}

function desktop() {
  return visit({ colorScheme: "dark", viewport: { width: 1280, height: 800 } }, homeScreen);
}

/** Three phones side by side: home, and two games. */
async function phones() {
  const game = (options) =>
    visit(PHONE, async ({ open }) => {
      const page = await open();
      await watchTheBot(page, options);
      await untilGreatClear(page);
      return page.screenshot();
    });
  const screens = [
    await visit({ ...PHONE, colorScheme: "dark" }, homeScreen),
    await game({ skin: "Joined", level: 8, seed: 2, millis: 12_000 }),
    await game({ skin: "Gem", level: 14, seed: 3, millis: 8000 }),
  ];
  const GAP = 24;
  const { width, height } = SIZES.phone;
  const all = new PNG({ width: screens.length * (width + GAP) - GAP, height });
  for (const [place, screen] of screens.entries()) {
    PNG.bitblt(PNG.sync.read(screen), all, 0, 0, width, height, place * (width + GAP), 0);
  }
  return PNG.sync.write(all);
}

const PICTURES = { "play.gif": film, "browser.png": desktop, "phone.png": phones };

const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
try {
  for (const [name, make] of Object.entries(PICTURES)) writeFileSync(join(folder, name), await make());
} finally {
  await closeBrowser();
}
