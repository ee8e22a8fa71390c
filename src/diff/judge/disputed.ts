import { jsonEquals } from "../../data/json.js";
import type { Fault } from "../../findings/finding.js";
import { isOnlyReference } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { KEYWORDS } from "../../schema/vocabulary.js";
import type { Difference, Pair } from "../compare/pair.js";
import type { Prover } from "../proof/prover.js";
import { type Direction, ROLES } from "../types.js";
import type { Ruling } from "./ruling.js";

type Dispute = NonNullable<Difference["disputed"]>;

/** Each of these means something else, or nothing, without a neighbouring keyword or in another draft. */
const NOT_SELF_CONTAINED = ["exclusiveMinimum", "exclusiveMaximum", "minContains", "maxContains"];

/**
 * The verdict on a change to a keyword that the standard ignores and common validators apply. It is `unknown` if
 * those validators may refuse a document, as they do `null` once `nullable: true` is removed.
 */
export function rulingIfDisputed(
  { disputed }: Difference,
  pair: Pair,
  directions: readonly Direction[],
  prover: Prover,
): Ruling | undefined {
  if (!disputed) return undefined;
  const warning = warningAbout(disputed);
  const direction = directions.find((each) => !isSafeIfApplied(disputed, pair, each, prover));
  if (!direction) return { impact: "compatible", warning };
  const remark =
    ". The standard ignores this keyword here, but validators such as Ajv may refuse documents because of the change";
  return { impact: "unknown", direction, warning, remark };
}

function isSafeIfApplied(dispute: Dispute, pair: Pair, direction: Direction, prover: Prover): boolean {
  const { writer, reader } = ROLES[direction];
  const { keyword } = dispute;
  const { universe } = pair.before;
  if (keyword === "nullable") {
    const [wasNullable, isNullable] = [writer, reader].map((side) =>
      dispute[side].some(({ value }) => value === true),
    );
    // Where the reader has become a union, `pair` holds only one of its branches.
    const whole = pair.isReshaped && pair.origin[reader];
    return !wasNullable || isNullable || (whole ? universe.accepts(whole, null) : pair[reader].accepts(null));
  }
  // A change of draft can leave a keyword as it is written, and only stop the standard from applying it.
  const wasInForce = ({ value }: SchemaNode): boolean =>
    pair[writer].stated(keyword).some((own) => jsonEquals(own.value, value));
  if (dispute[reader].every(wasInForce)) return true;
  const known = KEYWORDS.get(keyword);
  if (!known || known.holds || known.role === "reference" || NOT_SELF_CONTAINED.includes(keyword))
    return false;
  const applied = (nodes: readonly SchemaNode[]): SchemaNode[] =>
    nodes.map(({ value }) => universe.literal({ [keyword]: value }));
  return prover.strict.implies(
    pair[writer].and(applied(dispute[writer])),
    universe.of(applied(dispute[reader])),
  );
}

function warningAbout({ keyword, before, after }: Dispute): Fault {
  const holder = (after[0] ?? before[0])?.parent as SchemaNode;
  const isBesideReference = KEYWORDS.has(keyword) && isOnlyReference(holder);
  const where = isBesideReference ? `beside "$ref" in draft ${holder.draft}` : `in draft ${holder.draft}`;
  let hint = "Check the change with the validator that reads your data.";
  if (isBesideReference) hint = 'Move the "$ref" into an "allOf", so that all validators agree.';
  if (keyword === "nullable") hint = 'To allow null in all validators, add "null" to "type".';
  return {
    code: "unknown-keyword",
    severity: "warning",
    message: `"${keyword}" has changed. It has no effect ${where}, but validators such as Ajv apply it.`,
    hint,
  };
}
