// Plants each fault that the harness is meant to catch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, visit } from "./index.js";
import { layoutFaults } from "./layout.js";
import { built, serve } from "./site.js";

const bare = (body) => new Map([["index.html", `<!doctype html><link rel="icon" href="data:,">${body}`]]);
const load = (files) => visit({ files }, ({ open }) => open());

test("the harness passes a clean page, and fails one that logs an error or throws", async () => {
  await load(bare("<p>Fine"));
  await assert.rejects(load(bare("<script>console.error('planted')</script>")), /logged: planted/);
  await assert.rejects(load(bare("<script>throw new Error('planted')</script>")), /threw: Error: planted/);
});

test("the harness fails a page that asks another origin for a file", async (t) => {
  const other = await serve(new Map([["empty.js", ""]]));
  t.after(other.stop);
  await assert.rejects(load(bare(`<script src="${other.url}empty.js"></script>`)), /left the origin/);
});

test("the page's policy refuses inline script and style, and the harness notices", async () => {
  for (const inline of ["<script>document.title = 'ran'</script>", "<style>p { color: red }</style>"]) {
    const files = built();
    files.set("index.html", `${files.get("index.html")}`.replace("</body>", `${inline}</body>`));
    await assert.rejects(load(files), /Content Security Policy/);
  }
});

test("the harness fails a page with a nameless button", async () => {
  const check = visit({ files: bare("<button></button>") }, async ({ open }) =>
    assertAccessible(await open()),
  );
  await assert.rejects(check, /button-name/);
});

test("the harness finds what is cut off, covered or too small to tap", async () => {
  const large = "width: 50px; height: 50px";
  const files = bare(`
    <p style="width: 20px; overflow: hidden">819,000</p>
    <button>Tiny</button>
    <button style="${large}; position: fixed; top: 200px; left: 0">Low</button>
    <button style="${large}; position: fixed; top: 210px; left: 0">Top</button>
    <button style="${large}">Fine</button>`);
  const faults = await visit({ files }, async ({ open }) => (await layoutFaults(await open())).join("\n"));
  assert.match(faults, /cut off: "819,000"/);
  assert.match(faults, /too small: "Tiny"/);
  assert.match(faults, /covered: "Low" and "Top"/);
  assert.match(faults, /out of reach: "Low"/);
  assert.doesNotMatch(faults, /Fine/);
});
