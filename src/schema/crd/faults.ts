import { memoised } from "../../basics/collections.js";
import type { JsonObject } from "../../data/json.js";
import { faultBelow, invalidAt, type SchemaFault } from "../checks/schema-fault.js";
import { subschemasIn } from "../entries.js";
import { Registry } from "../registry.js";
import type { SchemaDocument, SchemaNode } from "../types.js";
import { validate } from "../validate.js";
import { itemsOf } from "../walk.js";
import {
  crdsIn,
  crdVersionsIn,
  fullNameOf,
  holdsCrd,
  isLegacyCrd,
  KUBERNETES_NAME,
  versionsOfCrd,
} from "./definitions.js";
import { crdExpressionIn, VALIDATIONS } from "./rules.js";
import { skippedNote } from "./validations.js";

const object = (properties: JsonObject, optional: readonly string[] = []): JsonObject => ({
  type: "object",
  required: Object.keys(properties).filter((name) => !optional.includes(name)),
  properties,
});

/** The parts of a CRD that Schemark reads. The older format may have one schema, or one version, for the whole CRD. */
function formOfCrd(isLegacy: boolean): JsonObject {
  const [name, flag] = [{ type: "string", pattern: KUBERNETES_NAME }, { type: "boolean" }];
  const schema = object({ openAPIV3Schema: { type: "object" } });
  const version = object({ name, served: flag, storage: flag, schema }, isLegacy ? ["schema"] : []);
  const versions = { type: "array", minItems: 1, items: version };
  return object({
    spec: object({ group: name, names: object({ kind: name }), versions }, isLegacy ? ["versions"] : []),
  });
}

const formsFor = memoised((_registry: Registry) => {
  const registry = new Registry();
  return { legacy: registry.add(formOfCrd(true)).root, current: registry.add(formOfCrd(false)).root };
});

/** What is wrong with the CRDs of a file, outside their schemas, and one note for all the rules that cannot run. */
export function crdFaultsIn(document: SchemaDocument): SchemaFault[] {
  if (!document.text || !holdsCrd(document.root.value)) return [];
  return [
    ...crdsIn(document.root).flatMap(faultsOfCrd),
    ...subschemasIn(document).flatMap(ruleMistakesOf),
    ...skippedRulesIn(document),
  ];
}

function faultsOfCrd(crd: SchemaNode): SchemaFault[] {
  const { legacy, current } = formsFor(crd.document.registry);
  const misfits = validate(isLegacyCrd(crd) ? legacy : current, crd.value).map((fault) =>
    faultBelow(crd, { ...fault, code: "schema-invalid", message: `This CRD is malformed. ${fault.message}` }),
  );
  const versions = versionsOfCrd(crd);
  const kept = new Set(crdVersionsIn(crd.document).map(({ nameNode }) => nameNode));
  const repeats = versions
    .filter(({ nameNode }) => !kept.has(nameNode))
    .map((version) =>
      invalidAt(
        version.nameNode,
        `${fullNameOf(version)} is already defined in this file.`,
        "Remove one of the two.",
      ),
    );
  const stored = versions.filter(({ isStorage }) => isStorage).length;
  if (stored === 1 || misfits.length > 0) return [...misfits, ...repeats];
  const message = `A CRD needs exactly one version with "storage: true", but this has ${stored}.`;
  return [
    ...repeats,
    invalidAt(crd.child("spec", "versions") ?? crd, message, "Mark one version as the stored one."),
  ];
}

function writtenRulesOf(node: SchemaNode): { node: SchemaNode; rule: string }[] {
  return itemsOf(node.child(VALIDATIONS)).flatMap((item) => {
    const written = item.child("rule");
    return typeof written?.value === "string" ? { node: written, rule: written.value.trim() } : [];
  });
}

/** The rules of one subschema that are not CEL. */
function ruleMistakesOf(schema: SchemaNode): SchemaFault[] {
  return writtenRulesOf(schema).flatMap(({ node, rule }) => {
    const { mistake } = crdExpressionIn(node, rule);
    const hint = 'Write a condition in CEL over "self", such as self.low <= self.high.';
    return mistake === undefined
      ? []
      : invalidAt(node, `The rule \`${rule}\` does not compile: ${mistake}.`, hint);
  });
}

function skippedRulesIn(document: SchemaDocument): SchemaFault[] {
  const [first, ...others] = subschemasIn(document)
    .flatMap(writtenRulesOf)
    .flatMap(({ node, rule }) => {
      const because = crdExpressionIn(node, rule).skippedBecause;
      return because === undefined ? [] : { node, rule: { rule }, because };
    });
  return first ? [{ node: first.node, fault: skippedNote(first, others.length) }] : [];
}
