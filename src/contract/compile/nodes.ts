import { closesFence, openingRun } from "../../markdown/syntax/fence-lines.js";
import { classify, isDelimiterRow, splitCells } from "../lines.js";
import { rowLoopsOf } from "../template/compiled-template.js";
import {
  type EachBlock,
  type IfBlock,
  patternOf,
  type RowElement,
  soleFieldOf,
  type TemplateElement,
  type TemplateNode,
  type ValueField,
} from "../template/elements.js";
import { frontMatterOf } from "./front-matter.js";
import { patternFrom } from "./patterns.js";
import { headerOf } from "./table-header.js";
import {
  isSkip,
  sketchOf,
  sketchOfTokens,
  sliceTokens,
  type TemplateItem,
  type TemplateLine,
} from "./template-lines.js";
import type { Compilation, TemplateToken } from "./tokens.js";

/** The nodes that were built, and how many items they used up. A table or a fence uses several. */
type NodesWithCount = readonly [nodes: TemplateNode[], count: number];

/** Decides what each line of a template is: front matter, a heading, a table row, and so on. */
export function nodesOfTemplate(items: readonly TemplateItem[], compilation: Compilation): TemplateNode[] {
  const start = items.findIndex((item) => sketchOf(item)?.trim() !== "");
  const isRule = (item: TemplateItem | undefined): boolean => sketchOf(item)?.trimEnd() === "---";
  const end = isRule(items[start]) ? items.findIndex((item, index) => index > start && isRule(item)) : -1;
  if (end === -1) return nodesOf(items, compilation);
  const { origin } = items[start] as TemplateLine;
  const matter = frontMatterOf(items.slice(start + 1, end), compilation);
  return [{ ...matter, origin }, ...nodesOf(items.slice(end + 1), compilation)];
}

function nodesOf(items: readonly TemplateItem[], compilation: Compilation): TemplateNode[] {
  const nodes: TemplateNode[] = [];
  for (let index = 0; index < items.length; ) {
    const [made, count] = nodesAt(items, index, compilation);
    nodes.push(...made);
    index += count;
  }
  return nodes;
}

function nodesAt(items: readonly TemplateItem[], index: number, compilation: Compilation): NodesWithCount {
  const item = items[index] as TemplateItem;
  if (item.kind === "if") return [conditionNodes(item, compilation), 1];
  if (item.kind === "each") return [loopNodes(item, compilation), 1];
  return (
    fenceAt(items, index, compilation) ??
    tableAt(items, index, compilation) ?? [[lineOf(item, compilation)], 1]
  );
}

/** An `#if` or `#with` block. A `#with` on a nullable value is followed by an element that prints `null`. */
function conditionNodes(item: IfBlock<TemplateItem>, compilation: Compilation): TemplateNode[] {
  const block = {
    ...item,
    body: nodesOf(item.body, compilation),
    otherwise: nodesOf(item.otherwise, compilation),
  };
  const showsNull = item.entersValue && item.path.schema.isNullable;
  return showsNull ? [block, { kind: "empty", path: item.path, isSilent: true }] : [block];
}

/** An `#each` block, followed by the element that prints `none` for an empty array. */
function loopNodes(item: EachBlock<TemplateItem>, compilation: Compilation): TemplateNode[] {
  const [body, otherwise] = [nodesOf(item.body, compilation), nodesOf(item.otherwise, compilation)];
  // `{{this}}` alone in a loop is a list without bullets, one item to a line. It is not free text.
  const [only, ...others] = body.filter((node) => node.kind !== "gap");
  const isBare = only?.kind === "text" && others.length === 0;
  const asItem = (node: TemplateNode): TemplateNode =>
    isBare && node === only ? bareLine(only.field) : node;
  // A loop that holds only another block may print nothing although it has items. The word `none` would then be
  // wrong.
  const holdsOnlyBlock =
    only === undefined || (others.length === 0 && (only.kind === "if" || only.kind === "each"));
  const isSilent = otherwise.length > 0 || (holdsOnlyBlock && only?.kind !== "if");
  // A required list nested under a list item needs no `none`: having no lines means that it is empty.
  const isList = only?.kind === "line" && only.bullet !== "";
  const isNeedless = (node: TemplateNode): boolean =>
    node.kind === "empty" &&
    (holdsOnlyBlock || (isList && node.path.isRequired === true && !node.path.schema.isNullable));
  const nested = body.map(asItem).filter((node) => !isNeedless(node));
  return [
    { ...item, body: nested, otherwise },
    { kind: "empty", path: item.loop.path, isSilent },
  ];
}

function bareLine(field: ValueField): TemplateElement {
  return { kind: "line", indent: 0, bullet: "", pattern: patternOf(field) };
}

function lineOf({ tokens, origin }: TemplateLine, compilation: Compilation): TemplateNode {
  const line = classify(sketchOfTokens(tokens));
  if (line.kind === "blank") return { kind: "gap" };
  const content = sliceTokens(tokens, line.contentStart, line.contentStart + line.content.length);
  if (line.kind === "text" && isSkip(content)) return { kind: "skip", origin };
  const [first] = content;
  if (
    line.kind === "text" &&
    content.length === 1 &&
    first?.kind === "inline" &&
    first.inline.kind === "json"
  ) {
    return { kind: "fence", info: "json", content: { as: "json", field: first.inline.field }, origin };
  }
  const pattern = patternFrom(content, compilation);
  if (line.kind === "heading") return { kind: "heading", level: line.level, pattern, origin };
  const field = line.kind === "text" ? soleFieldOf(pattern) : undefined;
  if (field?.path.schema.isFreeText && field.separator === undefined) return { kind: "text", field, origin };
  const counter = sliceTokens(tokens, 0, line.contentStart).find((token) => token.kind === "inline");
  const numberedBy =
    counter?.kind === "inline" && counter.inline.kind === "number" ? counter.inline.loop : undefined;
  return {
    kind: "line",
    indent: line.indent,
    bullet: line.bullet,
    pattern,
    origin,
    ...(numberedBy && { numberedBy }),
  };
}

function fenceAt(
  items: readonly TemplateItem[],
  index: number,
  compilation: Compilation,
): NodesWithCount | undefined {
  const opener = (sketchOf(items[index]) as string).trim();
  const run = openingRun(opener);
  if (run === undefined) return undefined;
  const { origin, tokens: head } = items[index] as TemplateLine;
  const end = items.findIndex((item, at) => at > index && closesFence(sketchOf(item)?.trim() ?? "", run));
  const inside = items.slice(index + 1, end);
  if (end === -1 || head.some(isVariable) || !inside.every((item) => item.kind === "line")) {
    const hint = "Close the fence, and keep blocks out of it and values out of its first line.";
    compilation.refuse(origin, { message: "This fence cannot be read back.", hint });
    return [[], Math.max(end - index, 0) + 1];
  }
  const tokens = inside.flatMap((line, at): TemplateToken[] => [
    ...(at > 0 ? [{ kind: "break", origin } as const] : []),
    ...line.tokens,
  ]);
  const pattern = patternFrom(tokens, compilation);
  const field = soleFieldOf(pattern);
  const isJson = tokens.some((token) => token.kind === "inline" && token.inline.kind === "json");
  const as =
    !isJson && field?.path.schema.is("string") && !field.path.schema.isNullable ? "verbatim" : "json";
  const info = opener.slice(run.length).trim();
  return [[{ kind: "fence", info, content: field ? { as, field } : pattern, origin }], end - index + 1];
}

function isVariable(token: TemplateToken): boolean {
  return token.kind !== "words";
}

function tableAt(
  items: readonly TemplateItem[],
  index: number,
  compilation: Compilation,
): NodesWithCount | undefined {
  const [header = "", delimiter] = [sketchOf(items[index])?.trim(), sketchOf(items[index + 1])?.trim()];
  if (!header.includes("|") || delimiter === undefined || !isDelimiterRow(delimiter)) return undefined;
  const line = items[index] as TemplateLine;
  let end = index + 2;
  while (end < items.length && isRowItem(items[end] as TemplateItem)) end++;
  const rest: TemplateNode[] = [];
  const body = rowsOf(items.slice(index + 2, end), compilation, rest);
  const table = {
    kind: "table",
    ...headerOf(line, delimiter, compilation),
    body,
    origin: line.origin,
  } as const;
  const empties = rowLoopsOf(table).map(
    ({ path }): TemplateNode => ({ kind: "empty", path, isSilent: true }),
  );
  return [[table, ...rest, ...empties], end - index];
}

function isRowItem(item: TemplateItem): boolean {
  if (item.kind === "line") {
    const { kind, text } = classify(sketchOfTokens(item.tokens));
    return kind === "text" && text.includes("|");
  }
  const inner = item.body.length > 0 ? item.body : item.otherwise;
  return inner.length > 0 && inner.every(isRowItem);
}

/** @param rest Receives an `{{else}}` part that is not a row, such as `No bins.`. It is printed after the table. */
function rowsOf(
  items: readonly TemplateItem[],
  compilation: Compilation,
  rest: TemplateNode[],
): TemplateNode[] {
  return items.map((item): TemplateNode => {
    if (item.kind === "line") return rowOf(item, compilation);
    const staysInTable = item.otherwise.every(isRowItem);
    if (!staysInTable) rest.push({ ...item, body: [], otherwise: nodesOf(item.otherwise, compilation) });
    return {
      ...item,
      body: rowsOf(item.body, compilation, rest),
      otherwise: staysInTable ? rowsOf(item.otherwise, compilation, rest) : [],
    };
  });
}

function rowOf(line: TemplateLine, compilation: Compilation): RowElement & TemplateElement {
  const { text, start } = classify(sketchOfTokens(line.tokens));
  const cells = splitCells(text).map((cell) => {
    return patternFrom(sliceTokens(line.tokens, start + cell.start, start + cell.end), compilation, true);
  });
  return { kind: "row", cells, origin: line.origin };
}
