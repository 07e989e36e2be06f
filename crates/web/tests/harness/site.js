// Serves a built site from memory, under a sub-path and on a free port, as a static host would.

import { once } from "node:events";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createServer } from "node:http";
import { join, sep } from "node:path";
import { fileURLToPath } from "node:url";
import mime from "mime";

const SUB_PATH = "/some/where/";

/** The files of the site in `target/web`, as a map from address to contents. */
export function built() {
  const folder = fileURLToPath(new URL("../../../../target/web", import.meta.url));
  const files = readdirSync(folder, { recursive: true }).filter((file) =>
    statSync(join(folder, file)).isFile(),
  );
  return new Map(files.map((file) => [file.replaceAll(sep, "/"), readFileSync(join(folder, file))]));
}

/** The same files, as if they were of a later build, whose folder is `build-next`. */
export function rebuilt(files) {
  const rename = (text) => text.replace(/build-[0-9a-f]{16}/g, "build-next");
  const namesBuild = (name) => name === "index.html" || name === "sw.js";
  return new Map(
    [...files].map(([name, bytes]) => [rename(name), namesBuild(name) ? rename(`${bytes}`) : bytes]),
  );
}

/** Serves `files`. Set `site.files` to deploy others; `site.served` lists all that was asked for. */
export async function serve(files) {
  const server = createServer((request, response) => {
    const { pathname } = new URL(request.url, site.url);
    const name = pathname.startsWith(SUB_PATH) ? pathname.slice(SUB_PATH.length) || "index.html" : pathname;
    site.served.push(name);
    if (!site.files.has(name)) return response.writeHead(404).end();
    // As long as GitHub Pages lets a browser keep any file, which is what makes builds mix.
    response.writeHead(200, { "Content-Type": mime.getType(name), "Cache-Control": "max-age=600" });
    response.end(site.files.get(name));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const site = {
    url: `http://127.0.0.1:${server.address().port}${SUB_PATH}`,
    files,
    served: [],
    stop() {
      server.close();
      server.closeAllConnections();
    },
  };
  return site;
}
