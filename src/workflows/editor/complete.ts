import { MARKER_KINDS } from "../../blocks/kinds/index.js";
import { usageOf } from "../../blocks/marker-options.js";
import type { MarkerKind } from "../../blocks/types.js";
import { memberOf } from "../../data/json.js";
import type { Span } from "../../findings/source.js";
import { END, quoteWord } from "../../markdown/marker-words.js";
import type { MarkerOption } from "../../markdown/types.js";
import { BUILT_IN, type Project } from "../../project/project.js";
import { subschemasIn } from "../../schema/entries.js";
import { examplesOf } from "../../schema/examples.js";
import { targetOf } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";
import { markerAt, touches } from "./marker-at.js";

interface MarkerCompletion {
  readonly text: string;
  /** A few words to show beside it. */
  readonly detail?: string | undefined;
}

export interface Completions {
  /** The word that a completion replaces. */
  readonly span: Span;
  readonly items: readonly MarkerCompletion[];
}

/** What may stand at the cursor in a marker: its kind, its target, an option or an option's value. */
export function completionsAt(project: Project, text: string, offset: number): Completions | undefined {
  const words = markerAt(text, offset)?.words;
  if (words === undefined) return undefined;
  const before = words.filter(({ name, value = name }) => value.span.end < offset);
  const word = words[before.length];
  const span = word && touches(word.name.span, offset) ? word.name.span : { start: offset, end: offset };
  if (before.length === 0) return { span, items: kinds() };

  const kind = MARKER_KINDS.get(before[0]?.name.text ?? "");
  if (kind?.check === undefined) return undefined;
  if (before.length === 1) return { span, items: targets(project, text.slice(span.start, offset)) };
  if (word?.value && touches(word.value.span, offset))
    return { span: word.value.span, items: values(project, before[1]?.name.text ?? "", word.name.text) };
  const given = words.slice(2).filter(({ name }) => name.span !== span);
  return { span, items: options(kind, given) };
}

function kinds(): MarkerCompletion[] {
  return [
    ...Array.from(MARKER_KINDS.values(), (kind) => ({ text: kind.name, detail: usageOf(kind) })),
    { text: END, detail: "Closes a region" },
  ];
}

/** The whole schemas or, once `order#` is typed, the parts of that one. */
function targets(project: Project, typed: string): MarkerCompletion[] {
  const [name = "", pointer] = typed.replace(/^["']/, "").split("#");
  const isBuiltIn = name.startsWith(BUILT_IN);
  const whole = (isBuiltIn ? project.builtIns : project.schemas).wholeSchemas();
  const prefix = isBuiltIn ? BUILT_IN : "";
  const isNamed = (node: SchemaNode): boolean => prefix + targetOf(node).split("#")[0] === name;
  const nodes =
    pointer === undefined
      ? whole
      : [...new Set(whole.filter(isNamed).map(({ document }) => document))].flatMap(subschemasIn);
  const items = nodes.map((node) => ({ text: quoteWord(prefix + targetOf(node)), detail: titleOf(node) }));
  return isBuiltIn || pointer !== undefined
    ? items
    : [...items, { text: BUILT_IN, detail: "A built-in contract" }];
}

function titleOf({ value }: SchemaNode): string | undefined {
  const title = memberOf(value, "title") ?? memberOf(value, "description");
  return typeof title === "string" ? title : undefined;
}

function options(kind: MarkerKind, given: readonly MarkerOption[]): MarkerCompletion[] {
  return Object.entries({ ...kind.options, ...("ofListing" in kind && kind.ofListing?.options) })
    .filter(([option]) => !given.some(({ name }) => name.text === option))
    .map(([option, { value, valueIsOptional }]) => ({
      text: value === undefined || valueIsOptional ? option : `${option}=`,
      detail: value,
    }));
}

function values(project: Project, target: string, option: string): MarkerCompletion[] {
  const { node, set } = project.resolve(target);
  const choices: Record<string, () => readonly string[]> = {
    pick: () => (node ? examplesOf(node).map(({ name, index }) => name ?? String(index)) : []),
    variant: () => (node ? set.codecOf(node).variants : []),
    template: () => project.templates.names().filter((name) => !name.endsWith(".md.hbs")),
  };
  const found = Object.hasOwn(choices, option) ? choices[option]?.() : undefined;
  return (found ?? []).map((value) => ({ text: quoteWord(value) }));
}
