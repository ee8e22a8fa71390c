import path from "node:path";
import type { Fault } from "../findings/finding.js";
import type { Source } from "../findings/source.js";
import { toSource } from "./disk.js";
import type { GitRepository, ProjectFolder, TreeEntry } from "./git.js";
import { oneNameEach } from "./store.js";

const MOST_LINKS_FOLLOWED = 40;

/** One commit's tree, by paths from the project's root. Contents are fetched in batches. */
export class CommitTree {
  readonly #entries: ReadonlyMap<string, TreeEntry>;
  readonly #blobs = new Map<string, Buffer | undefined>();
  readonly #queued = new Set<string>();

  constructor(
    private readonly repository: GitRepository,
    commit: string,
    /** Where the project was at that commit. */
    private readonly folder: ProjectFolder,
  ) {
    this.#entries = repository.treeOf(commit);
    for (const { kind, id } of this.#entries.values()) if (kind === "link") this.#queued.add(id);
  }

  files(): string[] {
    return Array.from(this.#entries.keys(), (name) => this.folder.fileAt(name));
  }

  has(file: string): boolean {
    return this.#entryOf(file) !== undefined;
  }

  read(file: string): Source | Fault | undefined {
    const entry = this.#entryOf(file);
    const bytes = entry && this.#blob(entry.id);
    return bytes && toSource(bytes, file);
  }

  /** Fetches these files together with the next one that is read, which saves a git process for each. */
  prefetch(files: readonly string[]): void {
    for (const { id } of files.flatMap((file) => this.#entryOf(file) ?? []))
      if (!this.#blobs.has(id)) this.#queued.add(id);
  }

  /** Drops the paths that are only links to another of the files, and those that lead nowhere. */
  distinct(files: readonly string[]): string[] {
    const present = files.filter((file) => this.has(file) || this.leavesOut(file));
    return oneNameEach(
      present,
      (file) => this.#realPathOf(file),
      (file) => this.folder.pathOf(file),
    );
  }

  /** Whether git does not track a path: it is ignored, in a submodule or outside the repository. */
  leavesOut(file: string): boolean {
    const realPath = this.#realPathOf(file);
    if (realPath.startsWith("../") || realPath.startsWith("/")) return true;
    // If the project's folder has moved, its ignored files have moved with it.
    const onDisk = this.repository.folder.pathOf(this.folder.fileAt(realPath));
    return (
      pathsDownTo(realPath).some((each) => this.#entries.get(each)?.kind === "submodule") ||
      pathsDownTo(onDisk).some((each) => this.repository.ignores(each))
    );
  }

  #entryOf(file: string): TreeEntry | undefined {
    const entry = this.#entries.get(this.#realPathOf(file));
    return entry?.kind === "file" ? entry : undefined;
  }

  #realPathOf(file: string): string {
    let current = this.folder.pathOf(file);
    for (let followed = 0; followed < MOST_LINKS_FOLLOWED; followed++) {
      const link = pathsDownTo(current).find((each) => this.#entries.get(each)?.kind === "link");
      if (link === undefined) break;
      const target = String(this.#blob((this.#entries.get(link) as TreeEntry).id));
      const start = target.startsWith("/") ? "" : path.posix.dirname(link);
      current = path.posix.join(start, target, current.slice(link.length));
    }
    return current;
  }

  #blob(id: string): Buffer | undefined {
    if (!this.#blobs.has(id)) {
      const ids = [...this.#queued.add(id)];
      this.#queued.clear();
      for (const [index, bytes] of this.repository.contentsOf(ids).entries())
        this.#blobs.set(ids[index] as string, bytes);
    }
    return this.#blobs.get(id);
  }
}

/** `a`, `a/b` and `a/b/c` for `a/b/c`. */
function pathsDownTo(file: string): string[] {
  return file.split("/").map((_name, index, names) => names.slice(0, index + 1).join("/"));
}
