import { appendTo } from "../../basics/collections.js";
import { ANY_MEMBER, ANY_TOPIC, type Difference, type Link, type Pair } from "../compare/pair.js";
import type { Demand, Topic } from "../proof/demand.js";
import type { Prover } from "../proof/prover.js";
import { ruleFor } from "../rules.js";
import { type Direction, ROLES } from "../types.js";
import { type Key, schemasFor, unevaluatedKeywordFor } from "../view/keys.js";
import { shadowedMemberView } from "../view/members.js";
import type { View } from "../view/view.js";

/** A shared definition is tried in this many of its places, which is enough to find a witness. */
const MAX_VISITS_PER_PAIR = 3;

/** From a value to one of its members. */
export interface Step {
  readonly view: View;
  readonly key: Key;
}

/** A demand that is not proved to be met, and the way to it from the top of a document. */
export interface Suspicion {
  readonly steps: readonly Step[];
  readonly known: View;
  readonly demand: Demand;
}

interface Visit extends Omit<Suspicion, "demand"> {
  readonly pair: Pair;
}

/**
 * Traces each doubt of the prover to the differences that may be its cause. A doubt always ends at one, so
 * nothing passes as safe because it was not described.
 */
export class Trace {
  readonly suspects = new Map<Difference, Suspicion[]>();
  readonly #pending: Visit[] = [];
  readonly #visited = new Map<Pair, Set<View>>();

  /** The first doubt that was passed down to less than all that it covers. */
  #looseEnd: [Visit, Demand] | undefined;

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
    // A proof that gave up for its depth may succeed step by step, but only if no step left anything out.
    if (this.suspects.size === 0 && this.#looseEnd) this.#blameAnyway(...this.#looseEnd);
  }

  #explain(visit: Visit, demand: Demand): void {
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

  #blameAnyway(visit: Visit, demand: Demand): void {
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

  #explainBy(visit: Visit, demand: Demand, topics: readonly Topic[]): boolean {
    const own = visit.pair.differences.filter((difference) => isAbout(difference, topics));
    const links = visit.pair.links.filter((link) => isAbout(link, topics));
    const isFollowable = (link: Link<Pair>): boolean =>
      !demand.isOpaque && (link.isMember || link.enter) !== undefined;
    const followed = links.filter((link) => isFollowable(link) && this.#follow(visit, demand, link));
    const tests = links.filter((link) => !isFollowable(link)).map(({ target }) => target);
    const blamedOwn = this.#blame(visit, demand, this.#likeliest(demand, own));
    return this.#blameAllUnder(visit, demand, tests) || blamedOwn || followed.length > 0;
  }

  /** Passes a doubt down to the pair of two subschemas, if it shows there too. */
  #follow(visit: Visit, demand: Demand, link: Link<Pair>): boolean {
    const { known, steps } = visit;
    const { key } = demand;
    const { writer, reader } = ROLES[this.direction];
    const pair = link.target;
    let next: Visit;
    if (link.enter) {
      const { holds, fails } = link.enter(writer);
      const [own] = pair[writer].parts;
      next = { pair, steps, known: known.and([...holds, ...(own ? [own] : [])], fails) };
    } else if (key === undefined) return false;
    else next = { pair, steps: [...steps, { view: known, key }], known: shadowedMemberView(known, key) };

    if (this.prover.implies(next.known, pair[reader])) return false;
    const visited = this.#visited.get(pair) ?? new Set();
    if (visited.size < MAX_VISITS_PER_PAIR && !visited.has(next.known)) {
      this.#pending.push(next);
      this.#visited.set(pair, visited.add(next.known));
    }
    const isWhole =
      !link.enter && visited.has(next.known) && isAllOfMember(visit.pair[reader], key, pair[reader]);
    if (!isWhole) this.#looseEnd ??= [visit, demand];
    return true;
  }

  #blameAllUnder(visit: Visit, demand: Demand, pairs: readonly Pair[]): boolean {
    const all = pairs
      .flatMap((pair) => pairsFrom(pair, () => true))
      .flatMap(({ differences }) => differences);
    const effective = all.filter(({ kind }) => ruleFor(kind).effect !== "nothing");
    const likeliest = this.#likeliest(demand, effective);
    return this.#blame(visit, demand, likeliest.length > 0 ? likeliest : effective);
  }

  /** Where a subschema must not hold, it is widening that does the harm. Under `if`, either can. */
  #likeliest({ keyword, isOpaque }: Demand, differences: readonly Difference[]): Difference[] {
    if (!isOpaque || keyword === "propertyNames") return this.#narrowing(differences);
    const narrowing = new Set(this.#narrowing(differences));
    const widening = differences.filter(
      (each) => !narrowing.has(each) || ruleFor(each.kind).effect === "either",
    );
    return keyword === "oneOf" && widening.length > 0 ? widening : [...differences];
  }

  #narrowing(differences: readonly Difference[]): Difference[] {
    const harmless = this.direction === "backward" ? "widens" : "narrows";
    return differences.filter(({ kind }) => ruleFor(kind).effect !== harmless);
  }

  #blame({ steps, known }: Visit, demand: Demand, differences: readonly Difference[]): boolean {
    for (const difference of new Set(differences))
      appendTo(this.suspects, difference, { steps, known, demand });
    return differences.length > 0;
  }
}

/** Whether `member` is all that `holder` asks of the member at a key. */
function isAllOfMember(holder: View, key: Key | undefined, member: View): boolean {
  if (key === undefined || typeof key === "object" || holder.stated(unevaluatedKeywordFor(key)).length > 0)
    return false;
  const { universe, parts } = holder;
  const asked = universe.of(parts.flatMap((part) => schemasFor(universe, part, key)));
  return asked.parts.every((part) => member.parts.includes(part));
}

function isAbout({ topics }: Pick<Difference, "topics">, wanted: readonly Topic[]): boolean {
  return topics.some((topic) => wanted.includes(topic));
}

/** The nearest first. */
export function pairsFrom(start: Pair, follows: (link: Link<Pair>) => boolean): Pair[] {
  const pairs = new Set([start]);
  for (const { links } of pairs) for (const link of links) if (follows(link)) pairs.add(link.target);
  return [...pairs];
}
