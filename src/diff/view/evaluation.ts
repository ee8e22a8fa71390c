import { cached, memoised } from "../../basics/collections.js";
import { KeyIndex, LONGEST_UNINDEXED } from "../../basics/key-index.js";
import type { SchemaNode } from "../../schema/types.js";
import { branchesMeeting, withExclusions } from "./branches.js";
import { type ChoiceCase, isUnion, type SchemaChoice } from "./choices.js";
import { evaluates, type MemberKey, mayEvaluate, topicOf, unevaluatedKeywordFor } from "./keys.js";
import type { Universe } from "./universe.js";
import { appliedUnder, type View } from "./view.js";

const MAX_WAYS = 10_000;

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
    this.universe.work.count(ways.length);
    const possible = among(ways, mayEvaluate);
    // With too many ways to list, any member may be evaluated.
    return { possible: ways.length > MAX_WAYS ? [DIRECT] : possible, certain: among(possible, evaluates) };
  }

  #waysFrom(holder: SchemaNode): Way[] {
    const ways: Way[] = [];
    const pending: [readonly SchemaNode[], Way][] = [[[holder], DIRECT]];
    for (const [nodes, way] of pending) {
      const view = this.universe.of(nodes);
      const { parts, choices } = view;
      if (ways.push({ ...way, parts }) > MAX_WAYS) break;
      for (const choice of choices) for (const next of waysThrough(view, choice, way)) pending.push(next);
    }
    return ways;
  }
}

function waysThrough(view: View, choice: SchemaChoice, way: Way): [readonly SchemaNode[], Way][] {
  return choice.cases.map((each, index) => {
    const { holds, fails } = withExclusions(view, choice, each);
    const further = { ...way, holds: [...way.holds, ...holds], fails: [...way.fails, ...fails] };
    if (isUnion(choice)) return [holds, { ...further, branches: [...way.branches, ...holds] }];
    if (index === 0) return [holds, { ...further, tests: [...way.tests, choice.test] }];
    return [holds, { ...further, failedTests: [...way.failedTests, choice.test] }];
  });
}

/** The ways that a view's values may take. Of many ways, those through another variant are left out. */
export function waysOpenTo(view: View, ways: readonly Way[]): readonly Way[] {
  if (ways.length <= LONGEST_UNINDEXED) return ways;
  const { firstBranches, index } = byFirstBranch(ways);
  const open = index.find(branchesMeeting(view, firstBranches));
  view.universe.work.count(open.length);
  return open;
}

const byFirstBranch = memoised((ways: readonly Way[]) => ({
  firstBranches: [...new Set(ways.flatMap(({ branches }) => branches.slice(0, 1)))],
  index: new KeyIndex(ways, ({ branches }) => (branches.length > 0 ? branches.slice(0, 1) : undefined)),
}));
