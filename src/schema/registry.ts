import { cached } from "../basics/collections.js";
import { decoded, encodePath, normalPath } from "../basics/paths.js";
import { type Json, memberOf } from "../data/json.js";
import { type Fault, type Finding, findingAbout, findingIn } from "../findings/finding.js";
import { Source } from "../findings/source.js";
import { plainDialect, type SchemaDialect } from "./dialects/dialect.js";
import { LATEST_DRAFT } from "./drafts.js";
import { dialectsInheritedByFrozen, inheritedDialects } from "./load/inherited-dialects.js";
import { metaSchemaAt } from "./load/meta-schemas.js";
import { LoadedDocument } from "./load/node.js";
import { readSchemaFile, type SchemaFileReading } from "./load/read-file.js";
import { baseUriOf, identifiedIn, retrievalUriOf, writtenAddressOf } from "./load/resources.js";
import { absoluteUri, fileBeside, hasScheme, splitFragment } from "./load/uri.js";
import type { Draft, SchemaDocument, SchemaNode } from "./types.js";
import { Families } from "./versions/families.js";
import type { VersionRule } from "./versions/rule.js";
import { versionInAddress } from "./versions/text.js";

export interface RegistryOptions {
  /** The project's schemas, as posix paths from its root. */
  readonly files?: readonly string[];
  /** Gives undefined when there is no such file, and a fault when the file cannot or may not be read. */
  readonly read?: (file: string) => Source | Fault | undefined;
  /** Parses a file. By default it is JSON or YAML. */
  readonly parse?: (text: string, file: string) => SchemaFileReading;
  /** URL prefix → folder. */
  readonly refs?: Readonly<Record<string, string>>;
  /** Where schemas keep their versions. The first rule that covers a file applies. */
  readonly versions?: readonly VersionRule[];
  /** URI → schema, for references to schemas held in memory. */
  readonly values?: Readonly<Record<string, Json>>;
  /** The default draft: for a schema that has no `$schema`, unless one that has refers to it. */
  readonly draft?: Draft;
  /** Whether `format` is asserted; it is by default. */
  readonly formats?: boolean;
}

interface LoadResult {
  readonly document?: SchemaDocument;
  readonly findings: readonly Finding[];
}

const IMPLIED_EXTENSIONS = ["", ".json", ".yaml", ".yml"];

/** The schemas that can refer to each other. Nothing is read or indexed before it is needed. */
export class Registry {
  /** The declared files, except the frozen members of families. */
  readonly files: readonly string[];
  readonly frozenFiles: readonly string[];
  readonly families: Families;
  readonly versionRules: readonly VersionRule[];
  readonly assertsFormats: boolean;
  /** Whether another thread has already found that a file's root, and all that it refers to, is free of errors. */
  isKnownSound = (_file: string): boolean => false;
  readonly #options: RegistryOptions;
  readonly #declaredFiles: ReadonlySet<string>;
  readonly #values: ReadonlyMap<string, Json>;
  readonly #loadResults = new Map<string, LoadResult>();
  readonly #added: SchemaDocument[] = [];
  /** The schemas from `values`, and the standard meta-schemas, that a reference has asked for, by URI. */
  readonly #external = new Map<string, SchemaDocument>();
  #byId: ReadonlyMap<string, SchemaNode> | undefined;
  readonly #frozenById = new Map<string, ReadonlyMap<string, SchemaNode>>();
  #byRootId: ReadonlyMap<string, SchemaDocument> | undefined;

  constructor(options: RegistryOptions = {}) {
    this.#options = options;
    const { files = [], versions = [] } = options;
    this.versionRules = versions;
    this.families = new Families(files, (file) => this.versionRuleFor(file));
    this.files = files.filter((file) => !this.families.isFrozen(file));
    this.frozenFiles = files.filter((file) => this.families.isFrozen(file));
    this.assertsFormats = options.formats ?? true;
    this.#declaredFiles = new Set(files);
    const values = Object.entries(options.values ?? {});
    this.#values = new Map([
      ...values.map(([uri, value]) => [rootIdOf(value, normalUri(uri)), value] as const),
      ...values.map(([uri, value]) => [normalUri(uri), value] as const),
    ]);
  }

  declares(file: string): boolean {
    return this.#declaredFiles.has(file);
  }

  versionRuleFor(file: string): VersionRule | undefined {
    return this.versionRules.find((rule) => rule.covers(file));
  }

  /** Undefined when the file is missing or does not parse; `loadFindings` then says why. */
  load(file: string, referrer?: SchemaNode): SchemaDocument | undefined {
    return this.#loading(file, referrer).document ?? this.#added.find((added) => added.file === file);
  }

  /** Why a file, or a document in it, could not be loaded. Empty if all of it loads, or if it does not exist. */
  loadFindings(file: string): readonly Finding[] {
    return this.#loading(file).findings;
  }

  /** Adds a schema that has no file. */
  add(
    value: Json,
    uri = this.#added.length === 0 ? "schema" : `schema-${this.#added.length + 1}`,
  ): SchemaDocument {
    const document = new LoadedDocument(this, uri, value, () => this.#defaultDialect());
    this.#byId = undefined;
    this.#byRootId = undefined;
    this.#added.push(document);
    return document;
  }

  /** The declared files that load, then the schemas that were added. */
  declared(): SchemaDocument[] {
    return [...this.files.flatMap((file) => this.load(file) ?? []), ...this.#added];
  }

  /** The files that have been loaded so far, declared or referred to, then the schemas that were added. */
  loaded(): SchemaDocument[] {
    return [...[...this.#loadResults.values()].flatMap(({ document }) => document ?? []), ...this.#added];
  }

  /**
   * The first of the project's schemas that has this `$id`. Members of a family may share one, so a reference
   * `from` a member looks in the same version first. Other frozen members count only if the `$id` has their version.
   */
  findById(id: string, from?: SchemaDocument): SchemaNode | undefined {
    const { address, fragment } = splitFragment(id);
    if (fragment !== "") return undefined;
    const uri = hasScheme(address) ? absoluteUri(address) : address;
    const inVersion = (label: string | undefined): SchemaNode | undefined =>
      label === undefined ? undefined : this.#frozenIndex(label).get(uri);
    return (
      inVersion(from && this.families.memberAt(from.file)?.label) ??
      this.#index().get(uri) ??
      inVersion(this.frozenFiles.length > 0 ? versionInAddress(uri)?.text : undefined)
    );
  }

  ids(): Iterable<string> {
    return this.#index().keys();
  }

  /** The document that `values` or `refs` give for a URI, or the standard meta-schema of that name. */
  findOutside(uri: string, referrer?: SchemaNode): SchemaDocument | undefined {
    const value = this.#values.get(uri);
    if (value !== undefined) return this.#externalDocument(uri, value, referrer);
    for (const file of this.mappedFiles(uri)) {
      const document = this.load(file, referrer);
      if (document) return document;
    }
    const metaSchema = metaSchemaAt(uri);
    return metaSchema && this.#externalDocument(uri, metaSchema);
  }

  /**
   * Finds the document at an address, by the `$id` at its top or by its path. Unlike `findById`, it needs no schema's
   * draft, so the code that works out drafts can call it.
   */
  findRoot(address: string, fromFile: string): SchemaDocument | undefined {
    const from = this.load(fromFile);
    const uri = absoluteUri(address, from && rootIdOf(from.root.value, retrievalUriOf(from)));
    this.#byRootId ??= new Map(
      this.declared().map((document) => [rootIdOf(document.root.value, retrievalUriOf(document)), document]),
    );
    const found = this.#byRootId.get(uri) ?? this.findOutside(uri);
    return found ?? (hasScheme(address) ? undefined : this.load(fileBeside(fromFile, address)));
  }

  /**
   * The paths at which `refs` says a URI may be, the longest prefix first. With `https://x.org/` → `vendor`,
   * `https://x.org/a` gives `vendor/a`, `vendor/a.json`, and so on.
   */
  mappedFiles(uri: string): string[] {
    return Object.entries(this.#options.refs ?? {})
      .filter(([prefix]) => uri.startsWith(prefix))
      .sort(([left], [right]) => right.length - left.length)
      .map(([prefix, folder]) => normalPath(`${folder}/${decoded(uri.slice(prefix.length))}`))
      .flatMap((file) => IMPLIED_EXTENSIONS.map((extension) => file + extension));
  }

  /** The other way round: with `https://x.org/` → `vendor`, `vendor/a.json` gives `https://x.org/a.json`. */
  mappedUrisOf(file: string): string[] {
    return Object.entries(this.#options.refs ?? {})
      .filter(([, path]) => file === path || file.startsWith(`${path}/`))
      .map(([prefix, path]) => prefix + encodePath(file.slice(path.length + 1)));
  }

  #defaultDialect(): SchemaDialect {
    return plainDialect(this.#options.draft ?? LATEST_DRAFT);
  }

  #externalDocument(uri: string, value: Json, referrer?: SchemaNode): SchemaDocument {
    const document: SchemaDocument =
      this.#external.get(uri) ??
      new LoadedDocument(this, uri, value, () => this.#dialectFor(document, referrer));
    this.#external.set(uri, document);
    return document;
  }

  #dialectFor(document: SchemaDocument, referrer: SchemaNode | undefined): SchemaDialect {
    const undeclaredReferrer = this.declares(document.file) ? undefined : referrer;
    // A file gets the same dialect in every run, whichever of the schemas that refer to it is used first.
    if (document.text === undefined && undeclaredReferrer !== undefined)
      return undeclaredReferrer.original.dialect;
    const dialects = this.families.isFrozen(document.file) ? dialectsInheritedByFrozen : inheritedDialects;
    return dialects(this).get(document) ?? undeclaredReferrer?.original.dialect ?? this.#defaultDialect();
  }

  #loading(file: string, referrer?: SchemaNode): LoadResult {
    return cached(this.#loadResults, file, () => this.#read(file, referrer));
  }

  #read(file: string, referrer: SchemaNode | undefined): LoadResult {
    const source = this.#options.read?.(file);
    if (!(source instanceof Source)) return { findings: source ? [findingAbout(file, source)] : [] };
    const { document: data, faults = [] } = (this.#options.parse ?? readSchemaFile)(source.text, file);
    const findings = faults.map((fault) => ({
      ...findingIn(source, fault.code === "data-syntax" ? { ...fault, code: "schema-invalid" } : fault),
      file,
    }));
    if (!data) return { findings };
    const dialect = (): SchemaDialect => this.#dialectFor(document, referrer);
    const document: SchemaDocument = new LoadedDocument(this, file, data.value, dialect, { source, data });
    return { document, findings };
  }

  #frozenIndex(label: string): ReadonlyMap<string, SchemaNode> {
    return cached(this.#frozenById, label, () => {
      const files = this.frozenFiles.filter((file) => this.families.memberAt(file)?.label === label);
      return indexById(files.flatMap((file) => this.load(file) ?? []));
    });
  }

  #index(): ReadonlyMap<string, SchemaNode> {
    this.#byId ??= indexById(this.declared());
    return this.#byId;
  }
}

function normalUri(uri: string): string {
  return absoluteUri(splitFragment(uri).address);
}

function rootIdOf(schema: Json, retrievalUri: string): string {
  const id = memberOf(schema, "$id") ?? memberOf(schema, "id");
  return typeof id === "string" ? absoluteUri(splitFragment(id).address, retrievalUri) : retrievalUri;
}

/** A relative id such as `order` is listed both resolved and as written, since people refer to it as written. */
function indexById(documents: readonly SchemaDocument[]): Map<string, SchemaNode> {
  const index = new Map<string, SchemaNode>();
  const claim = (id: string, node: SchemaNode): void => {
    if (!index.has(id)) index.set(id, node);
  };
  for (const document of documents) {
    if (!document.text && !writtenAddressOf(document.root)) claim(retrievalUriOf(document), document.root);
    for (const node of identifiedIn(document)) {
      const written = writtenAddressOf(node) as string;
      claim(baseUriOf(node), node);
      if (!hasScheme(written) && written !== baseUriOf(node)) claim(written, node);
    }
  }
  return index;
}
