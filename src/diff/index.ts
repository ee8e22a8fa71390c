import { Comparison } from "./compare/index.js";
import { changeAt } from "./judge/change.js";
import { judgeDefinitions } from "./judge/definitions.js";
import { type JudgingTools, judgeSchemas } from "./judge/judge.js";
import { judgeRoutes } from "./judge/routes.js";
import { judgeTemplates } from "./judge/templates.js";
import { Prover } from "./proof/prover.js";
import type { Change, DiffOptions, Direction, SchemaDiff, Side } from "./types.js";
import { VERDICTS, worst } from "./verdict.js";
import { Universe } from "./view/universe.js";

/*
 * How a verdict is reached:
 *
 * 1. `view/` reads each place in a schema as a View: all that holds for a value there, whatever the layout or draft.
 * 2. `compare/` walks both versions side by side and lists Differences. It words them, and judges nothing.
 * 3. `proof/` splits the version that reads documents into Demands, and tries to prove that the version that writes
 *    them meets each. A demand that it cannot prove is a doubt.
 * 4. `judge/trace.ts` follows each doubt to the differences that may have caused it.
 * 5. `witness/` looks for a document that shows the doubt to be right, and validates it against both versions.
 * 6. `judge/ruling.ts` gives the verdict: `breaking` with a witness, `unknown` without one, safe with no doubt.
 *
 * So a gap in the prover or in the search for witnesses gives `unknown`, and never a false `compatible`.
 */

/** Says what changed between two versions of a schema, and whether it breaks anything. */
export function diffSchemas(
  before: Side,
  after: Side,
  { direction = "backward" }: DiffOptions = {},
): SchemaDiff {
  const directions: Direction[] = direction === "full" ? ["backward", "forward"] : [direction];
  const universe = new Universe({ before: before.node, after: after.node });
  const tools: JudgingTools = { comparison: new Comparison(universe), prover: new Prover(), directions };
  const changes = distinct([
    ...judgeSchemas(tools, universe.roots),
    ...judgeDefinitions(tools),
    ...doubtDynamicReferences(universe),
    ...judgeRoutes(universe, directions),
    ...(before.codec && after.codec
      ? judgeTemplates(universe, { before: before.codec, after: after.codec }, directions)
      : []),
  ]);
  return { verdict: worst(changes.map(({ impact }) => impact)), changes };
}

/** The worst first, and each once, though several ways may have led to it. */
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

/** Where a reference's target depends on the way to it, no proof about a changed schema can be trusted. */
function doubtDynamicReferences(universe: Universe): Change[] {
  const { before, after } = universe.reaches;
  const node = after.ambiguousReference ?? before.ambiguousReference;
  if (!node) return [];
  if (universe.alike.holdsForEach(before.anchored, after.anchored)) return [];
  const keyword = node.child("$recursiveRef") ? "$recursiveRef" : "$dynamicRef";
  const message = `Constraints have changed, and the target of a \`${keyword}\` depends on the way to it, so they could not be proved safe.`;
  return [changeAt(universe, node, { impact: "unknown", message })];
}
