import { cached, memoised } from "../../basics/collections.js";
import { casesOpenTo, withExclusions } from "../view/branches.js";
import { type ChoiceCase, isCondition, type SchemaChoice } from "../view/choices.js";
import { clash } from "../view/clash.js";
import { type MemberKey, mayEvaluate } from "../view/keys.js";
import { allUnder } from "../view/surroundings.js";
import { finiteValuesOf, kindOf, typesOf } from "../view/values.js";
import type { View } from "../view/view.js";
import { Assumptions } from "./assumptions.js";
import type { Demand } from "./demand.js";
import { demandsOf } from "./demands/index.js";
import { isContradictory, possibleKindsOf } from "./emptiness.js";

/** With more choices than this, each is tried alone rather than in every combination. */
const MAX_COMBINED_CHOICES = 3;

/** These can rule out a member without naming it. */
const BEAR_ON_ANY_MEMBER = ["unevaluatedProperties", "unevaluatedItems", "propertyNames", "maxItems"];

/** Proves that one schema accepts all that another does. `false` always means "not proved". */
export class Prover {
  /**
   * A prover that assumes nothing about undeclared properties. That assumption makes more proofs succeed, which is
   * unsound where a schema must fail, as under `not`.
   */
  readonly strict: Prover;
  readonly #assumptions: Assumptions;

  /**
   * With no argument, it makes the main prover, which also checks rules and assumes that documents have no undeclared
   * properties.
   */
  constructor(outermost?: Prover) {
    this.#assumptions = outermost ? outermost.#assumptions : new Assumptions();
    this.strict = outermost ? this : new Prover(this);
  }

  get isStrict(): boolean {
    return this.strict === this;
  }

  /** Whether `wanted` accepts every value of `known`. */
  implies(known: View, wanted: View): boolean {
    if (wanted.parts.length === 0) return true;
    return this.#assumptions.decide(
      `${this.isStrict} ${known.id} ${wanted.id}`,
      () => this.#unmet(known, wanted).next().done === true,
    );
  }

  /** The demands of `wanted` that `known` is not proved to meet. */
  doubts(known: View, wanted: View): Demand[] {
    return this.implies(known, wanted) ? [] : [...this.#unmet(known, wanted)];
  }

  /** Whether it is proved that no value fits a view. */
  isEmpty(view: View): boolean {
    return this.#assumptions.decide(
      `empty ${view.id}`,
      () =>
        this.#isContradictory(view) ||
        view.choices.some((choice) => casesOf(view, choice).every((build) => this.isEmpty(build()))),
    );
  }

  #isContradictory(view: View): boolean {
    return this.#assumptions.decide(`contradictory ${view.id}`, () => isContradictory(view, this.strict));
  }

  *#unmet(known: View, wanted: View): Generator<Demand> {
    for (const demand of demandsOf(this.#withoutTwins(known, wanted), known)) {
      if (!this.#meets(known, demand) && !acceptsEachValue(known, wanted)) yield demand;
    }
  }

  /** Drops from `wanted` each schema that has a twin in `known`, since that needs no proof. */
  #withoutTwins(known: View, wanted: View): View {
    const { universe } = known;
    const parts = wanted.parts.filter((part) => {
      // `known` may include a schema of the reader's, added as a case. That does not show that its rules pass.
      const needsOtherSide = !this.isStrict && universe.leadsToRules(part);
      const twins = needsOtherSide
        ? known.parts.filter((twin) => universe.sideOf(twin) !== universe.sideOf(part))
        : known.parts;
      return !universe.alike.twinAmong(twins, part);
    });
    if (parts.length === wanted.parts.length) return wanted;
    const kept = new Set(parts);
    return wanted.with({
      parts,
      choices: wanted.choices.filter(({ part }) => kept.has(part)),
      excluded: wanted.excluded.filter(({ parent }) => parent && kept.has(parent)),
    });
  }

  /**
   * A demand is met if it concerns no kind of value that `known` has, if its own proof succeeds, if each of a
   * finite list of values passes, if it is met in every case of some choice, or if there is no value at all.
   */
  #meets(known: View, demand: Demand): boolean {
    known.universe.work.count();
    const { kinds, allows, key } = demand;
    if (kinds && !possibleKindsOf(known).some((kind) => kinds.includes(kind))) return true;
    if (demand.isMetBy(known, this)) return true;
    if (demand.triesCases) return false;
    const values = allows && finiteValuesOf(known);
    if (values) return values.every((value) => (kinds && !kinds.includes(kindOf(value))) || allows(value));
    const choices = known.choices.filter(
      (choice) => !cannotApply(known, choice) && (key === undefined || concerns(known, choice, key)),
    );
    return (
      choices.some((choice) => casesOf(known, choice).every((build) => this.#meets(build(), demand))) ||
      this.#isContradictory(kinds ? known.where({ type: typesOf(kinds) }) : known)
    );
  }
}

/** If `known` has a finite list of values, validates each against `wanted`. */
function acceptsEachValue(known: View, wanted: View): boolean {
  const { universe } = known;
  const values = finiteValuesOf(known);
  if (!values || universe.isDynamic || wanted.parts.some((part) => universe.leadsToRules(part))) return false;
  return values.every((value) => wanted.accepts(value));
}

/** A condition that cannot hold, and has no `else`, tells nothing. */
function cannotApply(known: View, choice: SchemaChoice): boolean {
  return isCondition(choice) && !choice.else && clash(known, known.universe.of([choice.test]));
}

/** Whether deciding a choice can tell anything about a member. */
function concerns(known: View, choice: SchemaChoice, key: MemberKey): boolean {
  const { universe } = known;
  const nodes = casesOpenTo(known, choice)
    .flatMap(({ holds }) => holds)
    .flatMap((node) => allUnder(universe.of([node])));
  universe.work.count(nodes.length);
  return nodes.some(
    (node) => mayEvaluate(universe, node, key) || BEAR_ON_ANY_MEMBER.some((keyword) => node.child(keyword)),
  );
}

const chosenIn = memoised((_view: View) => new Map<ChoiceCase, View>());

/** The cases of a choice, each built when it is needed. */
function casesOf(view: View, choice: SchemaChoice): (() => View)[] {
  // Earlier choices are dropped, so that no combination is tried in two orders. Knowing less is always sound.
  const later = view.choices.slice(view.choices.indexOf(choice));
  const start = view.with({ choices: view.choices.length > MAX_COMBINED_CHOICES ? [] : later });
  // A proof that fails mostly does so where a condition does not hold, so that case comes first.
  return casesOpenTo(view, choice)
    .toReversed()
    .map(
      (each) => () =>
        cached(chosenIn(start), each, () => start.choose(choice, withExclusions(start, choice, each))),
    );
}
