import path from "node:path";
import type { Codec } from "../../contract/types.js";
import { CannotRunError, ContractError } from "../../findings/errors.js";
import { type Finding, isError } from "../../findings/finding.js";
import { DiskStore } from "../../project/disk.js";
import { literalGlob } from "../../project/globs.js";
import { BUILT_IN, type Project, type Resolution } from "../../project/project.js";
import { SchemaSet, withReferenced } from "../../project/schema-set.js";
import { TemplateFolder } from "../../project/templates.js";
import { checkSchema, faultAsSchema, isSoundAround } from "../../schema/check.js";
import { resolveTarget } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";

const LOOKS_LIKE_PATH = /[./\\]/;

/** A schema named on the command line or in `loadContract`. */
export interface OpenedSchema {
  readonly node: SchemaNode;
  readonly set: SchemaSet;
}

/** A schema or template has errors of its own. `set` holds the files that the findings point into. */
export class BrokenSchemaError extends ContractError {
  constructor(
    findings: readonly Finding[],
    readonly set: SchemaSet,
  ) {
    super(findings);
  }
}

/**
 * Opens a schema that the user named: by its path from `cwd` (even outside the project), as one of the project's
 * schemas, or as a built-in.
 *
 * @param isUsable Which errors to tolerate; by default, none.
 * @throws CannotRunError if there is none, BrokenSchemaError if it has errors.
 */
export function openSchema(
  project: Project,
  target: string,
  cwd: string,
  isUsable = isSoundAround,
): OpenedSchema {
  const found = findSchema(project, target, cwd);
  const { set } = found;
  if (found.node === undefined) {
    throw found.brokenFile
      ? broken(set, found.brokenFile)
      : new CannotRunError(found.fault.message, found.fault.hint);
  }
  const { document } = found.node;
  if (!isUsable(found.node)) throw broken(set, document.file);
  const misfit = faultAsSchema(found.node);
  if (misfit !== undefined) throw new CannotRunError(misfit.message, misfit.hint);
  return { node: found.node, set };
}

/** Where a target leads, whether or not a usable schema is there. */
export function findSchema(project: Project, target: string, cwd: string): Resolution {
  return byPath(project, target, cwd) ?? byName(project, target);
}

function broken(set: SchemaSet, file: string): BrokenSchemaError {
  const findings = withReferenced(set.registry, [file]).flatMap((each) => checkSchema(set.registry, each));
  return new BrokenSchemaError(findings.filter(isError), set);
}

/** @throws BrokenSchemaError if the schema's templates have errors. */
export function soundCodec({ node, set }: OpenedSchema): Codec {
  const codec = set.codecOf(node);
  const errors = [
    ...set.guard(() => codec.check()),
    ...set.templateFolders.flatMap((folder) => folder.findings),
  ].filter(isError);
  if (errors.length > 0) throw new BrokenSchemaError(errors, set);
  return codec;
}

function byName(project: Project, target: string): Resolution {
  const own = project.resolve(target);
  if (!own.missing || target.startsWith(BUILT_IN)) return own;
  const builtIn = project.resolve(BUILT_IN + target);
  return builtIn.missing ? own : builtIn;
}

function byPath(project: Project, target: string, cwd: string): Resolution | undefined {
  const hash = target.includes("#") ? target.indexOf("#") : target.length;
  const name = target.slice(0, hash);
  if (name.includes("://") || !LOOKS_LIKE_PATH.test(name)) return undefined;
  const file = project.fileAt(cwd, name);
  const set = project.schemas.registry.declares(file) ? project.schemas : setBeside(project, file);
  return set && { ...resolveTarget(set.registry, file + target.slice(hash)), set };
}

/** The set for a file that the config does not list: that file, and the schemas and templates in its folder. */
function setBeside({ config, disk, templates }: Project, file: string): SchemaSet | undefined {
  const folder = path.posix.dirname(file);
  const store = new DiskStore(config.root, [
    folder,
    path.dirname(disk.realPathOf(file)),
    ...Object.values(config.refs),
  ]);
  if (store.isFolder(file) || store.read(file) === undefined) return undefined;
  const neighbours = store
    .list([path.posix.join(literalGlob(folder), "*.{json,yaml,yml}")])
    .filter((other) => other !== file);
  return new SchemaSet(
    store,
    [file, ...neighbours],
    [new TemplateFolder(store, folder, "flat"), templates],
    config.refs,
  );
}
