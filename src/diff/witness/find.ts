import { type Json, memberOf } from "../../data/json.js";
import { examplesOf } from "../../schema/examples.js";
import { rulesOf } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { validate } from "../../schema/validate.js";
import type { MemberStep, Suspicion } from "../judge/trace.js";
import { type Both, type Direction, ROLES } from "../types.js";
import type { Universe } from "../view/universe.js";
import { firstOf } from "./first-of.js";
import { nameFor } from "./objects.js";
import { Sampler } from "./sampler.js";
import { isRefused, isValidWithRules } from "./valid.js";
import { variationsOf } from "./variations.js";

const MAX_SEEDS = 4;
const DOCUMENTS_PER_BREACH = 8;
const MAX_VARIATIONS = 200;

/** Finds documents that one version accepts and the other refuses. */
export class Witnesses {
  readonly #sampler = new Sampler();
  /** The writer's examples, spelled with the old version. */
  readonly #examples: Json[];

  constructor(
    readonly universe: Universe,
    readonly roots: Both<SchemaNode>,
    readonly direction: Direction,
  ) {
    const examples = examplesOf(roots[ROLES[direction].writer]);
    this.#examples = examples.map(({ value }) => universe.versions.withVersionOf("before", value));
  }

  /** An example that the other version refuses. */
  amongExamples(): Json | undefined {
    return this.#firstProven(this.#examples, Number.POSITIVE_INFINITY);
  }

  /** A document close to an example that a rule of both versions passes under one and fails under the other. */
  failingSharedRule(): Json | undefined {
    const { universe, roots } = this;
    const { writer, reader } = ROLES[this.direction];
    const shared = new Set(universe.reaches[writer].nodes.flatMap(rulesOf).map(({ rule }) => rule));
    const trips = (document: Json): boolean =>
      validate(roots[reader], universe.versions.withVersionOf(reader, document)).some(
        ({ code, expected = "" }) => code === "rule-failed" && shared.has(expected),
      );
    this.#sampler.startSearch();
    const documents = variationsOf(this.#sampler, universe.of([roots[writer]]), this.#examples[0]);
    return this.#firstProven([...firstOf(documents, MAX_VARIATIONS)].filter(trips), MAX_VARIATIONS);
  }

  /**
   * Builds a value that fails the demand, and a whole document around it. It starts from an example if there is one.
   */
  find(suspicion: Suspicion): Json | undefined {
    const { steps, known, demand } = suspicion;
    const breaches = demand.breaches(known);
    const breachers = breaches.map(
      ({ holds = [], fails = [], members }) =>
        (seed: Json | undefined) =>
          this.#sampler.samples(known.and(holds, fails), { members, seed }),
    );
    // Nothing says how to break a rule, so its witness is looked for near the examples.
    if (demand.keyword === "x-rules") breachers.push((seed) => variationsOf(this.#sampler, known, seed));
    const maxTries = demand.keyword === "x-rules" ? MAX_VARIATIONS : DOCUMENTS_PER_BREACH;
    for (const seed of [...this.#seedsFor(suspicion), undefined]) {
      this.#sampler.startSearch();
      for (const breacher of breachers) {
        const witness = this.#firstProven(this.#embedded(steps, 0, seed, breacher), maxTries);
        if (witness !== undefined) return witness;
      }
    }
    return undefined;
  }

  /** The examples that contain most of the path to the changed value. */
  #seedsFor({ steps, known }: Suspicion): Json[] {
    const progressOf = (example: Json): number => {
      let value: Json | undefined = example;
      for (const [depth, { view, key }] of steps.entries()) {
        if (value === undefined || !view.accepts(value)) return depth;
        value = typeof key === "object" ? undefined : memberOf(value, key);
      }
      return steps.length + Number(value !== undefined && known.accepts(value));
    };
    const ranked = this.#examples.map((example) => ({ example, progress: progressOf(example) }));
    ranked.sort((left, right) => right.progress - left.progress);
    return ranked.slice(0, MAX_SEEDS).map(({ example }) => example);
  }

  /** Wraps each value from `breacher` in valid parents: the steps `lines`, `0` turn 6 into `{ "lines": [6] }`. */
  *#embedded(
    steps: readonly MemberStep[],
    depth: number,
    seed: Json | undefined,
    breacher: (seed?: Json) => Iterable<Json>,
  ): Generator<Json> {
    const step = steps[depth];
    if (!step) return yield* breacher(seed);
    const { view } = step;
    const key = typeof step.key === "object" ? nameFor(this.#sampler, view, step.key) : step.key;
    if (key === undefined) return;
    for (const value of this.#embedded(steps, depth + 1, memberOf(seed, key), breacher)) {
      yield* firstOf(this.#sampler.samples(view, { members: [{ key, value }], seed }), 1);
    }
  }

  /** The first of some documents that the writer accepts and the reader refuses, by real validation. */
  #firstProven(documents: Iterable<Json>, maxTries: number): Json | undefined {
    const { writer, reader } = ROLES[this.direction];
    const { versions } = this.universe;
    for (const document of firstOf(documents, maxTries)) {
      const witness = versions.withVersionOf(writer, document);
      // The reader must refuse it with its own version number too, or the number could be the only reason.
      const spellings = new Set([versions.withVersionOf(reader, document), witness]);
      const readerRefuses = [...spellings].every((value) => isRefused(this.roots[reader], value));
      if (readerRefuses && isValidWithRules(this.roots[writer], witness)) return witness;
    }
    return undefined;
  }
}
