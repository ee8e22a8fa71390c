import { cached, memoised } from "../../basics/collections.js";
import { ListIndex, LONGEST_UNINDEXED } from "../../basics/list-index.js";
import type { SchemaNode } from "../../schema/types.js";
import { branchesMeeting, withExclusions } from "./branches.js";
import { type ChoiceCase, isUnion, type SchemaChoice } from "./choices.js";
import { evaluates, type MemberKey, mayEvaluate, topicOf, unevaluatedKeywordFor } from "./keys.js";
import type { Universe } from "./universe.js";
import { appliedUnder, type View } from "./view.js";

const MAX_WAYS = 10_000;

/**
 * A path through branches and conditions, from a schema with `unevaluated…` to subschemas that may evaluate members.
 */
export interface EvaluationPath extends ChoiceCase {
  readonly parts: readonly SchemaNode[];
  /** The union branches and the `if`s that hold on the path. The rest of `holds` follows from them. */
  readonly branches: readonly SchemaNode[];
  readonly tests: readonly SchemaNode[];
  /** The tests whose `else` is taken. */
  readonly failedTests: readonly SchemaNode[];
}

export interface Evaluators {
  /** If a value takes none of these paths, `unevaluated…` applies to the member. */
  readonly possible: readonly EvaluationPath[];
  /** If a value takes one of these paths, `unevaluated…` does not apply to the member. */
  readonly certain: readonly EvaluationPath[];
}

const DIRECT: EvaluationPath = { parts: [], holds: [], fails: [], branches: [], tests: [], failedTests: [] };

/**
 * Works out under which branches a member is evaluated, so that `unevaluatedProperties` or `unevaluatedItems` skips
 * it.
 */
export class EvaluatedMembers {
  readonly #holders = new Map<SchemaNode, { ways: EvaluationPath[]; byKey: Map<string, Evaluators> }>();

  constructor(readonly universe: Universe) {}

  of(holder: SchemaNode, key: MemberKey): Evaluators {
    const { ways, byKey } = cached(this.#holders, holder, () => ({
      ways: this.#waysFrom(holder),
      byKey: new Map(),
    }));
    return cached(byKey, topicOf(key), () => this.#evaluators(ways, holder, key));
  }

  #evaluators(ways: readonly EvaluationPath[], holder: SchemaNode, key: MemberKey): Evaluators {
    const takesRest = (part: SchemaNode): boolean =>
      part !== holder && appliedUnder(part, unevaluatedKeywordFor(key)).length > 0;
    const among = (candidates: readonly EvaluationPath[], test: typeof evaluates): EvaluationPath[] =>
      candidates.filter(({ parts }) =>
        parts.some((part) => test(this.universe, part, key) || takesRest(part)),
      );
    this.universe.work.count(ways.length);
    const possible = among(ways, mayEvaluate);
    // With too many ways to list, any member may be evaluated.
    return { possible: ways.length > MAX_WAYS ? [DIRECT] : possible, certain: among(possible, evaluates) };
  }

  #waysFrom(holder: SchemaNode): EvaluationPath[] {
    const ways: EvaluationPath[] = [];
    const pending: [readonly SchemaNode[], EvaluationPath][] = [[[holder], DIRECT]];
    for (const [nodes, way] of pending) {
      const view = this.universe.of(nodes);
      const { parts, choices } = view;
      if (ways.push({ ...way, parts }) > MAX_WAYS) break;
      for (const choice of choices) for (const next of waysThrough(view, choice, way)) pending.push(next);
    }
    return ways;
  }
}

function waysThrough(
  view: View,
  choice: SchemaChoice,
  way: EvaluationPath,
): [readonly SchemaNode[], EvaluationPath][] {
  return choice.cases.map((each, index) => {
    const { holds, fails } = withExclusions(view, choice, each);
    const further = { ...way, holds: [...way.holds, ...holds], fails: [...way.fails, ...fails] };
    if (isUnion(choice)) return [holds, { ...further, branches: [...way.branches, ...holds] }];
    if (index === 0) return [holds, { ...further, tests: [...way.tests, choice.test] }];
    return [holds, { ...further, failedTests: [...way.failedTests, choice.test] }];
  });
}

/** The ways that a view's values may take. Of many ways, those through another variant are left out. */
export function waysOpenTo(view: View, ways: readonly EvaluationPath[]): readonly EvaluationPath[] {
  if (ways.length <= LONGEST_UNINDEXED) return ways;
  const { firstBranches, index } = byFirstBranch(ways);
  const open = index.find(branchesMeeting(view, firstBranches));
  view.universe.work.count(open.length);
  return open;
}

const byFirstBranch = memoised((ways: readonly EvaluationPath[]) => ({
  firstBranches: [...new Set(ways.flatMap(({ branches }) => branches.slice(0, 1)))],
  index: new ListIndex(ways, ({ branches }) => (branches.length > 0 ? branches.slice(0, 1) : undefined)),
}));
