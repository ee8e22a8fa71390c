import { memberOf } from "../data/json.js";
import { type Finding, findingAbout, isError, toFinding } from "../findings/finding.js";
import { emptinessOf } from "./checks/empty.js";
import { repeatedIdsIn } from "./checks/identifiers.js";
import { deadMappingsOf } from "./checks/mappings.js";
import { subschemasToCheck } from "./checks/reach.js";
import { faultBelow, findingAt, type SchemaFault } from "./checks/schema-fault.js";
import { isSound } from "./checks/soundness.js";
import { faultsOfSubschema } from "./checks/subschema.js";
import { unknownKeywordsIn } from "./checks/unknown-keywords.js";
import { crdFaultsIn } from "./crd/faults.js";
import { dialectKeyword } from "./dialects/dialect.js";
import { schemasIn } from "./entries.js";
import { customMetaSchemaOf } from "./load/dialect.js";
import type { Registry } from "./registry.js";
import type { SchemaDocument, SchemaNode } from "./types.js";
import { validate } from "./validate.js";

export {
  checkExample,
  examplesToCheck,
  findingInExample,
  type HeldExample,
} from "./checks/example-faults.js";
export { findingAt } from "./checks/schema-fault.js";
export {
  canJudge,
  canJudgeSome,
  isDeadEnd,
  isFaultOfSchema,
  isSound,
  isSoundAround,
} from "./checks/soundness.js";
export { faultAsSchema } from "./checks/usable-target.js";

/**
 * Everything that is wrong with one schema, from a file or from memory, except in its examples. With `alone`, its
 * `$id` is not compared with those of other files, so they are not read.
 */
export function checkSchema(registry: Registry, file: string, { alone = false } = {}): Finding[] {
  const document = registry.load(file);
  if (!document) {
    const findings = registry.loadFindings(file);
    const gone = {
      code: "file-unreadable",
      message: `${file} does not exist.`,
      hint: "Correct its path.",
    } as const;
    return findings.length > 0 ? [...findings] : [findingAbout(file, gone)];
  }
  const faults = [...faultsIn(document, alone), ...warningsIn(document)];
  // A file with an error is not passing as a schema in silence, so one finding is enough.
  if (!faults.some(({ fault }) => isError(toFinding(fault)))) faults.push(...emptinessOf(document));
  return [
    ...registry.loadFindings(file),
    ...faults.map(({ node, fault, part }) => findingAt(node, fault, part)),
  ];
}

/** The errors that `checkSchema` finds. Code that calls only this is bundled without the checks that only warn. */
export function errorsOfSchema(document: SchemaDocument): Finding[] {
  return faultsIn(document, false)
    .map(({ node, fault, part }) => findingAt(node, fault, part))
    .filter(isError);
}

function faultsIn(document: SchemaDocument, alone: boolean): SchemaFault[] {
  return [
    ...(document.api?.faults ?? []),
    ...crdFaultsIn(document),
    ...subschemasToCheck(document).flatMap(faultsOfSubschema),
    ...schemasIn(document).flatMap(customMetaFaultsOf),
    ...repeatedIdsIn(document, alone),
  ];
}

function warningsIn(document: SchemaDocument): SchemaFault[] {
  const nodes = subschemasToCheck(document).filter(
    (node) => node.document === document || document.api?.parts.has(node.document),
  );
  const discriminated = dialectKeyword(document.root, "discriminator")
    ? nodes.filter(({ value }) => memberOf(value, "discriminator") !== undefined)
    : [];
  // The arrow keeps that module from loading where there is no discriminator.
  return [...unknownKeywordsIn(nodes), ...discriminated.flatMap((node) => deadMappingsOf(node))];
}

/**
 * Checks a schema against a custom meta-schema. That usually includes the standard one, so it runs only after the
 * standard checks pass, or each mistake would be reported twice.
 */
function customMetaFaultsOf(root: SchemaNode): SchemaFault[] {
  const metaSchema = customMetaSchemaOf(root);
  if (!metaSchema || !isSound(root)) return [];
  return validate(metaSchema, root.value, { skipRules: true }).map((fault) =>
    faultBelow(root, fault.code === "data-invalid" ? { ...fault, code: "schema-invalid" } : fault),
  );
}
