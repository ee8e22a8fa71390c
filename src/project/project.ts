import path from "node:path";
import type { Source } from "../findings/source.js";
import type { Layouts } from "../generators/layouts.js";
import { resolveTarget, shortName, type TargetResolution } from "../schema/target.js";
import { type Config, globBasesOf, loadConfig, type ProjectOptions } from "./config.js";
import { DiskStore } from "./disk.js";
import { inputsMatching } from "./listing.js";
import { LoadedSchemas } from "./loaded-schemas.js";
import { isGeneratedPath } from "./manifest.js";
import { pathFrom } from "./paths.js";
import type { SchemaSet } from "./schema-set.js";
import { type FileStore, sourceIn, withTexts } from "./store.js";
import type { TemplateFolder } from "./templates.js";

export const BUILT_IN = "builtin:";

export type Resolution = TargetResolution & { readonly set: SchemaSet };

export function openProject(options: ProjectOptions = {}): Project {
  return projectFor(loadConfig(options));
}

export function projectFor(config: Config, schemaFiles?: readonly string[]): Project {
  const disk = diskFor(config);
  return new Project(config, disk, disk, new LoadedSchemas(config, disk, disk, schemaFiles));
}

export function diskFor(config: Config): DiskStore {
  return new DiskStore(config.root, foldersNamedBy(config));
}

/** A config with its files. Everything is read on first use, and once. */
export class Project {
  #docFiles: string[] | undefined;
  #sampleFiles: string[] | undefined;
  #samplesByEntry: string[][] | undefined;

  constructor(
    readonly config: Config,
    /** Where writes go. */
    readonly disk: DiskStore,
    /** What is read. */
    readonly store: FileStore,
    readonly loaded = new LoadedSchemas(config, store),
  ) {}

  get schemas(): SchemaSet {
    return this.loaded.schemas;
  }

  get builtIns(): SchemaSet {
    return this.loaded.builtIns;
  }

  get templates(): TemplateFolder {
    return this.loaded.templates;
  }

  get layouts(): Layouts {
    return this.loaded.layouts;
  }

  get docFiles(): string[] {
    this.#docFiles ??= inputsMatching(this.config.docs, this);
    return this.#docFiles;
  }

  /** For each of the config's `samples`, the files that it matches. */
  get samplesByEntry(): string[][] {
    this.#samplesByEntry ??= this.config.samples.map(({ files }) => inputsMatching([files].flat(), this));
    return this.#samplesByEntry;
  }

  get sampleFiles(): string[] {
    this.#sampleFiles ??= [...new Set(this.samplesByEntry.flat())].sort();
    return this.#sampleFiles;
  }

  /** The docs that can be read. */
  get docs(): Source[] {
    return this.docFiles.flatMap((file) => sourceIn(this.store, file) ?? []);
  }

  /** Whether `verify` looks at the generated folder: the config names it, or it is there. */
  get keepsGenerated(): boolean {
    const { generated, expectsGenerated } = this.config;
    return generated !== false && (expectsGenerated || this.disk.isFolder(generated));
  }

  /** Whether `generate` could write a file at this path, whether or not it has. */
  mayGenerate(file: string): boolean {
    const { root, generated } = this.config;
    return (
      generated !== false &&
      isGeneratedPath(pathFrom(path.resolve(root, generated), path.resolve(root, file)))
    );
  }

  /** The project as it would be with new texts for some of its files. Give `loaded` if only docs change. */
  withTexts(texts: ReadonlyMap<string, string>, loaded?: LoadedSchemas): Project {
    return new Project(this.config, this.disk, withTexts(this.store, texts), loaded);
  }

  /** The path from the root of a file that the user named from `cwd`. */
  fileAt(cwd: string, name: string): string {
    return pathFrom(this.config.root, path.resolve(cwd, name));
  }

  /** Finds the target of a marker or binding. A built-in contract is found only as `builtin:NAME`. */
  resolve(target: string): Resolution {
    const isBuiltIn = target.startsWith(BUILT_IN);
    const set = isBuiltIn ? this.builtIns : this.schemas;
    const found = resolveTarget(set.registry, isBuiltIn ? target.slice(BUILT_IN.length) : target);
    if (found.node || !found.missing || isBuiltIn) return { ...found, set };
    const lacksPrefix = this.builtIns.files.some((file) => shortName(file) === target.split("#")[0]);
    const hint = `For the built-in contract, write ${BUILT_IN}${target}.`;
    return { ...found, set, fault: lacksPrefix ? { ...found.fault, hint } : found.fault };
  }
}

/**
 * The folders outside the root that may be read: those that the config names, as in `../common/*.json`. A symbolic
 * link that leads out of the project is followed only if `refs` names it.
 */
function foldersNamedBy(config: Config): string[] {
  const ofVersions = config.versions.flatMap(({ place }) =>
    "file" in place ? path.posix.dirname(place.file) : [],
  );
  const outside = [...globBasesOf(config), ...ofVersions, config.templates, config.generated || ""].filter(
    (folder) => pathFrom(config.root, path.resolve(config.root, folder)).startsWith(".."),
  );
  return [...outside, ...Object.values(config.refs)];
}
