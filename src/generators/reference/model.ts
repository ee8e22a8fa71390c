import type { Json } from "../../data/json.js";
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
  readonly routes: readonly PlacedRoute[];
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
  /** Without those that `cases` show. */
  readonly fields: readonly Field[];
  readonly variants: readonly Variant[];
  /** How the cases go together, such as "A value must fit exactly one of these." */
  readonly casesLead: string;
  readonly cases: readonly CaseSection[];
  /** The definitions that it includes through `allOf`, or uses in a case. */
  readonly includes: readonly SchemaNode[];
}

/** What an object needs in one case, beside the fields that all cases share. */
export interface CaseSection {
  /** Such as "when `kind` is `card`" or "in variant `ci`". */
  readonly condition: string;
  /** A variant's name, if the condition does not give it. */
  readonly name: string | undefined;
  readonly description: string | undefined;
  readonly deprecated: boolean;
  readonly constraints: readonly string[];
  readonly fields: readonly Field[];
}

/** A section's own fields, then those of its cases. */
export function fieldsIn({ fields, cases }: Section): Field[] {
  return [...fields, ...cases.flatMap((one) => one.fields)];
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
  /** Its values, or its items' values, where any has a meaning or a label. */
  readonly meanings: readonly Choice[];
  readonly description: string | undefined;
  /** The descriptions that it has only in some cases. */
  readonly caseDescriptions: readonly { readonly condition: string; readonly description: string }[];
  readonly examples: readonly Json[];
  /** The cases that are shown as schema text, because there are too many to open. */
  readonly unopened: readonly SchemaNode[];
  readonly deprecated: boolean;
}

/** Joined, the texts read like "array of Line or null". */
export type TypeWords = readonly TypePart[];

export interface TypePart {
  readonly text: string;
  /** The definition that the text names. */
  readonly definition?: SchemaNode | undefined;
}

export interface Variant {
  readonly name: TypePart;
  /** What tells it from the others, such as "`kind` is `card`". */
  readonly when: string | undefined;
  readonly description: string | undefined;
  readonly deprecated: boolean;
  /** Whether one of the section's `cases` shows it. */
  readonly hasCase: boolean;
}

export interface PlacedRule extends Rule {
  /** What `self` is; empty for the whole value. */
  readonly place: string;
}

export interface PlacedRoute extends Route {
  /** The branch that holds it, such as "in variant `ci`"; empty if it is tried for every value. */
  readonly place: string;
}
