// A real server, a bad line to it, and a real terminal. All of them stay on loopback.

import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { connect, createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";

const inTarget = (path) => fileURLToPath(new URL(`../../../../target/${path}`, import.meta.url));
export const LINEFALL = inTarget("debug/linefall");

// Removed last of all, when nothing writes to it any more.
const FOLDERS = mkdtempSync(join(tmpdir(), "linefall-"));
process.on("exit", () => rmSync(FOLDERS, { recursive: true }));

/** A new folder, which is removed after the last test. */
export function folder() {
  return mkdtempSync(join(FOLDERS, "home-"));
}

/** Runs a command on the games in `home`, and gives what it prints. It throws if that fails. */
export function linefall(home, words, input) {
  return execFileSync(LINEFALL, words, { env: { ...process.env, LINEFALL_HOME: home }, input }).toString();
}

/** Starts `linefall serve` on a free port, and gives the site for `visit`. */
export async function startServer(t) {
  const options = ["--listen", "127.0.0.1:0", "--site", inTarget("web")];
  const server = spawn(LINEFALL, ["serve", ...options, "--leaderboards", join(folder(), "scores")]);
  t.after(() => server.kill("SIGKILL"));
  const [line] = await once(createInterface(server.stdout), "line");
  return { url: line.match(/http:\S+/)[0], stop() {} };
}

/** The same site, through a proxy that holds every byte for `delayMs`. `cut()` breaks every line. */
export async function throughProxy(t, site, delayMs) {
  const sockets = new Set();
  const carry = (from, to) => {
    sockets.add(from.setNoDelay());
    from.on("data", (bytes) => setTimeout(() => to.writable && to.write(bytes), delayMs));
    from.on("close", () => setTimeout(() => to.end(), delayMs));
    // A line that is cut resets, and is then closed.
    from.on("error", () => {});
  };
  const proxy = createServer((near) => {
    const far = connect(Number(new URL(site.url).port), "127.0.0.1");
    carry(near, far);
    carry(far, near);
  });
  await once(proxy.listen(0, "127.0.0.1"), "listening");
  const cut = () => {
    for (const socket of sockets) socket.destroy();
    sockets.clear();
  };
  t.after(() => {
    proxy.close();
    cut();
  });
  return { url: `http://127.0.0.1:${proxy.address().port}/`, cut, stop() {} };
}

/** Runs `linefall` with `words` in a tmux server of its own. */
export function startTerminal(t, words) {
  const home = folder();
  const tmux = (...command) => execFileSync("tmux", ["-u", "-S", join(home, "tmux"), ...command]).toString();
  tmux("new-session", "-d", "-x", "120", "-y", "36", "env", `LINEFALL_HOME=${home}`, LINEFALL, ...words);
  const game = Number(tmux("display-message", "-p", "#{pane_pid}"));
  // Told to end, the game would save while its folder is being removed. tmux ends with its last pane.
  t.after(() => process.kill(game, "SIGKILL"));
  return { home, text: () => tmux("capture-pane", "-p"), press: (key) => tmux("send-keys", key) };
}
