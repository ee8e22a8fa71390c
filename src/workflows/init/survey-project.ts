import type { JsonObject } from "../../data/json.js";
import { printJson } from "../../data/print.js";
import { CannotRunError } from "../../findings/errors.js";
import { listOf } from "../../findings/wording.js";
import { CONFIG_FILE, CONFIG_SCHEMA } from "../../project/config.js";
import type { DiskStore } from "../../project/disk.js";
import { docGlobs, schemaGlobs } from "./choose-globs.js";
import { schemasPassedOver } from "./find-inputs.js";
import { findRenderer } from "./find-renderer.js";
import { inferRefs } from "./infer-refs.js";
import { withVersions } from "./infer-versions.js";

/** A README or a docs folder that comes later should be checked too. */
const EXPECTED_DOCS = ["docs/index.md", "README.md"];
const MOST_NAMED = 3;

/** The files that a new config should cover. */
export interface ProjectInputs {
  readonly schemas: readonly string[];
  readonly docs: readonly string[];
}

/** The settings that cover a repository's schemas and docs. `init` and `adopt` both start a config from these. */
export function settingsFor(
  disk: DiskStore,
  files: readonly string[],
  { schemas, docs }: ProjectInputs,
): JsonObject {
  const refs = inferRefs(disk, schemas, files);
  const renderer = findRenderer(disk, files);
  const settings = {
    schemas: schemaGlobs(disk, schemas),
    docs: docGlobs(disk, [...EXPECTED_DOCS, ...docs]),
    ...(Object.keys(refs).length > 0 && { refs }),
    ...(renderer !== undefined && { renderer }),
  };
  return withVersions(settings, disk, schemas);
}

export function newConfigText(settings: JsonObject): string {
  return `${printJson({ $schema: `./node_modules/schemark/${CONFIG_SCHEMA}`, ...settings })}\n`;
}

/** Says what was looked for, what was passed over, and what to do. */
export function noSchemaFound(
  disk: DiskStore,
  files: readonly string[],
  leftOut: ReadonlyMap<string, string>,
): CannotRunError {
  const passedOver = [
    ...schemasPassedOver(disk, files).map((file) => `${file} (test data, or a vendored or built file)`),
    ...Array.from(leftOut, ([file, reason]) => `${file} (${reason})`),
  ];
  const more = passedOver.length - MOST_NAMED;
  const named = [...passedOver.slice(0, MOST_NAMED), ...(more > 0 ? [`${more} more`] : [])];
  const message = [
    `Found no schema in ${disk.root}. Nothing was written.`,
    "Looked for JSON Schemas, API descriptions and CRDs in the JSON and YAML files that git does not ignore.",
    ...(named.length > 0 ? [`Passed over ${listOf(named, "and")}.`] : []),
  ];
  const hint = [
    `If you have a schema, name it in ${CONFIG_FILE}: { "schemas": ["path/to/schema.json"] }.`,
    "If your types are in code, export them as JSON Schema first.",
    "To try a sample, run `schemark init` in an empty folder.",
  ];
  return new CannotRunError(message.join("\n"), hint.join("\n"));
}
