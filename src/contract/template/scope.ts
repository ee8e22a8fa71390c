import { didYouMean } from "../../findings/nearest.js";
import { listOf } from "../../findings/wording.js";
import type { Form } from "../form.js";
import type { NumberHole } from "../layout.js";
import { describePath, type Loop, memberPlace, type Place } from "../place.js";
import type { PathExpression } from "./syntax.js";

/** What `this` is at some point of a template. */
export interface Scope {
  readonly place: Place;
  readonly parent?: Scope;
  /** Outermost first. */
  readonly loops: readonly Loop[];
  /** What `as |name|` has named. */
  readonly aliases: ReadonlyMap<string, Place>;
  /** The whole schema, for a template that several variants share. */
  readonly union: Form;
}

export interface Mistake {
  readonly message: string;
  readonly hint?: string;
}

export function isMistake(result: object): result is Mistake {
  return "message" in result;
}

export function resolveNumber(path: PathExpression, scope: Scope): NumberHole | Mistake | undefined {
  const [name] = path.parts;
  if (!path.data || name === "root") return undefined;
  if (name !== "number" && name !== "index") {
    return {
      message: `${path.original} cannot be read back from a return.`,
      hint: "Use @number, @index or @root.",
    };
  }
  const loop = scope.loops.at(-1 - path.depth);
  if (!loop) return { message: `${path.original} stands outside the {{#each}} that it would count.` };
  return { kind: "number", loop, from: name === "number" ? 1 : 0 };
}

export function resolvePlace(path: PathExpression, scope: Scope): Place | Mistake {
  const start = startOf(path, scope);
  if (isMistake(start)) return start;
  let { place } = start;
  for (const name of start.names) {
    const own = place.form.fields.get(name);
    const field = own ?? formInUnion(place, scope.union)?.fields.get(name);
    if (!field) return unknownProperty(path, name, place, scope);
    place = { ...memberPlace(place, name, field.form), isForeign: place.isForeign === true || !own };
  }
  return place;
}

function startOf(path: PathExpression, scope: Scope): { place: Place; names: readonly string[] } | Mistake {
  const [first = "", ...rest] = path.parts;
  let from: Scope | undefined = scope;
  if (path.data) {
    if (first !== "root") return { message: `${path.original} is no property of the data.` };
    while (from.parent) from = from.parent;
    return { place: from.place, names: rest };
  }
  const alias = path.original.startsWith(first) ? scope.aliases.get(first) : undefined;
  if (alias) return { place: alias, names: rest };
  for (let depth = 0; depth < path.depth; depth++) from = from?.parent;
  return from
    ? { place: from.place, names: path.parts }
    : { message: `${path.original} leads above the data's root.` };
}

function formInUnion(place: Place, union: Form): Form | undefined {
  return place.path.reduce<Form | undefined>(
    (form, step) => (typeof step === "string" ? form?.fields.get(step)?.form : form?.items),
    union,
  );
}

function unknownProperty(path: PathExpression, name: string, place: Place, scope: Scope): Mistake {
  const names = [...place.form.fields.keys()];
  const owner = place.path.length === 0 ? "The schema" : `In the schema, ${describePath(place.path)}`;
  const isOutside = place === scope.place && scope.parent?.place.form.fields.has(name);
  const known =
    names.length > 0 ? `It has ${listOf(names.slice(0, 12), "and")}.` : "Declare it in the schema.";
  const hint = isOutside ? `Did you mean "../${path.original}"?` : (didYouMean(name, names) ?? known);
  return { message: `${owner} has no property "${name}".`, hint };
}
