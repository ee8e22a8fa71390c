import { Comparison } from "./compare/index.js";
import { changeAt } from "./judge/change.js";
import { judgeDefinitions } from "./judge/definitions.js";
import { type Court, judgeSchemas } from "./judge/judge.js";
import { judgeRoutes } from "./judge/routes.js";
import { judgeTemplates } from "./judge/templates.js";
import { Prover } from "./proof/prover.js";
import type { Change, DiffOptions, Direction, SchemaDiff, Side } from "./types.js";
import { VERDICTS, worst } from "./verdict.js";
import { Universe } from "./view/universe.js";

export type { Change, DiffOptions, Direction, SchemaDiff, Side } from "./types.js";

/** Says what changed between two versions of a schema, and whether it breaks anything. */
export function diffSchemas(
  before: Side,
  after: Side,
  { direction = "backward" }: DiffOptions = {},
): SchemaDiff {
  const directions: Direction[] = direction === "full" ? ["backward", "forward"] : [direction];
  const universe = new Universe({ before: before.node, after: after.node });
  const court: Court = { comparison: new Comparison(universe), prover: new Prover(), directions };
  const projections = before.projection &&
    after.projection && { before: before.projection, after: after.projection };
  const changes = distinct([
    ...judgeSchemas(court, universe.roots),
    ...judgeDefinitions(court),
    ...doubtDynamicReferences(universe),
    ...judgeRoutes(universe, directions),
    ...(projections ? judgeTemplates(universe, projections, directions) : []),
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
      return !seen.has(key) && seen.add(key);
    });
}

/** Where a reference's target depends on the way to it, no proof about a changed schema can be trusted. */
function doubtDynamicReferences(universe: Universe): Change[] {
  const { before, after } = universe.reaches;
  const node = after.wandering ?? before.wandering;
  if (!node) return [];
  if (universe.alike.holdsForEach(before.anchored, after.anchored)) return [];
  const keyword = node.child("$recursiveRef") ? "$recursiveRef" : "$dynamicRef";
  const message = `Constraints have changed, and the target of a \`${keyword}\` depends on the way to it, so they could not be proved safe.`;
  return [changeAt(universe, node, { impact: "unknown", message })];
}
