import { MemoHolder } from "../../basics/collections.js";
import type { Json, JsonType } from "../../data/json.js";
import { constraintsOf } from "../load/dialect.js";
import type { Choice, Shape } from "../shape.js";
import type { SchemaNode } from "../types.js";
import { choicesOf } from "./choices.js";
import { keywordIn, textOf } from "./nodes.js";
import { typesOf } from "./types.js";

/** The constraints that neither hold a subschema nor name a property. */
const LEAF_KEYWORDS = new Set([
  ...["type", "enum", "const", "format", "pattern", "minLength", "maxLength"],
  ...["minimum", "maximum", "exclusiveMinimum", "exclusiveMaximum", "multipleOf"],
]);
const NONE: readonly never[] = [];

export function isLeaf(node: SchemaNode): boolean {
  return Object.keys(constraintsOf(node)).every((keyword) => LEAF_KEYWORDS.has(keyword));
}

/** The shape of a simple subschema such as `{type: "string"}`. Most are like this, and need no merging. */
export class LeafShape extends MemoHolder implements Shape {
  readonly nodes: readonly SchemaNode[];
  readonly definition = undefined;
  readonly title: string | undefined;
  readonly description: string | undefined;
  readonly types: readonly JsonType[] | undefined;
  readonly choices: readonly Choice[] | undefined;
  readonly properties = NONE;
  readonly forbidden = NONE;
  readonly patternProperties = NONE;
  readonly additionalProperties = true;
  readonly prefixItems = NONE;
  readonly items = true;
  readonly splits = NONE;
  readonly branches = NONE;
  readonly isWidened = false;

  constructor(node: SchemaNode) {
    super();
    const constraints = constraintsOf(node);
    this.nodes = [node];
    this.title = textOf(this.keyword("title"));
    this.description = textOf(this.keyword("description"));
    this.choices = "enum" in constraints || "const" in constraints ? choicesOf(this, NONE) : undefined;
    const { type } = constraints;
    this.types =
      typeof type === "string" && this.choices === undefined ? [type as JsonType] : typesOf(this, NONE);
  }

  get cases(): readonly Shape[] {
    return [this];
  }

  keyword(name: string): Json | undefined {
    return keywordIn(this.nodes, name);
  }
}
