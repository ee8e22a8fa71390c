import { CannotRunError } from "../../../findings/errors.js";
import { toSource } from "../../../project/disk.js";
import type { Repository } from "../../../project/git.js";
import { projectAt } from "../../../project/git-store.js";
import { counterpartIn } from "../../../schema/entries.js";
import { Registry } from "../../../schema/registry.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionOf, versionPlaceOf } from "../../../schema/version.js";
import { Baseline, unnamedRevision } from "../baseline.js";

/** Most walks end within a few commits, so the versions are fetched this many at a time. */
const COMMITS_PER_FETCH = 25;

/**
 * The project at the commit that gave a schema the version that it has at `head`, through renames.
 *
 * @throws CannotRunError if that commit may lie beyond the end of a shallow clone.
 */
export function lastRelease(head: Baseline, root: SchemaNode): Baseline {
  const { repository, later: project } = head;
  let known = head.earlierNodeOf(root);
  const version = known && versionOf(known);
  let { commit } = head.revision;
  while (known !== undefined && version !== undefined) {
    const start = startOfVersion(repository, commit, known, version);
    commit = start.commit;
    if (!start.isFirstOfFile) break;
    const parent = repository.findCommit(`${commit}^`);
    if (parent === undefined && repository.isShallow) throw beyondTheClone(version);
    const before = parent === undefined ? undefined : beforeRename(head, parent, commit, known);
    if (parent === undefined || before === undefined || versionOf(before) !== version) break;
    [commit, known] = [parent, before];
  }
  if (commit === head.revision.commit) return head;
  const release = new Baseline(repository, unnamedRevision(commit), project);
  if (known !== undefined) release.noteRename(known.document.file, root.document.file);
  return release;
}

function beforeRename(
  head: Baseline,
  parent: string,
  commit: string,
  schema: SchemaNode,
): SchemaNode | undefined {
  const then = projectAt(head.repository, commit, head.later.config);
  const root = counterpartIn(then.schemas.registry.load(schema.document.file), schema);
  return root && new Baseline(head.repository, unnamedRevision(parent), then, commit).earlierNodeOf(root);
}

/** Walks back from `commit` for as long as the file, under this name, has this version. */
function startOfVersion(
  repository: Repository,
  commit: string,
  root: SchemaNode,
  version: string,
): { commit: string; isFirstOfFile: boolean } {
  const files = [...new Set([root, versionPlaceOf(root)].map(({ document }) => document.file))];
  const history = repository.historyOf(
    commit,
    files.map((file) => repository.pathOf(file)),
  );
  const commits = [...history.keys()];
  const stateAt = stateReader(repository, commits, root, files);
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

interface State {
  readonly version?: string | undefined;
  readonly isAbsent: boolean;
  readonly isBroken: boolean;
}

/** `files` are a schema, and the file that holds its version if that is another. */
function stateReader(
  repository: Repository,
  commits: readonly string[],
  root: SchemaNode,
  files: readonly string[],
): (commit: string) => State {
  const states = new Map<string, State>();
  return (wanted) => {
    if (!states.has(wanted)) {
      const next = commits.indexOf(wanted) + 1;
      const batch = [wanted, ...commits.slice(next, next + COMMITS_PER_FETCH)];
      const contents = repository.contentsOf(
        batch.flatMap((commit) => files.map((file) => `${commit}:${repository.pathOf(file)}`)),
      );
      for (const commit of batch) states.set(commit, stateOf(root, files, contents.splice(0, files.length)));
    }
    return states.get(wanted) as State;
  };
}

function stateOf(
  schema: SchemaNode,
  files: readonly string[],
  contents: readonly (Buffer | undefined)[],
): State {
  const registry = new Registry({
    files,
    read(file) {
      const bytes = contents[files.indexOf(file)];
      return bytes && toSource(bytes, file);
    },
  });
  const document = registry.load(schema.document.file);
  const root = counterpartIn(document, schema);
  const isAbsent = contents[0] === undefined;
  return { version: root && versionOf(root), isAbsent, isBroken: !isAbsent && document === undefined };
}

function beyondTheClone(version: string): CannotRunError {
  return new CannotRunError(
    `This clone is shallow, and may lack the commit that set version ${version}.`,
    "Run `git fetch --unshallow`, or give a level or `--base REF`.",
  );
}
