// A phone, and fingers on it.

export const PHONE = {
  viewport: { width: 390, height: 844 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** Gives a function that puts fingers at these points of the screen, or with none lifts them. */
export async function fingers(page) {
  const session = await page.context().newCDPSession(page);
  return async (type, ...points) => {
    // The browser may hold a move back for a frame, and the clock must not run meanwhile.
    await page.evaluate((type) => {
      window.felt = new Promise((done) => addEventListener(type.toLowerCase(), () => done(), { once: true }));
    }, type);
    await session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: points.map((at, id) => ({ ...at, id })),
    });
    await page.evaluate(() => felt);
  };
}

/** The point in the middle of what `locator` finds. */
export async function middleOf(locator) {
  const { x, y, width, height } = await locator.boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
}
