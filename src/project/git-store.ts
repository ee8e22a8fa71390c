import { cached } from "../basics/collections.js";
import { CannotRunError } from "../findings/errors.js";
import type { Fault } from "../findings/finding.js";
import { Source } from "../findings/source.js";
import { byCodeUnit } from "../findings/wording.js";
import { type Config, configFrom } from "./config.js";
import type { DiskStore } from "./disk.js";
import type { GitRepository } from "./git.js";
import type { EarlierLocation } from "./git-moves.js";
import { CommitTree } from "./git-tree.js";
import { globMatcher, literalGlob } from "./globs.js";
import { Project, projectFor } from "./project.js";
import type { FileStore } from "./store.js";

/** The project as a commit has it, under that commit's own config where it has a valid one. */
export function projectAt(
  repository: GitRepository,
  commit: string,
  today: Config,
  { folder, configFile, moved }: EarlierLocation,
): Project {
  const tree = new CommitTree(repository, commit, folder);
  const config = withSchemas(configIn(tree, configFile, today), [...moved.values()]);
  const { disk } = projectFor(config);
  return new Project(config, disk, new GitStore(tree, disk));
}

/** A schema that has moved may come from a place that the config's globs do not match. */
function withSchemas(config: Config, files: readonly string[]): Config {
  const matches = globMatcher(config.schemas);
  const missed = files.filter((file) => !matches(file));
  return { ...config, schemas: [...config.schemas, ...missed.map(literalGlob)] };
}

/** Falls back on today's config, so that a commit which adds or mends the config can be compared with the one before. */
function configIn(tree: CommitTree, file: string, today: Config): Config {
  const source = tree.read(file);
  if (!(source instanceof Source)) return today;
  try {
    const config = configFrom(today.root, source);
    // An entry that was added since also tells where the version was then.
    return { ...config, versions: [...config.versions, ...today.versions] };
  } catch (error) {
    if (error instanceof CannotRunError) return today;
    throw error;
  }
}

/** A commit's files. What git does not keep (ignored files, submodules, other folders) is read from the disk. */
class GitStore implements FileStore {
  readonly #contents = new Map<string, Source | Fault | undefined>();

  constructor(
    private readonly tree: CommitTree,
    private readonly disk: DiskStore,
  ) {}

  read(file: string): Source | Fault | undefined {
    return cached(this.#contents, file, () => this.#load(file));
  }

  list(globs: readonly string[]): string[] {
    const kept = this.tree.files().filter(globMatcher(globs));
    // Git's list stops at a link to a folder, and lacks untracked files, so the disk's list is added.
    const onDisk = this.disk.list(globs).filter((file) => this.tree.has(file) || this.tree.leavesOut(file));
    const files = this.tree.distinct([...kept, ...onDisk]);
    this.tree.prefetch(files);
    return files.sort(byCodeUnit);
  }

  #load(file: string): Source | Fault | undefined {
    if (!this.disk.allows(file)) return this.disk.read(file);
    if (this.tree.has(file)) return this.tree.read(file);
    const onDisk = this.disk.read(file);
    return onDisk !== undefined && this.tree.leavesOut(file) ? onDisk : undefined;
  }
}
