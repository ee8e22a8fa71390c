import { appendTo, memoised } from "../basics/collections.js";
import { normalPath } from "../basics/paths.js";
import type { Fault } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import { listOf } from "../findings/wording.js";
import { entryAround, entryWithKey, isWholeSchema, pointerInSchema } from "./entries.js";
import { SCHEMA_EXTENSION, shortName } from "./file-names.js";
import { type DeadEnd, nodeAtFragment } from "./load/references.js";
import { withWholeId } from "./load/resources.js";
import { hasScheme, splitFragment } from "./load/uri.js";
import type { Registry } from "./registry.js";
import { wrappedIn } from "./sources/wrapped.js";
import type { SchemaDocument, SchemaEntry, SchemaNode } from "./types.js";
import { type Family, memberLabelled } from "./versions/families.js";

export { shortName };

export type TargetResolution =
  | { readonly node: SchemaNode; readonly fault?: undefined; readonly missing?: undefined }
  | {
      readonly node?: undefined;
      readonly fault: Fault;
      /** No schema has that name at all, as opposed to an ambiguous name or a wrong pointer. */
      readonly missing: boolean;
      /** Set when the name fits a file that does not load. */
      readonly brokenFile?: string;
    };

const UNSAFE_IN_TARGET = /[\s%#"'()<>]/g;

/** The names are in Unicode's composed form, since file systems differ in how they spell accents. */
const filesByShortName = memoised((registry: Registry): ReadonlyMap<string, string[]> => {
  const files = new Map<string, string[]>();
  for (const file of registry.files) appendTo(files, registry.families.nameOf(file).normalize(), file);
  // A member also goes by the name of its file, such as `kiln-1.6`, unless that name is taken.
  const members = new Map<string, string[]>();
  for (const { file } of registry.families.all.flatMap((family) => family.members))
    appendTo(members, shortName(file).normalize(), file);
  return new Map([...members, ...files]);
});

/** This reads every file, so it is asked only when no file has the name. */
const entriesByOwnName = memoised((registry: Registry): ReadonlyMap<string, SchemaEntry[]> => {
  const entries = new Map<string, SchemaEntry[]>();
  for (const entry of registry.declared().flatMap((document) => document.entries))
    for (const name of new Set(entry.ownNames)) appendTo(entries, name, entry);
  return entries;
});

/**
 * Finds `NAME` or `NAME#/pointer`. The name is a path from the root, a short name, an `$id` or an entry's own name.
 * A family's name is its current member, and `NAME@VERSION` any other.
 * In a file of several schemas, `NAME#KEY` and `NAME#KEY/pointer` start at the entry with that key.
 */
export function resolveTarget(registry: Registry, target: string): TargetResolution {
  const { address, fragment } = splitFragment(target);
  const named = resolveName(registry, address);
  if (!named.node) return named;
  const isBundle = named.node.parent === undefined && !isWholeSchema(named.node);
  const found = isBundle ? nodeInBundle(named.node.document, fragment) : nodeAtFragment(named.node, fragment);
  if (!("reason" in found)) return { node: found };
  const byId = hasScheme(address) ? withWholeId(named.node, fragment) : undefined;
  return byId ? { node: byId } : unknownTarget(target, found);
}

/** A bundle is a file that holds schemas but is not one itself. */
function nodeInBundle(document: SchemaDocument, fragment: string): SchemaNode | DeadEnd {
  const { file, entries, root } = document;
  if (fragment.startsWith("/")) {
    const isFromFileTop = root.child(fragment.split("/")[1] as string) !== undefined;
    return nodeAtFragment(isFromFileTop ? root : (wrappedIn(root) ?? root), fragment);
  }
  const [key = ""] = fragment.split("/");
  const entry = entryWithKey(document, key);
  if (entry) return nodeAtFragment(entry.node, fragment.slice(key.length));
  const [first] = entries;
  if (first === undefined) return { reason: `${file} holds no schema`, hint: "Name another file." };
  const example = `Name one of its schemas, such as ${targetOf(first.node)}.`;
  if (key === "") return { reason: `${file} holds schemas, but is not one itself`, hint: example };
  const keys = entries.map((each) => each.key);
  return { reason: `${file} has no schema "${key}"`, hint: didYouMean(key, keys) ?? example };
}

function resolveName(registry: Registry, name: string): TargetResolution {
  const path = normalPath(name);
  const files = registry.declares(path) ? [path] : filesNamed(registry, name);
  if (files.length > 1) return ambiguous(name, files);
  const [declared] = files;
  const file = declared ?? (SCHEMA_EXTENSION.test(path) && !name.includes("://") ? path : undefined);
  const node =
    (file === undefined ? undefined : registry.load(file)?.root) ??
    (declared === undefined ? (registry.findById(name) ?? registry.findOutside(name)?.root) : undefined);
  if (node) return { node };
  const entries = (file === undefined && entriesByOwnName(registry).get(name)) || [];
  if (entries.length > 1)
    return ambiguous(
      name,
      entries.map((entry) => pathTargetOf(entry.node)),
    );
  if (entries[0]) return { node: entries[0].node };

  const [refusal] = file === undefined ? [] : registry.loadFindings(file);
  if (refusal) {
    const deadEnd = { reason: `${file} cannot be loaded`, hint: `${refusal.message} ${refusal.hint}` };
    return { ...unknownTarget(name, deadEnd), brokenFile: file };
  }
  const [family] = familiesIn(registry, name);
  if (family !== undefined) return unknownTarget(name, noSuchMember(family));
  const names = [...filesByShortName(registry).keys(), ...entriesByOwnName(registry).keys()];
  const hint =
    didYouMean(name, [...names, ...registry.files, ...registry.ids()]) ??
    'Name a schema by its file name, its path from the root or its $id, and check "schemas" in the config.';
  return { fault: { code: "target-unknown", message: `No schema is named "${name}".`, hint }, missing: true };
}

function filesNamed(registry: Registry, name: string): string[] {
  const label = name.slice(name.lastIndexOf("@") + 1);
  return (
    filesByShortName(registry).get(name.normalize()) ??
    familiesIn(registry, name).flatMap((family) => memberLabelled(family, label)?.file ?? [])
  );
}

/** The families that the `kiln` of `kiln@1.0.0` names. */
function familiesIn(registry: Registry, name: string): Family[] {
  const files =
    filesByShortName(registry).get(name.slice(0, Math.max(0, name.lastIndexOf("@"))).normalize()) ?? [];
  return [...new Set(files.flatMap((file) => registry.families.memberAt(file)?.family ?? []))];
}

function noSuchMember({ name, members }: Family): DeadEnd {
  const labels = members.map(({ label }) => label).toReversed();
  return { reason: `${name} has no such version`, hint: `Name one that it has: ${labels.join(", ")}.` };
}

function unknownTarget(target: string, { reason, hint }: DeadEnd): { fault: Fault; missing: false } {
  const message = `The target "${target}" leads nowhere: ${reason}.`;
  return { fault: { code: "target-unknown", message, hint }, missing: false };
}

function ambiguous(name: string, paths: readonly string[]): TargetResolution {
  const message = `The name "${name}" fits ${listOf(paths, "and")}.`;
  const hint = "Name the one you mean by its path.";
  return { fault: { code: "target-unknown", message, hint }, missing: false };
}

/** The shortest target that names a node. */
export function targetOf(node: SchemaNode): string {
  const { file, registry } = node.document;
  const entry = entryAround(node);
  const pointer = pointerInSchema(node);
  const ownName = entry?.ownNames.find((name) => isOwnNameOf(entry, name));
  if (ownName !== undefined) return withFragment(ownName, pointer);
  const short = registry.families.nameOf(file);
  const namesakes = filesNamed(registry, short);
  const name = namesakes?.length === 1 && namesakes[0] === file && !registry.declares(short) ? short : file;
  return withFragment(name, (entry?.key ?? "") + pointer);
}

/** False if the name would lead to another schema, or to several. */
function isOwnNameOf({ node }: SchemaEntry, name: string): boolean {
  return resolveName(node.document.registry, name).node === node;
}

/** Like `targetOf`, but always by the file's path. */
export function pathTargetOf(node: SchemaNode): string {
  return withFragment(node.document.file, (entryAround(node)?.key ?? "") + pointerInSchema(node));
}

function withFragment(name: string, fragment: string): string {
  return fragment === "" ? name : `${name}#${fragment.replace(UNSAFE_IN_TARGET, percentEncoded)}`;
}

function percentEncoded(character: string): string {
  const encoded = encodeURIComponent(character);
  return encoded === character ? `%${character.charCodeAt(0).toString(16)}` : encoded;
}
