import type { DataFault, Finding } from "../../findings/finding.js";
import { ownExamplesOf } from "../examples.js";
import { nextStep } from "../routes.js";
import type { Example, SchemaDocument, SchemaNode } from "../types.js";
import { validate } from "../validate.js";
import { allSubschemas } from "../walk.js";
import { faultBelow, findingAt } from "./schema-fault.js";
import { canJudge, isSound } from "./soundness.js";

export interface ExampleOptions {
  /** Whether a marker shows this entry of an `examples`. */
  isUsed(example: SchemaNode): boolean;
}

/** Holds every `examples` entry of a document, at any depth, to its schema, rules and routes. */
export function checkExamples(document: SchemaDocument, { isUsed }: ExampleOptions): Finding[] {
  const isAllSound = isSound(document.root);
  const holders = allSubschemas(document.root).filter(
    (node) => node.child("examples") && (isAllSound || canJudge(node)),
  );
  return holders.flatMap((node) =>
    ownExamplesOf(node).flatMap((example) =>
      faultsOf(node, example).map((cause) => {
        const isMinor = node.parent && !isUsed(example.node) && cause.code !== "limit-exceeded";
        const { node: place, fault, part } = faultBelow(example.node, aboutExample(example, cause));
        return findingAt(place, isMinor ? { ...fault, severity: "warning" } : fault, part);
      }),
    ),
  );
}

/** An example has no context, so what needs one is passed over. */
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
    message: `In ${label}, ${fault.message.charAt(0).toLowerCase()}${fault.message.slice(1)}`,
  };
}
