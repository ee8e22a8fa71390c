import type { Json, JsonObject } from "../../data/json.js";
import type { DataFault } from "../../findings/finding.js";
import { DRAFTS } from "../drafts.js";
import type { Omissions } from "../evaluate/place.js";
import type { Draft, HttpRole, Rule, SchemaNode } from "../types.js";

/**
 * A draft of JSON Schema, with a table of the keywords that a kind of file adds or changes. The table is applied in
 * one place, `constraintsOf`, so the validator, `Shape` and `diff` only ever see standard keywords.
 */
export interface SchemaDialect {
  /** For messages and pages: "OpenAPI 3.0", "draft 07". */
  readonly name: string;
  readonly draft: Draft;
  /** Whether requests and responses use its schemas. */
  readonly hasRoles?: boolean;
  /** Set if it is another dialect, as a request or a response reads it. */
  readonly role?: HttpRole;
  readonly keywords?: Readonly<Record<string, DialectKeyword>>;
  /** Keywords that are read through `child`, and that `means` may add or change. `child` gives what `means` made of one. */
  readonly implies?: readonly string[];
  /** How the target of a `$ref` is read, if not in its own dialect. */
  readTarget?(target: SchemaNode): SchemaNode;
  /** Set if `validate` fills in defaults before it judges a value. */
  withDefaults?(node: SchemaNode, value: Json): Json;
  /** The dialect's own kind of rule, which stands in place of `x-rules`. */
  readonly rules?: DialectRules;
}

interface DialectRules {
  readonly keyword: string;
  /** The rules of this node itself. */
  of(node: SchemaNode): Rule[];
  /** Runs those of a node and of all below it, on a value that passes the schema. */
  run(node: SchemaNode, value: Json, omissions: Omissions): DataFault[];
}

export interface DialectKeyword {
  /** A draft 07 schema for the keyword's value. It replaces the base draft's, if that has the keyword. */
  readonly form?: Json;
  /**
   * Rewrites the constraints of a node that has this keyword: `{ type: "string" }` with `nullable: true` gives
   * `{ type: ["string", "null"] }`. It must not change its argument, nor ask for this node's own `constraintsOf`.
   */
  means?(constraints: Readonly<JsonObject>, node: SchemaNode): Readonly<JsonObject>;
}

const PLAIN = new Map(DRAFTS.map((draft) => [draft, { name: `draft ${draft}`, draft }]));

/** The draft as the standard has it. */
export function plainDialect(draft: Draft): SchemaDialect {
  return PLAIN.get(draft) as SchemaDialect;
}

/** The row of a node's dialect for a keyword. */
export function dialectKeyword(
  { dialect: { keywords } }: SchemaNode,
  name: string,
): DialectKeyword | undefined {
  return keywords && Object.hasOwn(keywords, name) ? keywords[name] : undefined;
}

/** What a node refers to, if that leads into a dialect with its own kind of rule, as from a plain schema into a CRD. */
export function targetWithOwnRules(node: SchemaNode): SchemaNode | undefined {
  const target = node.dialect.rules ? undefined : node.referenced();
  return target?.dialect.rules ? target : undefined;
}
