import { cached, memoised } from "../../basics/collections.js";
import { type Json, memberOf, stringsIn } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import { listOf } from "../../findings/wording.js";
import { ExpressionCompiler } from "../cel/compile.js";
import { type CelNode, parseCel } from "../cel/parse.js";
import type { CelProgram } from "../cel/program.js";
import type { Registry } from "../registry.js";
import type { Rule, SchemaNode } from "../types.js";
import { itemsOf } from "../walk.js";

export const VALIDATIONS = "x-kubernetes-validations";

export interface CrdRule extends Rule {
  readonly messageExpression?: string;
}

/** An expression is ready to run, or is one that only a cluster can run, or has a mistake. */
export interface CrdExpression {
  readonly program?: CelProgram;
  /** Completes "The rule was skipped, because …". */
  readonly skippedBecause?: string;
  readonly mistake?: string;
}

/** One step of a `fieldPath`: `.name` or `['a.name']`. */
const PATH_STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\.)*)'\]/g;
/** CEL that the parser lacks: an optional item, as in `[?a]`, and a name in backticks. */
const NEWER_SYNTAX = /[[{,]\s*\?|`/;

/** A node's `x-kubernetes-validations`, and the rule that its `x-kubernetes-list-map-keys` amounts to. */
export const validationsOf = memoised((node: SchemaNode): CrdRule[] => [
  ...itemsOf(node.child(VALIDATIONS)).flatMap(({ value }) => ruleWrittenAs(value) ?? []),
  ...distinctKeysRule(node),
]);

function ruleWrittenAs(value: Json): CrdRule | undefined {
  const [rule, message, messageExpression, path] = ["rule", "message", "messageExpression", "fieldPath"].map(
    (key) => memberOf(value, key),
  );
  if (typeof rule !== "string") return undefined;
  return {
    rule: rule.trim(),
    ...(typeof message === "string" && { message }),
    ...(typeof messageExpression === "string" && { messageExpression }),
    ...(typeof path === "string" && { pointer: pointerOfFieldPath(path) }),
  };
}

function pointerOfFieldPath(path: string): string {
  const keys = Array.from(
    path.matchAll(PATH_STEP),
    ([, name, quoted = ""]) => name ?? quoted.replace(/\\(.)/g, "$1"),
  );
  return keys.reduce((pointer, key) => childPointer(pointer, key), "");
}

function distinctKeysRule({ value }: SchemaNode): CrdRule[] {
  const keys = stringsIn(memberOf(value, "x-kubernetes-list-map-keys")).map((key) => JSON.stringify(key));
  if (keys.length === 0 || memberOf(value, "x-kubernetes-list-type") !== "map") return [];
  const areSame = keys.map((key) => `a[?${key}] == b[?${key}]`).join(" && ");
  const message = `No two items may have the same ${listOf(keys, "and")}`;
  return [{ rule: `self.all(a, self.exists_one(b, ${areSame}))`, message }];
}

const expressionsOf = memoised((_registry: Registry) => new Map<string, CrdExpression>());

/** Compiles a `rule` or `messageExpression` written in `node`. Equal texts are compiled once. */
export function crdExpressionIn(node: SchemaNode, text: string): CrdExpression {
  return cached(expressionsOf(node.document.registry), text, () => {
    try {
      return compiled(parseCel(text));
    } catch (error) {
      const { message } = error as Error;
      return NEWER_SYNTAX.test(text) ? lacking(message) : { mistake: message };
    }
  });
}

function compiled(tree: CelNode): CrdExpression {
  const compiler = new ExpressionCompiler(["self", "oldSelf"]);
  try {
    const program = compiler.compile(tree);
    const skippedBecause = "it compares with `oldSelf`, which only an update in a cluster has";
    return compiler.used.has(1) ? { skippedBecause } : { program };
  } catch (error) {
    const { message } = error as Error;
    return isAboutFunction(message) ? lacking(message) : { mistake: message };
  }
}

/** Kubernetes has more functions than Schemark, and more forms of some, such as `indexOf` on a list. */
export function isAboutFunction(error: string): boolean {
  return /^unknown function|^"(?!in")[\w.]+" does not work with/.test(error);
}

export function lacking(error: string): CrdExpression {
  return { skippedBecause: `Schemark cannot run it (${error})` };
}
