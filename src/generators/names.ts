import { appendTo } from "../basics/collections.js";
import { byCodeUnit } from "../findings/wording.js";
import { entryOf } from "../schema/entries.js";
import { shortName } from "../schema/target.js";
import type { SchemaDocument, SchemaNode } from "../schema/types.js";
import type { Families } from "../schema/versions/families.js";

const UNSAFE_RUN = /[^\p{L}\p{N}\p{M}_.@+-]+/gu;
const LOOSE_EDGES = /^[.-]+|[.-]+$/g;
/** Windows reserves these names for devices, even with an extension. */
const DEVICE_NAME = /^(con|prn|aux|nul|com\d|lpt\d)(?=\.|$)/i;
/** In UTF-8 bytes. Two such parts and an extension fit the 255 that file systems allow. */
const LONGEST_PART = 120;

/** Each file's NAME in the generated folder: its short name, or `v2/order` where there is also a `v1/order`. */
export function outputNames(files: readonly string[], families?: Families): Map<string, string> {
  const pathOf = (file: string): string => families?.memberAt(file)?.family.path ?? file;
  const namesakes = new Map<string, string[]>();
  for (const file of [...new Set(files)].sort(byCodeUnit))
    appendTo(namesakes, folded(stemOf(pathOf(file))), file);
  const taken = new FileNames();
  const names = new Map<string, string>();
  for (const group of namesakes.values()) {
    const shared = sharedDepth(group.map(pathOf).map(foldersOf));
    for (const file of group) {
      names.set(
        file,
        taken.claim([...foldersOf(pathOf(file)).slice(shared), stemOf(pathOf(file))].join("/")),
      );
    }
  }
  return names;
}

/**
 * Like `outputNames`, for loaded files. A family's current member is named for the family, and a frozen one adds its
 * version: `kiln`, `kiln/1.0.0`.
 */
export function outputNamesOf(roots: readonly SchemaNode[]): Map<string, string> {
  const documents = roots.map(({ document }) => document);
  const names = outputNames(
    documents.map(({ file, registry }) => registry.families.memberAt(file)?.family.current.file ?? file),
    documents[0]?.registry.families,
  );
  return new Map(
    documents.map(({ file, registry: { families } }) => {
      const member = families.memberAt(file);
      const name = names.get(member?.family.current.file ?? file) as string;
      return [file, member && families.isFrozen(file) ? `${name}/${member.label}` : name];
    }),
  );
}

/**
 * Each whole schema's NAME in the generated folder: its file's, or `api/Kiln` in a file of several.
 * @param fileNames From `outputNames`.
 */
export function schemaOutputNames(
  roots: readonly SchemaNode[],
  fileNames: ReadonlyMap<string, string>,
): Map<SchemaNode, string> {
  const taken = new FileNames();
  for (const name of fileNames.values()) taken.claim(name);
  return new Map(
    roots.map((root) => {
      const file = fileNames.get(root.document.file) as string;
      const key = entryOf(root)?.key;
      return [root, key ? taken.claim(`${file}/${safeSegment(key) || "schema"}`) : file];
    }),
  );
}

/** Makes a text safe as part of a file name: `Paid in full!` gives `Paid-in-full`. Empty if nothing can be kept. */
export function safeNamePart(text: string): string {
  const safe = text.toWellFormed().normalize("NFC").replace(UNSAFE_RUN, "-");
  const { read } = new TextEncoder().encodeInto(safe, new Uint8Array(LONGEST_PART));
  return safe.slice(0, read).replace(LOOSE_EDGES, "");
}

/** The name that a file lends to its schema: its family's, if it has one. */
export function schemaStemOf({ file, registry }: SchemaDocument): string {
  return stemOf(registry.families.memberAt(file)?.family.path ?? file);
}

/** The version that tells a frozen member's types and pages from the current member's. */
export function frozenVersionOf({ file, registry: { families } }: SchemaDocument): string | undefined {
  return families.isFrozen(file) ? families.memberAt(file)?.label : undefined;
}

export function stemOf(file: string): string {
  return safeSegment(shortName(file)) || "schema";
}

/** The relative path from one file to another: `a/b.md` and `c/d.md` give `../c/d.md`. */
export function relativePath(from: string, to: string): string {
  const start = from.split("/").slice(0, -1);
  const end = to.split("/");
  const shared = sharedDepth([start, end.slice(0, -1)]);
  return ("../".repeat(start.length - shared) || "./") + end.slice(shared).join("/");
}

/** Hands out names that differ even on a disk that ignores case. */
export class FileNames {
  /** For each name handed out, the last number tried after it. */
  readonly #taken = new Map<string, number>();

  claim(wanted: string): string {
    let name = wanted;
    let count = this.#taken.get(folded(wanted)) ?? 1;
    while (this.#taken.has(folded(name))) name = `${wanted}-${++count}`;
    this.#taken.set(folded(name), 1).set(folded(wanted), count);
    return name;
  }
}

function safeSegment(text: string): string {
  return safeNamePart(text).replace(DEVICE_NAME, "$1_");
}

function foldersOf(file: string): string[] {
  return file
    .split("/")
    .slice(0, -1)
    .map(safeSegment)
    .filter((folder) => folder !== "");
}

function sharedDepth(paths: readonly (readonly string[])[]): number {
  const [first = []] = paths;
  const depth = first.findIndex((folder, index) => paths.some((path) => path[index] !== folder));
  return depth === -1 ? first.length : depth;
}

function folded(name: string): string {
  return name.toUpperCase().toLowerCase();
}
