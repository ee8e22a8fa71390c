import path from "node:path";
import type { SchemarkManifest } from "../../generated/types/schemark-manifest.js";
import { Source } from "../findings/source.js";
import { byCodeUnit } from "../findings/wording.js";
import type { FileStore } from "./store.js";

export const MANIFEST_FILE = "manifest.json";

const IDENTITY = "schemark-manifest/1.0.0";

/** Only such entries count, so a manifest that lists `../README.md` cannot make `generate` delete it. */
const GENERATED_PATH = /^(types|templates|examples|reference)(\/(?!\.\.?(\/|$))[^/\\\0]+)+$/;

/** Whether `generate` could write a file at this path from the generated folder. */
export function isGeneratedPath(name: string): boolean {
  return GENERATED_PATH.test(name);
}

/** The paths that a generated folder's manifest lists; "foreign" if its `manifest.json` is not Schemark's. */
export function readManifest(store: FileStore, folder: string): string[] | "foreign" {
  const content = store.read(path.posix.join(folder, MANIFEST_FILE));
  if (content === undefined) return [];
  if (!(content instanceof Source) || !content.text.includes(`"${IDENTITY}"`)) return "foreign";
  // After a merge conflict the file is no longer JSON, but its lines still list the generated files.
  const entries = parsed(content.text)?.files ?? content.text.split("\n").map(entryOnLine);
  if (!Array.isArray(entries)) return "foreign";
  return entries.filter((entry): entry is string => typeof entry === "string" && GENERATED_PATH.test(entry));
}

export function printManifest(files: Iterable<string>): string {
  const manifest: SchemarkManifest = { schema: IDENTITY, files: [...new Set(files)].sort(byCodeUnit) };
  return `${JSON.stringify(manifest, null, 2)}\n`;
}

function entryOnLine(line: string): unknown {
  return parsed(line.trim().replace(/,$/, ""));
}

function parsed(text: string): Partial<SchemarkManifest> | undefined {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
