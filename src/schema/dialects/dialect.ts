import type { Json, JsonObject } from "../../data/json.js";
import { DRAFTS } from "../drafts.js";
import type { Draft, HttpRole, SchemaNode } from "../types.js";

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
  /** Keywords that hold a subschema and that `means` may add. `child` gives a node for one, though it is not written. */
  readonly implies?: readonly string[];
  /** How the target of a `$ref` is read, if not in its own dialect. */
  readTarget?(target: SchemaNode): SchemaNode;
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
