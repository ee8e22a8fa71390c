import { memoised } from "../../basics/collections.js";
import { isJsonObject, jsonEquals, memberOf, stringsIn } from "../../data/json.js";
import { nearest } from "../../findings/nearest.js";
import { metaSchemaAt } from "../load/meta-schemas.js";
import { referencesOf } from "../load/references.js";
import { alternativesIn, constraint, flatten, named, requiredBy } from "../shape/nodes.js";
import { hostKeyOf } from "../sources/wrapped.js";
import type { SchemaNode } from "../types.js";
import { fittingAmong, type WrittenValue } from "./applicable.js";

/** With one of these, a schema has said what it makes of other keys, or leaves them to a schema that we cannot see. */
const ABOUT_OTHER_KEYS = [
  "additionalProperties",
  "unevaluatedProperties",
  "patternProperties",
  "propertyNames",
  "$dynamicRef",
  "$recursiveRef",
  "x-kubernetes-preserve-unknown-fields",
  "x-kubernetes-embedded-resource",
];

/** Extensions, made-up names, and the keys that speak to an editor or a reader and not to the schema. */
const NEVER_DECLARED =
  /^(?:x-|(?:com|org)_?example|(?:my|your|another)[_-]|\$schema$|\$comment$|\/\/)|_comment$/i;

const NAMESPACE = /^[^:]*:|^(?:com|org|net|io|dev)\.[\w-]+\./;

/** Whether a schema says what it makes of keys that it does not list, or may have keys that we cannot see. */
const speaksOfOthers = memoised(
  (node: SchemaNode): boolean =>
    ABOUT_OTHER_KEYS.some((keyword) => memberOf(node.value, keyword) !== undefined) ||
    // Without branches, the variants are schemas that extend this one.
    (memberOf(node.value, "discriminator") !== undefined && alternativesIn(node).length === 0) ||
    // JSON Schema itself allows any keyword, in data that is a schema.
    metaSchemaAt(node.document.file) !== undefined ||
    (referencesOf(node).some((reference) => reference.node === undefined) && !isRestatedBase(node)),
);

/** A schema that extends another may repeat each inherited property as `{}`, and so list them all. */
function isRestatedBase({ parent }: SchemaNode): boolean {
  const extender = parent?.parent;
  if (extender === undefined || extender.child("allOf") !== parent) return false;
  return named(extender, "properties").filter(([, { value }]) => jsonEquals(value, {})).length > 1;
}

/** A name that is only required, or that only a dependency mentions, is known to the schema too. */
const namesIn = memoised((node: SchemaNode): ReadonlySet<string> => {
  const dependencies = ["dependencies", "dependentRequired", "dependentSchemas"].flatMap((keyword) =>
    named(node, keyword).flatMap(([name, { value }]) => [name, ...stringsIn(value)]),
  );
  return new Set([...named(node, "properties").map(([name]) => name), ...requiredBy(node), ...dependencies]);
});

/** Whether none of the schemas that could apply to an object has a word for its key. */
export function isUnmentioned(key: string, possible: readonly SchemaNode[]): boolean {
  const isKnownTo = (node: SchemaNode): boolean =>
    namesIn(node).has(key) || speaksOfOthers(node) || hostKeyOf(node) === key;
  if (NEVER_DECLARED.test(key) || possible.some(isKnownTo)) return false;
  // `geo:height` and `com.example.height` belong to an extension, unless this schema declares other such keys.
  const namespace = NAMESPACE.exec(key)?.[0] ?? "";
  return (
    namespace === "" || possible.some((node) => [...namesIn(node)].some((name) => name.startsWith(namespace)))
  );
}

/** Whether an object's properties are listed: by one of `nodes`, or by each branch of a union that the object fits. */
export function listsProperties(
  nodes: readonly SchemaNode[],
  object: WrittenValue,
  above: SchemaNode[] = [],
): boolean {
  const merged = flatten(nodes).nodes.filter((node) => !above.includes(node));
  if (merged.some(hasProperties)) return true;
  return merged.flatMap(alternativesIn).some((branches) => {
    const fitting = fittingAmong(branches, object);
    return (
      fitting.length > 0 &&
      fitting.every((branch) => listsProperties([branch], object, [...above, ...merged]))
    );
  });
}

function hasProperties(node: SchemaNode): boolean {
  const properties = constraint(node, "properties");
  return isJsonObject(properties) && Object.keys(properties).length > 0;
}

/** The declared name that the object lacks and `key` is most like: `validFrom` for `valid_from`. */
export function nameMeantBy(
  key: string,
  possible: readonly SchemaNode[],
  object: WrittenValue,
): string | undefined {
  const unused = possible
    .flatMap((node) => [...namesIn(node)])
    .filter((name) => memberOf(object.value, name) === undefined);
  const lettersOf = (name: string): string => name.replace(/[-_. ]/g, "").toLowerCase();
  return unused.find((name) => lettersOf(name) === lettersOf(key)) ?? nearest(key, unused);
}

export function countOfNames(possible: readonly SchemaNode[]): number {
  return new Set(possible.flatMap((node) => [...namesIn(node)])).size;
}
