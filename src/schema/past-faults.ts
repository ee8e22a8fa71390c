import { memoised } from "../basics/collections.js";
import type { Json } from "../data/json.js";
import type { DataFault, Fault } from "../findings/finding.js";
import type { SchemaFault } from "./checks/schema-fault.js";
import { canJudge, errorsOf, isDeadEnd, keywordAt } from "./checks/soundness.js";
import type { KeywordCheck } from "./evaluate/check.js";
import type { Omissions } from "./evaluate/place.js";
import { planFor, planOf, type SchemaPlan } from "./evaluate/plan.js";
import { constraintsOf } from "./load/dialect.js";
import type { SchemaNode } from "./types.js";
import { validate } from "./validate.js";
import { KEYWORDS } from "./vocabulary.js";

/** Each of these keywords takes its meaning from the others in its row. */
const READ_TOGETHER = [
  ["properties", "patternProperties", "additionalProperties"],
  ["prefixItems", "items", "additionalItems"],
  ["contains", "minContains", "maxContains"],
  ["minimum", "exclusiveMinimum"],
  ["maximum", "exclusiveMaximum"],
];
/** These would refuse the members that a faulty part was meant to declare. */
const UNEVALUATED = ["unevaluatedProperties", "unevaluatedItems"];

interface UsablePart {
  readonly plan: SchemaPlan;
  readonly isWhole: boolean;
  /** The error for which some of the subschema's own keywords are left out. */
  readonly fault?: Fault | undefined;
}

/**
 * Like `validate`, for a schema that has errors. It gives the mistakes that are certain whatever the faulty keywords
 * were meant to say. If the value reaches such a keyword, the last fault is that keyword's: see `isFaultOfSchema`.
 */
export function validatePastFaults(node: SchemaNode, value: Json, omissions: Omissions): DataFault[] {
  if (canJudge(node)) return validate(node, value, omissions);
  let met: Fault | undefined;
  const plans = (subschema: SchemaNode): SchemaPlan => {
    if (canJudge(subschema)) return planOf(subschema);
    const { plan, isWhole, fault } = usablePartOf(subschema);
    if (isWhole) return plan;
    const leaveOpen: KeywordCheck = (outcome) => {
      met ??= fault;
      outcome.markUnknown();
    };
    return { ...plan, checks: [leaveOpen, ...plan.checks] };
  };
  const certain = validate(node, value, { ...omissions, plans, skipRules: true });
  if (met === undefined) return validate(node, value, omissions);
  return [...certain, { ...met, code: isDeadEnd(met) ? met.code : "schema-invalid", pointer: "" }];
}

const usablePartOf = memoised((node: SchemaNode): UsablePart => {
  const errors = errorsOf(node).filter((error) => !isHarmless(error, node));
  const faulty = errors.map((error) => keywordAt(error.node, node));
  const related = READ_TOGETHER.filter((row) => row.some((name) => faulty.includes(name))).flat();
  const leftOut = new Set([...faulty, ...related, ...UNEVALUATED]);
  const all = Object.entries(constraintsOf(node));
  const kept = all.filter(([name]) => !leftOut.has(name));
  return {
    plan: planFor(node, Object.fromEntries(kept)),
    isWhole: errors.length === 0 && kept.length === all.length,
    fault: errors[0]?.fault,
  };
});

/** Whether an error leaves the subschema's own checks as they were meant. */
function isHarmless({ node, fault }: SchemaFault, subschema: SchemaNode): boolean {
  const keyword = keywordAt(node, subschema) ?? "";
  if (isDeadEnd(fault)) return keyword === "$ref" && subschema.referenced() !== undefined;
  // A member that is no schema, such as a stray `$comment`, matters only to data that has its key.
  if (keyword === "properties" && node.parent?.pointer !== subschema.pointer) return true;
  return KEYWORDS.has(keyword) && constraintsOf(subschema)[keyword] === undefined;
}
