// Makes `play.gif` and `browser.png` in the folder that it is given: `cargo xtask pictures`.

import assert from "node:assert/strict";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import gifenc from "gifenc";
import { PNG } from "pngjs";
import { run } from "./harness/clock.js";
import { click, home, piece } from "./harness/screen.js";
import { closeBrowser, visit } from "./harness/visit.js";

const [FRAME_MS, LEAD_IN_MS, LENGTH_MS] = [40, 8000, 14_000];
const LARGEST_GIF = 1.5e6;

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

/** One palette serves all frames, and a pixel that has not changed is left transparent. */
function gif(frames) {
  const { width, height } = frames[0];
  const sample = Buffer.concat(frames.filter((_, at) => at % 10 === 0).map(({ data }) => data));
  const palette = gifenc.quantize(new Uint8Array(sample), 255);
  const [encoder, transparentIndex] = [gifenc.GIFEncoder(), palette.length];
  let before;
  for (const { data } of frames) {
    const pixels = gifenc.applyPalette(new Uint8Array(data), palette);
    const changed = pixels.map((colour, at) => (colour === before?.[at] ? transparentIndex : colour));
    const style = before ? { transparent: true, transparentIndex } : { palette: [...palette, [0, 0, 0]] };
    encoder.writeFrame(changed, width, height, { ...style, delay: FRAME_MS, dispose: 1 });
    before = pixels;
  }
  encoder.finish();
  return encoder.bytes();
}

/** The bot plays, on the same pieces each time. */
async function film({ open }) {
  const page = await open("#/modes?rules=modern");
  await click(page, "Watch the bot");
  await page.mouse.move(0, 0);
  await piece(page);
  await page.evaluate((hertz) => Object.assign(clock, { hertz, isStrict: true }), 1000 / FRAME_MS);
  await advance(page, LEAD_IN_MS);
  const frames = [];
  while (frames.length < LENGTH_MS / FRAME_MS) {
    await advance(page, FRAME_MS);
    frames.push(PNG.sync.read(await page.screenshot()));
  }
  const animation = gif(frames);
  assert(animation.length < LARGEST_GIF, `the animation takes ${animation.length} bytes`);
  return animation;
}

async function homeScreen({ open }) {
  const page = await open();
  await home(page);
  await page.waitForFunction(() => [...document.images].every((image) => image.complete));
  return page.screenshot();
}

const PICTURES = [
  ["play.gif", film, { viewport: { width: 640, height: 600 } }],
  ["browser.png", homeScreen, { viewport: { width: 1100, height: 740 }, deviceScaleFactor: 1.5 }],
];

const folder = process.argv[2];
mkdirSync(folder, { recursive: true });
try {
  for (const [name, make, screen] of PICTURES) {
    writeFileSync(join(folder, name), await visit({ colorScheme: "dark", ...screen }, make));
  }
} finally {
  await closeBrowser();
}
