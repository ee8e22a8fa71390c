import path from "node:path";
import type { Fault } from "../findings/finding.js";
import type { Source } from "../findings/source.js";
import { toSource } from "./disk.js";
import type { Repository, TreeEntry } from "./git.js";
import { oneNameEach } from "./store.js";

const MOST_LINKS_FOLLOWED = 40;

/** One commit's tree, by paths from the project's root. Contents are fetched in batches. */
export class Tree {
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
    const present = files.filter((file) => this.has(file) || this.leavesOut(file));
    return oneNameEach(
      present,
      (file) => this.#realPathOf(file),
      (file) => this.repository.pathOf(file),
    );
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
