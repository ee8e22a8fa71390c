import { memoised, reachableFrom } from "../basics/collections.js";
import { literalPattern } from "../basics/search.js";
import { entryAround, isWholeSchema } from "./entries.js";
import { type Identity, identityOf, mayHoldVersion } from "./identity.js";
import { writtenAddressOf } from "./load/resources.js";
import { AUTHORITY } from "./load/uri.js";
import type { SchemaNode, WrittenVersion } from "./types.js";
import { versionInId, versionWrittenAt } from "./versions/configured.js";
import { versionConstantsOf } from "./versions/constants.js";
import { isFullVersion, spelledLike, withDashes } from "./versions/text.js";
import { inPlaceSubschemasOf } from "./walk.js";

const PREFIX = /^v(?=\d)/i;

/** The version of the whole schema that a node is, or is a part of. */
export function versionOf(node: SchemaNode): string | undefined {
  return entryAround(node)?.version?.text;
}

/** Where a whole schema's version is written; the schema itself if it has none. */
export function versionPlaceOf(root: SchemaNode): SchemaNode {
  return entryAround(root)?.version?.node ?? root;
}

/** The version that a JSON Schema gives itself: in `x-version`, its identity, `version` or, last, its `$id`. */
export function versionWrittenIn(root: SchemaNode): WrittenVersion | undefined {
  const inKeyword = (keyword: string): WrittenVersion | undefined => {
    const node = root.child(keyword);
    const text = versionWrittenAt(node);
    return node && text !== undefined ? { text, node } : undefined;
  };
  return inKeyword("x-version") ?? versionInIdentity(root) ?? inKeyword("version") ?? fullVersionInId(root);
}

/**
 * A shorter number, as in `https://x.org/v1/order.json`, may be the version of something larger. One with dashes, as
 * in `12-25-23`, may be a date. Only the config can say that either is the version.
 */
function fullVersionInId(root: SchemaNode): WrittenVersion | undefined {
  const version = versionInId(root);
  const isDotted = version && writtenAddressOf(root)?.includes(version.text);
  return isDotted && isFullVersion(version.text) ? version : undefined;
}

const versionInIdentity = memoised((root: SchemaNode): WrittenVersion | undefined => {
  const text = identityOf(root)?.version;
  return text === undefined ? undefined : { text, node: identityPlaceOf(root) ?? root };
});

/** Where a schema's identity is written: in a `const`, or else in its first example. */
export function identityPlaceOf(root: SchemaNode): SchemaNode | undefined {
  const identity = identityOf(root);
  if (identity === undefined || identity.place) return identity?.place;
  const constants = reachableFrom(root, inPlaceSubschemasOf)
    .flatMap((part) => schemasOfProperty(part, identity.property))
    .flatMap((part) => [part.child("const"), part.child("enum", 0)]);
  return [...constants, root.child("examples", 0, identity.property)].find(
    (place) => place?.value === identity.value,
  );
}

/** The subschema of one property, and all others that apply to the same value through `$ref`, `allOf` and the like. */
export function schemasOfProperty(node: SchemaNode, property: string): SchemaNode[] {
  const declared = node.child("properties", property);
  return declared === undefined ? [] : reachableFrom(declared, inPlaceSubschemasOf);
}

/**
 * The strings by which data can name this schema and that contain its version. They are its identity (`"schema":
 * "order/1.2.0"`) and its `$id` (`"$schema": "https://x.org/1.2.0/order.json"`), and its constants that repeat
 * the version.
 */
export const versionedNamesOf = memoised((root: SchemaNode): Identity[] => {
  const [identity, id] = [identityOf(root), writtenAddressOf(root)];
  const version = isWholeSchema(root) ? versionOf(root) : versionWrittenIn(root)?.text;
  if (version === undefined) return [];
  const versioned = (property: string, value: string): Identity[] => {
    const name = withVersion(value, [version], "#");
    return name === value ? [] : [{ property, value, name, version }];
  };
  const others = [
    ...(id === undefined ? [] : versioned("$schema", id)),
    ...versionConstantsOf(root, [version]).flatMap(({ property, value }) => versioned(property, value)),
  ];
  if (identity === undefined || !mayHoldVersion(root, identity.value)) return others;
  return [...(identity.version ? [identity] : versioned(identity.property, identity.value)), ...others];
});

/**
 * Replaces the last of the `earlier` versions in a name or address: `order/1.2.0` becomes `order/2.0.0`. The host of
 * an address is never changed.
 */
export function withVersion(name: string, earlier: readonly string[], version: string): string {
  const path = name.replace(AUTHORITY, "");
  const found = [...path.matchAll(versionPattern(earlier))].at(-1);
  if (found === undefined) return name;
  const start = name.length - path.length + found.index;
  const next = spelledLike(found[0], version.replace(PREFIX, ""));
  return name.slice(0, start) + next + name.slice(start + found[0].length);
}

/**
 * Matches any of the versions as a whole: `1.2` matches in `v1.2`, but not in `1.2.3` or `x1.2`. After a slash,
 * `1.2.3` may also be written `1-2-3`.
 */
export function versionPattern(versions: readonly string[]): RegExp {
  const bare = versions.map((version) => version.replace(PREFIX, ""));
  const dashed = bare.flatMap((version) => withDashes(version) ?? []);
  const any = `${anyOf(bare)}|(?<=/v?)(?:${anyOf(dashed)})(?!-)`;
  return new RegExp(String.raw`(?<=(?:^|[^a-z\d])v?)(?<!\d\.)(?:${any})(?![a-z\d]|\.\d)`, "gi");
}

/** Matches any of the identities or addresses as a whole: `order/1.2` does not match in `order/1.2.3`. */
export function namePattern(names: Iterable<string>): RegExp {
  return new RegExp(String.raw`(?<![\w/.-])(?:${anyOf([...names])})(?!\w|[.+/-]\w)`, "g");
}

function anyOf(texts: readonly string[]): string {
  const longestFirst = texts.toSorted((left, right) => right.length - left.length);
  return longestFirst.map(literalPattern).join("|") || "(?!)";
}
