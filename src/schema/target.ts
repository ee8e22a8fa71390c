import { appendTo, memoised } from "../basics/collections.js";
import { normalPath } from "../basics/paths.js";
import type { Fault } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import { listOf } from "../findings/wording.js";
import { type DeadEnd, nodeAtFragment } from "./load/references.js";
import { splitFragment } from "./load/uri.js";
import type { Registry } from "./registry.js";
import type { SchemaNode } from "./types.js";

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

const SCHEMA_EXTENSION = /(?:\.schema)?\.(?:json[c5]?|ya?ml)$|\.(?:json)?schema$/i;
const UNSAFE_IN_TARGET = /[\s%#"'()<>]/g;

export function shortName(file: string): string {
  const name = file.slice(file.lastIndexOf("/") + 1);
  return name.replace(SCHEMA_EXTENSION, "") || name;
}

/** Keyed in composed form, since file systems differ in how they spell accents. */
const filesByShortName = memoised((registry: Registry): ReadonlyMap<string, string[]> => {
  const files = new Map<string, string[]>();
  for (const file of registry.files) appendTo(files, shortName(file).normalize(), file);
  return files;
});

/** Finds `NAME` or `NAME#/pointer`, where the name is a path from the root, a short name or an `$id`. */
export function resolveTarget(registry: Registry, target: string): TargetResolution {
  const { address, fragment } = splitFragment(target);
  const named = resolveName(registry, address);
  if (!named.node) return named;
  const found = nodeAtFragment(named.node, fragment);
  return "reason" in found ? unknownTarget(target, found) : { node: found };
}

function resolveName(registry: Registry, name: string): TargetResolution {
  const path = normalPath(name);
  const files = registry.declares(path) ? [path] : (filesByShortName(registry).get(name.normalize()) ?? []);
  if (files.length > 1) {
    const message = `The name "${name}" fits ${listOf(files, "and")}.`;
    return {
      fault: { code: "target-unknown", message, hint: "Name the one you mean by its path." },
      missing: false,
    };
  }
  const [declared] = files;
  const file = declared ?? (SCHEMA_EXTENSION.test(path) && !name.includes("://") ? path : undefined);
  const node =
    (file === undefined ? undefined : registry.load(file)?.root) ??
    (declared === undefined ? (registry.findById(name) ?? registry.findOutside(name)?.root) : undefined);
  if (node) return { node };

  const [refusal] = file === undefined ? [] : registry.loadFindings(file);
  if (refusal) {
    const deadEnd = { reason: `${file} cannot be loaded`, hint: `${refusal.message} ${refusal.hint}` };
    return { ...unknownTarget(name, deadEnd), brokenFile: file };
  }
  const hint =
    didYouMean(name, [...filesByShortName(registry).keys(), ...registry.files, ...registry.ids()]) ??
    'Name a schema by its file name, its path from the root or its $id, and check "schemas" in the config.';
  return { fault: { code: "target-unknown", message: `No schema is named "${name}".`, hint }, missing: true };
}

function unknownTarget(target: string, { reason, hint }: DeadEnd): { fault: Fault; missing: false } {
  const message = `The target "${target}" leads nowhere: ${reason}.`;
  return { fault: { code: "target-unknown", message, hint }, missing: false };
}

/** The shortest target that names a node. */
export function targetOf(node: SchemaNode): string {
  const { file, registry } = node.document;
  const short = shortName(file);
  const namesakes = filesByShortName(registry).get(short.normalize());
  const name = namesakes?.length === 1 && namesakes[0] === file && !registry.declares(short) ? short : file;
  return node.pointer === "" ? name : `${name}#${node.pointer.replace(UNSAFE_IN_TARGET, percentEncoded)}`;
}

function percentEncoded(character: string): string {
  const encoded = encodeURIComponent(character);
  return encoded === character ? `%${character.charCodeAt(0).toString(16)}` : encoded;
}
