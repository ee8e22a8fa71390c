import type { Json } from "../../data/json.js";
import { didYouMean } from "../../findings/nearest.js";
import { listOf } from "../../findings/wording.js";
import type { SkipElement, TemplateField, ValueField } from "../template/elements.js";
import { isMistake, resolveNumber, resolvePath, type TemplateMistake, type TemplateScope } from "./scope.js";
import type { HbsExpression, HbsMustache, HbsPath } from "./syntax.js";

/** What one `{{…}}` stands for. */
export type InlineTag =
  | TemplateField
  | { readonly kind: "json"; readonly field: ValueField }
  | { readonly kind: "either"; readonly words: readonly string[]; readonly isOptional?: boolean }
  | SkipElement;

interface TemplateHelper {
  /** How it is written, for a message. */
  readonly usage: string;
  /** Returns undefined if the arguments are wrong. */
  build(field: ValueField, word: string | undefined, options: ReadonlySet<string>): InlineTag | undefined;
}

/**
 * The helpers that take a path and a quoted word. Each sets an option on the field, which both rendering and
 * parsing use.
 */
const HELPERS: Readonly<Record<string, TemplateHelper>> = {
  join: {
    usage: '{{join list ", "}}, where the list is an array',
    build: (field, separator = ", ", options) =>
      separator === "" || !field.path.schema.allows("array")
        ? undefined
        : { ...field, separator, isCode: options.has("code") },
  },
  optional: {
    usage: '{{optional path "n/a"}}',
    build: (field, absentWord) => (absentWord ? { ...field, absentWord } : undefined),
  },
  prefixed: {
    usage: '{{prefixed path "type:"}}',
    build: (field, prefix) => (prefix ? { ...field, prefix } : undefined),
  },
  short: {
    usage: '{{short path "id-"}}',
    build: (field, droppedPrefix) => (droppedPrefix ? { ...field, droppedPrefix } : undefined),
  },
  remark: {
    usage: "{{status}} {{remark note}}, where the note is a string",
    build: (field, word) =>
      word === undefined && field.path.schema.isFreeText ? { ...field, isRemark: true } : undefined,
  },
  json: {
    usage: "{{json path}}",
    build: (field, word) => (word === undefined ? { kind: "json", field } : undefined),
  },
};

/** Resolves one tag. A name is a helper only if it has arguments, so a property may be called `join` or `log`. */
export function resolveMustache(mustache: HbsMustache, scope: TemplateScope): InlineTag | TemplateMistake {
  const expression = asHbsPath(mustache.path);
  if (!expression) return { message: "A tag must name a property or a helper." };
  if (mustache.params.length === 0) return resolveName(expression, mustache, scope);
  const words = mustache.params.map(wordOf);
  if (expression.original === "optional" && words.every((word) => word))
    return { kind: "either", words: words as string[], isOptional: true };
  if (expression.original === "either") {
    const isSound = words.length > 1 && words.every((word) => word);
    return isSound
      ? { kind: "either", words: words as string[] }
      : misused('{{either "Printed" "Also read"}}');
  }
  const names = [...Object.keys(HELPERS), "either"];
  const helper = Object.hasOwn(HELPERS, expression.original) ? HELPERS[expression.original] : undefined;
  if (!helper) {
    const hint = didYouMean(expression.original, names) ?? `The helpers are ${listOf(names, "and")}.`;
    return { message: `There is no helper "${expression.original}".`, hint };
  }
  const subject = asHbsPath(mustache.params[0]);
  if (!subject || words.length > 2 || (words.length === 2 && words[1] === undefined))
    return misused(helper.usage);
  const field = resolveField(subject, mustache, scope);
  if (isMistake(field)) return field;
  const options = (mustache.hash?.pairs ?? []).filter(
    ({ value }) => (value as hbs.AST.BooleanLiteral).value === true,
  );
  return helper.build(field, words[1], new Set(options.map(({ key }) => key))) ?? misused(helper.usage);
}

/** A tag with no arguments. `{{skip}}` is a property if the schema has one of that name. */
function resolveName(
  expression: HbsPath,
  mustache: HbsMustache,
  scope: TemplateScope,
): InlineTag | TemplateMistake {
  const tag = resolveNumber(expression, scope) ?? joinedIfList(resolveField(expression, mustache, scope));
  return isMistake(tag) && expression.original === "skip" ? { kind: "skip" } : tag;
}

/** `{{tags}}` on a list of scalars prints `a, b`, not `["a", "b"]`. */
function joinedIfList(field: ValueField | TemplateMistake): ValueField | TemplateMistake {
  if (isMistake(field)) return field;
  const { schema } = field.path;
  return schema.is("array") && schema.items.isScalar && !schema.choices
    ? { ...field, separator: ", " }
    : field;
}

function misused(usage: string): TemplateMistake {
  return { message: "The helper has the wrong arguments.", hint: `Write ${usage}.` };
}

function resolveField(
  expression: HbsPath,
  { hash }: HbsMustache,
  scope: TemplateScope,
): ValueField | TemplateMistake {
  const path = resolvePath(expression, scope);
  if (isMistake(path)) return path;
  const option = hash?.pairs.find(({ key }) => key === "split");
  if (!option) return { kind: "value", path };
  const split = wordOf(option.value);
  if (split === "rest" || split === "refuse") return { kind: "value", path, split };
  return { message: "The option split has an unknown value.", hint: 'Write split="rest" or split="refuse".' };
}

/** The path and the value of `(eq path value)`. */
export function equalityOf(
  expression: HbsExpression | undefined,
): { subject: HbsPath; equals: Json } | undefined {
  if (expression?.type !== "SubExpression") return undefined;
  const { path, params } = expression as hbs.AST.SubExpression;
  const subject = asHbsPath(params[0]);
  const isLiteral =
    params.length === 2 && /^(?:String|Number|Boolean|Null)Literal$/.test(params[1]?.type ?? "");
  if (path.original !== "eq" || !subject || !isLiteral) return undefined;
  return { subject, equals: (params[1] as hbs.AST.StringLiteral).value };
}

export function asHbsPath(expression: HbsExpression | undefined): HbsPath | undefined {
  return expression?.type === "PathExpression" ? (expression as HbsPath) : undefined;
}

function wordOf(expression: HbsExpression): string | undefined {
  return expression.type === "StringLiteral" ? (expression as hbs.AST.StringLiteral).value : undefined;
}
