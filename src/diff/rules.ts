import type { Verdict } from "./verdict.js";

/** The pieces of a message. Each kind of difference fills in those that its `describe` uses. */
export interface MessageParts {
  /** The place in a document: "`lines[].quantity`", or "the document". */
  readonly subject: string;
  /** What the old version says. */
  readonly from?: string;
  /** What the new version says. */
  readonly to?: string;
}

/** What one kind of difference means, and its message. The prover decides whether it refuses a document. */
export interface DiffRule {
  /** The kind that is found when the two versions are swapped. */
  readonly mirror: string;
  /** What it does to the values that its own subschema accepts. */
  readonly effect: "narrows" | "widens" | "either" | "nothing";
  /** Its lowest verdict: a new property is `compatible`, and not `annotation`, even if it accepts any value. */
  readonly atLeast?: Verdict;
  /** Breaking even if every document stays valid: code that reads a removed property loses it. */
  readonly breaksBackward?: boolean;
  describe(words: MessageParts): string;
}

/** One rule for each kind of difference. */
export const RULES = {
  "type-narrowed": {
    mirror: "type-widened",
    effect: "narrows",
    describe: ({ subject, from, to }) => `${subject} must now be ${to} (was ${from})`,
  },
  "type-widened": {
    mirror: "type-narrowed",
    effect: "widens",
    describe: ({ subject, from, to }) => `${subject} may now be ${to} (was ${from})`,
  },
  "type-replaced": {
    mirror: "type-replaced",
    effect: "either",
    describe: ({ subject, from, to }) => `${subject} must now be ${to} instead of ${from}`,
  },
  "value-removed": {
    mirror: "value-added",
    effect: "narrows",
    describe: ({ subject, from }) => `${subject} can no longer be ${from}`,
  },
  "value-added": {
    mirror: "value-removed",
    effect: "widens",
    describe: ({ subject, to }) => `${subject} may now also be ${to}`,
  },
  "constraint-added": {
    mirror: "constraint-removed",
    effect: "narrows",
    describe: ({ subject, to }) => `${subject} must now ${to}`,
  },
  "constraint-removed": {
    mirror: "constraint-added",
    effect: "widens",
    describe: ({ subject, from }) => `${subject} no longer has to ${from}`,
  },
  "constraint-replaced": {
    mirror: "constraint-replaced",
    effect: "either",
    describe: ({ subject, from, to }) => `${subject} must now ${to} (it had to ${from})`,
  },
  "limit-tightened": {
    mirror: "limit-relaxed",
    effect: "narrows",
    describe: ({ subject, from, to }) => `${subject} must now ${to} (was ${from})`,
  },
  "limit-relaxed": {
    mirror: "limit-tightened",
    effect: "widens",
    describe: ({ subject, from, to }) => `${subject} now only has to ${to} (was ${from})`,
  },
  "required-added": {
    mirror: "required-removed",
    effect: "narrows",
    describe: ({ subject }) => `${subject} is now required`,
  },
  "required-removed": {
    mirror: "required-added",
    effect: "widens",
    describe: ({ subject }) => `${subject} is no longer required`,
  },
  "property-added": {
    mirror: "property-removed",
    effect: "either",
    atLeast: "compatible",
    describe: ({ subject, to }) => `${subject} is a new ${to}`,
  },
  "property-removed": {
    mirror: "property-added",
    effect: "either",
    atLeast: "compatible",
    breaksBackward: true,
    describe: ({ subject, from }) => `the ${from} ${subject} is removed`,
  },
  forbidden: {
    mirror: "permitted",
    effect: "narrows",
    describe: ({ subject }) => `${subject} is no longer allowed`,
  },
  permitted: {
    mirror: "forbidden",
    effect: "widens",
    describe: ({ subject }) => `${subject} is now allowed`,
  },
  closed: {
    mirror: "opened",
    effect: "narrows",
    describe: ({ subject, to }) => `${subject} no longer allows ${to}`,
  },
  opened: {
    mirror: "closed",
    effect: "widens",
    describe: ({ subject, from }) => `${subject} now allows ${from}`,
  },
  "pattern-property-added": {
    mirror: "pattern-property-removed",
    effect: "either",
    describe: ({ subject, to }) => `${subject} now declares ${to}`,
  },
  "pattern-property-removed": {
    mirror: "pattern-property-added",
    effect: "either",
    describe: ({ subject, from }) => `${subject} no longer declares ${from}`,
  },
  "variant-removed": {
    mirror: "variant-added",
    effect: "narrows",
    describe: ({ subject, from }) => `${subject} can no longer be ${from}`,
  },
  "variant-added": {
    mirror: "variant-removed",
    effect: "widens",
    describe: ({ subject, to }) => `${subject} may now also be ${to}`,
  },
  "keyword-changed": {
    mirror: "keyword-changed",
    effect: "either",
    describe: ({ subject, to }) => `${to} applies differently to ${subject}`,
  },
  "annotation-added": {
    mirror: "annotation-removed",
    effect: "nothing",
    describe: ({ subject, to }) => `${subject} now has ${to}`,
  },
  "annotation-removed": {
    mirror: "annotation-added",
    effect: "nothing",
    describe: ({ subject, from }) => `${subject} no longer has ${from}`,
  },
  "annotation-changed": {
    mirror: "annotation-changed",
    effect: "nothing",
    describe: ({ subject, to }) => `${subject} has ${to}`,
  },
} as const satisfies Record<string, DiffRule>;

export type DifferenceKind = keyof typeof RULES;

export function ruleFor(kind: DifferenceKind): DiffRule {
  return RULES[kind];
}
