import type { DataDocument } from "../data/document.js";
import type { Json } from "../data/json.js";
import type { Source } from "../findings/source.js";
import type { SchemaFault } from "./checks/schema-fault.js";
import type { SchemaDialect } from "./dialects/dialect.js";
import type { Registry } from "./registry.js";
import type { VersionPlace } from "./versions/rule.js";

export type Draft = "04" | "06" | "07" | "2019-09" | "2020-12";

/** One source file, or one schema handed over in memory. */
export interface SchemaDocument {
  /** The path from the project's root, or the URI of a schema held in memory. */
  readonly file: string;
  /** The top of the JSON document, where pointers and references start. It need not be a schema: see `entries`. */
  readonly root: SchemaNode;
  /** The schemas that it holds. A JSON Schema file has one, whose node is the root. */
  readonly entries: readonly SchemaEntry[];
  /** Present for an OpenAPI, Swagger or AsyncAPI file. Its entries share one version. */
  readonly api: ApiOutline | undefined;
  readonly registry: Registry;
  /** The dialect that the file asks for, by its kind or its `$schema`. */
  ownDialect(): SchemaDialect | undefined;
  /** Absent for a schema held in memory. */
  readonly text?: { readonly source: Source; readonly data: DataDocument };
}

/** What is known of an API description, beside its schemas. */
export interface ApiOutline {
  /** What is malformed in it, outside its schemas. */
  readonly faults: readonly SchemaFault[];
  /** The other files that hold its path items, responses, messages and examples. */
  readonly parts: ReadonlySet<SchemaDocument>;
}

export type HttpRole = "request" | "response";

/** The request or response whose body an entry is. */
export interface HttpBody {
  readonly role: HttpRole;
  /** In capitals. */
  readonly method: string;
  /** `/kilns/{id}`. For a webhook or a callback, its name. */
  readonly path: string;
  /** What may stand before the path: `/v1`, or a whole URL. */
  readonly bases: readonly string[];
  /** Of a response: `201`, `4XX` or `default`. */
  readonly status: string | undefined;
  /** The API sends the request, and its user answers. */
  readonly isCallback: boolean;
}

export interface WrittenExample {
  readonly name?: string;
  /** The value itself. */
  readonly node: SchemaNode;
}

/** A whole, named schema: what has a version, a type, a page and templates. */
export interface SchemaEntry {
  readonly node: SchemaNode;
  /** What people call it: `order`, or `api#Kiln` in a file of several schemas. Another file may have the same. */
  readonly name: string;
  /** Tells it from the other entries of its file: `Kiln`. Empty if the file is one schema. */
  readonly key: string;
  /** More keys that lead to the same node. */
  readonly otherKeys: readonly string[];
  /** Targets that name it without its file, such as `Kiln@v1`. */
  readonly ownNames: readonly string[];
  /** The words to name its type by, if the file gives it a name: `createKiln request`. */
  readonly label: string | undefined;
  /** Those that are written beside the schema, on a media type or a message. */
  readonly examples: readonly WrittenExample[];
  readonly http: HttpBody | undefined;
  readonly dialect: SchemaDialect;
  readonly version: WrittenVersion | undefined;
}

export interface WrittenVersion {
  readonly text: string;
  /** Where it is written, which may be in another file. It is the schema itself if the version is in its path. */
  readonly node: SchemaNode;
  /** Absent if the schema gives its version in a keyword or in its identity. */
  readonly place?: VersionPlace["kind"];
}

/** A place in a schema document. There is one object per place and dialect, so nodes compare with `===`. */
export interface SchemaNode {
  readonly document: SchemaDocument;
  readonly pointer: string;
  /** The object or array that holds this one; absent at the root. */
  readonly parent: SchemaNode | undefined;
  /** As written. For a subschema it is an object or a boolean, but a node can be any value in the file. */
  readonly value: Json;
  readonly dialect: SchemaDialect;
  /** The draft that its dialect builds on. */
  readonly draft: Draft;
  /** This node, unless it came from `readAs`: then the one that `child` finds at the same place. */
  readonly original: SchemaNode;
  /** The same place in another dialect, as when a request uses a schema. What is below it has that dialect too. */
  readAs(dialect: SchemaDialect): SchemaNode;
  /**
   * Makes a node that only refers to `target`, for a place that exists only through this node's `$ref`. A response
   * that is shared by reference thus has a schema of its own under each operation.
   */
  standIn(pointer: string, target: SchemaNode): SchemaNode;
  /** For a node that `standIn` made, its target. */
  readonly standsFor: SchemaNode | undefined;
  /** The node below this one, such as `child("properties", "id")`. Follows no reference. */
  child(...keys: (string | number)[]): SchemaNode | undefined;
  /**
   * The target of this node's `$ref`; a `$ref` in that target is not followed. A `$dynamicRef` or `$recursiveRef` is
   * read as if it were a plain `$ref`.
   */
  referenced(): SchemaNode | undefined;
}

export interface Example {
  readonly index: number;
  /** From `x-example-names`, or its name in an API description. */
  readonly name?: string;
  readonly value: Json;
  /** Where the value is written, for placing a finding. */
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
