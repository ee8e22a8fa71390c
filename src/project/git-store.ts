import { cached } from "../basics/collections.js";
import { CannotRunError } from "../findings/errors.js";
import type { Fault } from "../findings/finding.js";
import { Source } from "../findings/source.js";
import { byCodeUnit } from "../findings/wording.js";
import { CONFIG_FILE, type Config, configFrom } from "./config.js";
import type { DiskStore } from "./disk.js";
import type { Repository } from "./git.js";
import { Tree } from "./git-tree.js";
import { globMatcher } from "./globs.js";
import { Project, projectFor } from "./project.js";
import type { FileStore } from "./store.js";

/** The project as a commit has it, under that commit's own config where it has a valid one. */
export function projectAt(repository: Repository, commit: string, today: Config): Project {
  const tree = new Tree(repository, commit);
  const config = configIn(tree, today);
  const { disk } = projectFor(config);
  return new Project(config, disk, new GitStore(tree, disk));
}

/** The commit that adds the config, or mends it, has to be comparable with the one before. */
function configIn(tree: Tree, today: Config): Config {
  const file = today.file?.source.file ?? CONFIG_FILE;
  const source = tree.read(file);
  if (!(source instanceof Source)) return today;
  try {
    return configFrom(today.root, source);
  } catch (error) {
    if (error instanceof CannotRunError) return today;
    throw error;
  }
}

/** A commit's files. What git does not keep (ignored files, submodules, other folders) is read from the disk. */
class GitStore implements FileStore {
  readonly #contents = new Map<string, Source | Fault | undefined>();

  constructor(
    private readonly tree: Tree,
    private readonly disk: DiskStore,
  ) {}

  read(file: string): Source | Fault | undefined {
    return cached(this.#contents, file, () => this.#load(file));
  }

  list(globs: readonly string[]): string[] {
    const kept = this.tree.files().filter(globMatcher(globs));
    // The disk's list also has what lies behind a link to a folder.
    const onDisk = this.disk.list(globs).filter((file) => this.tree.has(file) || this.tree.leavesOut(file));
    const files = this.tree.distinct([...kept, ...onDisk]);
    this.tree.expect(files);
    return files.sort(byCodeUnit);
  }

  #load(file: string): Source | Fault | undefined {
    if (!this.disk.allows(file)) return this.disk.read(file);
    if (this.tree.has(file)) return this.tree.read(file);
    const onDisk = this.disk.read(file);
    return onDisk !== undefined && this.tree.leavesOut(file) ? onDisk : undefined;
  }
}
