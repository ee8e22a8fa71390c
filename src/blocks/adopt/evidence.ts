import { isContainer, isJsonObject, type Json, type JsonObject } from "../../data/json.js";
import type { Shape } from "../../schema/shape.js";
import { allowsTypeOf, type CaseProperty, type FlatCase, flatCasesOf, undeclaredShapes } from "./cases.js";
import { FITS, fitOf, isLeftOut, type ValueFit } from "./fit.js";
import { keyMeantBy, weightOfKey } from "./words.js";

/** How well a schema matches some values. Errors lower it only a little, or a block with drift would never match. */
export interface Evidence {
  /** How many keys the schema knows, at any depth. */
  readonly keys: number;
  /**
   * The score that ranks targets: `keys`, with more for a matching `const`, and less for repeats and unknown
   * keys.
   */
  readonly described: number;
  /** How unlikely the likeness is to be chance. A key counts by its rarity, and once however often it repeats. */
  readonly strength: number;
  /** The weighted share of top-level keys that the schema knows, in the value where that is lowest. */
  readonly share: number;
  /** How many different required properties are there. */
  readonly requiredShown: number;
  /** How many values are the schema's constant for their key, in any version. */
  readonly tags: number;
  /** How many values are nearly the constant for their key. */
  readonly nearTags: number;
  /** How many values say that the data is something else. */
  readonly contradictions: number;
  /** How many values list the choices instead of making one. */
  readonly listsOfChoices: number;
  /** How many values are an object or a list where the schema wants a plain value, or the other way round. */
  readonly misshapen: number;
  /** The weight of the keys that the schema declares or nearly does, whatever their values are. */
  readonly rarity: number;
  /** How many different keys the schema does not declare where they stand. */
  readonly strangers: number;
}

/**
 * A key that repeats in a list gains this much each time its count doubles, so one long list cannot outweigh the
 * rest.
 */
const REPEAT_FACTOR = 0.5;
const UNKNOWN_KEY_PENALTY = 0.6;
const TOP_PATH = /^(?:\/\*)*$/;
/** Shorter keys are never taken for misspellings: `id` is one letter away from too many others. */
export const SHORTEST_MISSPELT = 4;
/** Multiplies the strength when a value has all of several required properties, which is unlikely by chance. */
const WHOLE_FACTOR = 1.4;
const MOST_TIED_CASES = 8;
/** Only this many items of a list are compared. */
export const MOST_ITEMS = 50;
const MOST_KEYS_SPELLCHECKED = 50;

/** The least strength with which a value shows which property it is, under another name. */
const ENOUGH_FOR_A_RENAME = 0.7;
const LEAST_SHARE_OF_A_RENAME = 0.8;

/** @param seeksRenames Whether to try the value of an unknown key as that of each missing property. That is slow. */
export function evidenceFor(shape: Shape, values: readonly Json[], seeksRenames = false): Evidence {
  const tally = new Tally(seeksRenames);
  const { share, isWhole } = together(values.map((value) => tally.visit(value, [shape], "")));
  const keys = [...tally.keys.values()];
  const sumOf = (measure: (key: KeyTally) => number): number =>
    keys.reduce((sum, key) => sum + measure(key), 0);
  const described = sumOf(({ points, count }) => (points / count) * (1 + Math.log2(count) * REPEAT_FACTOR));
  const countOf = (fit: ValueFit): number => tally.fits.get(fit) ?? 0;
  const known = sumOf(({ count }) => count);
  // Keys that are only near to the schema's are no sign of it.
  const isOnlyNear = known === countOf(FITS.misspelt);
  return {
    keys: known,
    described: described - tally.withUnknownKeys.size * UNKNOWN_KEY_PENALTY,
    strength: isOnlyNear ? 0 : sumOf(({ strength }) => strength) * (isWhole ? WHOLE_FACTOR : 1),
    share,
    requiredShown: sumOf(({ required }) => Number(required)),
    tags: countOf(FITS.theConstant) + countOf(FITS.staleConstant),
    nearTags: countOf(FITS.nearConstant),
    contradictions: countOf(FITS.anotherConstant),
    misshapen: countOf(FITS.wrongStructure),
    listsOfChoices: countOf(FITS.listOfChoices),
    rarity: sumOf(({ weight }) => weight),
    strangers: tally.strangers.size,
  };
}

/** All the keys at one path. */
interface KeyTally {
  count: number;
  points: number;
  strength: number;
  readonly required: boolean;
  readonly weight: number;
}

/** How like the schema's data a value is at its top level. */
interface Likeness {
  readonly share: number;
  /** Whether it shows all of several required properties. */
  readonly isWhole: boolean;
}

const NEUTRAL: Likeness = { share: 1, isWhole: false };
const UNLIKE: Likeness = { share: 0, isWhole: false };

class Tally {
  /** By path. `*` stands for any index or map key, so `/lines/0/sku` and `/lines/1/sku` count together. */
  readonly keys = new Map<string, KeyTally>();
  /** The paths of objects with keys that the schema does not know. */
  readonly withUnknownKeys = new Set<string>();
  /** How many values fit in each way. */
  readonly fits = new Map<ValueFit, number>();
  readonly strangers = new Set<string>();

  constructor(private readonly seeksRenames: boolean) {}

  visit(value: Json, shapes: readonly Shape[], path: string): Likeness {
    if (isLeftOut(value)) return NEUTRAL;
    if (typeof value !== "object" || value === null)
      return shapes.some((shape) => allowsTypeOf(shape, value)) ? NEUTRAL : UNLIKE;
    const cases = shapes.flatMap(flatCasesOf).filter(({ shape }) => allowsTypeOf(shape, value));
    if (cases.length === 0) return UNLIKE;
    if (isJsonObject(value)) return this.#visitObject(value, likeliestCases(cases, value), path);
    const itemShapes = cases.flatMap(({ items }) => items);
    return together(value.slice(0, MOST_ITEMS).map((item) => this.visit(item, itemShapes, `${path}/*`)));
  }

  #visitObject(object: JsonObject, cases: readonly FlatCase[], path: string): Likeness {
    const [flatCase] = cases as [FlatCase];
    // `$schema` is there for editors, so it never counts as an unknown key.
    const entries = Object.entries(object).filter(([key]) => key !== "$schema");
    const mapped: Likeness[] = [];
    let known = 0;
    let total = 0;
    for (const [key, value] of entries) {
      const member = flatCase.members.get(key);
      const shapes = distinct(
        cases.flatMap((each) => each.members.get(key)?.shapes ?? undeclaredShapes(each, key)),
      );
      if (member !== undefined) {
        const fit = fitOf(key, member, value);
        total += member.weight;
        known += member.weight * fit.known;
        this.#count(`${path}/${key}`, member, fit);
        this.visit(value, shapes, `${path}/${key}`);
      } else if (shapes.length > 0) {
        mapped.push(this.visit(value, shapes, `${path}/*`));
      } else {
        const weight = weightOfKey(key);
        total += weight;
        if (flatCase.members.size > 0) known += weight * this.#visitStranger(key, object, flatCase, path);
      }
    }
    if (total === 0) return together(mapped);
    return { share: known / total, isWhole: TOP_PATH.test(path) && showsAllRequired(flatCase, object) };
  }

  /** How much an undeclared key counts as known, since it stands for a declared one. */
  #visitStranger(key: string, object: JsonObject, flatCase: FlatCase, path: string): number {
    this.strangers.add(`${path}/${key}`);
    const isShort = Object.keys(object).length <= MOST_KEYS_SPELLCHECKED;
    const slip = isShort && (misspeltAs(key, flatCase, object) ?? outdentedAs(key, flatCase, object));
    const meant = slip || (isShort && this.seeksRenames && renamedAs(key, flatCase, object));
    if (!meant) {
      this.withUnknownKeys.add(path);
      return 0;
    }
    this.#count(`${path}/${key}`, { weight: slip ? weightOfKey(key) : 0, required: false }, FITS.misspelt);
    this.visit(object[key] as Json, meant.shapes, `${path}/${key}`);
    return FITS.misspelt.known;
  }

  #count(path: string, { weight, required }: Omit<CaseProperty, "shapes">, fit: ValueFit): void {
    const { known, credit, bonus } = fit;
    this.fits.set(fit, (this.fits.get(fit) ?? 0) + 1);
    const tally = this.keys.get(path) ?? {
      count: 0,
      points: 0,
      strength: -Infinity,
      required,
      weight,
    };
    tally.count++;
    tally.points += known + bonus;
    tally.strength = Math.max(tally.strength, weight * credit + bonus);
    this.keys.set(path, tally);
  }
}

/** The cases that best fit the object's keys and constants. */
function likeliestCases(cases: readonly FlatCase[], object: JsonObject): readonly FlatCase[] {
  if (cases.length === 1) return cases;
  const entries = Object.entries(object);
  const scores = cases.map(({ members }) =>
    entries.reduce((sum, [key, value]) => {
      const member = members.get(key);
      const { credit, bonus } = member ? fitOf(key, member, value) : { credit: 0, bonus: 0 };
      return sum + credit + bonus;
    }, 0),
  );
  const best = scores.reduce((highest, score) => Math.max(highest, score));
  return cases.filter((_, index) => scores[index] === best).slice(0, MOST_TIED_CASES);
}

function misspeltAs(key: string, { members }: FlatCase, object: JsonObject): CaseProperty | undefined {
  const meant = key.length < SHORTEST_MISSPELT ? undefined : keyMeantBy(key, members.keys());
  return meant === undefined || Object.hasOwn(object, meant) ? undefined : members.get(meant);
}

/** In YAML, keys that lack their indent stand beside their parent, and leave it empty. */
function outdentedAs(key: string, { members }: FlatCase, object: JsonObject): CaseProperty | undefined {
  return Object.keys(object)
    .filter((name) => object[name] === null)
    .flatMap((name) => members.get(name)?.shapes ?? [])
    .flatMap(flatCasesOf)
    .find((inner) => inner.members.has(key))
    ?.members.get(key);
}

/** The missing property whose keys the value of an unknown key has. */
function renamedAs(key: string, { members }: FlatCase, object: JsonObject): CaseProperty | undefined {
  const value = object[key] as Json;
  if (!isContainer(value)) return undefined;
  let best: CaseProperty | undefined;
  let toBeat = ENOUGH_FOR_A_RENAME - Number.EPSILON;
  for (const [name, member] of members) {
    if (Object.hasOwn(object, name)) continue;
    const { share, strength } = evidenceFor(member.shapes[0] as Shape, [value]);
    if (share >= LEAST_SHARE_OF_A_RENAME && strength > toBeat) [best, toBeat] = [member, strength];
  }
  return best;
}

function showsAllRequired({ members }: FlatCase, object: JsonObject): boolean {
  const required = [...members].filter(([, member]) => member.required);
  return required.length > 1 && required.every(([key]) => Object.hasOwn(object, key));
}

/** A list or a map matches only as well as its worst element. */
function together(elements: readonly Likeness[]): Likeness {
  return {
    share: elements.reduce((lowest, { share }) => Math.min(lowest, share), 1),
    isWhole: elements.some(({ isWhole }) => isWhole),
  };
}

function distinct(shapes: readonly Shape[]): readonly Shape[] {
  return shapes.length < 2 ? shapes : [...new Set(shapes)];
}
