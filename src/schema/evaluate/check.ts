import type { JsonObject } from "../../data/json.js";
import type { Fault } from "../../findings/finding.js";
import type { SchemaNode } from "../types.js";
import type { Outcome } from "./outcome.js";
import type { Place } from "./place.js";

/** How a keyword has its subschemas judged. The place defaults to that of `outer`. */
export interface Evaluator {
  /** Whether every mistake is wanted, and not only whether there is one. */
  readonly exhaustive: boolean;
  apply(outer: Outcome, node: SchemaNode, place?: Place): Outcome;
  /** Like `apply`, for the target of a reference: it may be reached twice, or from within itself. */
  follow(outer: Outcome, node: SchemaNode): Outcome;
  /** Whether nothing more needs to be learnt about an outcome. */
  isDone(outcome: Outcome): boolean;
}

/** One keyword, or a few that work together, made ready to judge values. It records on the outcome. */
export type Check = (outcome: Outcome, evaluator: Evaluator) => void;

/** Gives nothing when the node lacks the keyword. A malformed keyword is left for `checkSchema` to report. */
export type Prepare = (keywords: Readonly<JsonObject>, node: SchemaNode) => Check | undefined;

/** Ends an evaluation that can have no verdict. It never leaves this layer. */
export class Halt extends Error {
  constructor(readonly fault: Fault) {
    super(fault.message);
  }
}
