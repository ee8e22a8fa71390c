import path from "node:path";
import { isDeepStrictEqual } from "node:util";
import { cached } from "../basics/collections.js";
import type { Fault } from "../findings/finding.js";
import { Source } from "../findings/source.js";
import { byCodeUnit } from "../findings/wording.js";
import type { DiskStore } from "./disk.js";
import { globMatcher } from "./globs.js";
import { Stamps } from "./stamps.js";
import type { FileStore } from "./store.js";

type FileContent = Source | Fault | undefined;

/** What the disk answered once, and how to tell whether it would answer the same today. */
interface DiskAnswer<Value> {
  readonly value: Value;
  readonly stamps: Stamps;
  /** The last run in which the answer was known to be true. */
  run: number;
}

/**
 * The files on disk with unsaved texts laid over them, for a process that checks many times. Each run confirms a
 * file with one `stat` when it first needs it. While a file's text stays the same, so does its `Source` object,
 * so callers compare with `===`.
 */
export class LiveStore implements FileStore {
  readonly #files = new Map<string, DiskAnswer<FileContent>>();
  readonly #lists = new Map<string, DiskAnswer<string[]>>();
  /** What `read` last gave for each file, saved or not. */
  readonly #given = new Map<string, FileContent>();
  #unsaved: ReadonlyMap<string, string> = new Map();
  #run = 0;

  constructor(private disk: DiskStore) {}

  get unsavedFiles(): string[] {
    return [...this.#unsaved.keys()];
  }

  /** @param disk A store that has read nothing yet. */
  startRun(disk: DiskStore, unsaved: ReadonlyMap<string, string>): void {
    this.disk = disk;
    this.#unsaved = unsaved;
    this.#run++;
  }

  read(file: string): FileContent {
    const text = this.#unsaved.get(file);
    const content = text === undefined ? this.#readDisk(file) : new Source(text, file);
    if (!isSameContent(this.#given.get(file), content)) this.#given.set(file, content);
    return this.#given.get(file);
  }

  list(globs: readonly string[]): string[] {
    const onDisk = this.#confirmed(this.#lists, globs.join("\0"), (stamps) =>
      this.disk.list(globs, (visited) => stamps.add(visited)),
    );
    const added = this.unsavedFiles.filter((file) => this.#readDisk(file) === undefined);
    return added.length === 0
      ? [...onDisk]
      : [...onDisk, ...added.filter(globMatcher(globs))].sort(byCodeUnit);
  }

  #readDisk(file: string): FileContent {
    return this.#confirmed(this.#files, file, (stamps) => {
      stamps.add(path.resolve(this.disk.root, file));
      const content = this.disk.read(file);
      // A fault may pass while the file stays the same, as when too many files were open.
      if (content !== undefined && !(content instanceof Source)) stamps.distrust();
      return content;
    });
  }

  #confirmed<Value>(
    answers: Map<string, DiskAnswer<Value>>,
    key: string,
    ask: (stamps: Stamps) => Value,
  ): Value {
    const known = answers.get(key);
    if (known !== undefined && (known.run === this.#run || known.stamps.areCurrent())) {
      known.run = this.#run;
      return known.value;
    }
    const stamps = new Stamps();
    const value = ask(stamps);
    answers.set(key, { value, stamps, run: this.#run });
    return value;
  }
}

function isSameContent(left: FileContent, right: FileContent): boolean {
  if (left instanceof Source && right instanceof Source) return left.text === right.text;
  return isDeepStrictEqual(left, right);
}

/** Notes what is asked of a live store, so that a later run can tell which answers have changed. */
export class TrackedStore implements FileStore {
  readonly #files = new Map<string, FileContent>();
  readonly #lists = new Map<string, { globs: readonly string[]; files: string[] }>();

  constructor(private readonly store: LiveStore) {}

  get filesAskedFor(): string[] {
    return [...this.#files.keys()];
  }

  read(file: string): FileContent {
    return cached(this.#files, file, () => this.store.read(file));
  }

  list(globs: readonly string[]): string[] {
    return [...cached(this.#lists, globs.join("\0"), () => ({ globs, files: this.store.list(globs) })).files];
  }

  /** Brings every answer up to date, and says which files changed and whether any list did. */
  refresh(): { files: string[]; listChanged: boolean } {
    const files = this.filesAskedFor.filter((file) => this.#files.get(file) !== this.store.read(file));
    for (const file of files) this.#files.set(file, this.store.read(file));
    let listChanged = false;
    for (const list of this.#lists.values()) {
      const current = this.store.list(list.globs);
      listChanged ||= !isDeepStrictEqual(list.files, current);
      list.files = current;
    }
    return { files, listChanged };
  }
}
