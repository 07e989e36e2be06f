// The golden replays, and changed copies of them. `docs/formats.md` describes the bytes.

import { readdirSync, readFileSync } from "node:fs";
import { crc32, deflateRawSync, inflateRawSync } from "node:zlib";

const FOLDER = new URL("../../../engine/tests/golden/", import.meta.url);

export const goldenNames = () => readdirSync(FOLDER).map((file) => file.replace(".linefall", ""));
export const golden = (name) => readFileSync(new URL(`${name}.linefall`, FOLDER));
export const watchLink = (replay) => `#/watch?r=${replay.toString("base64url")}`;

const varint = (value) => (value < 128 ? [value] : [128 + (value % 128), ...varint(Math.floor(value / 128))]);
const sized = (bytes) => [...varint(Buffer.byteLength(bytes)), ...Buffer.from(bytes)];

/** `replay` with another note. `header` may change its first board's header, which ends in a checksum. */
export function edited(replay, { playedAt = 0, mode = "endless", player = "", header = () => {} }) {
  let at = 5;
  const number = () => (replay[at] < 128 ? replay[at++] : replay[at++] - 128 + 128 * number());
  const field = () => {
    const length = number();
    at += length;
    return replay.subarray(at - length, at);
  };
  // The time, the mode, the flag for help, two names, and the flag for a first board.
  for (const skip of [number, field, number, field, field, number]) skip();
  const unpacked = inflateRawSync(field());
  header(unpacked);

  const note = [...varint(playedAt), ...sized(mode), 0, ...sized(player), ...sized("")];
  const start = [...replay.subarray(0, 5), ...note, 1, ...sized(deflateRawSync(unpacked))];
  const bytes = Buffer.concat([Buffer.from(start), replay.subarray(at)]);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}
