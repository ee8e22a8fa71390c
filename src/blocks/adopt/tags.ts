import { editDistance, nearest } from "../../findings/nearest.js";
import type { Shape } from "../../schema/shape.js";

/** How a string compares with the one that says what kind of thing a schema describes. */
export type TagMatch = "same" | "otherVersion" | "slip" | "other";

const LONGEST_TAG = 200;
const MOST_SLIPS = 2;
const NUMBER =
  /(?<![a-z\d])v?\d{1,9}(?:[._-]\d{1,9}){0,3}(?:-?(?:alpha|beta|rc|draft)[.\d]{0,9})?(?![a-z\d])/gi;
const LETTER = /\p{L}/u;
const TAG_KEY = /(?:type|kind)$/i;
/** The fixed start of a pattern, if it is long enough to be a namespace: `^com\.pots\.` */
const FIXED_START = /^\^((?:[\w/:-]|\\[./-]){6,200})(?![?*{])[^|]*$/;

/** A tag without its version: `kiln.fired.0.2.0` gives `kiln.fired.#`. Undefined if it has none, or nothing else. */
export function tagStem(tag: string): string | undefined {
  if (tag.length > LONGEST_TAG) return undefined;
  const stem = tag.replace(NUMBER, "#");
  return stem !== tag && LETTER.test(stem) ? stem : undefined;
}

export function compareTags(found: string, wanted: string): TagMatch {
  if (found === wanted) return "same";
  const [foundStem = found, wantedStem = wanted] = [tagStem(found), tagStem(wanted)];
  if (foundStem === wantedStem) return "otherVersion";
  const areVersions = [found, wanted].every((tag) => !LETTER.test(tag.replace(NUMBER, "")));
  // Tags of one namespace are mostly alike, so only a letter or two may differ.
  const isTypo =
    nearest(foundStem, [wantedStem]) !== undefined && editDistance(foundStem, wantedStem) <= MOST_SLIPS;
  return areVersions || isTypo ? "slip" : "other";
}

/** Whether a `type` or `kind` lies outside the namespace that the schema's pattern demands. */
export function isOutsideNamespace(key: string, value: string, shape: Shape): boolean {
  const pattern = TAG_KEY.test(key) ? shape.keyword("pattern") : undefined;
  const start = typeof pattern === "string" ? FIXED_START.exec(pattern)?.[1] : undefined;
  return start !== undefined && !value.startsWith(start.replaceAll("\\", ""));
}
