import { isJsonObject, type Json, memberOf } from "../../../data/json.js";
import type { SchemaDocument, SchemaNode, WrittenExample, WrittenVersion } from "../../types.js";
import { versionWrittenAt } from "../../versions/configured.js";
import { keysOf } from "../../walk.js";
import type { FoundEntry, SourceKind } from "../source-kind.js";
import { type DescribedValue, DescriptionReader } from "./reader.js";

const JSON_MEDIA_TYPE = /^[^;]*[/+]json\s*(?:;|$)/i;
/** A target ends at a space or a quote, and a slash starts its pointer. */
const NOT_IN_A_KEY = /[\s/%#"'()<>]+/g;
const SECTIONS = ["info", "paths", "components", "channels", "webhooks"];

/** What OpenAPI, Swagger and AsyncAPI files have in common. */
export function descriptionSource(
  kind: Pick<SourceKind, "recognises" | "dialectOf">,
  findEntries: (reader: DescriptionReader) => FoundEntry[],
): SourceKind {
  const readings = new WeakMap<SchemaDocument, DescriptionReader>();
  return {
    ...kind,
    findEntries(document) {
      const reader = new DescriptionReader(document);
      readings.set(document, reader);
      return findEntries(reader);
    },
    outlineOf: (document) => readings.get(document) as DescriptionReader,
    versionOf({ document }): WrittenVersion | undefined {
      const node = document.root.child("info", "version");
      const text = versionWrittenAt(node);
      return node && text !== undefined ? { text, node } : undefined;
    },
  };
}

/** The version of the specification that a file names under a key such as `openapi`. YAML reads `3.0` as a number. */
export function specificationVersion(content: Json, key: string): string | undefined {
  const version = memberOf(content, key);
  if (typeof version !== "string" && typeof version !== "number") return undefined;
  // A JSON Schema may have an annotation of the same name.
  const has = (name: string): boolean => memberOf(content, name) !== undefined;
  if ((has("type") || has("properties")) && !SECTIONS.some(has)) return undefined;
  return Number.isInteger(version) ? `${version}.0` : String(version).trim();
}

export function checkSpecificationVersion(
  reader: DescriptionReader,
  key: string,
  known: RegExp,
  names: string,
): void {
  const { root } = reader.document;
  const version = specificationVersion(root.value, key) as string;
  if (known.test(version)) return;
  const message = `Schemark does not know version "${version}" of "${key}".`;
  reader.complain(root.child(key) as SchemaNode, message, `It reads ${names}.`);
}

export function isJsonMediaType(type: string): boolean {
  return JSON_MEDIA_TYPE.test(type);
}

/** `kilns/create` gives `kilns-create`. */
export function keyFrom(name: string): string {
  return name.trim().replace(NOT_IN_A_KEY, "-") || "-";
}

/** `get` and `/kilns/{id}/shelves` give `getKilnsByIdShelves`. */
export function nameFromPath(start: string, path: string): string {
  const words = path.replaceAll("{", " by ").match(/[\p{L}\p{N}]+/gu) ?? ["root"];
  return start + words.map((word) => word.replace(/^./u, (first) => first.toUpperCase())).join("");
}

/**
 * The entry for each schema in a map such as `components.schemas`. A name that is a key as it stands keeps that key:
 * beside `Pet-Owner`, `Pet Owner` gets `Pet-Owner-2`.
 */
export function componentEntries(
  reader: DescriptionReader,
  map: DescribedValue | undefined,
  schemaOf = (name: string) => reader.schema(map, name),
): FoundEntry[] {
  const names = keysOf(map?.node);
  let respelt: EntryKeys | undefined;
  const keyOf = (name: string): string => {
    if (keyFrom(name) === name) return name;
    respelt ??= new EntryKeys(names.map((key) => ({ key })));
    return respelt.claim(keyFrom(name));
  };
  return names.flatMap((name) => {
    const schema = schemaOf(name);
    return schema ? [{ node: entryNodeOf(schema), key: keyOf(name), label: name }] : [];
  });
}

/** An entry's node is always in the description's own file, and is that entry's alone. */
export function entryNodeOf({ node, pointer, via }: DescribedValue): SchemaNode {
  return via ? via.standIn(pointer, node) : node;
}

/** The `example` of a media type, and the values of its named `examples`. */
export function mediaExamples(reader: DescriptionReader, media: DescribedValue): WrittenExample[] {
  const single = media.node.child("example");
  const named = reader.objects(reader.object(media, "examples")).flatMap(([name, { node }]) => {
    const value = node.child("dataValue") ?? node.child("value");
    return value ? [{ name, node: value }] : [];
  });
  return [...(single ? [{ node: single }] : []), ...named].map((example) =>
    withValueFollowed(reader, example),
  );
}

/** Bundlers replace `value: { $ref: ./kiln.json }` with that file, so descriptions that are split rely on it. */
export function withValueFollowed(reader: DescriptionReader, example: WrittenExample): WrittenExample {
  const { node } = example;
  if (!isJsonObject(node.value) || keysOf(node).join() !== "$ref") return example;
  const target = reader.tentatively({ node, pointer: node.pointer });
  return target ? { ...example, node: target.node } : example;
}

/** Hands out keys that differ. */
export class EntryKeys {
  readonly #taken: Set<string>;

  constructor(entries: readonly Pick<FoundEntry, "key">[] = []) {
    this.#taken = new Set(entries.map(({ key }) => key));
  }

  has(key: string): boolean {
    return this.#taken.has(key);
  }

  /** The first that is free, or else the last with a number. */
  claim(...wanted: string[]): string {
    let key = wanted.find((each) => !this.has(each)) ?? (wanted.at(-1) as string);
    for (let count = 2; this.has(key); count++) key = `${wanted.at(-1)}-${count}`;
    this.#taken.add(key);
    return key;
  }
}
