/*
 * The validator. For `{ "heat": "high" }` and `{ "properties": { "heat": { "type": "number" } } }`:
 *
 * 1. plan.ts turns each schema into a list of checks, one for each keyword. The checks are in ../keywords/.
 * 2. The root's `properties` check applies the subschema to "heat", whose `type` check records a failure.
 * 3. The outcomes form a tree, and ../report/ picks from it the failures worth showing.
 *
 * A new keyword needs a row in ../vocabulary.ts, a check in ../keywords/ and a line in plan.ts.
 */
import type { Json } from "../../data/json.js";
import type { DataFault, Fault } from "../../findings/finding.js";
import type { SchemaNode } from "../types.js";
import { EvaluationStopped, type Evaluator } from "./check.js";
import { type RecordKept, SchemaOutcome } from "./outcome.js";
import { type Omissions, ValuePlace } from "./place.js";
import { planOf } from "./plan.js";
import { DynamicScope } from "./scope.js";

/** Enough for the deepest data allowed with six schemas at each level, and still far from a stack overflow. */
const MAX_NESTED_SCHEMAS = 1600;
/** Each target of a reference is checked once for a value. Only dynamic anchors can make it so many times. */
const MAX_REFERENCES_PER_PLACE = 100_000;

const RUNAWAY: Fault = {
  code: "limit-exceeded",
  message: "The schema has too many nested references for this value to be checked.",
  hint: "Shorten the chain of references in the schema, or flatten the data.",
};

export const TOO_MUCH: Fault = {
  code: "limit-exceeded",
  message: "The value is too large, or has too many mistakes, for all of them to be listed.",
  hint: "Correct those that are shown, and check it again.",
};

export const OUT_OF_STACK: DataFault = {
  code: "limit-exceeded",
  pointer: "",
  message: "The value is too deep, or a string in it too long for its pattern, to be checked.",
};

export type Evaluation =
  | { readonly outcome: SchemaOutcome; readonly metRules: boolean; readonly fault?: undefined }
  | { readonly outcome?: undefined; readonly metRules?: undefined; readonly fault: DataFault };

export interface EvaluateOptions extends Omissions {
  /** Go on after a failure, to find the rest. */
  readonly exhaustive?: boolean;
  /** Which passing subschemas to keep in the result, for the caller to look at. */
  readonly record?: RecordKept;
  /** Gives up with a fault after judging this many subschemas. */
  readonly mostOutcomes?: number;
  /** Gives each subschema its checks, in place of `planOf`. */
  readonly plans?: typeof planOf;
  /** What messages call the value. */
  readonly name?: string;
}

/** Checks a value against a schema. A `fault` means that there is no answer, as when a `$ref` leads nowhere. */
export function evaluate(node: SchemaNode, value: Json, options: EvaluateOptions = {}): Evaluation {
  const { exhaustive = false, plans = planOf, mostOutcomes = Number.POSITIVE_INFINITY } = options;
  let record: RecordKept = exhaustive ? "all" : (options.record ?? "none");
  for (;;) {
    try {
      return evaluateIn(new EvaluationRun(exhaustive, record, mostOutcomes, plans), node, value, options);
    } catch (error) {
      if (!(error instanceof RecordNeeded)) throw error;
      record = error.record;
    }
  }
}

function evaluateIn(run: EvaluationRun, node: SchemaNode, value: Json, options: EvaluateOptions): Evaluation {
  try {
    const outcome = run.apply(
      { place: ValuePlace.root(value, options, options.name), scope: new DynamicScope() },
      node,
    );
    return { outcome, metRules: run.metRules };
  } catch (error) {
    if (error instanceof EvaluationStopped) return { fault: { ...error.fault, pointer: "" } };
    if (error instanceof RangeError) return { fault: OUT_OF_STACK };
    throw error;
  }
}

/**
 * Most schemas need no record of the subschemas that passed, so none is kept at first. One that does, such as
 * `unevaluatedProperties`, throws this, and the evaluation starts again with a record.
 */
class RecordNeeded {
  constructor(readonly record: RecordKept) {}
}

class EvaluationRun implements Evaluator {
  metRules = false;
  #depth = 0;

  constructor(
    readonly exhaustive: boolean,
    private readonly record: RecordKept,
    private outcomesLeft: number,
    private readonly plans: typeof planOf,
  ) {}

  apply(
    outer: Pick<SchemaOutcome, "place" | "scope">,
    node: SchemaNode,
    place = outer.place,
    remember = false,
  ): SchemaOutcome {
    const { checks, dynamicAnchors, hasRules, hasRoutes, readsRecord } = this.plans(node);
    if (readsRecord && this.record !== "all") throw new RecordNeeded("all");
    if (hasRules && this.record === "none") throw new RecordNeeded("expressions");
    if (--this.outcomesLeft < 0) throw new EvaluationStopped(TOO_MUCH);
    const outcome = new SchemaOutcome(
      node,
      place,
      outer.scope.entering(dynamicAnchors),
      this.record,
      hasRules || hasRoutes,
    );
    if (remember) place.remembered?.set(node, outcome);
    this.metRules ||= hasRules;
    if (++this.#depth > MAX_NESTED_SCHEMAS) throw new EvaluationStopped(RUNAWAY);
    if (place.isUnknown && !place.isSomeString && node.value !== false) {
      if (checks.length > 0) outcome.markUnknown();
    } else {
      for (let index = 0; index < checks.length && !this.isDone(outcome); index++)
        checks[index]?.(outcome, this);
    }
    this.#depth--;
    outcome.isSettled = true;
    return outcome;
  }

  follow(outer: SchemaOutcome, node: SchemaNode): SchemaOutcome {
    const { place } = outer;
    if (++place.referencesFollowed > MAX_REFERENCES_PER_PLACE) throw new EvaluationStopped(RUNAWAY);
    place.remembered ??= new Map();
    const earlier = place.remembered.get(node);
    if (earlier?.scope !== outer.scope.entering(this.plans(node).dynamicAnchors)) {
      return this.apply(outer, node, place, true);
    }
    if (earlier.isSettled) return earlier;
    throw new EvaluationStopped({
      code: "schema-invalid",
      message: `The schema at ${node.document.file}#${node.pointer} refers back to itself without end.`,
      hint: "A schema may refer to itself only for a property or an item of the value.",
    });
  }

  isDone(outcome: SchemaOutcome): boolean {
    return !this.exhaustive && outcome.verdict === "invalid";
  }
}
