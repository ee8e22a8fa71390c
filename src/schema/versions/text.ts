import { AUTHORITY } from "../load/uri.js";

/** A version within a longer text. */
export interface FoundVersion {
  /** Without a leading `v`, and with dots between its numbers. */
  readonly text: string;
  readonly start: number;
  readonly end: number;
}

const DATE = String.raw`\d{4}-\d\d(?:-\d\d)?`;
const NUMBERS = String.raw`\d{1,15}(?:\.\d{1,15}){0,2}`;
/** Only these words make a pre-release inside a name, so `kiln-1.2-strict` is version 1.2 of `kiln-strict`. */
const STAGE = String.raw`(?:alpha|beta|rc|draft|dev|preview|pre|next|snapshot|wip|canary|nightly)(?:[.-]?\d{1,15})?`;
const FULL_WITH_SUFFIX = String.raw`\d{1,15}\.\d{1,15}\.\d{1,15}[-+][\w.+-]{1,64}`;
const VERSION = `${DATE}|${NUMBERS}(?:-?${STAGE})?`;
/** `1-0-2` for 1.0.2. It counts only as a whole folder or file name, and `01-02-24` is rather a date. */
const DASHED = String.raw`(?:0|[1-9]\d{0,2})(?:-(?:0|[1-9]\d{0,2})){2}`;
const LATEST = "latest|current";

const EXTENSION = /(?:\.schema)?\.[a-z]{2,10}[c5]?$/i;
const SEGMENT = /[^/:]+/g;
const WHOLE_SEGMENT = new RegExp(`^v?(${FULL_WITH_SUFFIX}|${VERSION}|${DASHED}|${LATEST})$`, "di");
const IN_SEGMENT = new RegExp(
  String.raw`(?<=^|[-_.@ ])(?<!\d\.)v?(${VERSION}|${LATEST})(?=$|[-_ ]|\.(?!\d))`,
  "dgi",
);
const AT_END = new RegExp(`(?<=^|[/@:._ -])v?(${FULL_WITH_SUFFIX}|${VERSION})$`, "di");
const IS_LATEST = new RegExp(`^(?:${LATEST})$`, "i");
const IS_DATE = new RegExp(`^${DATE}$`);
const IS_DASHED = new RegExp(`^${DASHED}$`);
const NUMBERS_AND_REST = new RegExp(`^v?(${NUMBERS})([^+]*)`, "i");
const DIGITS = /\d+/g;

/** Whether a part of a path stands for whichever version is the newest. */
export function isLatest(text: string): boolean {
  return IS_LATEST.test(text);
}

export function isPreRelease(version: string): boolean {
  return !IS_DATE.test(version) && Boolean(NUMBERS_AND_REST.exec(version)?.[2]);
}

/** Whether a version has all three numbers. */
export function isFullVersion(version: string): boolean {
  return NUMBERS_AND_REST.exec(version)?.[1]?.split(".").length === 3;
}

/** `0.2.0` in `pots.kiln.fired.0.2.0`. */
export function versionAtEnd(value: string): FoundVersion | undefined {
  const match = AT_END.exec(value);
  return match ? foundAt(match, 0) : undefined;
}

/** The version in an address. The host does not count. */
export function versionInAddress(address: string): FoundVersion | undefined {
  const path = address.replace(AUTHORITY, (authority) => "/".repeat(authority.length));
  return likeliest(candidatesIn(path).filter(({ text }) => !isLatest(text)));
}

/** The version in a file's path, or the `latest` or `current` that stands in its place. */
export function versionInPath(file: string): FoundVersion | undefined {
  return likeliest(candidatesIn(file));
}

interface VersionCandidate extends FoundVersion {
  readonly isWholeSegment: boolean;
}

function candidatesIn(path: string): VersionCandidate[] {
  return [...path.replace(EXTENSION, "").matchAll(SEGMENT)].flatMap(({ 0: segment, index }) => {
    const whole = WHOLE_SEGMENT.exec(segment);
    const matches = whole ? [whole] : [...segment.matchAll(IN_SEGMENT)];
    return matches.map((match) => ({ ...foundAt(match, index), isWholeSegment: whole !== null }));
  });
}

/**
 * More numbers win, then a whole segment, then the later place: `v1/kiln-1.6.json` is 1.6, and `1.0/oauth-2.0.json`
 * is 1.0.
 */
function likeliest(candidates: readonly VersionCandidate[]): FoundVersion | undefined {
  // `latest` has no digits. It beats `v1` and loses to `1.2`, unless it alone is a whole segment.
  const numbersIn = (text: string): number => Math.min(3, text.match(DIGITS)?.length ?? 1.9);
  const weightOf = ({ text, isWholeSegment }: VersionCandidate): number =>
    numbersIn(text) + (isWholeSegment ? 0.5 : 0);
  return candidates.toSorted((left, right) => weightOf(left) - weightOf(right)).at(-1);
}

function foundAt(match: RegExpExecArray | RegExpMatchArray, offset: number): FoundVersion {
  const [start = 0, end = 0] = match.indices?.[1] ?? [];
  const written = match[1] as string;
  const text = IS_DASHED.test(written) ? written.replaceAll("-", ".") : written;
  return { text, start: offset + start, end: offset + end };
}

/** `1-0-2` for 1.0.2. Undefined for a version that has no such spelling. */
export function withDashes(version: string): string | undefined {
  const dashed = version.replaceAll(".", "-");
  return IS_DASHED.test(dashed) ? dashed : undefined;
}

/** A version, with dashes if the one that it replaces has them. */
export function spelledLike(replaced: string, version: string): string {
  return (IS_DASHED.test(replaced) && withDashes(version)) || version;
}

/** A text by which versions sort: 1.9 comes before 1.10.0-rc.1, which comes before 1.10. */
export function sortKeyOf(version: string): string {
  const [, numbers = "", rest = ""] = NUMBERS_AND_REST.exec(version) ?? [];
  const full = [...numbers.split("."), 0, 0].slice(0, 3).join(".");
  return `${full}${rest.toLowerCase() || "~"}`.replace(DIGITS, (digits) => digits.padStart(16, "0"));
}
