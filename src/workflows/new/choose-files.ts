import path from "node:path";
import { CannotRunError } from "../../findings/errors.js";
import { globMatcher, literalGlob } from "../../project/globs.js";
import type { Project } from "../../project/project.js";
import { shortName } from "../../schema/target.js";

/** No dots, since `NAME.VARIANT.md.hbs` is another contract's template. */
const CONTRACT_NAME = /^[\p{L}\p{N}]+(?:[-_][\p{L}\p{N}]+)*$/u;
const SCHEMA_ENDINGS = [".schema.json", ".schema.yaml", ".schema.yml"];
const PAGE_ENDINGS = [".md"];

export interface ContractFiles {
  readonly schema: string;
  readonly template: string;
  readonly page: string;
}

/** Paths for the new files that the config's globs match. @throws CannotRunError if the name is invalid or taken. */
export function freeFiles(
  { config, store, schemas, templates }: Project,
  name: string,
  { hasPage } = { hasPage: true },
): ContractFiles {
  if (!CONTRACT_NAME.test(name)) {
    const hint = "Use letters and digits, with hyphens between words: licence-audit.";
    throw new CannotRunError(`"${name}" cannot be the name of a contract.`, hint);
  }
  const files = {
    schema: fileMatching(config.schemas, name, SCHEMA_ENDINGS) ?? `schemas/${name}${SCHEMA_ENDINGS[0]}`,
    template: path.posix.join(config.templates, `${name}.md.hbs`),
    page: fileMatching(config.docs, name, PAGE_ENDINGS) ?? `docs/${name}${PAGE_ENDINGS[0]}`,
  };
  const hint = "Choose another name. Nothing was written.";
  const taken =
    schemas.files.find((file) => shortName(file).toLowerCase() === name.toLowerCase()) ??
    [files.schema, files.template, ...(hasPage ? [files.page] : [])].find(
      (file) => store.read(file) !== undefined,
    );
  if (taken !== undefined) throw new CannotRunError(`${taken} is in the way.`, hint);
  if (templates.covers(name)) throw new CannotRunError(`There is a template for "${name}" already.`, hint);
  return files;
}

/** The first path for a new file that the globs match. A `*` in place of a folder becomes the name as well. */
function fileMatching(
  globs: readonly string[],
  name: string,
  endings: readonly string[],
): string | undefined {
  const folders = globs
    .filter((glob) => !glob.startsWith("!"))
    .map((glob) => path.posix.dirname(glob.replaceAll("**/", "")).replaceAll("*", name))
    .filter((folder) => literalGlob(folder) === folder);
  return folders
    .flatMap((folder) => endings.map((ending) => path.posix.join(folder, name + ending)))
    .find(globMatcher(globs));
}
