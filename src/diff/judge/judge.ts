import type { Json } from "../../data/json.js";
import type { SchemaNode } from "../../schema/types.js";
import type { Comparison } from "../compare/index.js";
import { sentence, subjectOf } from "../compare/label.js";
import type { Difference, Pair } from "../compare/pair.js";
import type { Prover } from "../proof/prover.js";
import { ruleFor } from "../rules.js";
import { type Both, type Change, type Direction, ROLES } from "../types.js";
import { worst } from "../verdict.js";
import { Witnesses } from "../witness/find.js";
import { AGES, changeAt } from "./change.js";
import { pairsFrom, type Suspicion, Trace } from "./trace.js";

const MAX_SUSPICIONS_TRIED = 4;

/** What every step of judging needs. */
export interface Court {
  readonly comparison: Comparison;
  readonly prover: Prover;
  readonly directions: readonly Direction[];
}

interface Evidence {
  /** For each direction in question. */
  readonly asked: readonly { readonly trace: Trace; readonly witnesses: Witnesses }[];
  /** Those too that only tell whether a difference has any effect. */
  readonly traces: readonly Trace[];
}

type Ruling = Pick<Change, "impact" | "witness" | "direction"> & { readonly remark?: string };

/** Says how bad each difference between two schemas is. */
export function judgeSchemas(court: Court, roots: Both<SchemaNode>, path = ""): Change[] {
  const { comparison, prover, directions } = court;
  const { universe } = comparison;
  const root = comparison.start(roots, { top: "the document", path, conditions: [] });
  if (!root) return [];
  const asked = directions.map((direction) => ({
    trace: new Trace(root, prover, direction),
    witnesses: new Witnesses(universe, roots, direction),
  }));
  const traces = asked.map(({ trace }) => trace);
  // What matters in neither direction has no effect, so the other one is traced too if it could tell.
  if (traces.length === 1 && !accountsForAll(traces[0] as Trace, root))
    traces.push(new Trace(root, prover, directions.includes("backward") ? "forward" : "backward"));

  // A definition that several schemas extend is compared with each, but is told once, at its worst.
  const told = new Map<string | Difference, Change>();
  for (const pair of pairsFrom(root, () => true)) {
    for (const difference of pair.differences) {
      const ruling = rule(difference, pair, { asked, traces });
      if (!ruling) continue;
      const change = changeFor(pair, difference, ruling, roots);
      const key = identityOf(difference, change);
      const earlier = told.get(key);
      if (!earlier || worst([earlier.impact, change.impact]) !== earlier.impact) told.set(key, change);
    }
  }
  const changes = [...told.values()];
  return [...changes, ...asked.flatMap(({ witnesses }) => refusedExample(changes, witnesses))];
}

function rule(difference: Difference, pair: Pair, { asked, traces }: Evidence): Ruling | undefined {
  const { effect, atLeast, breaksBackward } = ruleFor(difference.kind);
  const finders = asked.map(({ witnesses }) => witnesses);
  const rulings = asked.flatMap(
    ({ trace, witnesses }) => ruleOn(difference, trace.suspects.get(difference), witnesses) ?? [],
  );
  const shown =
    rulings.find(({ impact }) => impact === "breaking") ?? ruleOnNumbers(difference, finders, rulings);
  if (shown) return shown;
  if (breaksBackward && finders.some(({ direction }) => direction === "backward"))
    return { impact: "breaking", direction: "backward" };
  if (rulings[0]) return rulings[0];
  if (atLeast || traces.some(({ suspects }) => suspects.has(difference)))
    return { impact: atLeast ?? "compatible" };
  if (effect === "nothing") return { impact: "annotation" };
  return pair.isReshaped ? undefined : { impact: "annotation", remark: ", which has no effect here" };
}

/** Whether some differences constrain values, and each is already known to matter. */
function accountsForAll({ suspects }: Trace, root: Pair): boolean {
  const constraining = pairsFrom(root, () => true)
    .flatMap(({ differences }) => differences)
    .filter(({ kind }) => ruleFor(kind).effect !== "nothing");
  return (
    constraining.length > 0 && constraining.every((each) => suspects.has(each) || ruleFor(each.kind).atLeast)
  );
}

function identityOf(difference: Difference, { node, side }: Change): string | Difference {
  const { kind, from, to } = difference;
  return node === difference.node
    ? [side, node.document.file, node.pointer, kind, from, to].join("\n")
    : difference;
}

function ruleOn(
  { branch }: Difference,
  suspicions: readonly Suspicion[] | undefined,
  witnesses: Witnesses,
): Ruling | undefined {
  if (!suspicions?.[0]) return undefined;
  const { direction } = witnesses;
  for (const suspicion of suspicions.slice(0, MAX_SUSPICIONS_TRIED)) {
    const witness = witnesses.find({ ...suspicion, known: suspicion.known.and(branch ? [branch] : []) });
    if (witness !== undefined) return { impact: "breaking", witness, direction };
  }
  const remark = `. No refused document was found, but \`${suspicions[0].demand.keyword}\` could not be proved safe`;
  return { impact: "unknown", direction, remark };
}

/** An integer that is declared a number reaches rules as a double, which divides differently and has no remainder. */
function ruleOnNumbers(
  { topics }: Difference,
  finders: readonly Witnesses[],
  others: readonly Ruling[],
): Ruling | undefined {
  if (others.length > 0 || !topics.includes("type fraction")) return undefined;
  for (const witnesses of finders) {
    const { universe, roots, direction } = witnesses;
    const witness = universe.leadsToRules(roots[ROLES[direction].reader])
      ? witnesses.trippingRule()
      : undefined;
    if (witness !== undefined)
      return { impact: "breaking", witness, direction, remark: ", and a rule fails on it" };
  }
  return undefined;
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

/** An example outranks the convention on undeclared properties, and any proof. */
function refusedExample(changes: readonly Change[], witnesses: Witnesses): Change[] {
  const { direction, universe, roots } = witnesses;
  if (changes.some((change) => change.witness !== undefined && change.direction === direction)) return [];
  const witness: Json | undefined = witnesses.amongExamples();
  if (witness === undefined) return [];
  const { writer, reader } = ROLES[direction];
  const message = `The ${AGES[reader]} version refuses one of the ${AGES[writer]} version's examples.`;
  return [changeAt(universe, roots[reader], { impact: "breaking", message, witness, direction })];
}
