import type { DataDocument } from "../data/document.js";
import type { Json } from "../data/json.js";
import type { Source } from "../findings/source.js";
import type { Registry } from "./registry.js";

export type Draft = "04" | "06" | "07" | "2019-09" | "2020-12";

/** One schema file, or one schema handed over in memory. */
export interface SchemaDocument {
  /** The path from the project's root, or the URI of a schema held in memory. */
  readonly file: string;
  readonly root: SchemaNode;
  readonly registry: Registry;
  /** Absent for a schema held in memory. */
  readonly text?: { readonly source: Source; readonly data: DataDocument };
}

/** A place in a schema document. There is one object per place, so nodes compare with `===`. */
export interface SchemaNode {
  readonly document: SchemaDocument;
  readonly pointer: string;
  /** The object or array that holds this one; absent at the root. */
  readonly parent: SchemaNode | undefined;
  /** As written. A subschema is an object or a boolean; a pointer may also lead to any other value. */
  readonly value: Json;
  readonly draft: Draft;
  /** The node below this one, such as `child("properties", "id")`. Follows no reference. */
  child(...keys: (string | number)[]): SchemaNode | undefined;
  /** Where this node's `$ref` leads (or, statically, its `$dynamicRef` or `$recursiveRef`), one step. */
  referenced(): SchemaNode | undefined;
}

export interface Example {
  readonly index: number;
  /** From `x-example-names`. */
  readonly name?: string;
  readonly value: Json;
  /** The entry itself, for placing a finding. */
  readonly node: SchemaNode;
}

export interface Rule {
  readonly id?: string;
  readonly rule: string;
  readonly message?: string;
  readonly pointer?: string;
}

export interface Route {
  readonly when: string;
  readonly next: string;
}
