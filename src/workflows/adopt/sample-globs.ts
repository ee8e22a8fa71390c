import path from "node:path";
import { appendTo } from "../../basics/collections.js";
import { foldersAbove } from "../../basics/paths.js";
import { folderPrefixOf } from "../../blocks/adopt/samples/paths.js";
import { literalGlob } from "../../project/globs.js";

/** A folder gets a wildcard if it has to exclude at most one file for this many that it takes. */
const WANTED_PER_EXCLUSION = 3;
/** The first word of a name, as in `kiln-large.json`, and the last, as in `large.kiln.json`. */
const FIRST_WORD = /^[^._-]+[._-]/;
const LAST_WORD = /[._-][^._-]+(?=\.\w+$)/;

/** Makes short globs that match some of a repository's files and no others, and will match new ones beside them. */
export class SampleGlobs {
  readonly #filesIn = new Map<string, string[]>();
  readonly #filesBelow = new Map<string, string[]>();

  constructor(files: readonly string[]) {
    for (const file of files) {
      appendTo(this.#filesIn, folderPrefixOf(file), file);
      for (const folder of foldersAbove(file)) appendTo(this.#filesBelow, folder, file);
    }
  }

  covering(files: readonly string[]): string[] {
    const wanted = new Set(files);
    const left = new Set(files);
    const globs: string[] = [];
    for (const file of files) {
      if (!left.has(file)) continue;
      const cover = this.#tree(file, wanted, left) ?? this.#folder(file, wanted, left);
      globs.push(...(cover?.globs ?? [literalGlob(file)]));
      for (const covered of cover?.files ?? []) left.delete(covered);
    }
    return [...new Set(globs)];
  }

  /**
   * The outermost folder that holds wanted files in several of its branches, and few others of their kinds or, failing
   * that, of this file's name.
   */
  #tree(file: string, wanted: ReadonlySet<string>, left: ReadonlySet<string>): GlobCover | undefined {
    const name = path.posix.basename(file);
    for (const folder of foldersAbove(file).filter((each) => !isHidden(file, each))) {
      const below = (this.#filesBelow.get(folder) ?? []).filter((each) => !isHidden(each, folder));
      const namesakes = below.filter(
        (each) => path.posix.basename(each).toLowerCase() === name.toLowerCase(),
      );
      for (const fitting of [below, namesakes]) {
        const files = fitting.filter((each) => left.has(each));
        const branches = new Set(files.map((each) => /^[^/]+\//.exec(each.slice(folder.length))?.[0]));
        const others = ofSameKinds(fitting, files).filter((each) => !wanted.has(each));
        if (branches.size < 2 || others.length * WANTED_PER_EXCLUSION > branches.size) continue;
        const glob = `${literalGlob(folder)}**/${fitting === below ? `*${endingOf(files)}` : literalGlob(name)}`;
        return { globs: [glob, ...others.map((other) => `!${literalGlob(other)}`)], files };
      }
    }
    return undefined;
  }

  #folder(file: string, wanted: ReadonlySet<string>, left: ReadonlySet<string>): GlobCover | undefined {
    const folder = folderPrefixOf(file);
    if (isHidden(file, folder)) return undefined;
    const beside = (this.#filesIn.get(folder) ?? []).filter((each) => !isHidden(each, folder));
    const name = file.slice(folder.length);
    const [first, last] = [FIRST_WORD.exec(name)?.[0], LAST_WORD.exec(name)?.[0]];
    // `*.json` at the root would take in every tool's settings.
    const patterns = [folder && ["", ""], first && [first, ""], last && ["", last]].filter(Array.isArray);
    for (const [start, end] of patterns as [string, string][]) {
      const fitting = beside.filter((each) => fits(each.slice(folder.length), start, end));
      const files = fitting.filter((each) => left.has(each));
      const others = ofSameKinds(fitting, files).filter((each) => !wanted.has(each));
      const isGeneral = files.length > 1 || (start + end === "" && fitting.length === 1);
      if (!isGeneral || others.length * WANTED_PER_EXCLUSION > files.length) continue;
      const glob = `${literalGlob(folder + start)}*${literalGlob(end)}${endingOf(files)}`;
      return { globs: [glob, ...others.map((other) => `!${literalGlob(other)}`)], files };
    }
    return undefined;
  }
}

interface GlobCover {
  readonly globs: readonly string[];
  readonly files: readonly string[];
}

/** A wildcard matches no name that starts with a dot. */
function isHidden(file: string, folder: string): boolean {
  return /(?:^|\/)\./.test(file.slice(folder.length));
}

/** Globs ignore letter case. */
function fits(name: string, start: string, end: string): boolean {
  const stem = path.posix.parse(name).name.toLowerCase();
  return name.toLowerCase().startsWith(start.toLowerCase()) && stem.endsWith(end.toLowerCase());
}

function extensionOf(file: string): string {
  return path.posix.extname(file).slice(1).toLowerCase();
}

function ofSameKinds(files: readonly string[], models: readonly string[]): string[] {
  const extensions = new Set(models.map(extensionOf));
  return files.filter((file) => extensions.has(extensionOf(file)));
}

function endingOf(files: readonly string[]): string {
  const extensions = [...new Set(files.map(extensionOf))].sort();
  return extensions.length === 1 ? `.${extensions[0]}` : `.{${extensions.join(",")}}`;
}
