import { type Json, memberOf } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import type { Registry } from "../registry.js";
import { readEntries, sourceKindOf } from "../sources/index.js";
import { jsonSchemaSource } from "../sources/json-schema.js";
import type { SourceKind } from "../sources/source-kind.js";
import type { Draft, SchemaDocument, SchemaEntry, SchemaNode } from "../types.js";
import { declaredDraftOf } from "./dialect.js";
import { referenceOf } from "./references.js";

export class LoadedDocument implements SchemaDocument {
  readonly root: SchemaNode;
  readonly #kind: SourceKind;
  #entries: readonly SchemaEntry[] | undefined;

  /** @param draftIfUndeclared Asked only when the root has no `$schema`, since the answer can be costly. */
  constructor(
    readonly registry: Registry,
    readonly file: string,
    value: Json,
    private readonly draftIfUndeclared: () => Draft,
    readonly text?: SchemaDocument["text"],
  ) {
    this.root = new LoadedNode(this, undefined, "", value);
    this.#kind = text ? sourceKindOf(value) : jsonSchemaSource;
  }

  get entries(): readonly SchemaEntry[] {
    this.#entries ??= readEntries(this, this.#kind);
    return this.#entries;
  }

  /** The draft of what has no `$schema`. */
  defaultDraft(): Draft {
    return this.#kind.dialectOf?.(this.root.value) ?? this.draftIfUndeclared();
  }
}

class LoadedNode implements SchemaNode {
  #children: Map<string, SchemaNode> | undefined;
  #draft: Draft | undefined;

  constructor(
    readonly document: LoadedDocument,
    readonly parent: SchemaNode | undefined,
    readonly pointer: string,
    readonly value: Json,
  ) {}

  get draft(): Draft {
    this.#draft ??= declaredDraftOf(this) ?? this.parent?.draft ?? this.document.defaultDraft();
    return this.#draft;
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
    const value = memberOf(this.value, key);
    if (value === undefined) return undefined;
    const member = new LoadedNode(this.document, this, childPointer(this.pointer, key), value);
    this.#children ??= new Map();
    this.#children.set(key, member);
    return member;
  }
}
