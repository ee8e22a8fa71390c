import { CannotRunError } from "../../../findings/errors.js";
import { toSource } from "../../../project/disk.js";
import type { GitRepository } from "../../../project/git.js";
import type { EarlierLocation } from "../../../project/git-moves.js";
import { projectAt } from "../../../project/git-store.js";
import { parseProjectFile } from "../../../project/schema-set.js";
import { counterpartIn } from "../../../schema/entries.js";
import { Registry } from "../../../schema/registry.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionOf, versionPlaceOf } from "../../../schema/version.js";
import { versionWrittenAt } from "../../../schema/versions/configured.js";
import { BaseComparison, unnamedRevision } from "../base-comparison.js";
import { earlierVersionHolder } from "../descriptions.js";

/** Most walks end within a few commits, so the versions are fetched this many at a time. */
const COMMITS_PER_FETCH = 25;

/**
 * Compares the project with the commit that gave a schema the version that it has at `head`. Renames are followed.
 *
 * @throws CannotRunError if that commit may lie beyond the end of a shallow clone.
 */
export function lastRelease(head: BaseComparison, root: SchemaNode): BaseComparison {
  const { repository, later: project } = head;
  const atHead = earlierSchema(head, root);
  const version = atHead && versionOf(atHead.node);
  if (atHead === undefined || version === undefined) return head;
  const { commit, node, location } = firstWithVersion(head, atHead, version);
  if (commit === head.revision.commit) return head;
  const { folder } = repository;
  const move = [folder.pathOf(root.document.file), location.folder.pathOf(node.document.file)] as const;
  return new BaseComparison(repository, unnamedRevision(commit), { project, folder }, new Map([move]));
}

/** A schema as a commit has it. */
interface CommittedSchema {
  readonly commit: string;
  readonly node: SchemaNode;
  readonly location: EarlierLocation;
}

function earlierSchema(comparison: BaseComparison, root: SchemaNode): CommittedSchema | undefined {
  const node = earlierVersionHolder(root, comparison);
  return node && { commit: comparison.revision.commit, node, location: comparison.earlierLocation };
}

/** Goes back through the history of one path, then of the path that the file had before, and so on. */
function firstWithVersion(head: BaseComparison, start: CommittedSchema, version: string): CommittedSchema {
  const { repository } = head;
  for (let known = start; ; ) {
    const { commit, isFirstOfFile } = startOfVersion(repository, known, version);
    const oldest = { ...known, commit };
    if (!isFirstOfFile) return oldest;
    const parent = repository.findCommit(`${commit}^`);
    if (parent === undefined && repository.isShallow) throw beyondTheClone(version);
    const before = parent === undefined ? undefined : beforeRename(head, parent, oldest);
    if (before === undefined || versionOf(before.node) !== version) return oldest;
    known = before;
  }
}

function beforeRename(
  { repository, later }: BaseComparison,
  parent: string,
  { commit, node, location }: CommittedSchema,
): CommittedSchema | undefined {
  const { file } = node.document;
  const project = projectAt(repository, commit, later.config, {
    ...location,
    moved: new Map([[file, file]]),
  });
  const root = counterpartIn(project.schemas.registry.load(file), node);
  const placed = { project, folder: location.folder, commit };
  return root && earlierSchema(new BaseComparison(repository, unnamedRevision(parent), placed), root);
}

/** Walks back from the schema's commit for as long as its file, at this path, has this version. */
function startOfVersion(
  repository: GitRepository,
  schema: CommittedSchema,
  version: string,
): { commit: string; isFirstOfFile: boolean } {
  const { commit, node: root, location } = schema;
  const files = [...new Set([root, versionPlaceOf(root)].map(({ document }) => document.file))];
  const history = repository.historyOf(
    commit,
    files.map((file) => location.folder.pathOf(file)),
  );
  const commits = [...history.keys()];
  const stateAt = stateReader(repository, commits, schema, files);
  let oldest = commits[0] ?? commit;
  for (let current: string | undefined = oldest; current !== undefined; ) {
    if (stateAt(current).version === version) oldest = current;
    // A commit in which the file did not parse released nothing, so the walk goes on past it.
    current = history
      .get(current)
      ?.find((parent) => stateAt(parent).version === version || stateAt(parent).isBroken);
  }
  return {
    commit: oldest,
    isFirstOfFile: (history.get(oldest) ?? []).every((parent) => stateAt(parent).isAbsent),
  };
}

interface SchemaState {
  readonly version?: string | undefined;
  readonly isAbsent: boolean;
  readonly isBroken: boolean;
}

/** `files` are a schema, and the file that holds its version if that is another. */
function stateReader(
  repository: GitRepository,
  commits: readonly string[],
  { node: root, location }: CommittedSchema,
  files: readonly string[],
): (commit: string) => SchemaState {
  const states = new Map<string, SchemaState>();
  return (wanted) => {
    if (!states.has(wanted)) {
      const next = commits.indexOf(wanted) + 1;
      const batch = [wanted, ...commits.slice(next, next + COMMITS_PER_FETCH)];
      const contents = repository.contentsOf(
        batch.flatMap((commit) => files.map((file) => `${commit}:${location.folder.pathOf(file)}`)),
      );
      for (const commit of batch) states.set(commit, stateOf(root, files, contents.splice(0, files.length)));
    }
    return states.get(wanted) as SchemaState;
  };
}

function stateOf(
  schema: SchemaNode,
  files: readonly string[],
  contents: readonly (Buffer | undefined)[],
): SchemaState {
  const registry = new Registry({
    files,
    versions: schema.document.registry.versionRules,
    parse: parseProjectFile,
    read(file) {
      const bytes = contents[files.indexOf(file)];
      return bytes && toSource(bytes, file);
    },
  });
  const document = registry.load(schema.document.file);
  const root = counterpartIn(document, schema);
  const isAbsent = contents[0] === undefined;
  // A description had its version before it had this entry.
  const version = root
    ? versionOf(root)
    : document?.api && versionWrittenAt(document.root.child("info", "version"));
  return { version, isAbsent, isBroken: !isAbsent && document === undefined };
}

function beyondTheClone(version: string): CannotRunError {
  return new CannotRunError(
    `This clone is shallow, and may lack the commit that set version ${version}.`,
    "Run `git fetch --unshallow`, or give a level or `--base REF`.",
  );
}
