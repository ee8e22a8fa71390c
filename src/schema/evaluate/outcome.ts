import { reachableFrom } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import { isNumeric } from "../../data/json.js";
import type { Fault } from "../../findings/finding.js";
import type { SchemaNode } from "../types.js";
import type { ValuePlace } from "./place.js";
import type { DynamicScope } from "./scope.js";

/** `unknown` means that the answer depends on a part that the doc left out, as in `{ "id": 1, ... }`. */
export type Validity = "valid" | "invalid" | "unknown";

export type FailureWording = Pick<Fault, "message" | "hint" | "expected" | "found">;

/** A keyword that a value breaks. Most failures are never shown, so `explain` builds the message only when asked. */
export interface KeywordFailure {
  readonly place: ValuePlace;
  explain(): FailureWording;
  /** Set by `type`. */
  readonly types?: readonly string[];
  /** Set by `const` and `enum`. */
  readonly allowed?: readonly Json[];
  /** Set by `required`. */
  readonly missing?: string;
  /** Set for a member that should not be there. */
  readonly unwanted?: {
    /** The property that was probably meant: "colour" for "color". */
    meant?(): string | undefined;
    /** The failed branches and `if`s that would have allowed this member. */
    allowedUnder?(): SchemaOutcome[];
  };
  /** Set when no branch of an `anyOf` or `oneOf` passes: the outcome of each. */
  readonly alternatives?: readonly SchemaOutcome[];
}

/** A subschema that may fail without failing its parent: a branch, an `if`, or `contains` on one item. */
export interface TriedSubschema {
  readonly role: "branch" | "condition" | "match";
  readonly outcome: SchemaOutcome;
}

/**
 * Which of the subschemas that passed are remembered: none, those that rules and routes need, or all. Remembering all
 * of them takes far more memory than the data itself.
 */
export type RecordKept = "none" | "expressions" | "all";

/** The result of checking one value against one schema. With its `parts` and `trials` it forms a tree. */
export class SchemaOutcome {
  verdict: Validity = "valid";
  /** False while it is being worked out. A reference that meets it then has gone in a circle. */
  isSettled = false;
  readonly failures: KeywordFailure[] = [];
  /** The subschemas that had to pass, such as those of `allOf`, `$ref` and `properties`. */
  readonly parts: SchemaOutcome[] = [];
  readonly trials: TriedSubschema[] = [];

  constructor(
    readonly node: SchemaNode,
    readonly place: ValuePlace,
    readonly scope: DynamicScope,
    private readonly record: RecordKept,
    /** Whether its own schema has rules or routes. */
    private readonly hasExpressions: boolean,
  ) {}

  fail(failure: KeywordFailure): void {
    this.failures.push(failure);
    this.verdict = "invalid";
  }

  /** Records that a part which the doc left out could still make the value invalid. */
  markUnknown(): void {
    if (this.verdict === "valid") this.verdict = "unknown";
  }

  /** Adds a subschema that has to pass: if it fails, so does this one. */
  require(part: SchemaOutcome): void {
    const isWanted = this.record === "all" || (this.record === "expressions" && part.#bearsOnExpressions());
    if (isWanted || part.verdict !== "valid") this.parts.push(part);
    if (part.verdict === "invalid") this.verdict = "invalid";
    else if (part.verdict === "unknown") this.markUnknown();
  }

  /** The outcomes directly below this one that apply, or may apply, to the value. */
  applied(): SchemaOutcome[] {
    if (this.trials.length === 0) return this.parts;
    const standing = this.trials.map((trial) => trial.outcome).filter(({ verdict }) => verdict !== "invalid");
    return [...this.parts, ...standing];
  }

  /**
   * This outcome and those below it that check the same value (through `allOf`, `$ref`, `oneOf`, …), not a member of
   * it. If no branch of a union passes, all of its branches are included.
   */
  inPlace(): SchemaOutcome[] {
    return reachableFrom<SchemaOutcome>(this, (outcome) =>
      [...outcome.applied(), ...outcome.failures.flatMap((failure) => failure.alternatives ?? [])].filter(
        ({ place }) => place === this.place,
      ),
    );
  }

  /** A number's schemas count, since they decide whether an expression sees an int or a double. */
  #bearsOnExpressions(): boolean {
    return (
      this.hasExpressions || isNumeric(this.place.value) || this.parts.length > 0 || this.trials.length > 0
    );
  }
}
