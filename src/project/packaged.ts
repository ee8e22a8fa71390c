import { readFileSync } from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { Source } from "../findings/source.js";
import { Registry } from "../schema/registry.js";
import type { SchemaNode } from "../schema/types.js";
import { findUpwards } from "./paths.js";

/** The folder of Schemark's own package, whether this code runs from src/ or dist/. */
export function packageRoot(): string {
  const root = findUpwards(path.dirname(fileURLToPath(import.meta.url)), "package.json");
  if (root === undefined) throw new Error("Schemark's own package.json is missing.");
  return root;
}

export function readPackaged(file: string): string {
  return readFileSync(path.join(packageRoot(), file), "utf8");
}

/** The schema of one of Schemark's own formats, such as the config. */
export function packagedSchema(file: string): SchemaNode {
  const registry = new Registry({ read: (name) => new Source(readPackaged(name), name) });
  return registry.load(file)?.root as SchemaNode;
}

export function packageVersion(): string {
  return (JSON.parse(readPackaged("package.json")) as { version: string }).version;
}
