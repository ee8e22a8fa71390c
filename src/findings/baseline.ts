import type { RecordedFinding, SchemarkBaseline } from "../../generated/types/schemark-baseline.js";
import { appendTo } from "../basics/collections.js";
import type { Code } from "./codes.js";
import type { Finding } from "./finding.js";
import { type FaultIdentity, faultKey, withoutLineNumbers } from "./fingerprint.js";
import { byCodeUnit, counted } from "./wording.js";

/** A recorded finding with its file, and its index among that file's. */
export interface BaselineRecord extends RecordedFinding {
  readonly file: string;
  readonly index: number;
}

/** Each says that something was not checked, or depends on the git ref of one run. */
const NEVER_RECORDED: readonly Code[] = [
  "limit-exceeded",
  "file-unreadable",
  "file-unchecked",
  "nothing-checked",
  "target-unknown",
  "write-refused",
  "generated-stale",
  "baseline-stale",
  "version-not-bumped",
  "version-unchecked",
];

/** The values in a message: quoted text, numbers and literals. Rewording a message leaves these. */
const VALUES = /"(?:[^"\\]|\\.)*"|`[^`]*`|(?<![\w/])-?\d+(?:\.\d+)*|\b(?:true|false|null)\b/g;

export function canBeRecorded({ code, severity, fixable, file }: Finding): boolean {
  return severity !== "note" && !fixable && file !== undefined && !NEVER_RECORDED.includes(code);
}

/** The baseline of some findings, sorted so that it does not change when they move. */
export function baselineOf(findings: readonly FaultIdentity[], release: string): SchemarkBaseline {
  const byFile = new Map<string, RecordedFinding[]>();
  const keyed = findings.map((finding) => ({ finding, key: faultKey(finding) }));
  for (const { finding } of keyed.sort((left, right) => byCodeUnit(left.key, right.key))) {
    const { file = "", code, subject, pointer, message } = finding;
    appendTo(byFile, file, { code, subject, pointer, message: withoutLineNumbers(message) });
  }
  const files = Object.fromEntries([...byFile].sort(([left], [right]) => byCodeUnit(left, right)));
  return { schema: "schemark-baseline/1.0.0", release, files };
}

/** Matches the findings of one run with a baseline's records. Each record holds back one finding. */
export class BaselineMatcher {
  /** The findings that were held back, by place and fault. */
  readonly #held = new Map<string, Finding>();
  readonly #unmatched: Set<BaselineRecord>;
  readonly #byKey = new Map<string, BaselineRecord[]>();
  readonly #keysOf: readonly ((finding: FaultIdentity) => string)[];

  /** @param release This version of Schemark. If another wrote the baseline, its messages may be worded otherwise. */
  constructor(baseline: SchemarkBaseline, release: string) {
    this.#keysOf = baseline.release === release ? [exactKey] : [exactKey, rewordedKey];
    this.#unmatched = new Set(
      Object.entries(baseline.files).flatMap(([file, records]) =>
        records.map((record, index) => ({ ...record, file, index })),
      ),
    );
    for (const record of this.#unmatched)
      for (const keyOf of this.#keysOf) appendTo(this.#byKey, keyOf(record), record);
  }

  get held(): Finding[] {
    return [...this.#held.values()];
  }

  /** The records that no finding has matched so far. */
  get unmatched(): BaselineRecord[] {
    return [...this.#unmatched];
  }

  /** The findings that the baseline does not hold back. */
  sift(findings: readonly Finding[]): Finding[] {
    let left = [...findings];
    for (const keyOf of this.#keysOf)
      left = left.filter((finding) => !canBeRecorded(finding) || !this.#hold(finding, keyOf(finding)));
    return left.map((finding) => {
      const key = exactKey(finding);
      const { length } = (canBeRecorded(finding) && this.#byKey.get(key)) || [];
      if (length === 0) return finding;
      const doubt = `The baseline holds back ${counted(length, "finding")} like this in the file, and any of them may be the new one.`;
      return { ...finding, hint: `${finding.hint} ${doubt}` };
    });
  }

  #hold(finding: Finding, key: string): boolean {
    // Two checks may report one fault, and a report shows it once.
    const identity = `${finding.line}:${finding.column} ${faultKey(finding)}`;
    if (this.#held.has(identity)) return true;
    const record = this.#byKey.get(key)?.find((each) => this.#unmatched.has(each));
    if (record === undefined) return false;
    this.#unmatched.delete(record);
    this.#held.set(identity, finding);
    return true;
  }
}

/** What a fingerprint is made from. A stale block stays the same fault when its schema's version rises again. */
function exactKey(finding: FaultIdentity): string {
  if (finding.code !== "stale-version") return faultKey(finding);
  return faultKey({ ...finding, message: finding.message.match(VALUES)?.[0] ?? finding.message });
}

function rewordedKey(finding: FaultIdentity): string {
  const values = withoutLineNumbers(finding.message).match(VALUES) ?? [];
  // A message may or may not name the place, which the pointer gives anyway.
  const place = [finding.pointer, ...(finding.pointer?.split("/") ?? [])];
  const unquoted = values
    .map((value) => value.replace(/^["`]|["`]$/g, ""))
    .filter((value) => !place.includes(value));
  return `reworded ${faultKey({ ...finding, message: JSON.stringify([...new Set(unquoted)].sort()) })}`;
}
