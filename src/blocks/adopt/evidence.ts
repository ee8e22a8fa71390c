import { isJsonObject, type Json, type JsonObject } from "../../data/json.js";
import { isPlaceholder } from "../../data/placeholders.js";
import { nearest } from "../../findings/nearest.js";
import type { Shape } from "../../schema/shape.js";
import { allowsTypeOf, type Form, formsOf, type Member, undeclaredShapes, wantsScalarLike } from "./forms.js";
import { weightOfKey } from "./words.js";

/** How well a schema accounts for some values. Drift lowers it only a little, or drift could never be found. */
export interface Evidence {
  /** How many keys the schema knows, at any depth. */
  readonly keys: number;
  /** That count with constants worth more, repeats less, and a little off for unknown keys. It ranks targets. */
  readonly described: number;
  /** How unlikely the likeness is to be chance. A key counts by its rarity, and once however often it repeats. */
  readonly strength: number;
  /** The weighted share of top-level keys that the schema knows, in the value where that is lowest. */
  readonly share: number;
  /** How many different required properties are there. */
  readonly requiredShown: number;
}

/** How a value suits its property. */
interface Suit {
  /** How far the key counts as one that the schema describes. */
  readonly known: number;
  /** The part of the key's weight that it adds to the strength. */
  readonly credit: number;
  readonly bonus: number;
}

const SUITS = {
  theConstant: { known: 1, credit: 1, bonus: 1 },
  oneOfTheChoices: { known: 1, credit: 1, bonus: 0.4 },
  rightType: { known: 1, credit: 1, bonus: 0 },
  wrongScalar: { known: 1, credit: 0.85, bonus: 0 },
  misspelt: { known: 0.6, credit: 0.6, bonus: 0 },
  wrongStructure: { known: 0.25, credit: 0.25, bonus: 0 },
  /** Such as another `kind`: the data says that it is something else. */
  anotherConstant: { known: 0, credit: 0, bonus: -1.5 },
} satisfies Record<string, Suit>;

/** What each doubling of a key's repeats adds, so that one long list does not outweigh the document around it. */
const REPEAT_FACTOR = 0.5;
const STRANGER_PENALTY = 0.6;
const TOP_PATH = /^(?:\/\*)*$/;
/** A shorter key is one slip from too many others. */
export const SHORTEST_MISSPELT = 4;
/** Showing every one of several required properties is itself unlikely by chance. */
const WHOLE_FACTOR = 1.4;
const MOST_TIED_FORMS = 8;
/** The first items of a long list say all that the rest would. */
export const MOST_ITEMS = 50;
const MOST_KEYS_SPELLCHECKED = 50;

export function evidenceFor(shape: Shape, values: readonly Json[]): Evidence {
  const tally = new Tally();
  const { share, isWhole } = together(values.map((value) => tally.visit(value, [shape], "")));
  const keys = [...tally.keys.values()];
  const sumOf = (measure: (key: KeyTally) => number): number =>
    keys.reduce((sum, key) => sum + measure(key), 0);
  const described = sumOf(({ points, count }) => (points / count) * (1 + Math.log2(count) * REPEAT_FACTOR));
  return {
    keys: sumOf(({ count }) => count),
    described: described - tally.withStrangers.size * STRANGER_PENALTY,
    strength: sumOf(({ strength }) => strength) * (isWhole ? WHOLE_FACTOR : 1),
    share,
    requiredShown: sumOf(({ required }) => Number(required)),
  };
}

/** All the keys at one path. */
interface KeyTally {
  count: number;
  points: number;
  strength: number;
  readonly required: boolean;
}

/** How like the schema's data a value is at its top level. */
interface Likeness {
  readonly share: number;
  /** Whether it shows all of several required properties. */
  readonly isWhole: boolean;
}

const NEUTRAL: Likeness = { share: 1, isWhole: false };
const ALIEN: Likeness = { share: 0, isWhole: false };

class Tally {
  /** By path, with every index and map key alike. */
  readonly keys = new Map<string, KeyTally>();
  /** The paths of objects with keys that the schema does not know. */
  readonly withStrangers = new Set<string>();

  visit(value: Json, shapes: readonly Shape[], path: string): Likeness {
    if (isLeftOut(value)) return NEUTRAL;
    if (typeof value !== "object" || value === null)
      return shapes.some((shape) => allowsTypeOf(shape, value)) ? NEUTRAL : ALIEN;
    const forms = shapes.flatMap(formsOf).filter(({ shape }) => allowsTypeOf(shape, value));
    if (forms.length === 0) return ALIEN;
    if (isJsonObject(value)) return this.#visitObject(value, likeliestForms(forms, value), path);
    const itemShapes = forms.flatMap(({ items }) => items);
    return together(value.slice(0, MOST_ITEMS).map((item) => this.visit(item, itemShapes, `${path}/*`)));
  }

  #visitObject(object: JsonObject, forms: readonly Form[], path: string): Likeness {
    const [form] = forms as [Form];
    // Editors read `$schema` as an address, so it is no stranger anywhere.
    const entries = Object.entries(object).filter(([key]) => key !== "$schema");
    const mapped: Likeness[] = [];
    let known = 0;
    let total = 0;
    for (const [key, value] of entries) {
      const member = form.members.get(key);
      const shapes = distinct(
        forms.flatMap((each) => each.members.get(key)?.shapes ?? undeclaredShapes(each, key)),
      );
      if (member !== undefined) {
        const suit = suitOf(member, value);
        total += member.weight;
        known += member.weight * suit.known;
        this.#count(`${path}/${key}`, member, suit);
        this.visit(value, shapes, `${path}/${key}`);
      } else if (shapes.length > 0) {
        mapped.push(this.visit(value, shapes, `${path}/*`));
      } else {
        const weight = weightOfKey(key);
        total += weight;
        if (entries.length <= MOST_KEYS_SPELLCHECKED && isMisspelt(key, form, object)) {
          known += weight * SUITS.misspelt.known;
          this.#count(`${path}/${key}`, { weight, required: false }, SUITS.misspelt);
        } else if (form.members.size > 0) this.withStrangers.add(path);
      }
    }
    if (total === 0) return together(mapped);
    return { share: known / total, isWhole: TOP_PATH.test(path) && showsAllRequired(form, object) };
  }

  #count(path: string, { weight, required }: Omit<Member, "shapes">, { known, credit, bonus }: Suit): void {
    const tally = this.keys.get(path) ?? { count: 0, points: 0, strength: -Infinity, required };
    tally.count++;
    tally.points += known + bonus;
    tally.strength = Math.max(tally.strength, weight * credit + bonus);
    this.keys.set(path, tally);
  }
}

/** The branches that the object's own keys and constants point to. */
function likeliestForms(forms: readonly Form[], object: JsonObject): readonly Form[] {
  if (forms.length === 1) return forms;
  const entries = Object.entries(object);
  const scores = forms.map(({ members }) =>
    entries.reduce((sum, [key, value]) => {
      const member = members.get(key);
      const { credit, bonus } = member ? suitOf(member, value) : { credit: 0, bonus: 0 };
      return sum + credit + bonus;
    }, 0),
  );
  const best = scores.reduce((highest, score) => Math.max(highest, score));
  return forms.filter((_, index) => scores[index] === best).slice(0, MOST_TIED_FORMS);
}

function suitOf({ shapes }: Member, value: Json): Suit {
  const [shape] = shapes as [Shape];
  if (isLeftOut(value)) return SUITS.rightType;
  if (!allowsTypeOf(shape, value))
    return wantsScalarLike(shape, value) ? SUITS.wrongScalar : SUITS.wrongStructure;
  const { choices } = shape;
  if (choices === undefined || typeof value !== "string") return SUITS.rightType;
  if (choices.some((choice) => choice.value === value))
    return choices.length === 1 ? SUITS.theConstant : SUITS.oneOfTheChoices;
  const isSlip = choices.length > 1 || nearest(value, [String(choices[0]?.value)]) !== undefined;
  return isSlip ? SUITS.wrongScalar : SUITS.anotherConstant;
}

function isMisspelt(key: string, { members }: Form, object: JsonObject): boolean {
  const meant = key.length < SHORTEST_MISSPELT ? undefined : nearest(key, members.keys());
  return meant !== undefined && !Object.hasOwn(object, meant);
}

function showsAllRequired({ members }: Form, object: JsonObject): boolean {
  const required = [...members].filter(([, member]) => member.required);
  return required.length > 1 && required.every(([key]) => Object.hasOwn(object, key));
}

function isLeftOut(value: Json): boolean {
  return value === null || (typeof value === "string" && isPlaceholder(value));
}

/** A list or a map is as much the schema's as its least likely element. */
function together(elements: readonly Likeness[]): Likeness {
  return {
    share: elements.reduce((lowest, { share }) => Math.min(lowest, share), 1),
    isWhole: elements.some(({ isWhole }) => isWhole),
  };
}

function distinct(shapes: readonly Shape[]): readonly Shape[] {
  return shapes.length < 2 ? shapes : [...new Set(shapes)];
}
