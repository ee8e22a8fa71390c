import { reachableFrom } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import { isNumeric } from "../../data/json.js";
import type { Fault } from "../../findings/finding.js";
import type { SchemaNode } from "../types.js";
import type { Place } from "./place.js";
import type { DynamicScope } from "./scope.js";

/** `unknown`: it depends on what was left out. */
export type Verdict = "valid" | "invalid" | "unknown";

export type Wording = Pick<Fault, "message" | "hint" | "expected" | "found">;

/** A keyword that a value breaks. Most are never shown, so the words come on request. */
export interface Failure {
  readonly place: Place;
  explain(): Wording;
  /** Set by `type`. */
  readonly types?: readonly string[];
  /** Set by `const` and `enum`. */
  readonly allowed?: readonly Json[];
  /** Set by `required`. */
  readonly missing?: string;
  /** Set for a member that should not be there. */
  readonly unwanted?: {
    /** The property that its name is probably a slip for. */
    meant?(): string | undefined;
    /** The branches and conditions under which it would be allowed, had they not failed. */
    allowedUnder?(): Outcome[];
  };
  /** Set when one of several schemas had to hold and none does. */
  readonly alternatives?: readonly Outcome[];
}

/** A subschema that was tried but did not have to hold: a branch, an `if`, or `contains` on an item. */
export interface Trial {
  readonly role: "branch" | "condition" | "match";
  readonly outcome: Outcome;
}

/**
 * Which of the subschemas that held are remembered: none, those that rules and routes need, or all.
 * On large data a whole record takes far more memory than the data.
 */
export type RecordKept = "none" | "expressions" | "all";

/** What one schema made of one place. Outcomes link up into the record of a whole evaluation. */
export class Outcome {
  verdict: Verdict = "valid";
  isSettled = false;
  readonly failures: Failure[] = [];
  /** The subschemas that had to hold, here or on members. */
  readonly parts: Outcome[] = [];
  readonly trials: Trial[] = [];

  constructor(
    readonly node: SchemaNode,
    readonly place: Place,
    readonly scope: DynamicScope,
    private readonly record: RecordKept,
    /** Whether its own schema has rules or routes. */
    private readonly hasExpressions: boolean,
  ) {}

  fail(failure: Failure): void {
    this.failures.push(failure);
    this.verdict = "invalid";
  }

  doubt(): void {
    if (this.verdict === "valid") this.verdict = "unknown";
  }

  require(part: Outcome): void {
    const isWanted = this.record === "all" || (this.record === "expressions" && part.#bearsOnExpressions());
    if (isWanted || part.verdict !== "valid") this.parts.push(part);
    if (part.verdict === "invalid") this.verdict = "invalid";
    else if (part.verdict === "unknown") this.doubt();
  }

  /** The outcomes directly below this one that apply, or may apply, to the value. */
  applied(): Outcome[] {
    if (this.trials.length === 0) return this.parts;
    const standing = this.trials.map((trial) => trial.outcome).filter(({ verdict }) => verdict !== "invalid");
    return [...this.parts, ...standing];
  }

  /** This outcome and those that judge the same place on its behalf, failed alternatives included. */
  inPlace(): Outcome[] {
    return reachableFrom<Outcome>(this, (outcome) =>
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
