import { memoised } from "../../basics/collections.js";
import { keysOfPointer } from "../../data/pointer.js";
import { idNodeOf, writtenAddressOf } from "../load/resources.js";
import type { SchemaDocument, SchemaNode, WrittenVersion } from "../types.js";
import { versionOfMember } from "./families.js";
import type { VersionPlace, VersionRule } from "./rule.js";
import { versionAtEnd, versionInAddress } from "./text.js";

/** The entry of the config's `versions` that covers a file. */
export const versionRuleOf = memoised(({ registry, file, text }: SchemaDocument): VersionRule | undefined =>
  text === undefined ? undefined : registry.versionRuleFor(file),
);

/** The version of a file's schemas, read from the place that the config names. */
export const configuredVersionOf = memoised((document: SchemaDocument): WrittenVersion | undefined => {
  const place = versionRuleOf(document)?.place;
  if (place === undefined) return undefined;
  if (place.kind === "$id") return versionInId(document.root);
  if (place.kind === "path") {
    const member = document.registry.families.memberAt(document.file);
    const text = member && versionOfMember(member);
    return text === undefined ? undefined : { text, node: document.root, place: "path" };
  }
  const node = nodeAtPlace(document, place);
  const written = versionWrittenAt(node);
  const text = written && versionAtEnd(written)?.text;
  return node && text ? { text, node, place: place.kind } : undefined;
});

export function versionInId(root: SchemaNode): WrittenVersion | undefined {
  const text = versionInAddress(writtenAddressOf(root) ?? "")?.text;
  return text === undefined ? undefined : { text, node: idNodeOf(root) as SchemaNode, place: "$id" };
}

/** What a place with a pointer leads to. A list of one, such as an `enum`, stands for its item. */
export function nodeAtPlace(document: SchemaDocument, place: VersionPlace): SchemaNode | undefined {
  if (!("pointer" in place)) return undefined;
  const holder = place.kind === "file" ? document.registry.load(place.file) : document;
  const node = holder?.root.child(...keysOfPointer(place.pointer));
  return Array.isArray(node?.value) && node.value.length === 1 ? node.child(0) : node;
}

/** The version that a keyword holds. A number is read as it is spelled: `1.10` gives "1.10", not "1.1". */
export function versionWrittenAt(keyword: SchemaNode | undefined): string | undefined {
  if (typeof keyword?.value === "string") return keyword.value.trim() || undefined;
  if (typeof keyword?.value !== "number") return undefined;
  const { text } = keyword.document;
  const span = text?.data.locate(keyword.pointer);
  const spelling = span && text?.source.text.slice(span.start, span.end);
  return Number(spelling) === keyword.value ? spelling : String(keyword.value);
}
