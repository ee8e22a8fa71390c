import path from "node:path";
import { appendTo } from "../basics/collections.js";
import { folderOf } from "../basics/paths.js";
import { dataLanguageOfFile, readData } from "../data/read.js";
import { factsOf, LEAST_RESEMBLANCE, resemblance } from "../data/resemblance.js";
import { Source } from "../findings/source.js";
import { CONFIG_FILE } from "./config.js";
import { toSource } from "./disk.js";
import { type GitRepository, ProjectFolder } from "./git.js";
import type { Project } from "./project.js";
import { dataIn } from "./store.js";

/** A project and where it is: on the disk, or in a commit. */
export interface PlacedProject {
  readonly project: Project;
  readonly folder: ProjectFolder;
  readonly commit?: string;
}

/** Where a project's files were at an earlier commit. */
export interface EarlierLocation {
  readonly folder: ProjectFolder;
  /** The config's name in that folder. */
  readonly configFile: string;
  /** Each schema file that has moved since: its path from the later root → its path from the earlier one. */
  readonly moved: ReadonlyMap<string, string>;
}

/**
 * Follows a project back through `git mv`, whether that moved its folder, its schemas or its config.
 * @param known Later path → earlier path in the repository, for moves that the caller has already followed.
 */
export function locationAt(
  repository: GitRepository,
  commit: string,
  later: PlacedProject,
  known: ReadonlyMap<string, string> = new Map(),
): EarlierLocation {
  const { config, schemas } = later.project;
  const configFile = config.file?.source.file;
  const files = configFile === undefined ? schemas.files : [...schemas.files, configFile];
  const origins = new OriginSearch(repository, commit, later, files, known).run();
  const originOf = (file: string): string | undefined => origins.get(later.folder.pathOf(file));

  const oldConfig = configFile && originOf(configFile);
  const hasConfigStayed = configFile !== undefined && oldConfig === later.folder.pathOf(configFile);
  const folders = [
    ...schemas.files.map((file) => folderHolding(file, originOf(file), later.folder)),
    oldConfig && folderOf(oldConfig),
  ];
  const folder = hasConfigStayed ? later.folder : new ProjectFolder(commonest(folders, later.folder.path));
  const moved = schemas.files.flatMap((file) => {
    const origin = originOf(file);
    const earlierFile = origin && folder.fileAt(origin);
    const hasMoved = earlierFile !== file || origin !== later.folder.pathOf(file);
    return earlierFile && hasMoved ? [[file, earlierFile] as const] : [];
  });
  const hasOldConfig = oldConfig && folderOf(oldConfig) === folder.path;
  return {
    folder,
    configFile: hasOldConfig ? folder.fileAt(oldConfig) : (configFile ?? CONFIG_FILE),
    moved: new Map(moved),
  };
}

/** The project's root, going by one file: `old`, if `schemas/a.json` was at `old/schemas/a.json`. */
function folderHolding(file: string, origin: string | undefined, later: ProjectFolder): string | undefined {
  if (origin === later.pathOf(file)) return later.path;
  if (origin === file) return "";
  return origin?.endsWith(`/${file}`) ? origin.slice(0, -file.length - 1) : undefined;
}

/** The folder that occurs most often. `usual` wins a tie. */
function commonest(folders: readonly (string | undefined)[], usual: string): string {
  const counts = new Map([[usual, 0]]);
  for (const folder of folders) if (folder !== undefined) counts.set(folder, (counts.get(folder) ?? 0) + 1);
  return [...counts].reduce((best, each) => (each[1] > best[1] ? each : best))[0];
}

/** Finds the path that each file had at a commit. All its paths start at the top of the repository. */
class OriginSearch {
  readonly #origins = new Map<string, string>();
  /** The paths whose origin is not known yet. */
  readonly #open = new Set<string>();

  constructor(
    private readonly repository: GitRepository,
    private readonly commit: string,
    private readonly later: PlacedProject,
    files: readonly string[],
    known: ReadonlyMap<string, string>,
  ) {
    const tree = repository.treeOf(commit);
    for (const file of files.map((each) => later.folder.pathOf(each))) {
      const origin = known.get(file) ?? (tree.has(file) ? file : undefined);
      if (origin === undefined) this.#open.add(file);
      else this.#origins.set(file, origin);
    }
  }

  /** Paths come before git's own detection, which loses a small file that was edited as it was moved. */
  run(): Map<string, string> {
    if (this.#open.size === 0) return this.#origins;
    const gone = this.#goneNamesakes();
    const deepest = [...this.#open].reduce((most, file) => Math.max(most, file.split("/").length), 0);
    for (let depth = deepest; depth > 1; depth--) this.#pairByEnding(gone, depth, () => true);
    if (this.#open.size > 0) this.#pairByGit();
    // A name alone proves little: `examples/order.json` may have been deleted, and `schemas/order.json` added.
    this.#pairByEnding(gone, 1, (file, origin) => this.#isConfig(file) || this.#resembles(file, origin));
    return this.#origins;
  }

  /** The commit's files that exist no more, and whose name one of the open files has. */
  #goneNamesakes(): string[] {
    const { repository, later } = this;
    const names = new Set(Array.from(this.#open, (file) => path.posix.basename(file)));
    const exists = (file: string): boolean =>
      later.commit === undefined ? repository.hasOnDisk(file) : repository.treeOf(later.commit).has(file);
    const files = [...repository.treeOf(this.commit).keys()];
    return files.filter((file) => names.has(path.posix.basename(file)) && !exists(file));
  }

  /** Pairs an open file with a gone one, if only these two end in the same `depth` names. */
  #pairByEnding(
    gone: readonly string[],
    depth: number,
    accepts: (file: string, origin: string) => boolean,
  ): void {
    const taken = new Set(this.#origins.values());
    const origins = byEnding(
      gone.filter((file) => !taken.has(file)),
      depth,
    );
    for (const [ending, [file, ...rivals]] of byEnding(this.#open, depth)) {
      const [origin, ...others] = origins.get(ending) ?? [];
      const isOnlyPair = file !== undefined && origin !== undefined && rivals.length + others.length === 0;
      if (isOnlyPair && accepts(file, origin)) this.#pair(file, origin);
    }
  }

  #pairByGit(): void {
    const taken = new Set(this.#origins.values());
    for (const [file, origin] of this.repository.renamesBetween(this.commit, this.later.commit))
      if (this.#open.has(file) && !taken.has(origin)) this.#pair(file, origin);
  }

  #pair(file: string, origin: string): void {
    this.#origins.set(file, origin);
    this.#open.delete(file);
  }

  #isConfig(file: string): boolean {
    return this.later.folder.fileAt(file) === this.later.project.config.file?.source.file;
  }

  #resembles(file: string, origin: string): boolean {
    const [bytes] = this.repository.contentsOf([`${this.commit}:${origin}`]);
    const source = bytes && toSource(bytes, origin);
    const before =
      source instanceof Source && readData(source.text, dataLanguageOfFile(origin)).document?.value;
    const after = dataIn(this.later.project.store, this.later.folder.fileAt(file));
    return resemblance(factsOf(before ?? null), factsOf(after ?? null)) > LEAST_RESEMBLANCE;
  }
}

function byEnding(files: Iterable<string>, depth: number): Map<string, string[]> {
  const groups = new Map<string, string[]>();
  for (const file of files) {
    const names = file.split("/");
    if (names.length >= depth) appendTo(groups, names.slice(-depth).join("/"), file);
  }
  return groups;
}
