import { parse, type SemVer } from "semver";
import { type Level, levelOf, type Verdict } from "../../diff/verdict.js";

export const STEPS = ["major", "minor", "patch"] as const;

const NUMBERED = /^(v?)(\d{1,15}(?:\.\d{1,15}){0,2})([-+][\w.+-]+)?$/i;
const DATE = /^\d{4}-\d\d(?:-\d\d)?$/;

/** A version such as `1.2.0`, `v2` or `1.4-rc.1`, as opposed to a date or a word. */
interface NumberedVersion {
  readonly prefix: string;
  /** How many of its three numbers are written. */
  readonly parts: number;
  readonly full: SemVer;
}

function numbered(version: string): NumberedVersion | undefined {
  const [, prefix = "", digits, suffix = ""] = NUMBERED.exec(version) ?? [];
  if (digits === undefined || DATE.test(version)) return undefined;
  const numbers = digits.split(".").map(Number);
  const full = parse([...numbers, 0, 0].slice(0, 3).join(".") + suffix);
  return full === null ? undefined : { prefix, parts: numbers.length, full };
}

/** Whether a text could be given to `bump` as a version. */
export function isVersion(text: string): boolean {
  return DATE.test(text) || numbered(text) !== undefined;
}

export function withoutPrefix(version: string): string {
  return version.slice(numbered(version)?.prefix.length ?? 0);
}

export function isLower(version: string, other: string): boolean {
  if (DATE.test(version) && DATE.test(other)) return version < other;
  const [left, right] = [numbered(version), numbered(other)];
  return left !== undefined && right !== undefined && left.full.compare(right.full) < 0;
}

/** Below 1.0.0, a breaking change raises the second number: 0.4.0 becomes 0.5.0. */
export function levelAt(version: string | undefined, level: Level): Level {
  return level === "major" && numbered(version ?? "")?.full.major === 0 ? "minor" : level;
}

export function demandedLevel(verdict: Verdict, from: string | undefined): Level {
  return levelAt(from, levelOf(verdict));
}

export function highestLevel(levels: readonly Level[]): Level {
  return STEPS.find((step) => levels.includes(step)) ?? "none";
}

/** Whether going from one version to another is a rise of at least this level. */
export function rises(from: string, to: string, level: Level): boolean {
  if (isLower(to, from)) return false;
  if (level === "none") return true;
  const [earlier, later] = [numbered(from)?.full, numbered(to)?.full];
  // Dates and words have no levels, so any other version will do. After a pre-release, any higher one will.
  if (earlier === undefined || later === undefined) return from !== to;
  if (earlier.prerelease.length > 0) return earlier.compare(later) < 0;
  return STEPS.slice(0, STEPS.indexOf(level) + 1).some((step) => earlier[step] !== later[step]);
}

/** The next version, with no more numbers than needed: `v2` becomes `v3` or `v2.1`. Undefined for a date or a word. */
export function raised(version: string, level: Level): string | undefined {
  if (level === "none") return version;
  const { prefix = "", parts = 0, full } = numbered(version) ?? {};
  const numbers = full?.inc(level).version.split(".");
  return numbers && prefix + numbers.slice(0, Math.max(parts, STEPS.indexOf(level) + 1)).join(".");
}

/**
 * The new text for another place that repeats the version, when the schema goes from one of `earlier` to `version`.
 * From 1.4.0 to 2.0.0: `1.4.0` becomes `2.0.0`, the short form `v1` becomes `v2`, and an unrelated `7` stays.
 */
export function updatedCopy(written: string, earlier: readonly string[], version: string): string {
  const [own, wanted] = [numbered(written), withoutPrefix(version)];
  const [prefix, bare] = [own?.prefix ?? "", withoutPrefix(written)];
  const known = earlier.map(withoutPrefix);
  if (known.includes(bare) || own?.parts === STEPS.length) return prefix + wanted;
  if (own === undefined || !known.some((each) => each.startsWith(`${bare}.`))) return written;
  const numbers = numbered(version)?.full;
  if (numbers === undefined) return written;
  const kept = STEPS.slice(0, own.parts).map((step) => numbers[step]);
  return prefix + kept.join(".");
}
