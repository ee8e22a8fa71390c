import { cached } from "../../basics/collections.js";
import type { SchemaNode } from "../../schema/types.js";
import { type ChoiceCase, isUnion, type SchemaChoice } from "./choices.js";
import { evaluates, type MemberKey, mayEvaluate, topicOf, unevaluatedKeywordFor } from "./keys.js";
import type { Universe } from "./universe.js";
import { appliedUnder } from "./view.js";

const MAX_WAYS = 2000;

/** A way from the holder of an `unevaluated…` to subschemas that may evaluate members on its behalf. */
export interface Way extends ChoiceCase {
  readonly parts: readonly SchemaNode[];
  /** Of what holds on the way, the branches of unions and the tests of conditions; the rest follows from them. */
  readonly branches: readonly SchemaNode[];
  readonly tests: readonly SchemaNode[];
  /** The tests whose `else` is taken. */
  readonly failedTests: readonly SchemaNode[];
}

export interface Evaluators {
  /** If none of these is taken, the member is left over. */
  readonly possible: readonly Way[];
  /** If one of these is taken, it is not. */
  readonly certain: readonly Way[];
}

const DIRECT: Way = { parts: [], holds: [], fails: [], branches: [], tests: [], failedTests: [] };

/** Works out what keeps a member from `unevaluatedProperties` or `unevaluatedItems`. */
export class EvaluatedMembers {
  readonly #holders = new Map<SchemaNode, { ways: Way[]; byKey: Map<string, Evaluators> }>();

  constructor(readonly universe: Universe) {}

  of(holder: SchemaNode, key: MemberKey): Evaluators {
    const { ways, byKey } = cached(this.#holders, holder, () => ({
      ways: this.#waysFrom(holder),
      byKey: new Map(),
    }));
    return cached(byKey, topicOf(key), () => this.#evaluators(ways, holder, key));
  }

  #evaluators(ways: readonly Way[], holder: SchemaNode, key: MemberKey): Evaluators {
    const takesRest = (part: SchemaNode): boolean =>
      part !== holder && appliedUnder(part, unevaluatedKeywordFor(key)).length > 0;
    const among = (candidates: readonly Way[], test: typeof evaluates): Way[] =>
      candidates.filter(({ parts }) =>
        parts.some((part) => test(this.universe, part, key) || takesRest(part)),
      );
    const possible = among(ways, mayEvaluate);
    // With too many ways to list, any member may be evaluated.
    return { possible: ways.length > MAX_WAYS ? [DIRECT] : possible, certain: among(possible, evaluates) };
  }

  #waysFrom(holder: SchemaNode): Way[] {
    const ways: Way[] = [];
    const pending: [readonly SchemaNode[], Way][] = [[[holder], DIRECT]];
    for (const [nodes, way] of pending) {
      const { parts, choices } = this.universe.of(nodes);
      if (ways.push({ ...way, parts }) > MAX_WAYS) break;
      for (const choice of choices) for (const next of waysThrough(choice, way)) pending.push(next);
    }
    return ways;
  }
}

function waysThrough(choice: SchemaChoice, way: Way): [readonly SchemaNode[], Way][] {
  return choice.cases.map(({ holds, fails }, index) => {
    const further = { ...way, holds: [...way.holds, ...holds], fails: [...way.fails, ...fails] };
    if (isUnion(choice)) return [holds, { ...further, branches: [...way.branches, ...holds] }];
    if (index === 0) return [holds, { ...further, tests: [...way.tests, choice.test] }];
    return [holds, { ...further, failedTests: [...way.failedTests, choice.test] }];
  });
}
