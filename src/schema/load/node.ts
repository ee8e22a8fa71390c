import { cached, MemoHolder } from "../../basics/collections.js";
import { type Json, memberOf } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import type { SchemaDialect } from "../dialects/dialect.js";
import type { Registry } from "../registry.js";
import { readEntries, sourceKindOf } from "../sources/index.js";
import { jsonSchemaSource } from "../sources/json-schema.js";
import type { SourceKind } from "../sources/source-kind.js";
import type { ApiOutline, Draft, SchemaDocument, SchemaEntry, SchemaNode } from "../types.js";
import { isConstraint, KEYWORDS } from "../vocabulary.js";
import { constraintsOf, declaredDialectOf } from "./dialect.js";
import { referenceOf } from "./references.js";

export class LoadedDocument implements SchemaDocument {
  readonly root: SchemaNode;
  readonly #kind: SourceKind;
  #entries: readonly SchemaEntry[] | undefined;

  /** @param dialectIfUndeclared Asked only when the root has no `$schema`, since the answer can be costly. */
  constructor(
    readonly registry: Registry,
    readonly file: string,
    value: Json,
    private readonly dialectIfUndeclared: () => SchemaDialect,
    readonly text?: SchemaDocument["text"],
  ) {
    this.root = new LoadedNode(this, undefined, "", value);
    this.#kind = text ? sourceKindOf(value) : jsonSchemaSource;
  }

  get entries(): readonly SchemaEntry[] {
    this.#entries ??= readEntries(this, this.#kind);
    return this.#entries;
  }

  get api(): ApiOutline | undefined {
    // The outline is gathered on the way to the entries.
    return this.#kind.outlineOf && this.entries && this.#kind.outlineOf(this);
  }

  ownDialect(): SchemaDialect | undefined {
    return this.#kind.dialectOf?.(this.root.value) ?? declaredDialectOf(this.root);
  }

  dialect(): SchemaDialect {
    return this.ownDialect() ?? this.dialectIfUndeclared();
  }
}

class LoadedNode extends MemoHolder implements SchemaNode {
  #children: Map<string, SchemaNode> | undefined;
  #dialect: SchemaDialect | undefined;
  #original: LoadedNode | undefined;
  #readings: Map<SchemaDialect, LoadedNode> | undefined;

  constructor(
    readonly document: LoadedDocument,
    readonly parent: SchemaNode | undefined,
    readonly pointer: string,
    readonly value: Json,
    readonly standsFor: SchemaNode | undefined = undefined,
  ) {
    super();
  }

  get dialect(): SchemaDialect {
    this.#dialect ??= this.parent
      ? (declaredDialectOf(this) ?? this.parent.dialect)
      : this.document.dialect();
    return this.#dialect;
  }

  get draft(): Draft {
    return this.dialect.draft;
  }

  get original(): LoadedNode {
    return this.#original ?? this;
  }

  readAs(dialect: SchemaDialect): SchemaNode {
    const { original } = this;
    if (dialect === original.dialect) return original;
    original.#readings ??= new Map();
    return cached(original.#readings, dialect, () => {
      const reading = new LoadedNode(
        this.document,
        original.parent,
        this.pointer,
        this.value,
        this.standsFor,
      );
      reading.#dialect = dialect;
      reading.#original = original;
      return reading;
    });
  }

  standIn(pointer: string, target: SchemaNode): SchemaNode {
    const file = target.document === this.document ? "" : `/${target.document.file}`;
    return new LoadedNode(this.document, this, pointer, { $ref: `${file}#${target.pointer}` }, target);
  }

  child(...keys: (string | number)[]): SchemaNode | undefined {
    let node: LoadedNode | undefined = this;
    for (let index = 0; node && index < keys.length; index++) node = node.#member(String(keys[index]));
    return node;
  }

  referenced(): SchemaNode | undefined {
    return referenceOf(this)?.node;
  }

  #member(key: string): LoadedNode | undefined {
    const known = this.#children?.get(key);
    if (known) return known as LoadedNode;
    const value = this.#implied(key) ?? memberOf(this.value, key);
    if (value === undefined) return undefined;
    const member = new LoadedNode(this.document, this, childPointer(this.pointer, key), value);
    if (this.#original) member.#original = this.#original.#member(key);
    this.#children ??= new Map();
    this.#children.set(key, member);
    return member;
  }

  /** Only a constraint can be implied. Asking for the dialect is costly, so that is tested first. */
  #implied(key: string): Json | undefined {
    const keyword = KEYWORDS.get(key);
    return keyword && isConstraint(keyword) && this.dialect.implies?.includes(key)
      ? constraintsOf(this)[key]
      : undefined;
  }
}
