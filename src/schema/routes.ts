import { memoised, reachableFrom } from "../basics/collections.js";
import { type Json, memberOf } from "../data/json.js";
import { preview } from "../data/print.js";
import type { DataFault } from "../findings/finding.js";
import { someOf } from "../findings/wording.js";
import { expressionIn, type RuleVariables } from "./cel/expression.js";
import { celValues, untypedCelValue } from "./cel/from-json.js";
import { evaluate } from "./evaluate/evaluate.js";
import { appliedIn, hintForError } from "./rules.js";
import type { Route, SchemaNode } from "./types.js";
import { inPlaceSubschemasOf, itemsOf } from "./walk.js";

export type RouteResult =
  | { readonly next: string; readonly fault?: undefined }
  | { readonly next?: undefined; readonly fault: DataFault; readonly needsContext?: boolean };

export const ownRoutesOf = memoised((node: SchemaNode): Route[] =>
  itemsOf(node.child("x-routes")).flatMap(({ value }) => {
    const [when, next] = [memberOf(value, "when"), memberOf(value, "next")];
    return typeof when === "string" && typeof next === "string" ? { when, next } : [];
  }),
);

/** Whether a node has routes, or any schema has that may apply to its whole value. */
export const canRoute = memoised((node: SchemaNode): boolean =>
  reachableFrom(node, inPlaceSubschemasOf).some((part) => ownRoutesOf(part).length > 0),
);

/**
 * The first route whose `when` is true for a valid value. The node's own routes come first, then those of the branches
 * and referenced schemas that apply to the whole value. Undefined when there are no routes.
 */
export function nextStep(node: SchemaNode, value: Json, context?: Json): RouteResult | undefined {
  if (!canRoute(node)) return undefined;
  const { outcome, fault } = evaluate(node, value, { record: "expressions" });
  if (fault) return { fault };
  const routes = outcome.inPlace().flatMap((part) => ownRoutesOf(part.node));
  if (routes.length === 0) return undefined;
  const self = celValues(appliedIn(outcome))(outcome.place);
  const variables = { self, ...(context !== undefined && { context: untypedCelValue(context) }) };
  for (const route of routes) {
    const step = tryRoute(node, route, variables);
    if (step) return step;
  }
  const expected = someOf(
    routes.map(({ when }) => `\`${when}\``),
    "or",
  );
  const message = "None of the schema's routes holds for this value.";
  return { fault: { code: "route-missing", pointer: "", message, expected, found: preview(value) } };
}

/** A `when` that cannot be evaluated ends the search, because taking a later route would be a guess. */
function tryRoute(
  node: SchemaNode,
  { when, next }: Route,
  variables: RuleVariables,
): RouteResult | undefined {
  const expression = expressionIn(node, when);
  const result = expression.test(variables);
  if (typeof result === "boolean") return result ? { next } : undefined;
  const needsContext = expression.usesContext && !("context" in variables);
  const reason = needsContext ? "it needs a context and none was given" : result.error;
  const message = `The route to "${next}" cannot be decided: ${reason}.`;
  const hint = needsContext ? "Pass `--context FILE`." : hintForError(result.error);
  return { fault: { code: "route-missing", pointer: "", message, expected: when, hint }, needsContext };
}
