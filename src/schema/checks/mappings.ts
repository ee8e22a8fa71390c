import { isJsonObject, memberOf } from "../../data/json.js";
import type { Fault } from "../../findings/finding.js";
import { didYouMean } from "../../findings/nearest.js";
import { shortName } from "../file-names.js";
import { type DeadEnd, follow } from "../load/references.js";
import { hasScheme, splitFragment } from "../load/uri.js";
import type { SchemaNode } from "../types.js";
import { entriesOf, keysOf } from "../walk.js";
import type { SchemaFault } from "./schema-fault.js";

/** A component's name, alone or at the end of the pointer to it. */
const COMPONENT = /^(?:#\/components\/schemas\/)?([\w.-]+)$/;

/** The values of a discriminator's `mapping` and `defaultMapping` that lead to no schema. */
export function deadMappingsOf(schema: SchemaNode): SchemaFault[] {
  const mapping = schema.child("discriminator", "mapping");
  const targets = [
    ...(isJsonObject(mapping?.value) ? entriesOf(mapping).map(([, node]) => node) : []),
    schema.child("discriminator", "defaultMapping"),
  ];
  return targets.flatMap((node) => {
    if (typeof node?.value !== "string") return [];
    const deadEnd = deadEndOf(schema, node.value);
    return deadEnd ? { node, fault: mappingFault(node.value, deadEnd) } : [];
  });
}

function mappingFault(target: string, { reason, hint }: DeadEnd): Fault {
  return {
    code: "mapping-unresolved",
    message: `The mapping to "${target}" leads nowhere: ${reason}.`,
    hint,
  };
}

/** A target is a component's name or a reference. Tools differ on where it starts, so any reading will do. */
function deadEndOf(schema: SchemaNode, target: string): DeadEnd | undefined {
  const found = follow(schema, target);
  if (!("reason" in found) || isElsewhere(schema, target)) return undefined;
  const descriptions = descriptionsAround(schema);
  if (descriptions.some((root) => !("reason" in follow(root, target)))) return undefined;

  const name = COMPONENT.exec(target)?.[1];
  if (name === undefined) return found;
  const names = [...descriptions.flatMap(componentNamesIn), ...branchFileNamesOf(schema)];
  if (names.includes(name)) return undefined;
  const isBareName = name === target && shortName(name) === name;
  return isBareName ? { reason: "no component has that name", hint: didYouMean(name, names) } : found;
}

/** Nothing is fetched, so a URL with no copy in the project may be right. */
function isElsewhere(schema: SchemaNode, target: string): boolean {
  return hasScheme(target) && "reason" in follow(schema, splitFragment(target).address);
}

/** The tops of the descriptions that a schema may belong to. A file that is split off does not know its own. */
function descriptionsAround({ document }: SchemaNode): SchemaNode[] {
  const documents = document.api ? [document] : document.registry.declared().filter(({ api }) => api);
  return documents.map(({ root }) => root);
}

function componentNamesIn(root: SchemaNode): readonly string[] {
  const components = root.child("components", "schemas") ?? root.child("definitions");
  return keysOf(components?.referenced() ?? components);
}

/** A bundler makes a component of each branch that is in another file, and names it as the reference ends. */
function branchFileNamesOf(schema: SchemaNode): string[] {
  return [memberOf(schema.value, "oneOf"), memberOf(schema.value, "anyOf")].flat().flatMap((branch) => {
    const reference = memberOf(branch, "$ref");
    return typeof reference === "string" && !reference.startsWith("#") ? shortName(reference) : [];
  });
}
