// The guide's listings, as a reader would copy them out.

import { readFileSync } from "node:fs";

const docs = new URL("../../../../docs/", import.meta.url);
const read = (path) => readFileSync(new URL(path, docs), "utf8").replaceAll("\r\n", "\n");

/** The chapters' names, in order. */
export const chapters = [...read("how-it-works.md").matchAll(/\(guide\/([\w-]+)\.md\)/g)].map(
  ([, name]) => name,
);

/** Every listing in `language`, in order. */
export function listings(language) {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  return chapters.flatMap((name) => [...read(`guide/${name}.md`).matchAll(fenced)].map(([, code]) => code));
}

/** The file that the guide builds up. */
export const gameJs = listings("js")
  .filter((code) => code.startsWith("// game.js"))
  .join("\n");
