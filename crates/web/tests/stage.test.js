import assert from "node:assert/strict";
import { run } from "./harness/clock.js";
import { eventually, pageTest, repeat } from "./harness/index.js";
import { assertInView, assertLaidOut, SIZES, settle } from "./harness/layout.js";
import {
  assertStack,
  choose,
  click,
  countDown,
  go,
  heading,
  piece,
  startFrom,
  startGame,
  startGameIn,
  tap,
  text,
  theBoard,
} from "./harness/screen.js";

const PHONE = { viewport: SIZES.phone, deviceScaleFactor: 3, hasTouch: true, isMobile: true };
const VERSUS = "versus&opponent=beginner";
/** An upright I in the middle clears four rows of this, and leaves one. */
const READY_FOR_A_QUAD = [...Array(4).fill("#####.####"), "###.######"];

async function boardSize(page) {
  await settle(page);
  return theBoard(page).first().boundingBox();
}

async function setUp(page, tab, label, option) {
  await go(page, `#/settings?tab=${tab}`);
  await choose(page, label, option);
}

/** Plays from a position without gravity, in a page that is already open. */
async function playFrom(page, queue, rules = "modern") {
  await go(page, `#/lab?rules=${rules}&gravity=0&queue=${queue}`);
  await click(page, "Play from here");
  await countDown(page);
}

/** The colour of a board's `layer`, `x` cells from the left of its field and `y` cells above its floor. */
function colourAt(page, layer, { x, y, columns = 10 }) {
  function read(floor, { layer, across, up }) {
    const canvas = floor.parentElement.querySelector(`.${layer}`);
    const field = floor.getBoundingClientRect();
    const whole = canvas.getBoundingClientRect();
    const scale = canvas.width / whole.width;
    const left = (field.left + field.width * across - whole.left) * scale;
    const top = (field.bottom - field.height * up - whole.top) * scale;
    const { data } = canvas.getContext("2d").getImageData(left, top, 1, 1);
    return data[3] === 0 ? "none" : `#${Uint8Array.from(data.slice(0, 3)).toHex()}`;
  }
  return theBoard(page).evaluate(read, { layer, across: x / columns, up: y / 20 });
}

/** How many pixels of light show outside the first board's walls. */
function lightBeside(page) {
  return page.locator(".light").evaluate((canvas) => {
    if (canvas.hidden) return 0;
    // The canvas is 18 cells wide, of which 4 lie on each side of the field.
    const { data } = canvas.getContext("2d").getImageData(0, 0, (canvas.width * 3.5) / 18, canvas.height);
    return data.filter((value, at) => at % 4 === 3 && value > 0).length;
  });
}

pageTest(
  "upright, a phone's cells are 31 pixels, with hold, next and a large score",
  PHONE,
  async ({ open }) => {
    const page = await open();
    for (const controls of ["Gestures", "Buttons"]) {
      await setUp(page, "game", "Touch controls", controls);
      for (const mode of [VERSUS, "marathon"]) {
        await startGameIn(page, "modern", mode);
        const { width, height } = await boardSize(page);
        assert(width / 10 > 30.99 && height / 20 > 30.99, `${mode} with ${controls}: ${width} by ${height}`);
        await assertInView(page.getByRole("img", { name: /^Hold/ }));
        await assertInView(page.getByRole("img", { name: /^Next/ }));
      }
      const score = await page.locator("dt:text('Score') + dd").boundingBox();
      assert(score.height >= 24, `the score is ${score.height} pixels high`);
    }
  },
);

pageTest("on a phone both sides of a match keep their figures", PHONE, async ({ open }) => {
  const page = await startGame(open, "modern", VERSUS);
  for (const size of [SIZES.phone, SIZES["small phone"], SIZES["phone on its side"]]) {
    await page.setViewportSize(size);
    await assertLaidOut(page, `${size.width} by ${size.height}`);
    for (const seat of [0, 1]) {
      const figures = await page.locator(".seat").nth(seat).locator("dd:visible").count();
      assert(figures >= 2, `seat ${seat} shows ${figures} figures at ${size.width} by ${size.height}`);
    }
  }
});

pageTest("sideways, nothing covers the board and a long score is whole", PHONE, async ({ open }) => {
  const page = await open();
  await setUp(page, "game", "Touch controls", "Buttons");
  await startGameIn(page, "modern", "marathon");
  // No quick game earns so much, so the score is written as the page would write it.
  const score = page.locator("dt:text('Score') + dd");
  await score.evaluate((number) => {
    number.textContent = "1,819,000";
    number.parentElement.style.setProperty("--length", 9);
  });
  for (const size of [SIZES["phone on its side"], { width: 667, height: 325 }]) {
    await page.setViewportSize(size);
    await assertLaidOut(page, `${size.width} by ${size.height}`);
    assert((await boardSize(page)).height > 0.8 * size.height);
    assert(await score.evaluate((number) => number.scrollWidth <= number.clientWidth));
  }
});

pageTest(
  "a figure says what it means when it is tapped, and the piece stays as it is",
  PHONE,
  async ({ open }) => {
    const page = await startFrom(open, "T");
    const before = await piece(page);
    const lines = page.locator(".reading", { hasText: "Lines" });
    const meaning = () => lines.evaluate((it) => getComputedStyle(it, "::after").content);
    assert.equal(await meaning(), "none");
    await lines.tap();
    await run(page, 100);
    assert.match(await meaning(), /rows that have been cleared/);
    assert.deepEqual(await piece(page), before);
  },
);

pageTest(
  "four rows pour off the board as light, with their name and points, and then all rests",
  async ({ open }) => {
    const page = await startFrom(open, "IO", READY_FOR_A_QUAD);
    await page.evaluate(() => Object.assign(clock, { isStrict: true }));
    await tap(page, "x", "Space");
    await run(page, 300);
    assert((await lightBeside(page)) > 100);
    await text(page.locator(".words"), "Quad");
    await text(page.locator(".words"), "+800");
    await assertStack(page, ["###.######"]);

    await run(page, 2000);
    assert.equal(await lightBeside(page), 0);
    assert.equal(await page.locator(".words").textContent(), "");
  },
);

for (const reducedMotion of ["no-preference", "reduce"]) {
  pageTest(
    `the board gives under a drop only if motion is wanted: ${reducedMotion}`,
    { reducedMotion },
    async ({ open }) => {
      const page = await startFrom(open, "IO", READY_FOR_A_QUAD);
      await tap(page, "x");
      const rest = await boardSize(page);
      await page.evaluate(() => Object.assign(clock, { isStrict: true }));
      await tap(page, "Space");
      const isStill = reducedMotion === "reduce";
      assert.equal((await theBoard(page).boundingBox()).y === rest.y, isStill);
      assert.equal(await page.locator(".light").isHidden(), isStill);
      // The words are no motion.
      await text(page.locator(".words"), "Quad");
      if (isStill) assert.equal(await page.evaluate(() => document.getAnimations().length), 0);

      await run(page, 500);
      assert.deepEqual(await theBoard(page).boundingBox(), rest);
    },
  );
}

pageTest("of two pieces that lock within a third of a second, only the first flashes", async ({ open }) => {
  const page = await startFrom(open, "OOOT");
  await page.evaluate(() => Object.assign(clock, { isStrict: true }));
  async function dropFlashes(keys, x) {
    for (const key of keys) await page.keyboard.press(key);
    await tap(page, "Space");
    return (await colourAt(page, "light", { x, y: 0.5 })) !== "none";
  }
  assert.equal(await dropFlashes([], 4.5), true);
  assert.equal(await dropFlashes(["ArrowLeft", "ArrowLeft"], 2.5), false);
  await run(page, 300);
  assert.equal(await dropFlashes(["ArrowRight", "ArrowRight"], 6.5), true);
  await assertStack(page, ["..######..", "..######.."]);
});

pageTest("an attack flies to the other meter, and a knock-out is shown", async ({ open }) => {
  const page = await startGame(open, "modern", "versus&opponent=expert");
  const attack = page.locator(".attack").first();
  await repeat(
    () => run(page, 400),
    async () => (await attack.count()) > 0,
  );
  await settle(page);
  const [end, meter] = [
    await attack.boundingBox(),
    await page.locator(".garbage-meter").first().boundingBox(),
  ];
  assert(
    Math.abs(end.x - meter.x - meter.width / 2) < 10,
    `it ends at ${end.x}, and the meter is at ${meter.x}`,
  );

  const knockOut = page.locator(".seat").first().getByText("K.O.");
  await repeat(
    () => tap(page, "Space"),
    async () => (await knockOut.count()) > 0,
  );
  await heading(page, "Expert wins the round");
});

pageTest("each skin has a look of its own, and only one joins a piece's squares", async ({ open }) => {
  const page = await open();
  const looks = new Set();
  for (const skin of ["Soft", "Gem", "Joined"]) {
    await setUp(page, "look", "Blocks", skin);
    await playFrom(page, "OOT");
    await tap(page, "Space", "Space");
    await assertStack(page, Array(4).fill("....##...."));
    const withinPiece = await colourAt(page, "stack", { x: 4.5, y: 1.01 });
    const betweenPieces = await colourAt(page, "stack", { x: 4.5, y: 2.01 });
    assert.equal(withinPiece !== "none", skin === "Joined", skin);
    assert.equal(betweenPieces, "none", skin);
    looks.add(await page.locator(".stack").evaluate((canvas) => canvas.toDataURL()));
  }
  assert.equal(looks.size, 3);
});

pageTest(
  "Flash, Smooth and NES look as their originals do, and Master has its own frame",
  async ({ open }) => {
    const page = await startGame(open, "flash");
    assert.equal(await colourAt(page, "backdrop", { x: 0.5, y: 0.5 }), "#dddddd");
    assert.equal(await colourAt(page, "stack", { x: -0.5, y: 0.5 }), "#000001");
    assert.equal(await colourAt(page, "stack", { x: 4.5, y: 20.5 }), "#000001");

    await startGameIn(page, "nes");
    assert.equal(await colourAt(page, "backdrop", { x: 0.5, y: 0.5 }), "#000000");
    await page.getByRole("list", { name: "Pieces dealt" }).waitFor();

    await startGameIn(page, "smooth");
    assert.equal(await colourAt(page, "backdrop", { x: 6, y: 0.1, columns: 12 }), "#1e1748");

    const frame = () =>
      page.locator(".well").evaluate((well) => getComputedStyle(well, "::before").boxShadow);
    await startGameIn(page, "modern");
    const modern = await frame();
    await startGameIn(page, "master");
    assert.notEqual(await frame(), modern);
  },
);

pageTest("Smooth's tiles have the width that the rules give", async ({ open }) => {
  const page = await open("#/lab?rules=smooth");
  async function assertTileWidth(expected) {
    const { width, height } = await boardSize(page);
    const drawn = (30 * (width / 12)) / (height / 20);
    assert(Math.abs(drawn - expected) < 1, `a tile 30 high is ${drawn} wide`);
  }
  await assertTileWidth(23);
  await click(page, "Rules file");
  const editor = page.getByRole("textbox", { name: "Rules file" });
  await editor.fill((await editor.inputValue()).replace("tile_width = 23", "tile_width = 40"));
  await eventually(() => assertTileWidth(40));
});

pageTest("the landscape is later in the day at a higher level", async ({ open }) => {
  const page = await open();
  async function brightnessOfSky(level) {
    await go(page, `#/play?rules=modern&mode=marathon&level=${level}`);
    return page.locator(".landscape img:last-child").evaluate(async (picture) => {
      await picture.decode();
      const pen = new OffscreenCanvas(16, 9).getContext("2d");
      pen.drawImage(picture, 0, 0, 16, 9);
      const [red, green, blue] = pen.getImageData(8, 0, 1, 1).data;
      return red + green + blue;
    });
  }
  const dawn = await brightnessOfSky(1);
  const noon = await brightnessOfSky(6);
  const night = await brightnessOfSky(14);
  assert(night < dawn && dawn < noon, `dawn ${dawn}, noon ${noon}, night ${night}`);
});
