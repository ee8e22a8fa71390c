import type { JsonObject } from "../../data/json.js";
import type { Fault } from "../../findings/finding.js";
import type { SchemaNode } from "../types.js";
import type { SchemaOutcome } from "./outcome.js";
import type { ValuePlace } from "./place.js";

/** What a keyword calls to check its subschemas. Without a `place`, they check the same value as `outer`. */
export interface Evaluator {
  /** Whether every mistake is wanted, and not only whether there is one. */
  readonly exhaustive: boolean;
  apply(outer: SchemaOutcome, node: SchemaNode, place?: ValuePlace): SchemaOutcome;
  /** Like `apply`, for the target of a reference: it may be reached twice, or from within itself. */
  follow(outer: SchemaOutcome, node: SchemaNode): SchemaOutcome;
  /** Whether checking can stop: the value has failed, and the caller does not want every mistake. */
  isDone(outcome: SchemaOutcome): boolean;
}

/** Checks a value against one keyword, or a few that work together, and records any failure on the outcome. */
export type KeywordCheck = (outcome: SchemaOutcome, evaluator: Evaluator) => void;

/** Builds a keyword's check, or gives undefined if the node lacks the keyword. `checkSchema` reports a malformed one. */
export type PrepareCheck = (keywords: Readonly<JsonObject>, node: SchemaNode) => KeywordCheck | undefined;

/** Thrown when there can be no answer, as at a dead `$ref`. `evaluate` catches it and returns its fault. */
export class EvaluationStopped extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}
