import { writeFileSync } from "node:fs";
import type { PackIndex } from "./loader.js";

/** One file is read much faster than hundreds, and the loader takes only the slices that a run uses. */
export function writePack(
  file: string,
  byId: ReadonlyMap<string, Buffer>,
  slots: readonly string[] = [],
): void {
  const index: PackIndex = { slots, ranges: {} };
  const slices: Buffer[] = [];
  let end = 0;
  for (const id of [...byId.keys()].sort()) {
    const slice = byId.get(id) as Buffer;
    index.ranges[id] = [end, end + slice.length];
    end += slice.length;
    slices.push(slice);
  }
  writeFileSync(file, Buffer.concat([Buffer.from(`${JSON.stringify(index)}\n`), ...slices]));
}
