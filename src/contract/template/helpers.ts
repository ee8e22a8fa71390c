import { didYouMean } from "../../findings/nearest.js";
import { listOf } from "../../findings/wording.js";
import type { Hole, ValueHole } from "../layout.js";
import { isMistake, type Mistake, resolveNumber, resolvePlace, type Scope } from "./scope.js";
import type { Expression, Mustache, PathExpression } from "./syntax.js";

/** What one `{{…}}` stands for. */
export type Inline =
  | Hole
  | { readonly kind: "json"; readonly hole: ValueHole }
  | { readonly kind: "either"; readonly words: readonly string[] };

interface Helper {
  /** How it is written, for a message. */
  readonly usage: string;
  /** Undefined when the arguments do not suit it. */
  build(hole: ValueHole, word: string | undefined, options: ReadonlySet<string>): Inline | undefined;
}

/** The helpers that take a path, then a quoted word. Each has a reading as well as a printing. */
const HELPERS: Readonly<Record<string, Helper>> = {
  join: {
    usage: '{{join list ", "}}, where the list is an array',
    build: (hole, separator = ", ", options) =>
      separator === "" || !hole.place.form.allows("array")
        ? undefined
        : { ...hole, separator, isCode: options.has("code") },
  },
  optional: {
    usage: '{{optional path "n/a"}}',
    build: (hole, absentWord) => (absentWord ? { ...hole, absentWord } : undefined),
  },
  prefixed: {
    usage: '{{prefixed path "type:"}}',
    build: (hole, prefix) => (prefix ? { ...hole, prefix } : undefined),
  },
  short: {
    usage: '{{short path "id-"}}',
    build: (hole, dropped) => (dropped ? { ...hole, dropped } : undefined),
  },
  json: {
    usage: "{{json path}}",
    build: (hole, word) => (word === undefined ? { kind: "json", hole } : undefined),
  },
};

/** A name is a helper's only when it has arguments, so that a property may be called `join` or `log`. */
export function resolveMustache(mustache: Mustache, scope: Scope): Inline | Mistake {
  const path = asPath(mustache.path);
  if (!path) return { message: "A tag must name a property or a helper." };
  if (mustache.params.length === 0)
    return resolveNumber(path, scope) ?? joinedIfList(resolveHole(path, scope));
  const words = mustache.params.map(wordOf);
  if (path.original === "either") {
    const isSound = words.length > 1 && words.every((word) => word);
    return isSound
      ? { kind: "either", words: words as string[] }
      : misused('{{either "Printed" "Also read"}}');
  }
  const names = [...Object.keys(HELPERS), "either"];
  const helper = Object.hasOwn(HELPERS, path.original) ? HELPERS[path.original] : undefined;
  if (!helper) {
    const hint = didYouMean(path.original, names) ?? `The helpers are ${listOf(names, "and")}.`;
    return { message: `There is no helper "${path.original}".`, hint };
  }
  const subject = asPath(mustache.params[0]);
  if (!subject || words.length > 2 || (words.length === 2 && words[1] === undefined))
    return misused(helper.usage);
  const hole = resolveHole(subject, scope);
  if (isMistake(hole)) return hole;
  const options = (mustache.hash?.pairs ?? []).filter(
    ({ value }) => (value as hbs.AST.BooleanLiteral).value === true,
  );
  return helper.build(hole, words[1], new Set(options.map(({ key }) => key))) ?? misused(helper.usage);
}

/** A bare list of words or numbers reads better joined than as JSON. */
function joinedIfList(hole: ValueHole | Mistake): ValueHole | Mistake {
  if (isMistake(hole)) return hole;
  const { form } = hole.place;
  return form.is("array") && form.items.isScalar && !form.choices ? { ...hole, separator: ", " } : hole;
}

function misused(usage: string): Mistake {
  return { message: "The helper's arguments do not suit it.", hint: `Write ${usage}.` };
}

function resolveHole(path: PathExpression, scope: Scope): ValueHole | Mistake {
  const place = resolvePlace(path, scope);
  return isMistake(place) ? place : { kind: "value", place };
}

export function asPath(expression: Expression | undefined): PathExpression | undefined {
  return expression?.type === "PathExpression" ? (expression as PathExpression) : undefined;
}

function wordOf(expression: Expression): string | undefined {
  return expression.type === "StringLiteral" ? (expression as hbs.AST.StringLiteral).value : undefined;
}
