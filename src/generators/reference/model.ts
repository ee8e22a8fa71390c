import type { Choice } from "../../schema/shape.js";
import type { Example, Route, Rule, SchemaNode } from "../../schema/types.js";

/*
 * A schema in plain words, in no output format. A `description` is the author's own text, unescaped.
 * Sentences that we word (constraints, conditions, places) are plain text with Markdown code spans.
 */

export interface Page {
  readonly file: string;
  readonly id: string | undefined;
  readonly version: string | undefined;
  readonly root: Section;
  /** The file's own definitions, then those that it uses and no other page shows. */
  readonly definitions: readonly Section[];
  readonly rules: readonly PlacedRule[];
  readonly routes: readonly Route[];
  readonly examples: readonly Example[];
}

/** A schema's root or one of its definitions. */
export interface Section {
  readonly node: SchemaNode;
  readonly title: string;
  /** The anchor that GitHub gives to a heading with this title. Unique on its page. */
  readonly anchor: string;
  readonly description: string | undefined;
  readonly deprecated: boolean;
  readonly type: TypeWords;
  readonly constraints: readonly string[];
  readonly choices: readonly Choice[];
  readonly fields: readonly Field[];
  readonly variants: readonly Variant[];
}

/** A property. Those nested in it follow it, each with a greater `depth`. */
export interface Field {
  /** Such as `lines[].sku`. `*` stands for any other name, and `/pattern/` for the names that match. */
  readonly path: string;
  readonly name: string;
  readonly depth: number;
  readonly type: TypeWords;
  readonly required: boolean;
  /** When an optional property is required, such as "when `kind` is `card`". */
  readonly requiredWhen: readonly string[];
  readonly constraints: readonly string[];
  /** Its values, or its items' values, where any has a meaning. */
  readonly meanings: readonly Choice[];
  readonly description: string | undefined;
  readonly deprecated: boolean;
}

/** Joined, the texts read like "array of Line or null". */
export type TypeWords = readonly TypePart[];

export interface TypePart {
  readonly text: string;
  /** The definition that the text names. */
  readonly definition?: SchemaNode;
}

export interface Variant {
  readonly name: TypePart;
  /** What tells it from the others, such as "`kind` is `card`". */
  readonly when: string | undefined;
  readonly description: string | undefined;
}

export interface PlacedRule extends Rule {
  /** What `self` is; empty for the whole value. */
  readonly place: string;
}
