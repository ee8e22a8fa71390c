import { didYouMean } from "../../findings/nearest.js";
import { listOf } from "../../findings/wording.js";
import { type DataPath, describePath, memberPath, type TemplateLoop } from "../template/data-path.js";
import type { RowNumberField } from "../template/elements.js";
import type { FieldSchema } from "../template/field-schema.js";
import type { HbsPath } from "./syntax.js";

/** What `this` is at some point of a template. */
export interface TemplateScope {
  readonly path: DataPath;
  readonly parent?: TemplateScope;
  /** Outermost first. */
  readonly loops: readonly TemplateLoop[];
  /** The names that `as |name|` has defined. */
  readonly aliases: ReadonlyMap<string, DataPath>;
  /** The whole schema, for a template that several variants share. */
  readonly union: FieldSchema;
}

export interface TemplateMistake {
  readonly message: string;
  readonly hint?: string;
}

export function isMistake(result: object): result is TemplateMistake {
  return "message" in result;
}

export function resolveNumber(
  expression: HbsPath,
  scope: TemplateScope,
): RowNumberField | TemplateMistake | undefined {
  const [name] = expression.parts;
  if (!expression.data || name === "root") return undefined;
  if (name !== "number" && name !== "index") {
    return {
      message: `${expression.original} cannot be read back from a return.`,
      hint: "Use @number, @index or @root.",
    };
  }
  const loop = scope.loops.at(-1 - expression.depth);
  if (!loop)
    return { message: `${expression.original} is outside an {{#each}}, so it has nothing to count.` };
  return { kind: "number", loop, from: name === "number" ? 1 : 0 };
}

export function resolvePath(expression: HbsPath, scope: TemplateScope): DataPath | TemplateMistake {
  const start = startOf(expression, scope);
  if (isMistake(start)) return start;
  let { path } = start;
  for (const name of start.names) {
    const own = path.schema.properties.get(name);
    const property = own ?? schemaInUnion(path, scope.union)?.properties.get(name);
    if (!property) return unknownProperty(expression, name, path, scope);
    path = { ...memberPath(path, name, property.schema), isForeign: path.isForeign === true || !own };
  }
  return path;
}

function startOf(
  expression: HbsPath,
  scope: TemplateScope,
): { path: DataPath; names: readonly string[] } | TemplateMistake {
  const [first = "", ...rest] = expression.parts;
  let from: TemplateScope | undefined = scope;
  if (expression.data) {
    if (first !== "root") return { message: `${expression.original} is not a property of the data.` };
    while (from.parent) from = from.parent;
    return { path: from.path, names: rest };
  }
  const alias = expression.original.startsWith(first) ? scope.aliases.get(first) : undefined;
  if (alias) return { path: alias, names: rest };
  for (let depth = 0; depth < expression.depth; depth++) from = from?.parent;
  return from
    ? { path: from.path, names: expression.parts }
    : { message: `${expression.original} has too many "../": it leads above the top of the data.` };
}

function schemaInUnion(path: DataPath, union: FieldSchema): FieldSchema | undefined {
  return path.steps.reduce<FieldSchema | undefined>(
    (schema, step) => (typeof step === "string" ? schema?.properties.get(step)?.schema : schema?.items),
    union,
  );
}

function unknownProperty(
  expression: HbsPath,
  name: string,
  path: DataPath,
  scope: TemplateScope,
): TemplateMistake {
  const names = [...path.schema.properties.keys()];
  const owner = path.steps.length === 0 ? "The schema" : `In the schema, ${describePath(path.steps)}`;
  const isOutside = path === scope.path && scope.parent?.path.schema.properties.has(name);
  const known =
    names.length > 0 ? `It has ${listOf(names.slice(0, 12), "and")}.` : "Declare it in the schema.";
  const hint = isOutside ? `Did you mean "../${expression.original}"?` : (didYouMean(name, names) ?? known);
  return { message: `${owner} has no property "${name}".`, hint };
}
