import { memberOf } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { examplesOf } from "../../schema/examples.js";
import { nextStep } from "../../schema/routes.js";
import type { SchemaNode } from "../../schema/types.js";
import { isValid } from "../../schema/validate.js";
import { itemsOf } from "../../schema/walk.js";
import { code } from "../compare/label.js";
import { type Pair, pairsFrom } from "../compare/pair.js";
import type { Prover } from "../proof/prover.js";
import { both, type Change, type Direction, present, ROLES } from "../types.js";
import { branchesMeeting } from "../view/branches.js";
import { type Condition, isCondition, isUnion } from "../view/choices.js";
import { expressionKey } from "../view/expressions.js";
import { inPlaceUnder } from "../view/surroundings.js";
import type { Universe } from "../view/universe.js";
import { changeAt } from "./change.js";
import type { JudgingTools } from "./judge.js";

/** The first matching route wins. So only routes added at the end are sure to leave every document on its old route. */
export function judgeRoutes({ comparison, prover, directions }: JudgingTools): Change[] {
  const { universe } = comparison;
  const lists = both((side) => listsUnder(universe, [universe.roots[side]]));
  const routes = both((side) => lists[side].flat());
  if (routes.before.length + routes.after.length === 0) return [];
  const keys = both((side) => routes[side].map(keyOf));
  const rerouted = directions.flatMap((direction) =>
    keys.before.length > 0 ? reroutedExample(universe, direction) : [],
  );
  const root = comparison.start(universe.roots, { top: "the document", path: "", conditions: [] });
  const pairs = root ? pairsFrom(root, (link) => link.enter !== undefined) : [];
  const hasMoved = (direction: Direction): boolean =>
    pairs.some((pair) => !keepsRoutes(pair, direction) || mayChangeBranch(pair, direction, prover));
  // The order of the routes in a list counts, and the order of the branches does not.
  const spellings = both((side) =>
    lists[side]
      .map((list) => list.map(keyOf).join("\n"))
      .sort()
      .join(),
  );
  if (rerouted.length === 0 && spellings.before === spellings.after && !directions.some(hasMoved)) return [];

  const firstChanged = keys.after.findIndex((key, index) => key !== keys.before[index]);
  const node =
    routes.after[firstChanged] ??
    routes.before[keys.after.length] ??
    routes.before[0] ??
    universe.roots.after;
  if (rerouted[0]) return [changeAt(universe, node, rerouted[0])];
  // A direction is safe if the writer's routes are the first of the reader's.
  const direction = directions.find((each) => {
    const { writer, reader } = ROLES[each];
    return !startsWith(keys[reader], keys[writer]) || hasMoved(each);
  });
  const route = `route to ${code(String(memberOf(node.value, "next")))}`;
  if (!direction) {
    const message =
      universe.sideOf(node) === "after" ? `There is a new ${route}.` : `The ${route} is removed.`;
    return [changeAt(universe, node, { impact: "compatible", message })];
  }
  const message = `The routes have changed, starting at the ${route}. No example goes another way, but \`x-routes\` could not be proved safe.`;
  return [changeAt(universe, node, { impact: "unknown", message, direction })];
}

function routesIn(node: SchemaNode): SchemaNode[] {
  return itemsOf(node.child("x-routes"));
}

/** The lists of routes in some schemas and in their branches. */
function listsUnder(universe: Universe, nodes: readonly SchemaNode[]): SchemaNode[][] {
  return inPlaceUnder(universe, nodes)
    .map(routesIn)
    .filter((list) => list.length > 0);
}

/** Whether the root or a branch still has the writer's routes, and each condition that leads to routes still has its test. */
function keepsRoutes(pair: Pair, direction: Direction): boolean {
  const { writer, reader } = ROLES[direction];
  const { universe } = pair.before;
  const keys = both((side) => pair[side].parts.flatMap(routesIn).map(keyOf));
  const conditions = both((side) => pair[side].choices.filter(isCondition));
  const tests = conditions[reader].map(({ test }) => test);
  const isKept = ({ test, then, else: otherwise }: Condition): boolean =>
    listsUnder(universe, present(test, then, otherwise)).length === 0 ||
    universe.alike.twinAmong(tests, test) !== undefined;
  return startsWith(keys[reader], keys[writer]) && conditions[writer].every(isKept);
}

/** Whether a value of one branch may now fit a changed branch with other routes, as when it moves to that one's `enum`. */
function mayChangeBranch(pair: Pair, direction: Direction, prover: Prover): boolean {
  const { writer, reader } = ROLES[direction];
  const { universe } = pair.before;
  const branches = both((side) => pair[side].choices.filter(isUnion).flatMap((union) => union.branches));
  const keysUnder = (branch: SchemaNode): string[] => listsUnder(universe, [branch]).flat().map(keyOf);
  const changed = branches[reader].filter((branch) => !universe.alike.twinAmong(branches[writer], branch));
  return branches[writer].some((own) => {
    const known = pair[writer].and([own]);
    return branchesMeeting(known, changed).some(
      (other) => !startsWith(keysUnder(other), keysUnder(own)) && !prover.isEmpty(known.and([other])),
    );
  });
}

function startsWith(keys: readonly string[], first: readonly string[]): boolean {
  return first.every((key, index) => key === keys[index]);
}

function keyOf({ value }: SchemaNode): string {
  return JSON.stringify([expressionKey(String(memberOf(value, "when"))), memberOf(value, "next")]);
}

function reroutedExample(
  universe: Universe,
  direction: Direction,
): Pick<Change, "impact" | "message" | "direction">[] {
  const { roots, versions } = universe;
  for (const { value, name } of examplesOf(roots[ROLES[direction].writer])) {
    const spelled = both((side) => versions.withVersionOf(side, value));
    if (!isValid(roots.before, spelled.before) || !isValid(roots.after, spelled.after)) continue;
    const next = both((side) => nextStep(roots[side], spelled[side])?.next);
    if (next[ROLES[direction].writer] === undefined || next.before === next.after) continue;
    const [from, to] = [next.before, next.after].map((step) =>
      step === undefined ? "no route" : code(step),
    );
    const message = `The example ${code(name ?? preview(value))} now takes ${to} instead of ${from}.`;
    return [{ impact: "breaking", message, direction }];
  }
  return [];
}
