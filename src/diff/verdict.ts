/** From harmless to worst. */
export const VERDICTS = ["none", "annotation", "compatible", "unknown", "breaking"] as const;

export type Verdict = (typeof VERDICTS)[number];
export type Level = "none" | "patch" | "minor" | "major";

const LEVELS: Readonly<Record<Verdict, Level>> = {
  none: "none",
  annotation: "patch",
  compatible: "minor",
  unknown: "major",
  breaking: "major",
};

export function worst(verdicts: Iterable<Verdict>): Verdict {
  const found = new Set(verdicts);
  return VERDICTS.findLast((verdict) => found.has(verdict)) ?? "none";
}

export function levelOf(verdict: Verdict): Level {
  return LEVELS[verdict];
}
