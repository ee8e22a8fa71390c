import { appendTo } from "../../basics/collections.js";
import {
  ANY_MEMBER,
  ANY_TOPIC,
  constrainingDifferencesFrom,
  type Difference,
  type Link,
  type Pair,
  pairsFrom,
} from "../compare/pair.js";
import type { Demand, Topic } from "../proof/demand.js";
import type { Prover } from "../proof/prover.js";
import { ruleFor } from "../rules.js";
import { type Direction, present, ROLES } from "../types.js";
import { type MemberKey, schemasOfParts, unevaluatedKeywordFor } from "../view/keys.js";
import { shadowedMemberView } from "../view/members.js";
import type { View } from "../view/view.js";

/** A shared definition is tried in this many of its places, which is enough to find a witness. */
const MAX_VISITS_PER_PAIR = 3;

/** From a value to one of its members. */
export interface MemberStep {
  readonly view: View;
  readonly key: MemberKey;
}

/** A demand that is not proved to be met, and the way to it from the top of a document. */
export interface Suspicion {
  readonly steps: readonly MemberStep[];
  readonly known: View;
  readonly demand: Demand;
}

interface TraceVisit extends Omit<Suspicion, "demand"> {
  readonly pair: Pair;
}

/**
 * Traces each doubt of the prover to the differences that may be its cause. A doubt always ends at one, so
 * nothing passes as safe because it was not described.
 */
export class Trace {
  /** For each difference that may refuse a document, the doubts that point to it. */
  readonly suspects = new Map<Difference, Suspicion[]>();
  readonly #pending: TraceVisit[] = [];
  readonly #visited = new Map<Pair, Set<View>>();

  /** The first doubt that was passed down to a pair which stands for only a part of what the doubt is about. */
  #looseEnd: [TraceVisit, Demand] | undefined;

  constructor(
    root: Pair,
    readonly prover: Prover,
    readonly direction: Direction,
  ) {
    const { writer, reader } = ROLES[direction];
    this.#pending.push({ pair: root, known: root[writer], steps: [] });
    for (const visit of this.#pending) {
      for (const demand of prover.doubts(visit.known, visit.pair[reader])) this.#explain(visit, demand);
    }
    // A proof that was too deep can succeed one pair at a time, which leaves no suspect. That is a proof only if
    // each pair took over the whole of its doubt.
    if (this.suspects.size === 0 && this.#looseEnd) this.#blameAnyway(...this.#looseEnd);
  }

  /** Looks for the cause ever more widely: by topic here, by topic in the branches, in any member, anywhere. */
  #explain(visit: TraceVisit, demand: Demand): void {
    const { pair } = visit;
    if (this.#explainBy(visit, demand, [...demand.topics, ANY_TOPIC])) return;
    const branches = pairsFrom(pair, (link) => link.enter !== undefined);
    const inBranches = branches.flatMap(({ differences }) =>
      differences.filter((each) => isAbout(each, demand.topics)),
    );
    if (this.#blame(visit, demand, this.#narrowing(inBranches))) return;
    if (demand.key !== undefined && this.#explainBy(visit, demand, [ANY_MEMBER])) return;
    this.#blameAnyway(visit, demand);
  }

  /** The last resort: every difference at or below the pair, or else one made up to name the keyword. */
  #blameAnyway(visit: TraceVisit, demand: Demand): void {
    const { pair } = visit;
    if (this.#blameAllUnder(visit, demand, [pair])) return;
    const difference: Difference = {
      kind: "keyword-changed",
      topics: demand.topics,
      node: undefined,
      to: `\`${demand.keyword}\``,
    };
    pair.differences.push(difference);
    this.#blame(visit, demand, [difference]);
  }

  /** Blames the pair's differences on these topics, and follows its links on them. Says whether any took the doubt. */
  #explainBy(visit: TraceVisit, demand: Demand, topics: readonly Topic[]): boolean {
    const own = visit.pair.differences.filter((difference) => isAbout(difference, topics));
    const links = visit.pair.links.filter((link) => isAbout(link, topics));
    const isFollowable = (link: Link<Pair>): boolean =>
      !demand.isOpaque && (link.isMember || link.enter) !== undefined;
    const followed = links.filter((link) => isFollowable(link) && this.#follow(visit, demand, link));
    const unfollowable = links.filter((link) => !isFollowable(link)).map(({ target }) => target);
    const blamedOwn = this.#blame(visit, demand, this.#likeliest(demand, own));
    return this.#blameAllUnder(visit, demand, unfollowable) || blamedOwn || followed.length > 0;
  }

  /** Passes a doubt down to the pair of two subschemas, if it shows there too. */
  #follow(visit: TraceVisit, demand: Demand, link: Link<Pair>): boolean {
    const { reader } = ROLES[this.direction];
    const pair = link.target;
    const next = this.#visitThrough(link, visit, demand);
    if (!next || this.prover.implies(next.known, pair[reader])) return false;
    const visited = this.#visited.get(pair) ?? new Set();
    if (visited.size < MAX_VISITS_PER_PAIR && !visited.has(next.known)) {
      this.#pending.push(next);
      this.#visited.set(pair, visited.add(next.known));
    }
    const isWhole =
      !link.enter && visited.has(next.known) && isAllOfMember(visit.pair[reader], demand.key, pair[reader]);
    if (!isWhole) this.#looseEnd ??= [visit, demand];
    return true;
  }

  /** A branch judges the same value with more known of it. A member is one step further into the document. */
  #visitThrough(
    { target: pair, enter }: Link<Pair>,
    { known, steps }: TraceVisit,
    { key }: Demand,
  ): TraceVisit | undefined {
    if (enter) {
      const { writer } = ROLES[this.direction];
      const { holds, fails } = enter(writer);
      return { pair, steps, known: known.and([...holds, ...present(pair[writer].parts[0])], fails) };
    }
    if (key === undefined) return undefined;
    return { pair, steps: [...steps, { view: known, key }], known: shadowedMemberView(known, key) };
  }

  #blameAllUnder(visit: TraceVisit, demand: Demand, pairs: readonly Pair[]): boolean {
    const effective = pairs.flatMap(constrainingDifferencesFrom);
    const likeliest = this.#likeliest(demand, effective);
    return this.#blame(visit, demand, likeliest.length > 0 ? likeliest : effective);
  }

  /** Narrowing is the usual cause. Branches of a `oneOf` overlap by widening, and under `not` or `contains` either may be. */
  #likeliest({ keyword, isOpaque }: Demand, differences: readonly Difference[]): Difference[] {
    if (!isOpaque || keyword === "propertyNames") return this.#narrowing(differences);
    const narrowing = new Set(this.#narrowing(differences));
    const widening = differences.filter(
      (each) => !narrowing.has(each) || ruleFor(each.kind).effect === "either",
    );
    return keyword === "oneOf" && widening.length > 0 ? widening : [...differences];
  }

  /** Those that may make the reader accept less than the writer. */
  #narrowing(differences: readonly Difference[]): Difference[] {
    const harmless = this.direction === "backward" ? "widens" : "narrows";
    return differences.filter(({ kind }) => ruleFor(kind).effect !== harmless);
  }

  #blame({ steps, known }: TraceVisit, demand: Demand, differences: readonly Difference[]): boolean {
    for (const difference of new Set(differences))
      appendTo(this.suspects, difference, { steps, known, demand });
    return differences.length > 0;
  }
}

/** Whether `member` is all that `holder` asks of the member at a key. */
function isAllOfMember(holder: View, key: MemberKey | undefined, member: View): boolean {
  if (key === undefined || typeof key === "object" || holder.stated(unevaluatedKeywordFor(key)).length > 0)
    return false;
  const asked = holder.universe.of(schemasOfParts(holder, key));
  return asked.parts.every((part) => member.parts.includes(part));
}

function isAbout({ topics }: Pick<Difference, "topics">, wanted: readonly Topic[]): boolean {
  return topics.some((topic) => wanted.includes(topic));
}
