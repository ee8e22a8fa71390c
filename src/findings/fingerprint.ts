import type { Finding } from "./finding.js";

/** The parts of a finding that say which fault it is about. */
export type FaultIdentity = Pick<Finding, "file" | "subject" | "pointer" | "message"> & {
  readonly code: string;
};

/** A line number such as `line 12`, or quoted text, which is matched only so that it is skipped whole. */
const LINE_NUMBER = /("(?:[^"\\]|\\.)*"|`[^`]*`)|\bline \d+/g;
const FNV_OFFSET = 0xcbf29ce484222325n;
const FNV_PRIME = 0x100000001b3n;

/**
 * 16 hex digits that say which fault a finding is about, wherever in its file it stands. The same fault made twice
 * in one file has the same fingerprint twice, so count fingerprints: do not put them in a set.
 *
 * Fingerprints are stored outside Schemark. A change to `faultKey` or to the hash needs a new version in `sarif.ts`.
 */
export function fingerprintOf(finding: Finding): string {
  let hash = FNV_OFFSET;
  for (const byte of new TextEncoder().encode(faultKey(finding)))
    hash = BigInt.asUintN(64, (hash ^ BigInt(byte)) * FNV_PRIME);
  return hash.toString(16).padStart(16, "0");
}

/** What a fingerprint is the hash of. It leaves out the position, the severity and the hint. */
export function faultKey({ code, file, subject, pointer, message }: FaultIdentity): string {
  return JSON.stringify([code, file, subject, pointer, withoutLineNumbers(message)]);
}

export function withoutLineNumbers(message: string): string {
  return message.replace(LINE_NUMBER, (_, quoted?: string) => quoted ?? "line");
}

/**
 * The findings whose fault is more frequent than it was among the `known` ones. If a fault was known once and is now
 * found twice, both are returned, since either may be the new one.
 */
export function newFindings(findings: readonly Finding[], known: readonly Finding[]): Finding[] {
  const surplus = new Map<string, number>();
  const fingerprints = findings.map(fingerprintOf);
  for (const each of fingerprints) surplus.set(each, (surplus.get(each) ?? 0) + 1);
  for (const each of known.map(fingerprintOf)) surplus.set(each, (surplus.get(each) ?? 0) - 1);
  return findings.filter((_, index) => (surplus.get(fingerprints[index] as string) ?? 0) > 0);
}

/** A different name for each finding: its fingerprint, then `:1` the first time that it occurs, `:2` the second. */
export function numberedFingerprints(findings: readonly Finding[]): string[] {
  const counts = new Map<string, number>();
  return findings.map(fingerprintOf).map((fingerprint) => {
    const count = (counts.get(fingerprint) ?? 0) + 1;
    counts.set(fingerprint, count);
    return `${fingerprint}:${count}`;
  });
}
