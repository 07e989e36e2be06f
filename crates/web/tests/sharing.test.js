// The clipboard, the share sheet, and files that come in or go out.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PNG } from "pngjs";
import { run } from "./harness/clock.js";
import { pageTest, until } from "./harness/index.js";
import { golden, watchLink } from "./harness/replays.js";
import {
  assertStack,
  button,
  click,
  copied,
  dialog,
  downloaded,
  endGame,
  heading,
  startGame,
  tap,
  text,
} from "./harness/screen.js";
import { PHONE } from "./harness/touch.js";

const REFUSALS = {
  "is denied": async (page) => {
    const session = await page.context().newCDPSession(page);
    const { browserContextId } = (await session.send("Target.getTargetInfo")).targetInfo;
    const permission = { name: "clipboard-write" };
    await session.send("Browser.setPermission", { permission, setting: "denied", browserContextId });
  },
  "is missing, as on plain HTTP": (page) => page.evaluate(() => delete Navigator.prototype.clipboard),
};

for (const [how, refuse] of Object.entries(REFUSALS)) {
  pageTest(`when the clipboard ${how}, the whole link is shown to copy`, async ({ open }) => {
    const page = await open(watchLink(golden("modern")));
    await refuse(page);
    await click(page, "Link");
    await text(dialog(page, "Copy this"), "refused");
    assert.equal(await page.getByText("on your clipboard").count(), 0);
    await heading(await open(await page.getByLabel("Text to copy").inputValue()), /^Replay/);
  });
}

pageTest("a copy is announced once it has happened", async ({ open }) => {
  const page = await open("#/lab?queue=TIO");
  await click(page, "Share");
  assert.match(await copied(page, "Copy link"), /queue=TIO/);
  await text(page, "on your clipboard");
});

/** Runs before a page's own scripts. The sheet lists what it was given, and fails with `refusal`. */
function installSheet() {
  window.shared = [];
  navigator.share = async ({ text, url, files = [] }) => {
    shared.push({ text, url, types: files.map((file) => file.type) });
    if (window.refusal) throw new DOMException("", refusal);
  };
}

async function finishGame(open) {
  const page = await startGame(open);
  await tap(page, "Space");
  await endGame(page);
  return page;
}

pageTest("a phone shares a link and a picture by its share sheet", PHONE, async ({ open, context }) => {
  await context.addInitScript(installSheet);
  const page = await finishGame(open);
  async function share(name, refusal) {
    await page.evaluate((refusal) => Object.assign(window, { refusal, shared: [] }) && 0, refusal);
    await button(page, name).tap();
    await until(() => page.evaluate(() => shared.length > 0));
    await run(page);
    return page.evaluate(() => shared[0]);
  }
  assert.match((await share("Challenge a friend")).url, /#\/race\?r=/);
  assert.deepEqual((await share("Share")).types, ["image/png"]);

  await share("Challenge a friend", "AbortError");
  assert.equal(
    await page
      .locator(".notice, .dialog")
      .filter({ hasText: /clipboard/ })
      .count(),
    0,
  );
  await context.grantPermissions(["clipboard-write"]);
  await share("Challenge a friend", "NotAllowedError");
  await text(page, "on your clipboard");
});

pageTest("without a share sheet, the picture of a result is downloaded", async ({ open }) => {
  const page = await finishGame(open);
  const picture = PNG.sync.read(await downloaded(page, "Share"));
  assert(picture.width >= 600 && new Set(picture.data).size > 100, "it is large, and not blank");
  await text(page, "downloading linefall.png");
});

pageTest("the file input is in the document, as iOS needs", async ({ open }) => {
  const page = await open("#/records?tab=backup");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), click(page, "Import a file")]);
  assert(await chooser.element().evaluate((input) => input.isConnected));
});

function drop(page, contents) {
  return page.evaluate((contents) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([contents], "dropped"));
    document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, contents);
}

pageTest("a rules file that is dropped on the page opens, as Notepad saved it", async ({ open }) => {
  const page = await open();
  const rules = readFileSync(new URL("../../engine/rules/flash.toml", import.meta.url), "utf8");
  await drop(page, `\ufeff${rules.replace(/^title = .*/m, 'title = "Dropped"').replaceAll("\n", "\r\n")}`);
  await heading(page, "Dropped");
});

pageTest("a fumen link is read as it comes out of a chat", async ({ open }) => {
  const page = await open("#/lab");
  await click(page, "Share");
  await page.getByLabel("Paste a fumen").fill("<https://fumen.zui.jp/?v115@bhF8NeAgH>");
  await assertStack(page, ["######...."]);
});
