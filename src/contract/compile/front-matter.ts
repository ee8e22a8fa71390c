import type { PathCondition, TemplateLoop } from "../template/data-path.js";
import {
  type FrontMatterElement,
  type FrontMatterNode,
  soleFieldOf,
  type TemplateOrigin,
} from "../template/elements.js";
import { patternFrom } from "./patterns.js";
import {
  isSkip,
  sketchOfTokens,
  sliceTokens,
  type TemplateItem,
  type TemplateLine,
} from "./template-lines.js";
import type { Compilation, TemplateToken } from "./tokens.js";

/** A key, or the dash of a list's item, with what follows it on its line. */
interface FrontMatterLine {
  readonly indent: number;
  /** Absent for a dash. */
  readonly key?: string;
  readonly value: readonly TemplateToken[];
  readonly loop: TemplateLoop | undefined;
  readonly conditions: readonly PathCondition[];
  readonly origin: TemplateOrigin;
}

const YAML_LINE = /^( *)(-(?: +|$))?(?:("[^"]*"|'[^']*'|[^\s"':#[{][^:]*):(?: +|$))?/;
const QUOTED = /^(".*"|'.*')$/;

/** Reads the lines between a template's two `---` as a tree of keys. */
export function frontMatterOf(items: readonly TemplateItem[], compilation: Compilation): FrontMatterElement {
  const root = nodeOf(entriesOf(items, undefined, []), [], compilation);
  return { kind: "front-matter", root, sketches: sketchesOf(items) };
}

function sketchesOf(items: readonly TemplateItem[]): string[] {
  return items.flatMap((item) =>
    item.kind === "line" ? sketchOfTokens(item.tokens) : sketchesOf([...item.body, ...item.otherwise]),
  );
}

function entriesOf(
  items: readonly TemplateItem[],
  loop: TemplateLoop | undefined,
  conditions: readonly PathCondition[],
): FrontMatterLine[] {
  return items.flatMap((item): FrontMatterLine[] => {
    if (item.kind === "each") return entriesOf(item.body, item.loop, conditions);
    if (item.kind === "if") {
      const present = entriesOf(item.body, loop, [
        ...conditions,
        { path: item.path, state: "present", equals: item.equals },
      ]);
      return [
        ...present,
        ...entriesOf(item.otherwise, loop, [
          ...conditions,
          { path: item.path, state: "absent", equals: item.equals },
        ]),
      ];
    }
    return entriesOfLine(item, loop, conditions);
  });
}

function entriesOfLine(
  item: TemplateLine,
  loop: TemplateLoop | undefined,
  conditions: readonly PathCondition[],
): FrontMatterLine[] {
  const sketch = sketchOfTokens(item.tokens).trimEnd();
  if (sketch === "" || sketch.trimStart().startsWith("#")) return [];
  const [lead = "", margin = "", dash, key] = YAML_LINE.exec(sketch) ?? [];
  const value = sliceTokens(item.tokens, lead.length, sketch.length);
  const shared = { loop, conditions, origin: item.origin };
  // YAML allows a list's dash in the same column as its key. The extra half column makes it the key's child.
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

function nodeOf(
  entries: readonly FrontMatterLine[],
  conditions: readonly PathCondition[],
  compilation: Compilation,
): FrontMatterNode {
  const indent = entries[0]?.indent;
  const starts = [...entries.keys()].filter(
    (index) => (entries[index] as FrontMatterLine).indent <= (indent as number),
  );
  const children = starts.map((start, position): [FrontMatterLine, FrontMatterNode] => {
    const entry = entries[start] as FrontMatterLine;
    const below = entries.slice(start + 1, starts[position + 1]);
    const own = entry.conditions.filter((condition) => !conditions.includes(condition));
    const isScalar = below.length === 0 || entry.value.length > 0;
    if (isScalar && below.length > 0)
      compilation.refuse(entry.origin, { message: "A value in front matter must fit on its key's line." });
    const node = isScalar ? scalarOf(entry.value, compilation) : nodeOf(below, entry.conditions, compilation);
    return [entry, { ...node, conditions: own }];
  });
  const [first] = children;
  if (first && first[0].key === undefined && first[0].loop && children.length === 1) {
    return { kind: "list", loop: first[0].loop, item: { ...first[1], conditions: [] }, conditions: [] };
  }
  const stray = children.find(([entry]) => entry.key === undefined)?.[0];
  const hint = "Write `key: {{value}}`, or one `- ` item inside {{#each}}.";
  if (stray)
    compilation.refuse(stray.origin, { message: "This line of front matter cannot be read back.", hint });
  return { kind: "map", entries: children.map(([entry, node]) => [entry.key ?? "", node]), conditions: [] };
}

function scalarOf(tokens: readonly TemplateToken[], compilation: Compilation): FrontMatterNode {
  if (isSkip(tokens)) return { kind: "skip", conditions: [] };
  const sketch = sketchOfTokens(tokens);
  const isOneValueInBrackets = sketch === "[x]";
  const isQuoted = QUOTED.test(sketch);
  const inside = patternFrom(
    isQuoted || isOneValueInBrackets ? sliceTokens(tokens, 1, sketch.length - 1) : tokens,
    compilation,
  );
  const isFlowList = soleFieldOf(inside)?.path.schema.allows("array") === true;
  const pattern = isOneValueInBrackets && !isFlowList ? patternFrom(tokens, compilation) : inside;
  return { kind: "scalar", pattern, isQuoted, conditions: [] };
}
