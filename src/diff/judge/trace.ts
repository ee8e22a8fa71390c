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
 * Traces each doubt of the prover to the differences that may be its cause. Every doubt ends at some
 * difference, so a change that `compare/` has no words for still cannot pass as safe.
 */
export class Trace {
  /** For each difference that may refuse a document, the doubts that point to it. */
  readonly suspects = new Map<Difference, Suspicion[]>();
  readonly #pending: TraceVisit[] = [];
  readonly #visited = new Map<Pair, Set<View>>();

  /** The first doubt that was passed to a pair of subschemas which covers only a part of it. */
  #partlyPassedDoubt: [TraceVisit, Demand] | undefined;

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
    // A proof that failed only for its depth can succeed pair by pair, and then nothing is blamed. That counts as
    // proved only if each pair covered the whole of the doubt that was passed to it.
    if (this.suspects.size === 0 && this.#partlyPassedDoubt) this.#blameAnyway(...this.#partlyPassedDoubt);
  }

  /**
   * Looks for a doubt's cause: on its topic in this pair, then in the branches, then in any member, then anywhere
   * below.
   */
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

  /**
   * The last resort: blames every difference at or below the pair. If there is none, it adds one that names the
   * keyword.
   */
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

  /**
   * Blames the pair's differences on these topics, and follows its links on them. True if it found a possible cause.
   */
  #explainBy(visit: TraceVisit, demand: Demand, topics: readonly Topic[]): boolean {
    const own = visit.pair.differences.filter((difference) => isAbout(difference, topics));
    const links = visit.pair.links.filter((link) => isAbout(link, topics));
    const isFollowable = (link: Link<Pair>): boolean =>
      !demand.breaksByWidening && (link.isMember || link.enter) !== undefined;
    const followed = links.filter((link) => isFollowable(link) && this.#follow(visit, demand, link));
    const unfollowable = links.filter((link) => !isFollowable(link)).map(({ target }) => target);
    const blamedOwn = this.#blame(visit, demand, this.#likeliest(demand, own));
    return this.#blameAllUnder(visit, demand, unfollowable) || blamedOwn || followed.length > 0;
  }

  /** Queues a linked pair of subschemas, if the proof fails there too. */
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
    if (!isWhole) this.#partlyPassedDoubt ??= [visit, demand];
    return true;
  }

  /**
   * Entering a branch keeps the value and adds what is known of it. Entering a member goes one level into the
   * document.
   */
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

  /**
   * The likely causes are usually the narrowing ones. In a `oneOf`, widening makes branches overlap. Under `not` or
   * `contains`, either can be the cause.
   */
  #likeliest({ keyword, breaksByWidening }: Demand, differences: readonly Difference[]): Difference[] {
    if (!breaksByWidening || keyword === "propertyNames") return this.#narrowing(differences);
    const narrowing = new Set(this.#narrowing(differences));
    const widening = differences.filter(
      (each) => !narrowing.has(each) || ruleFor(each.kind).effect === "either",
    );
    return keyword === "oneOf" && widening.length > 0 ? widening : [...differences];
  }

  /** The differences that may make the reader accept less than the writer. */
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
