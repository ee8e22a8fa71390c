import { appendTo } from "../../basics/collections.js";
import type { Json } from "../../data/json.js";
import type { SchemaDialect } from "../dialects/dialect.js";
import type {
  HttpBody,
  SchemaDocument,
  SchemaEntry,
  SchemaNode,
  WrittenExample,
  WrittenVersion,
} from "../types.js";
import { configuredVersionOf, versionRuleOf } from "../versions/configured.js";
import { asyncApiSource } from "./api/asyncapi.js";
import { openApiSource } from "./api/openapi.js";
import { swaggerSource } from "./api/swagger.js";
import { crdSource } from "./crd.js";
import { jsonSchemaSource } from "./json-schema.js";
import type { FoundEntry, SourceKind } from "./source-kind.js";

/** The first kind that recognises a file reads it. JSON Schema takes any file, so it stays last. */
export const SOURCE_KINDS: readonly SourceKind[] = [
  openApiSource,
  swaggerSource,
  asyncApiSource,
  crdSource,
  jsonSchemaSource,
];

export function sourceKindOf(content: Json): SourceKind {
  return SOURCE_KINDS.find((kind) => kind.recognises(content)) as SourceKind;
}

export function readEntries(document: SchemaDocument, kind: SourceKind): SchemaEntry[] {
  const byNode = new Map<SchemaNode, FoundEntry[]>();
  for (const found of kind.findEntries(document)) appendTo(byNode, found.node, found);
  return Array.from(byNode, ([node, found]) => new LoadedEntry(node, found, kind));
}

class LoadedEntry implements SchemaEntry {
  readonly key: string;
  readonly otherKeys: readonly string[];
  readonly ownNames: readonly string[];
  readonly label: string | undefined;
  readonly examples: readonly WrittenExample[];
  readonly http: HttpBody | undefined;

  constructor(
    readonly node: SchemaNode,
    found: readonly FoundEntry[],
    private readonly kind: SourceKind,
  ) {
    const [key = "", ...otherKeys] = found.map((each) => each.key);
    this.key = key;
    this.otherKeys = otherKeys;
    this.ownNames = found.flatMap((each) => each.ownNames ?? []);
    this.label = found[0]?.label;
    this.examples = found.flatMap((each) => each.examples ?? []);
    this.http = found[0]?.http;
  }

  get name(): string {
    const file = this.node.document.registry.families.nameOf(this.node.document.file);
    return this.ownNames[0] ?? (this.key === "" ? file : `${file}#${this.key}`);
  }

  get dialect(): SchemaDialect {
    return this.node.dialect;
  }

  get version(): WrittenVersion | undefined {
    const { document } = this.node;
    return versionRuleOf(document) ? configuredVersionOf(document) : this.kind.versionOf(this.node);
  }
}
