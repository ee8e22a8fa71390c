import type { SchemaNode } from "../../schema/types.js";
import type { Comparison } from "../compare/index.js";
import { sentence, subjectOf } from "../compare/label.js";
import type { Difference, Pair } from "../compare/pair.js";
import { constrainingDifferencesFrom, pairsFrom } from "../compare/pair.js";
import type { Prover } from "../proof/prover.js";
import { ruleFor } from "../rules.js";
import { type Both, type Change, type Direction, ROLES } from "../types.js";
import { worst } from "../verdict.js";
import { Witnesses } from "../witness/find.js";
import { changeAt, SIDE_WORDS } from "./change.js";
import type { DiffEvidence, Ruling } from "./ruling.js";
import { rulingOn } from "./ruling.js";
import { Trace } from "./trace.js";

/** What every step of judging needs. */
export interface JudgingTools {
  readonly comparison: Comparison;
  readonly prover: Prover;
  readonly directions: readonly Direction[];
}

/** Says how bad each difference between two schemas is. */
export function judgeSchemas(tools: JudgingTools, roots: Both<SchemaNode>, path = ""): Change[] {
  const root = tools.comparison.start(roots, { top: "the document", path, conditions: [] });
  if (!root) return [];
  const evidence = evidenceFor(root, roots, tools);
  const { universe } = tools.comparison;
  // Read before the search for witnesses, which may meet a dead reference without harm to a proof.
  const restsOnGuess = universe.hasMetDeadReference && constrainingDifferencesFrom(root).length > 0;

  // A definition that several schemas extend is compared with each, but is reported once, at its worst.
  const reported = new Map<string | Difference, Change>();
  for (const pair of pairsFrom(root)) {
    for (const difference of pair.differences) {
      const ruling = rulingOn(difference, pair, evidence);
      if (!ruling) continue;
      const change = changeFor(pair, difference, ruling, roots);
      const key = reportKeyOf(difference, change);
      const earlier = reported.get(key);
      if (!earlier || worst([earlier.impact, change.impact]) !== earlier.impact) reported.set(key, change);
    }
  }
  const changes = [...reported.values()];
  if (restsOnGuess) {
    const message =
      "The changes could not be proved safe, because they depend on a `$ref` that leads nowhere.";
    changes.push(changeAt(universe, roots.after, { impact: "unknown", message }));
  }
  return [...changes, ...evidence.asked.flatMap(({ witnesses }) => refusedExample(changes, witnesses))];
}

function evidenceFor(
  root: Pair,
  roots: Both<SchemaNode>,
  { comparison, prover, directions }: JudgingTools,
): DiffEvidence {
  const asked = directions.map((direction) => ({
    trace: new Trace(root, prover, direction),
    witnesses: new Witnesses(comparison.universe, roots, direction),
  }));
  const traces = asked.map(({ trace }) => trace);
  // Only the opposite direction tells a difference that widens from one that has no effect.
  if (traces.length === 1 && !suspectsEveryConstraint(traces[0] as Trace, root))
    traces.push(new Trace(root, prover, directions.includes("backward") ? "forward" : "backward"));
  return { asked, traces };
}

/** Whether every changed constraint is known to have an effect already, so that the opposite direction adds nothing. */
function suspectsEveryConstraint({ suspects }: Trace, root: Pair): boolean {
  const constraining = constrainingDifferencesFrom(root);
  return (
    constraining.length > 0 && constraining.every((each) => suspects.has(each) || ruleFor(each.kind).atLeast)
  );
}

/** Equal for the same difference at the same keyword. A difference with no keyword of its own is never merged. */
function reportKeyOf(difference: Difference, { node, side }: Change): string | Difference {
  if (node !== difference.node) return difference;
  const { kind, from, to } = difference;
  return [side, node.document.file, node.pointer, kind, from, to].join("\n");
}

function changeFor(
  pair: Pair,
  difference: Difference,
  { remark = "", ...ruling }: Ruling,
  roots: Both<SchemaNode>,
): Change {
  const { universe } = pair.before;
  const words = { ...difference, subject: difference.subject ?? subjectOf(pair.label) };
  const message = `${sentence(pair.label, ruleFor(difference.kind).describe(words))}${remark}.`;
  const places = [difference.node, pair.origin.after, pair.origin.before];
  const node = places.find((place) => place && universe.sideOf(place)) ?? roots.after;
  return changeAt(universe, node, { ...ruling, message });
}

/** A refused example is breaking whatever was proved: it may use a property that its schema does not declare. */
function refusedExample(changes: readonly Change[], witnesses: Witnesses): Change[] {
  const { direction, universe, roots } = witnesses;
  if (changes.some((change) => change.witness !== undefined && change.direction === direction)) return [];
  const witness = witnesses.amongExamples();
  if (witness === undefined) return [];
  const { writer, reader } = ROLES[direction];
  const message = `The ${SIDE_WORDS[reader]} version refuses one of the ${SIDE_WORDS[writer]} version's examples.`;
  return [changeAt(universe, roots[reader], { impact: "breaking", message, witness, direction })];
}
