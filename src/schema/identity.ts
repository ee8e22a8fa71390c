import { memoised, reachableFrom } from "../basics/collections.js";
import { type Json, memberOf } from "../data/json.js";
import { keysOfPointer } from "../data/pointer.js";
import { examplesOf } from "./examples.js";
import { writtenAddressOf } from "./load/resources.js";
import { endsWithOwnName } from "./own-name.js";
import type { SchemaNode } from "./types.js";
import { configuredVersionOf } from "./versions/configured.js";
import { dataPointerOf } from "./versions/constants.js";
import { withDashes } from "./versions/text.js";
import { referenceChain, subschemasUnder } from "./walk.js";

/** How data names its schema, such as `"schema": "order/1.2.0"`. */
export interface Identity {
  readonly property: string;
  readonly value: string;
  /** The value without its version and the separator before it: `order`. */
  readonly name: string;
  /** Without a leading `v`. */
  readonly version?: string;
  /** Set if the config's `versions` names it: the constant in the schema, and where data has it, such as `/meta/type`. */
  readonly place?: SchemaNode;
  readonly pointer?: string;
}

const FINAL_VERSION = /(?:[/@:_ -]v?|\.v)(\d{1,16}(?:\.\d{1,16}){0,2}(?:-[\w.-]{1,64})?(?:\+[\w.-]{1,64})?)$/;
const INNER_NUMBER = /(?<![a-z\d])v?(\d+(?:\.\d+)?)/gi;
const BEFORE_VERSION = /(?:^|[/@:._ -])v?$/i;
const DOTTED = /^\d+\.\d/;

function splitIdentity(value: string): Pick<Identity, "name" | "version"> {
  // Only the part after the last `/` or `@` is searched, so the `-256` in `sha-256/1.0.0` is not taken for a version.
  const segment = Math.max(0, value.lastIndexOf("/"), value.lastIndexOf("@"));
  const match = FINAL_VERSION.exec(value.slice(segment));
  return match ? { name: value.slice(0, segment + match.index), version: match[1] } : { name: value };
}

export const identityOf = memoised((root: SchemaNode): Identity | undefined => {
  const configured = configuredIdentityOf(root);
  if (configured !== undefined) return configured;
  const property = declaredPropertyOf(root) ?? "schema";
  const constant =
    constantOf(root, property) ??
    commonString(branchesOf(root).map((branch) => constantOf(branch, property)));
  const value =
    constant ?? commonString(examplesOf(root).map((example) => memberOf(example.value, property)));
  if (value === undefined) return undefined;
  const parts = endsWithDashedVersion(root, value) ? { name: value } : splitIdentity(value);
  if (parts.version === undefined || mayHoldVersion(root, value)) return { property, value, ...parts };
  // The number is data. A constant still tells this schema's data from others, but a value in an example does not.
  return constant === undefined ? undefined : { property, value, name: value };
});

/** A version at the end of a constant, as in `pots.kiln.fired.0.2.0`. A version alone names no schema. */
function configuredIdentityOf(root: SchemaNode): Identity | undefined {
  const { text: version = "", node, place } = configuredVersionOf(root.document) ?? {};
  if (place !== "pointer" || typeof node?.value !== "string") return undefined;
  const name = node.value.slice(0, -version.length).replace(BEFORE_VERSION, "");
  const pointer = name === "" ? undefined : dataPointerOf(root, node);
  if (pointer === undefined) return undefined;
  return {
    property: keysOfPointer(pointer).at(-1) as string,
    value: node.value,
    name,
    version,
    place: node,
    pointer,
  };
}

/**
 * Whether a number in a schema's identity may be taken for its version. `x-identity` says so outright.
 * Without it, `schema` may be ordinary data, such as the database schema `sales_2024`. The number must then be
 * dotted (`bill/1.2.0`), follow the schema's own name (`invoice/v2`), or be a part of the schema's `$id`.
 */
export function mayHoldVersion(root: SchemaNode, value: string): boolean {
  if (declaredPropertyOf(root) !== undefined || value === writtenAddressOf(root)) return true;
  if (value === configuredVersionOf(root.document)?.node.value || endsWithDashedVersion(root, value))
    return true;
  const { name, version } = splitIdentity(value);
  if (version !== undefined) return DOTTED.test(version) || endsWithOwnName(name, root);
  return [...value.matchAll(INNER_NUMBER)].some(
    ({ 1: number = "", index }) => DOTTED.test(number) || endsWithOwnName(value.slice(0, index), root),
  );
}

/** `acme/kiln/1-0-2`, where the config gives the schema the version 1.0.2. */
function endsWithDashedVersion({ document }: SchemaNode, value: string): boolean {
  const dashed = withDashes(configuredVersionOf(document)?.text ?? "");
  return dashed !== undefined && value.endsWith(`/${dashed}`);
}

function declaredPropertyOf(root: SchemaNode): string | undefined {
  const declared = memberOf(root.value, "x-identity");
  return typeof declared === "string" ? declared : undefined;
}

/** The schemas that a value of `node` must all pass: itself, what it refers to, and its `allOf`. */
function requiredSchemasOf(node: SchemaNode): SchemaNode[] {
  return reachableFrom(node, (part) => [...referenceChain(part), ...subschemasUnder(part, "allOf")]);
}

function branchesOf(node: SchemaNode): SchemaNode[] {
  return requiredSchemasOf(node).flatMap((part) => [
    ...subschemasUnder(part, "oneOf"),
    ...subschemasUnder(part, "anyOf"),
  ]);
}

function constantOf(node: SchemaNode, property: string): string | undefined {
  return requiredSchemasOf(node)
    .flatMap((part) => part.child("properties", property) ?? [])
    .flatMap(requiredSchemasOf)
    .map(({ value }) => memberOf(value, "const") ?? onlyItem(memberOf(value, "enum")))
    .find((value) => typeof value === "string");
}

function onlyItem(list: Json | undefined): Json | undefined {
  return Array.isArray(list) && list.length === 1 ? list[0] : undefined;
}

/** The string that all the values are, if they are the same. */
function commonString(values: readonly (Json | undefined)[]): string | undefined {
  const [first] = values;
  return typeof first === "string" && values.every((value) => value === first) ? first : undefined;
}
