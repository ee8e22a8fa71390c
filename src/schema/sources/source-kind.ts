import type { Json } from "../../data/json.js";
import type { SchemaDialect } from "../dialects/dialect.js";
import type {
  ApiOutline,
  HttpBody,
  SchemaDocument,
  SchemaNode,
  WrittenExample,
  WrittenVersion,
} from "../types.js";

/** One kind of file that holds schemas. To add a kind, write one of these and list it in `index.ts`. */
export interface SourceKind {
  /** Whether a file with this content is of this kind. */
  recognises(content: Json): boolean;
  /** The dialect of the file's schemas, if the kind of file fixes it. */
  dialectOf?(content: Json): SchemaDialect;
  /** The schemas in the file, in the order written. If two have the same node, the second is another name for the first. */
  findEntries(document: SchemaDocument): FoundEntry[];
  /** For an API description. It is asked for after `findEntries`. */
  outlineOf?(document: SchemaDocument): ApiOutline;
  /** The version of the entry at this node. It is asked for late, so it may follow references. */
  versionOf(node: SchemaNode): WrittenVersion | undefined;
}

export interface FoundEntry {
  readonly node: SchemaNode;
  /** Unique in the file, and without a slash: `Kiln` in the target `api#Kiln`. Empty if the file is one schema. */
  readonly key: string;
  /** Targets that need no file name, such as `Kiln@v1`. Messages use the first. */
  readonly ownNames?: readonly string[];
  readonly label?: string;
  readonly examples?: readonly WrittenExample[];
  readonly http?: HttpBody;
}
