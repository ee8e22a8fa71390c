import type { Json } from "../../data/json.js";
import type { SchemaNode } from "../../schema/types.js";
import type { ChoiceCase } from "../view/choices.js";
import type { MemberKey } from "../view/keys.js";
import type { ValueKind } from "../view/values.js";
import type { View } from "../view/view.js";
import type { Prover } from "./prover.js";

/**
 * What a demand or a difference is about: the name of a keyword or member, or the subschema itself. A doubt is
 * traced to the differences that share a topic with it.
 */
export type Topic = string | SchemaNode;

/** A member that must be present, and what its value and its name must be like. */
export interface WantedMember extends Partial<ChoiceCase> {
  readonly key: MemberKey;
  readonly nameFails?: readonly SchemaNode[];
  /** The very value that it must have. */
  readonly value?: Json;
}

/** A way to fail a demand: what the value, and perhaps one member of it, must be like. */
export interface Breach extends Partial<ChoiceCase> {
  readonly members?: readonly WantedMember[];
}

/** One thing that a schema asks of a value. */
export interface Demand {
  readonly keyword: string;
  readonly topics: readonly Topic[];
  /** The kinds of value that it concerns; by default, all. */
  readonly kinds?: readonly ValueKind[];
  /** The member that it concerns. */
  readonly key?: MemberKey;
  /**
   * Set for `not`, `oneOf` and the like, where widening a subschema can refuse a value. The trace does not enter
   * their subschemas.
   */
  readonly breaksByWidening?: boolean;
  /** Set when `isMetBy` splits the view into cases itself, so that the prover need not. */
  readonly triesCases?: boolean;
  /** Judges one value of those kinds. */
  allows?(value: Json): boolean;
  /** True only if it is proved for every value of those kinds that the view has. */
  isMetBy(known: View, prover: Prover): boolean;
  /** Where to look for a witness. They need not cover every way to fail. */
  breaches(known: View): Breach[];
}

/** Lists what one family of keywords in the reader's view (`wanted`) demands of the writer's view (`known`). */
export type DemandSource = (wanted: View, known: View) => Iterable<Demand>;
