import { normalPath } from "../../basics/paths.js";

/** One entry of the config's `versions`: where some schemas keep their version. */
export interface VersionRule {
  readonly globs: readonly string[];
  covers(file: string): boolean;
  readonly place: VersionPlace;
  /** Whether the schemas are one specification, with one version. */
  readonly isShared: boolean;
  /** Whether every member of a family gets generated files. */
  readonly generatesAll: boolean;
}

export type VersionPlace =
  | { readonly kind: "$id" | "path" }
  | { readonly kind: "pointer"; readonly pointer: string }
  | { readonly kind: "file"; readonly file: string; readonly pointer: string };

/** Reads an entry's `in`, which the config's schema has checked. */
export function versionPlaceFrom(text: string): VersionPlace {
  if (text === "$id" || text === "path") return { kind: text };
  const hash = text.startsWith("/") ? -1 : text.indexOf("#");
  const pointer = text.slice(hash + 1);
  return hash > 0
    ? { kind: "file", file: normalPath(text.slice(0, hash)), pointer }
    : { kind: "pointer", pointer };
}
