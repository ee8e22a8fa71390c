import type { Json } from "../../data/json.js";
import type { DataFault, Fault, Finding } from "../../findings/finding.js";
import { uncapitalised } from "../../findings/wording.js";
import { readAsPartOf } from "../dialects/roles.js";
import { isWholeSchema, schemasIn, subschemasIn } from "../entries.js";
import { ownExamplesOf } from "../examples.js";
import { nextStep } from "../routes.js";
import type { Example, SchemaDocument, SchemaNode } from "../types.js";
import { validate } from "../validate.js";
import { subschemasToCheck } from "./reach.js";
import { faultBelow, findingAt } from "./schema-fault.js";
import { canJudge, isSound } from "./soundness.js";

export interface ExampleOptions {
  /** Whether a marker shows this entry of an `examples`. */
  isUsed(example: SchemaNode): boolean;
}

/** An entry of `examples`, and the subschema that it must fit. */
export interface HeldExample {
  readonly holder: SchemaNode;
  readonly example: Example;
}

/** Every `examples` entry of a document, at any depth, whose schema can judge it. */
export function examplesToCheck(document: SchemaDocument): HeldExample[] {
  const isAllSound = schemasIn(document).every(isSound);
  // The example of a shared response belongs to many entries, and is checked for the first.
  const seen = new Set<SchemaNode>();
  return (document.api ? subschemasToCheck(document) : subschemasIn(document))
    .flatMap((holder) => ownExamplesOf(holder).map((example) => ({ holder, example })))
    .filter(({ holder }) => isAllSound || canJudge(holder))
    .filter(({ example }) => !seen.has(example.node) && seen.add(example.node));
}

/** Checks an example against its schema, rules and routes. */
export function checkExample({ holder, example }: HeldExample, { isUsed }: ExampleOptions): Finding[] {
  return faultsOf(holder, example).map((cause) => {
    const isMinor = !isWholeSchema(holder) && !isUsed(example.node) && cause.code !== "limit-exceeded";
    return findingInExample(example, isMinor ? { ...cause, severity: "warning" } : cause);
  });
}

export function findingInExample(example: Example, cause: Fault): Finding {
  const { node, fault, part } = faultBelow(example.node, aboutExample(example, { pointer: "", ...cause }));
  return findingAt(node, fault, part);
}

/** An example has no `context`, so the rules and routes that need one are skipped. */
function faultsOf(node: SchemaNode, { value }: Example): DataFault[] {
  const faults = validate(node, value).filter(({ code }) => code !== "rule-skipped");
  if (faults.length > 0) return fitsOneRole(node, value) ? [] : faults;
  const step = nextStep(node, value);
  return step?.fault && !step.needsContext ? [step.fault] : [];
}

/** A component's example may show a request, which lacks what is read-only, or a response. */
function fitsOneRole(node: SchemaNode, value: Json): boolean {
  if (node.dialect.role || !node.dialect.hasRoles) return false;
  return (["request", "response"] as const).some((role) => {
    const reading = readAsPartOf(role, node);
    return validate(reading, value).every(({ code }) => code === "rule-skipped");
  });
}

function aboutExample({ name, index }: Example, fault: DataFault): DataFault {
  const label = name === undefined ? `example ${index}` : `the example "${name}"`;
  const isWrongValue = fault.code === "data-invalid" || fault.code === "rule-failed";
  return {
    ...fault,
    code: isWrongValue ? "schema-example-invalid" : fault.code,
    message: `In ${label}, ${uncapitalised(fault.message)}`,
  };
}
