import { Comparison } from "./compare/index.js";
import { changeAt } from "./judge/change.js";
import { judgeDefinitions } from "./judge/definitions.js";
import { type JudgingTools, judgeSchemas } from "./judge/judge.js";
import { judgeRoutes } from "./judge/routes.js";
import { judgeTemplates } from "./judge/templates.js";
import { Prover } from "./proof/prover.js";
import { type Change, type DiffOptions, type Direction, type SchemaDiff, SIDES, type Side } from "./types.js";
import { VERDICTS, worst } from "./verdict.js";
import { choicesOf, isUnion } from "./view/choices.js";
import { Universe } from "./view/universe.js";
import { WorkCounter } from "./work.js";

/*
 * How a verdict is reached, when `size` goes from `maximum: 9` to `maximum: 5`.
 *
 * The *writer* is the version whose documents exist, and the *reader* is the version that must accept them.
 * In the backward direction, the writer is the old version.
 *
 * 1. `view/` gathers all that a version says about one value into a View, whatever the layout or draft.
 * 2. `compare/` walks both versions side by side and lists the differences: "`size` must now be at most 5".
 * 3. `proof/` splits the reader into Demands ("at most 5"), and tries to prove that the writer's values meet each.
 *    In that folder `known` is the writer's view and `wanted` the reader's. An unproved demand is a *doubt*.
 * 4. `judge/trace.ts` follows each doubt to the differences that may have caused it.
 * 5. `witness/` builds a document that shows the break, `{ "size": 6 }`, and validates it against both versions.
 * 6. `judge/ruling.ts` gives the verdict: `breaking` with a witness, `unknown` without one, safe with no doubt.
 *
 * So a gap in the prover or in the search for witnesses gives `unknown`, and never a false `compatible`.
 */

const LONG_UNION = 100;

/** Says what changed between two versions of a schema, and whether it breaks anything. */
export function diffSchemas(
  before: Side,
  after: Side,
  { direction = "backward" }: DiffOptions = {},
  work = new WorkCounter(),
): SchemaDiff {
  const directions: Direction[] = direction === "full" ? ["backward", "forward"] : [direction];
  const universe = new Universe({ before: before.node, after: after.node }, work);
  const tools: JudgingTools = { comparison: new Comparison(universe), prover: new Prover(), directions };
  const stages: (() => Change[])[] = [
    () => judgeSchemas(tools, universe.roots),
    () => judgeDefinitions(tools),
    () => doubtDynamicReferences(universe),
    () => judgeRoutes(tools),
    () =>
      before.codec && after.codec
        ? judgeTemplates(universe, { before: before.codec, after: after.codec }, directions)
        : [],
  ];
  const found = stages.flatMap((stage) => work.attempt(stage) ?? []);
  return combinedDiff(work.isExhausted ? [unfinished(universe), ...found] : found);
}

export function combinedDiff(found: readonly Change[]): SchemaDiff {
  const changes = distinct(found);
  return { verdict: worst(changes.map(({ impact }) => impact)), changes };
}

/** Sorts the worst first, and drops repeats: two paths can lead to the same change. */
function distinct(changes: readonly Change[]): Change[] {
  const seen = new Set<string>();
  return changes
    .toSorted((left, right) => VERDICTS.indexOf(right.impact) - VERDICTS.indexOf(left.impact))
    .filter(({ side, node, message }) => {
      const key = [side, node.document.file, node.pointer, message].join("\n");
      const isNew = !seen.has(key);
      seen.add(key);
      return isNew;
    });
}

/** A `$dynamicRef` with several possible targets cannot be followed here, so no changed constraint is proved safe. */
function doubtDynamicReferences(universe: Universe): Change[] {
  const { before, after } = universe.reaches;
  const node = after.ambiguousReference ?? before.ambiguousReference;
  if (!node) return [];
  if (universe.alike.holdsForEach(before.anchored, after.anchored)) return [];
  const keyword = node.child("$recursiveRef") ? "$recursiveRef" : "$dynamicRef";
  const message = `Constraints have changed, and the target of a \`${keyword}\` depends on the path that leads to it, so they could not be proved safe.`;
  return [changeAt(universe, node, { impact: "unknown", message })];
}

/** Says that the comparison ran out of steps, and points to the longest union if that is a likely cause. */
function unfinished(universe: Universe): Change {
  const unions = SIDES.flatMap((side) => universe.reaches[side].nodes.flatMap(choicesOf).filter(isUnion));
  const longest = unions.toSorted((left, right) => left.branches.length - right.branches.length).at(-1);
  const start = "The comparison reached its limit of steps, so some changes were not judged.";
  if (longest === undefined || longest.branches.length < LONG_UNION) {
    const message = `${start} The schemas have too many combinations of branches, conditions or patterns.`;
    return changeAt(universe, universe.roots.after, { impact: "unknown", message });
  }
  const message = `${start} The likely cause is this \`${longest.keyword}\` with ${longest.branches.length} branches. Branches are quick to compare if each requires a property with its own \`const\`.`;
  return changeAt(universe, longest.node, { impact: "unknown", message });
}
