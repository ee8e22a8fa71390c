import type { JsonObject } from "../../data/json.js";
import { Source } from "../../findings/source.js";
import { CONFIG_FILE, configFrom } from "../../project/config.js";
import { readManifest } from "../../project/manifest.js";
import { type Project, projectFor } from "../../project/project.js";
import { sourceIn } from "../../project/store.js";
import { findDocs, findSchemas } from "../init/find-inputs.js";
import { mayBeSchema } from "../init/recognise-schemas.js";
import { newConfigText, noSchemaFound, settingsFor } from "../init/survey-project.js";

/**
 * A project that has no config, with one that covers what `init` would find. That config is not on disk. If the
 * defaults cover the same files, the project needs none and is returned as it is.
 */
export function withFirstConfig(project: Project, files: readonly string[]): Project {
  const { disk, config } = project;
  const found = findSchemas(disk, files);
  // `verify` reads these without a config, so the new one must not drop them.
  const isKept = (file: string): boolean => !found.leftOut.has(file) && mayBeSchema(disk, file);
  const isMarked = (file: string): boolean => sourceIn(disk, file)?.text.includes("schemark:") === true;
  const schemas = [...new Set([...found.schemas, ...project.schemas.files.filter(isKept)])];
  const docs = [...new Set([...findDocs(disk, files, schemas).docs, ...project.docFiles.filter(isMarked)])];
  if (schemas.length === 0) {
    if (project.docFiles.some(isMarked)) return project;
    throw noSchemaFound(disk, files, found.leftOut);
  }

  const settings = settingsFor(disk, files, { schemas, docs });
  const isCovered =
    settings.refs === undefined &&
    settings.renderer === undefined &&
    schemas.length === project.schemas.files.length &&
    isSubset(schemas, project.schemas.files) &&
    isSubset(docs, project.docFiles);
  if (isCovered) return project;
  const text = newConfigText({ ...settings, ...generatedSetting(project) });
  return projectFor(configFrom(config.root, new Source(text, CONFIG_FILE)));
}

/** Someone who only wants the docs checked should not get a folder of types from `generate --fix`. */
export function generatedSetting({ store, config }: Project): JsonObject {
  const listed = config.generated === false ? [] : readManifest(store, config.generated);
  return listed === "foreign" || listed.length === 0 ? { generated: false } : {};
}

function isSubset(some: readonly string[], all: readonly string[]): boolean {
  const known = new Set(all);
  return some.every((file) => known.has(file));
}
