// The guide's listings, as a reader would copy them out.

import { readFileSync } from "node:fs";

const guide = new URL("../../../app/guide/", import.meta.url);
const read = (path) => readFileSync(new URL(path, guide), "utf8").replaceAll("\r\n", "\n");

/** The chapters' names, in order. */
export const chapters = [...read("README.md").matchAll(/^\d+\. .*?\(([\w-]+)\.md\)/gm)].map(
  ([, name]) => name,
);

/** Every listing in `language`, in order. */
export function listings(language) {
  const fenced = new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms");
  return chapters.flatMap((name) => [...read(`${name}.md`).matchAll(fenced)].map(([, code]) => code));
}

/** The file that the guide builds up. */
export const gameJs = listings("js")
  .filter((code) => code.startsWith("// game.js"))
  .join("\n");
