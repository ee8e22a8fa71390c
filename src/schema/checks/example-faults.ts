import type { DataFault, Fault, Finding } from "../../findings/finding.js";
import { uncapitalised } from "../../findings/wording.js";
import { isWholeSchema, schemasIn, subschemasIn } from "../entries.js";
import { ownExamplesOf } from "../examples.js";
import { nextStep } from "../routes.js";
import type { Example, SchemaDocument, SchemaNode } from "../types.js";
import { validate } from "../validate.js";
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
  return subschemasIn(document)
    .filter((node) => node.child("examples") && (isAllSound || canJudge(node)))
    .flatMap((holder) => ownExamplesOf(holder).map((example) => ({ holder, example })));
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
  if (faults.length > 0) return faults;
  const step = nextStep(node, value);
  return step?.fault && !step.needsContext ? [step.fault] : [];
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
