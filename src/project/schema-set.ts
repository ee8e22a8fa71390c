import { appendTo, cached } from "../basics/collections.js";
import { createCodec } from "../contract/codec.js";
import type { Codec, TemplateSet } from "../contract/types.js";
import type { Guard } from "../findings/limits.js";
import { Registry } from "../schema/registry.js";
import { shortName } from "../schema/target.js";
import type { SchemaDocument, SchemaNode } from "../schema/types.js";
import { allSubschemas } from "../schema/walk.js";
import { DiskStore } from "./disk.js";
import { packageRoot } from "./packaged.js";
import type { FileStore } from "./store.js";
import { TemplateFolder } from "./templates.js";
import { RunawayError, TimeLimit } from "./time-limit.js";

/** A character of a schema can make as much work as this many of data. */
const DENSITY = 4;
/** The share of any other schema that a task is taken to read. */
const GLANCE = 0.1;

/** Schemas that may refer to each other, with their templates. */
export class SchemaSet {
  readonly registry: Registry;
  /** For all checks against these schemas, so that their runaways share one allowance. */
  readonly limit = new TimeLimit();
  readonly #codecs = new Map<SchemaNode, Codec>();
  #byShortName: Map<string, string[]> | undefined;

  constructor(
    readonly store: FileStore,
    readonly files: readonly string[],
    /** The first folder that has a template for a schema gives all of that schema's templates. */
    readonly templateFolders: readonly TemplateFolder[],
    refs: Readonly<Record<string, string>> = {},
  ) {
    this.registry = new Registry({ files, refs, read: (file) => store.read(file) });
  }

  /** The roots of those files that parse. */
  roots(files = this.files): SchemaNode[] {
    return files.flatMap((file) => this.registry.load(file)?.root ?? []);
  }

  /**
   * What the schemas read so far add to the size of a task, which may be the first to need them. Of all but the
   * largest it needs a glance at most.
   */
  get weight(): number {
    const sizes = this.registry.loaded().map(sizeOf);
    const largest = sizes.reduce((most, size) => Math.max(most, size), 0);
    return DENSITY * (largest + GLANCE * sizes.reduce((sum, size) => sum + size, 0));
  }

  /** Runs work that reads all the schemas loaded, within the time limit. @throws RunawayError */
  readonly guard: Guard = (work) =>
    this.limit.run({
      run: work,
      stopped(_, fault) {
        throw new RunawayError(fault);
      },
      sizeOf: () => DENSITY * this.registry.loaded().reduce((sum, document) => sum + sizeOf(document), 0),
    });

  codecOf(node: SchemaNode): Codec {
    return cached(this.#codecs, node, () => createCodec(node, this.#templatesFor(node)));
  }

  hasTemplates(node: SchemaNode): boolean {
    return this.#templatesFor(node) !== undefined;
  }

  templatesOf(file: string): TemplateSet | undefined {
    const folder = this.templateFolders.find((candidate) => candidate.covers(file));
    return folder?.setFor(file, this.#namesakesOf(file));
  }

  /** Templates belong to a whole schema; a part of one has the default layout. */
  #templatesFor({ pointer, document }: SchemaNode): TemplateSet | undefined {
    return pointer === "" ? this.templatesOf(document.file) : undefined;
  }

  #namesakesOf(file: string): string[] {
    if (this.#byShortName === undefined) {
      const byShortName = new Map<string, string[]>();
      for (const each of this.files) appendTo(byShortName, shortName(each), each);
      this.#byShortName = byShortName;
    }
    return (this.#byShortName.get(shortName(file)) ?? []).filter((other) => other !== file);
  }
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

/** The files, and those that they refer to at any remove. */
export function withReferenced(registry: Registry, files: readonly string[]): string[] {
  const reached = new Set(files);
  for (const file of reached) {
    const root = registry.load(file)?.root;
    for (const node of root ? allSubschemas(root) : []) {
      const target = node.referenced()?.document;
      if (target?.text !== undefined) reached.add(target.file);
    }
  }
  return [...reached];
}
