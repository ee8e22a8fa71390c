import path from "node:path";
import { CannotRunError } from "../findings/errors.js";
import type { Fault } from "../findings/finding.js";
import { Source } from "../findings/source.js";
import { byCodeUnit } from "../findings/wording.js";
import { CONFIG_FILE, type Config, configFrom } from "./config.js";
import { type DiskStore, toSource } from "./disk.js";
import type { Repository, TreeEntry } from "./git.js";
import { globMatcher } from "./globs.js";
import { Project, projectFor } from "./project.js";
import type { FileStore } from "./store.js";

const MOST_LINKS_FOLLOWED = 40;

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
    if (!this.#contents.has(file)) this.#contents.set(file, this.#load(file));
    return this.#contents.get(file);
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

/** One commit's tree, by paths from the project's root. Contents are fetched in batches. */
class Tree {
  readonly #entries: ReadonlyMap<string, TreeEntry>;
  readonly #blobs = new Map<string, Buffer | undefined>();
  readonly #expected = new Set<string>();

  constructor(
    private readonly repository: Repository,
    commit: string,
  ) {
    this.#entries = repository.treeOf(commit);
    for (const { kind, id } of this.#entries.values()) if (kind === "link") this.#expected.add(id);
  }

  files(): string[] {
    return Array.from(this.#entries.keys(), (name) => this.repository.fileAt(name));
  }

  has(file: string): boolean {
    return this.#entryOf(file) !== undefined;
  }

  read(file: string): Source | Fault | undefined {
    const entry = this.#entryOf(file);
    const bytes = entry && this.#blob(entry.id);
    return bytes && toSource(bytes, file);
  }

  /** Has these files fetched along with the next one that is read. */
  expect(files: readonly string[]): void {
    for (const { id } of files.flatMap((file) => this.#entryOf(file) ?? []))
      if (!this.#blobs.has(id)) this.#expected.add(id);
  }

  /** One name for each real file: the one that is no link, if that is among them. */
  distinct(files: readonly string[]): string[] {
    const byRealPath = new Map<string, string>();
    for (const file of files.filter((each) => this.has(each) || this.leavesOut(each))) {
      const realPath = this.#realPathOf(file);
      if (!byRealPath.has(realPath) || realPath === this.repository.pathOf(file))
        byRealPath.set(realPath, file);
    }
    return [...byRealPath.values()];
  }

  /** Whether a path is one that no commit would hold. */
  leavesOut(file: string): boolean {
    const realPath = this.#realPathOf(file);
    if (realPath.startsWith("../") || realPath.startsWith("/")) return true;
    return stepsTo(realPath).some(
      (step) => this.#entries.get(step)?.kind === "submodule" || this.repository.ignores(step),
    );
  }

  #entryOf(file: string): TreeEntry | undefined {
    const entry = this.#entries.get(this.#realPathOf(file));
    return entry?.kind === "file" ? entry : undefined;
  }

  #realPathOf(file: string): string {
    let current = this.repository.pathOf(file);
    for (let followed = 0; followed < MOST_LINKS_FOLLOWED; followed++) {
      const link = stepsTo(current).find((step) => this.#entries.get(step)?.kind === "link");
      if (link === undefined) break;
      const target = String(this.#blob((this.#entries.get(link) as TreeEntry).id));
      const start = target.startsWith("/") ? "" : path.posix.dirname(link);
      current = path.posix.join(start, target, current.slice(link.length));
    }
    return current;
  }

  #blob(id: string): Buffer | undefined {
    if (!this.#blobs.has(id)) {
      const ids = [...this.#expected.add(id)];
      this.#expected.clear();
      for (const [index, bytes] of this.repository.contentsOf(ids).entries())
        this.#blobs.set(ids[index] as string, bytes);
    }
    return this.#blobs.get(id);
  }
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. */
function stepsTo(file: string): string[] {
  return file.split("/").map((_name, index, names) => names.slice(0, index + 1).join("/"));
}
