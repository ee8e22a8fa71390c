import fs from "node:fs";
import { errorCodeOf } from "./system-errors.js";

/** What Windows answers while another program, such as an editor or a virus scanner, has the file open. */
const IN_USE = ["EPERM", "EBUSY", "EACCES"];
/** About a second and a quarter in all. */
const WAITS_MS = [10, 20, 40, 80, 160, 320, 640];

/** Renames a file or folder. On Windows it tries again for a while if one of the two is in use. */
export function renameWithRetries(from: string, to: string, platform = process.platform): void {
  for (const wait of platform === "win32" ? WAITS_MS : []) {
    try {
      fs.renameSync(from, to);
      return;
    } catch (error) {
      if (!IN_USE.includes(errorCodeOf(error) ?? "")) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, wait);
    }
  }
  fs.renameSync(from, to);
}
