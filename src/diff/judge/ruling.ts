import type { Difference, Pair } from "../compare/pair.js";
import { ruleFor } from "../rules.js";
import { type Change, present, ROLES } from "../types.js";
import type { Witnesses } from "../witness/find.js";
import { rulingIfDisputed } from "./disputed.js";
import type { Trace } from "./trace.js";

const MAX_SUSPICIONS_TRIED = 4;

/** One direction that the user asked about. */
interface AskedDirection {
  readonly trace: Trace;
  readonly witnesses: Witnesses;
}

export interface DiffEvidence {
  readonly asked: readonly AskedDirection[];
  /**
   * The traces of those directions, and perhaps of the opposite one, which shows whether a difference has any effect.
   */
  readonly traces: readonly Trace[];
}

export interface Ruling extends Pick<Change, "impact" | "witness" | "direction" | "warning"> {
  /** Goes at the end of the message. */
  readonly remark?: string;
}

/** The verdict on one difference. The worst verdict is tested first. Undefined when there is nothing to report. */
export function rulingOn(
  difference: Difference,
  pair: Pair,
  { asked, traces }: DiffEvidence,
): Ruling | undefined {
  const { effect, atLeast, breaksBackward } = ruleFor(difference.kind);
  const unproved = asked.flatMap((question) => rulingIfSuspected(difference, question) ?? []);
  const witnessed =
    unproved.length > 0
      ? unproved.find(({ impact }) => impact === "breaking")
      : rulingIfRuleFails(difference, asked);
  if (witnessed) return witnessed;
  if (breaksBackward && asked.some(({ trace }) => trace.direction === "backward"))
    return { impact: "breaking", direction: "backward" };
  const [unknown] = unproved;
  if (unknown) return unknown;

  const directions = asked.map(({ trace }) => trace.direction);
  const disputed = asked[0] && rulingIfDisputed(difference, pair, directions, asked[0].trace.prover);
  if (disputed) return disputed;

  // It is proved safe. What is left to say is whether it changes anything.
  if (atLeast) return { impact: atLeast };
  if (traces.some(({ suspects }) => suspects.has(difference))) return { impact: "compatible" };
  if (effect === "nothing") return { impact: "annotation" };
  // Rewriting a schema as a union gives differences that are only layout.
  return pair.isReshaped ? undefined : { impact: "annotation", remark: ", which has no effect here" };
}

/** A difference that a doubt was traced to is `breaking` if a witness is found, and else `unknown`. */
function rulingIfSuspected(difference: Difference, { trace, witnesses }: AskedDirection): Ruling | undefined {
  const suspicions = trace.suspects.get(difference) ?? [];
  const [first] = suspicions;
  if (!first) return undefined;
  const { direction } = trace;
  for (const suspicion of suspicions.slice(0, MAX_SUSPICIONS_TRIED)) {
    const witness = witnesses.universe.work.attempt(() =>
      witnesses.find({ ...suspicion, known: suspicion.known.and(present(difference.branch)) }),
    );
    if (witness === undefined) continue;
    // "`port` is a new optional property" does not say by itself why that breaks anything.
    const wasInUse =
      difference.kind === "property-added" && direction === "backward" && suspicion.demand.key !== undefined;
    const remark = wasInUse ? ". The old version allowed values for it that the new one refuses" : undefined;
    return { impact: "breaking", witness, direction, remark };
  }
  const remark = `. No refused document was found, but \`${first.demand.keyword}\` could not be proved safe`;
  return { impact: "unknown", direction, remark };
}

/**
 * Going between `integer` and `number` can break an unchanged rule, which the prover does not see: an integer that
 * is declared a number reaches the rule as a double, which divides differently and has no remainder.
 */
function rulingIfRuleFails({ topics }: Difference, asked: readonly AskedDirection[]): Ruling | undefined {
  if (!topics.includes("type fraction")) return undefined;
  for (const { witnesses } of asked) {
    const { universe, roots, direction } = witnesses;
    if (!universe.leadsToRules(roots[ROLES[direction].reader])) continue;
    const witness = witnesses.failingSharedRule();
    if (witness !== undefined)
      return { impact: "breaking", witness, direction, remark: ", and a rule fails on it" };
  }
  return undefined;
}
