import type { Json, JsonType } from "../data/json.js";
import type { SchemaNode } from "./types.js";

/**
 * A subschema in a simple form, which generators, contracts and `adopt` all read: references are followed,
 * `allOf` is merged, and the differences between drafts are gone. `{allOf: [{$ref: Base}, {required: ["id"]}]}`
 * has the properties of Base, with `id` required.
 * Its parts are worked out on first use, so a recursive schema is a cycle of shapes. A walk through properties
 * or items must remember the shapes, or the `definition`s, that it has passed.
 */
export interface Shape {
  /** The subschemas that were merged into this one, the outermost first. */
  readonly nodes: readonly SchemaNode[];
  /** The definition or file that a `$ref` led to, if one did. */
  readonly definition: SchemaNode | undefined;
  readonly title: string | undefined;
  readonly description: string | undefined;
  /**
   * The allowed types. Without `type`, they come from `enum`, `const` or the branches, or are guessed from
   * keywords (`minLength` suggests a string). Undefined: any.
   */
  readonly types: readonly JsonType[] | undefined;
  /** The only values allowed, from `const`, `enum` or a `oneOf` of `const`s. */
  readonly choices: readonly Choice[] | undefined;
  /**
   * In the order written. Includes those that only `then`, `else` or a dependency declares, but not those of
   * branches.
   */
  readonly properties: readonly Property[];
  /** Names that the schema mentions only to refuse them. They are not among `properties`. */
  readonly forbidden: readonly string[];
  readonly patternProperties: readonly { readonly pattern: string; readonly shape: Shape }[];
  /** Undeclared properties: false if refused, true if anything is allowed, else their shape. */
  readonly additionalProperties: Shape | boolean;
  /** The leading items of a tuple. */
  readonly prefixItems: readonly Shape[];
  /** The items after those: false if refused, true if anything is allowed, else their shape. */
  readonly items: Shape | boolean;
  /**
   * Every way in which its values differ: each union, `if` and set of dependencies, one level deep. The `own` shape
   * of a case has the next level. `branches` opens one of these unions, and `properties` sums up the conditions.
   */
  readonly splits: readonly Split[];
  /**
   * The members of one `oneOf` or `anyOf`, unless they are `choices` or only say what is required.
   * Any further union, nested or beside it, gives the `branches` of each branch's `whole`.
   * A walk down through `whole` always ends, so it needs no limit of its own.
   */
  readonly branches: readonly Branch[];
  /**
   * The shape with all its unions flattened: the ends of that walk, in the order written.
   * `{oneOf: [A, {anyOf: [B, C]}]}` gives A, B and C, each merged with what stands around it.
   * A shape without branches is its own only case.
   */
  readonly cases: readonly Shape[];
  /**
   * True for a case that still has unions, because opening them would pass `MOST_CASES`. It has no
   * `branches`, and allows all that they do: their properties are its own, optional and "in some variants".
   */
  readonly isWidened: boolean;
  /** The value of a keyword (`format`, `default`, `x-placeholder`) in the outermost node that has it. */
  keyword(name: string): Json | undefined;
}

export interface Choice {
  readonly value: Json;
  readonly description: string | undefined;
  /** From `x-enum-labels`. */
  readonly label: string | undefined;
}

export interface Property {
  readonly name: string;
  readonly shape: Shape;
  readonly required: boolean;
  /** Conditions under which an optional property is required, in words that follow "required": "when `kind` is `card`". */
  readonly requiredWhen: readonly string[];
  /** Conditions under which it must be absent, in the same wording. */
  readonly refusedWhen: readonly string[];
  /**
   * True if only a `then`, an `else` or a dependency declares it. Its shape then applies only under those
   * conditions.
   */
  readonly conditional: boolean;
  /** The schemas that `then`, `else` and dependencies give it, each with its condition. */
  readonly narrowings: readonly Narrowing[];
}

export interface Narrowing {
  /** Worded as in `requiredWhen`. */
  readonly condition: string;
  readonly shape: Shape;
}

export interface Split {
  readonly keyword: "oneOf" | "anyOf" | "if" | "dependencies";
  readonly cases: readonly ShapeCase[];
}

/** A subschema that applies to only some values: a branch of a union, a `then`, an `else` or a dependency. */
export interface ShapeCase {
  /** From `x-variant`. */
  readonly variant: string | undefined;
  readonly node: SchemaNode;
  /** The subschema alone. */
  readonly own: Shape;
  readonly required: readonly string[];
  /** When it applies, such as "`kind` is `card`". Undefined for a branch. */
  readonly clause: string | undefined;
  /** For a `then`, its `if`. */
  readonly test: SchemaNode | undefined;
}

export interface Branch extends ShapeCase {
  /** The branch merged with its parent, without the properties that the branch forbids. */
  readonly whole: Shape;
}
