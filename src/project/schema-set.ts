import { appendTo, cached } from "../basics/collections.js";
import { createCodec } from "../contract/codec.js";
import type { Codec, TemplateSet } from "../contract/types.js";
import { readFileValue } from "../data/file.js";
import type { Guard } from "../findings/limits.js";
import { filesUsedBy } from "../schema/checks/reach.js";
import { entryOf, schemasIn } from "../schema/entries.js";
import { readSchemaFile, type SchemaFileReading } from "../schema/load/read-file.js";
import { Registry } from "../schema/registry.js";
import type { SchemaDocument, SchemaNode } from "../schema/types.js";
import type { VersionRule } from "../schema/versions/rule.js";
import { DiskStore } from "./disk.js";
import { packageRoot } from "./packaged.js";
import type { FileStore } from "./store.js";
import { TemplateFolder, templateNameOf } from "./templates.js";
import { RunawayError, TimeLimit } from "./time-limit.js";

/** The time limit counts a character of a schema as this many characters of data, since it makes more work. */
const SCHEMA_COST = 4;
/** One check reads little of the schemas that it is not about, so the time limit counts this share of their size. */
const SHARE_OF_OTHERS = 0.1;
const TOML_FILE = /\.toml$/i;

/** Schemas that may refer to each other, with their templates. */
export class SchemaSet {
  readonly registry: Registry;
  /** Without the frozen members of families, which are loaded only when something names them. */
  readonly files: readonly string[];
  /** Shared by all checks against these schemas, so that many endless checks cannot each use up a full time limit. */
  readonly limit = new TimeLimit();
  readonly #codecs = new Map<SchemaNode, Codec>();
  #byShortName: Map<string, string[]> | undefined;

  constructor(
    readonly store: FileStore,
    /** Unlike `files`, with the frozen members of families. */
    readonly listed: readonly string[],
    /** The first folder that has a template for a schema gives all of that schema's templates. */
    readonly templateFolders: readonly TemplateFolder[],
    private readonly refs: Readonly<Record<string, string>> = {},
    versions: readonly VersionRule[] = [],
  ) {
    this.registry = new Registry({
      files: listed,
      refs,
      versions,
      parse: parseProjectFile,
      read: (file) => store.read(file),
    });
    this.files = this.registry.files;
  }

  /** The same schemas, loaded afresh. Each side of a comparison needs a registry of its own. */
  copy(): SchemaSet {
    return new SchemaSet(
      this.store,
      this.listed,
      this.templateFolders,
      this.refs,
      this.registry.versionRules,
    );
  }

  /** The files that `generate` writes for: also the frozen members whose entry asks for that. */
  get generatedFiles(): string[] {
    const { frozenFiles, families } = this.registry;
    return [
      ...this.files,
      ...frozenFiles.filter((file) => families.memberAt(file)?.family.rule.generatesAll),
    ];
  }

  /** With the frozen members of families. */
  get allFiles(): string[] {
    return [...this.files, ...this.registry.frozenFiles];
  }

  /** The node of each entry in those of the files that parse. */
  wholeSchemas(files = this.files): SchemaNode[] {
    return files.flatMap((file) => schemasIn(this.registry.load(file)));
  }

  /**
   * How much the loaded schemas add to a task's size, by which the time limit grows. A schema is prepared on first
   * use, so any task may have to prepare one: this counts the largest in full, and a small share of them all.
   */
  get weight(): number {
    const sizes = this.registry.loaded().map(sizeOf);
    const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
    return SCHEMA_COST * (largest + SHARE_OF_OTHERS * sizes.reduce((sum, size) => sum + size, 0));
  }

  /** Runs work that may read every loaded schema, and stops it at the time limit. @throws RunawayError */
  readonly guard: Guard = (work) =>
    this.limit.run({
      run: work,
      stopped(_, fault) {
        throw new RunawayError(fault);
      },
      sizeOf: () => SCHEMA_COST * this.registry.loaded().reduce((sum, document) => sum + sizeOf(document), 0),
    });

  codecOf(node: SchemaNode): Codec {
    return cached(this.#codecs, node, () => createCodec(node, this.templatesOf(node)));
  }

  hasTemplates(node: SchemaNode): boolean {
    return this.templatesOf(node) !== undefined;
  }

  /** Templates belong to a whole schema; a part of one has the default template. */
  templatesOf(node: SchemaNode): TemplateSet | undefined {
    const entry = entryOf(node);
    if (entry === undefined) return undefined;
    const { file } = node.document;
    const name = templateNameOf(entry);
    const folder = this.templateFolders.find((candidate) => candidate.covers(name));
    return folder?.setFor(name, file, this.#namesakesOf(file));
  }

  /** The other files with the same short name. */
  #namesakesOf(file: string): string[] {
    const { families } = this.registry;
    if (this.#byShortName === undefined) {
      const byShortName = new Map<string, string[]>();
      for (const each of this.files) appendTo(byShortName, families.nameOf(each), each);
      this.#byShortName = byShortName;
    }
    return (this.#byShortName.get(families.nameOf(file)) ?? []).filter((other) => other !== file);
  }
}

/** A schema is JSON or YAML, but its version may be in a TOML file, such as `Cargo.toml`. */
export function parseProjectFile(text: string, file: string): SchemaFileReading {
  return TOML_FILE.test(file) ? readFileValue(text, "toml") : readSchemaFile(text, file);
}

function sizeOf({ text }: SchemaDocument): number {
  return text?.source.text.length ?? 0;
}

/** The contracts that ship in the package. */
export function openBuiltIns(): SchemaSet {
  const store = new DiskStore(packageRoot());
  return new SchemaSet(store, store.list(["schemas/**/*.schema.json"]), [
    new TemplateFolder(store, "templates/contracts"),
  ]);
}

/** The files, and all that they refer to, directly or through other files. */
export function withReferenced(registry: Registry, files: readonly string[]): string[] {
  const reached = new Set(files);
  for (const file of reached) {
    const document = registry.load(file);
    for (const used of document ? filesUsedBy(document) : []) reached.add(used);
  }
  return [...reached];
}
