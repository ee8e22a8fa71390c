import { type FrontNode, type Origin, soleHoleOf } from "../layout.js";
import type { Guard, Loop } from "../place.js";
import { patternFrom } from "./patterns.js";
import { type Item, sketchOfTokens, sliceTokens, type TemplateLine } from "./template-lines.js";
import type { Template, Token } from "./tokens.js";

/** A key, or the dash of a list's item, with what follows it on its line. */
interface Entry {
  readonly indent: number;
  /** Absent for a dash. */
  readonly key?: string;
  readonly value: readonly Token[];
  readonly loop: Loop | undefined;
  readonly guards: readonly Guard[];
  readonly origin: Origin;
}

const YAML_LINE = /^( *)(-(?: +|$))?(?:("[^"]*"|'[^']*'|[^\s"':#[{][^:]*):(?: +|$))?/;
const QUOTED = /^(".*"|'.*')$/;

/** Reads the lines between a template's two `---` as a tree of keys. */
export function frontNodeOf(items: readonly Item[], template: Template): FrontNode {
  return nodeOf(entriesOf(items, undefined, []), [], template);
}

function entriesOf(items: readonly Item[], loop: Loop | undefined, guards: readonly Guard[]): Entry[] {
  return items.flatMap((item): Entry[] => {
    if (item.kind === "each") return entriesOf(item.body, item.loop, guards);
    if (item.kind === "if") {
      const present = entriesOf(item.body, loop, [...guards, { place: item.place, state: "present" }]);
      return [
        ...present,
        ...entriesOf(item.otherwise, loop, [...guards, { place: item.place, state: "absent" }]),
      ];
    }
    return entriesOfLine(item, loop, guards);
  });
}

function entriesOfLine(item: TemplateLine, loop: Loop | undefined, guards: readonly Guard[]): Entry[] {
  const sketch = sketchOfTokens(item.tokens).trimEnd();
  if (sketch === "" || sketch.trimStart().startsWith("#")) return [];
  const [lead = "", margin = "", dash, key] = YAML_LINE.exec(sketch) ?? [];
  const value = sliceTokens(item.tokens, lead.length, sketch.length);
  const shared = { loop, guards, origin: item.origin };
  // A list may stand level with its key, so its dash counts as a little deeper than it is.
  const dashes = dash ? [{ ...shared, indent: margin.length + 0.5, value: key ? [] : value }] : [];
  const name = key && QUOTED.test(key) ? key.slice(1, -1) : key;
  const own = {
    ...shared,
    indent: margin.length + (dash?.length ?? 0),
    value,
    ...(name !== undefined && { key: name }),
  };
  return dash && !key ? dashes : [...dashes, own];
}

function nodeOf(entries: readonly Entry[], guards: readonly Guard[], template: Template): FrontNode {
  const indent = entries[0]?.indent;
  const starts = [...entries.keys()].filter(
    (index) => (entries[index] as Entry).indent <= (indent as number),
  );
  const children = starts.map((start, position): [Entry, FrontNode] => {
    const entry = entries[start] as Entry;
    const below = entries.slice(start + 1, starts[position + 1]);
    const own = entry.guards.filter((guard) => !guards.includes(guard));
    const isScalar = below.length === 0 || entry.value.length > 0;
    if (isScalar && below.length > 0)
      template.refuse(entry.origin, { message: "A value in front matter must fit on its key's line." });
    const node = isScalar ? scalarOf(entry.value, template) : nodeOf(below, entry.guards, template);
    return [entry, { ...node, guards: own }];
  });
  const [first] = children;
  if (first && first[0].key === undefined && first[0].loop && children.length === 1) {
    return { kind: "list", loop: first[0].loop, item: { ...first[1], guards: [] }, guards: [] };
  }
  const stray = children.find(([entry]) => entry.key === undefined)?.[0];
  const hint = "Write `key: {{value}}`, or one `- ` item inside {{#each}}.";
  if (stray)
    template.refuse(stray.origin, { message: "This line of front matter cannot be read back.", hint });
  return { kind: "map", entries: children.map(([entry, node]) => [entry.key ?? "", node]), guards: [] };
}

function scalarOf(tokens: readonly Token[], template: Template): FrontNode {
  const sketch = sketchOfTokens(tokens);
  const isOneValueInBrackets = sketch === "[x]";
  const isQuoted = QUOTED.test(sketch);
  const inside = patternFrom(
    isQuoted || isOneValueInBrackets ? sliceTokens(tokens, 1, sketch.length - 1) : tokens,
    template,
  );
  const isFlowList = soleHoleOf(inside)?.place.form.allows("array") === true;
  const pattern = isOneValueInBrackets && !isFlowList ? patternFrom(tokens, template) : inside;
  return { kind: "scalar", pattern, isQuoted, guards: [] };
}
