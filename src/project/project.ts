import path from "node:path";
import { createLayouts, type Layouts } from "../generators/layouts.js";
import { resolveTarget, shortName, type TargetResolution } from "../schema/target.js";
import { type Config, loadConfig, type ProjectOptions } from "./config.js";
import { DiskStore } from "./disk.js";
import { baseOfGlob } from "./globs.js";
import { MANIFEST_FILE, readManifest } from "./manifest.js";
import { packageRoot } from "./packaged.js";
import { isUnder, pathFrom } from "./paths.js";
import { openBuiltIns, SchemaSet } from "./schema-set.js";
import { type FileStore, sourceIn, withTexts } from "./store.js";
import { TemplateFolder } from "./templates.js";

export const BUILT_IN = "builtin:";

/** The file by which `site` knows a folder for its own. */
export const SITE_MARK = ".schemark-site";

export type Resolution = TargetResolution & { readonly set: SchemaSet };

export function openProject(options: ProjectOptions = {}): Project {
  return projectFor(loadConfig(options));
}

export function projectFor(config: Config): Project {
  const disk = new DiskStore(config.root, foldersNamedBy(config));
  return new Project(config, disk, disk);
}

/** A config with its files. Everything is read on first use, and once. */
export class Project {
  readonly templates: TemplateFolder;
  #schemas: SchemaSet | undefined;
  #builtIns: SchemaSet | undefined;
  #docFiles: string[] | undefined;
  #layouts: Layouts | undefined;

  constructor(
    readonly config: Config,
    /** Where writes go. */
    readonly disk: DiskStore,
    /** What is read. */
    readonly store: FileStore,
  ) {
    this.templates = new TemplateFolder(store, config.templates);
  }

  get schemas(): SchemaSet {
    this.#schemas ??= new SchemaSet(
      this.store,
      this.#inputs(this.config.schemas),
      [this.templates],
      this.config.refs,
    );
    return this.#schemas;
  }

  get builtIns(): SchemaSet {
    this.#builtIns ??= openBuiltIns();
    return this.#builtIns;
  }

  get docFiles(): string[] {
    this.#docFiles ??= this.#inputs(this.config.docs);
    return this.#docFiles;
  }

  /** The project's own layouts, and the packaged ones for the rest. */
  get layouts(): Layouts {
    if (this.#layouts === undefined) {
      const packaged = new TemplateFolder(new DiskStore(packageRoot()), "templates");
      this.#layouts = createLayouts(
        (name) =>
          this.templates.read(name) ?? (name.startsWith("layouts/") ? packaged.read(name) : undefined),
      );
    }
    return this.#layouts;
  }

  /** The project as it would be with new texts for some of its files. */
  withTexts(texts: ReadonlyMap<string, string>): Project {
    return new Project(this.config, this.disk, withTexts(this.store, texts));
  }

  /** The path from the root of a file that the user named from `cwd`. */
  fileAt(cwd: string, name: string): string {
    return pathFrom(this.config.root, path.resolve(cwd, name));
  }

  /** A target as markers and bindings write it: a built-in only with its prefix. */
  resolve(target: string): Resolution {
    const isBuiltIn = target.startsWith(BUILT_IN);
    const set = isBuiltIn ? this.builtIns : this.schemas;
    const found = resolveTarget(set.registry, isBuiltIn ? target.slice(BUILT_IN.length) : target);
    if (found.node || !found.missing || isBuiltIn) return { ...found, set };
    const lacksPrefix = this.builtIns.files.some((file) => shortName(file) === target.split("#")[0]);
    const hint = `For the built-in contract, write ${BUILT_IN}${target}.`;
    return { ...found, set, fault: lacksPrefix ? { ...found.fault, hint } : found.fault };
  }

  /** What the globs match, less the config and all that Schemark itself wrote. */
  #inputs(globs: readonly string[]): string[] {
    const files = this.store.list(globs).filter((file) => file !== this.config.file?.source.file);
    const generated = this.#generatedAmong(files);
    const sites = this.#sitesAmong(files);
    return files.filter((file) => !generated.has(file) && !sites.some((site) => isUnder(file, site)));
  }

  /** The folders that `site` wrote, which hold copies of docs and schemas. Each folder is looked into once. */
  #sitesAmong(files: readonly string[]): string[] {
    const folders = new Set<string>();
    for (const file of files) {
      let folder = path.posix.dirname(file);
      while (folder !== "." && !folders.has(folder)) {
        folders.add(folder);
        folder = path.posix.dirname(folder);
      }
    }
    return [...folders].filter((folder) => sourceIn(this.store, `${folder}/${SITE_MARK}`) !== undefined);
  }

  #generatedAmong(files: readonly string[]): Set<string> {
    const folder = this.config.generated;
    if (folder === false || !files.some((file) => isUnder(file, folder))) return new Set();
    const listed = readManifest(this.store, folder);
    return new Set(
      listed === "foreign" ? [] : [MANIFEST_FILE, ...listed].map((name) => path.posix.join(folder, name)),
    );
  }
}

/** Folders outside the root that the config opens. A link in the project opens none, unless `refs` names it. */
function foldersNamedBy(config: Config): string[] {
  const globbed = [...config.schemas, ...config.docs].filter((glob) => !glob.startsWith("!")).map(baseOfGlob);
  const outside = [...globbed, config.templates, config.generated || ""].filter((folder) =>
    pathFrom(config.root, path.resolve(config.root, folder)).startsWith(".."),
  );
  return [...outside, ...Object.values(config.refs)];
}
