import {
  type Block,
  type Each,
  type If,
  patternOf,
  type Row,
  type Slot,
  soleHoleOf,
  type ValueHole,
} from "../layout.js";
import { classify, closesFence, fenceMarkerOf, isDelimiterRow, splitCells } from "../lines.js";
import { rowLoopsOf } from "../outline.js";
import { frontNodeOf } from "./front-matter.js";
import { patternFrom } from "./patterns.js";
import { type Item, sketchOf, sketchOfTokens, sliceTokens, type TemplateLine } from "./template-lines.js";
import type { Template, Token } from "./tokens.js";

/** The blocks made of some items, and how many items they took. */
type Taken = readonly [blocks: Block[], count: number];

/** Turns a template's lines into a layout's blocks. */
export function blocksOfTemplate(items: readonly Item[], template: Template): Block[] {
  const start = items.findIndex((item) => sketchOf(item)?.trim() !== "");
  const isRule = (item: Item | undefined): boolean => sketchOf(item)?.trimEnd() === "---";
  const end = isRule(items[start]) ? items.findIndex((item, index) => index > start && isRule(item)) : -1;
  if (end === -1) return blocksOf(items, template);
  const { origin } = items[start] as TemplateLine;
  const root = frontNodeOf(items.slice(start + 1, end), template);
  return [{ kind: "front-matter", root, origin }, ...blocksOf(items.slice(end + 1), template)];
}

function blocksOf(items: readonly Item[], template: Template): Block[] {
  const blocks: Block[] = [];
  for (let index = 0; index < items.length; ) {
    const [made, count] = takenAt(items, index, template);
    blocks.push(...made);
    index += count;
  }
  return blocks;
}

function takenAt(items: readonly Item[], index: number, template: Template): Taken {
  const item = items[index] as Item;
  if (item.kind !== "line") return [containerOf(item, template), 1];
  return fenceAt(items, index, template) ?? tableAt(items, index, template) ?? [[lineOf(item, template)], 1];
}

function containerOf(item: Each<Item> | If<Item>, template: Template): Block[] {
  const [body, otherwise] = [blocksOf(item.body, template), blocksOf(item.otherwise, template)];
  if (item.kind === "if") {
    const showsNull = item.entersValue && item.place.form.isNullable;
    return [
      { ...item, body, otherwise },
      ...(showsNull ? [{ kind: "empty", place: item.place, isSilent: true } as const] : []),
    ];
  }
  // A value that has a loop's body to itself is an item of a list without bullets, not free text.
  const [only, ...others] = body.filter((block) => block.kind !== "gap");
  const isBare = only?.kind === "text" && others.length === 0;
  const asItem = (block: Block): Block => (isBare && block === only ? bareLine(only.hole) : block);
  // Where the items show nothing of their own, as when only their parts are listed, "none" would be false or misread.
  const isIndirect =
    only === undefined || (others.length === 0 && (only.kind === "if" || only.kind === "each"));
  const isSilent = otherwise.length > 0 || (isIndirect && only?.kind !== "if");
  // Under a list's item, a required list that has no lines is empty without a word.
  const isList = only?.kind === "line" && only.bullet !== "";
  const isNeedless = (block: Block): boolean =>
    block.kind === "empty" &&
    (isIndirect || (isList && block.place.isRequired === true && !block.place.form.isNullable));
  const nested = body.map(asItem).filter((block) => !isNeedless(block));
  return [
    { ...item, body: nested, otherwise },
    { kind: "empty", place: item.loop.place, isSilent },
  ];
}

function bareLine(hole: ValueHole): Slot {
  return { kind: "line", indent: 0, bullet: "", pattern: patternOf(hole) };
}

function lineOf({ tokens, origin }: TemplateLine, template: Template): Block {
  const line = classify(sketchOfTokens(tokens));
  if (line.kind === "blank") return { kind: "gap" };
  const content = sliceTokens(tokens, line.contentStart, line.contentStart + line.content.length);
  const [first] = content;
  if (
    line.kind === "text" &&
    content.length === 1 &&
    first?.kind === "inline" &&
    first.inline.kind === "json"
  ) {
    return { kind: "fence", info: "json", content: { as: "json", hole: first.inline.hole }, origin };
  }
  const pattern = patternFrom(content, template);
  if (line.kind === "heading") return { kind: "heading", level: line.level, pattern, origin };
  const hole = line.kind === "text" ? soleHoleOf(pattern) : undefined;
  if (hole?.place.form.isFreeText && hole.separator === undefined) return { kind: "text", hole, origin };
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

function fenceAt(items: readonly Item[], index: number, template: Template): Taken | undefined {
  const opener = (sketchOf(items[index]) as string).trim();
  const marker = fenceMarkerOf(opener);
  if (marker === undefined) return undefined;
  const { origin, tokens: head } = items[index] as TemplateLine;
  const end = items.findIndex((item, at) => at > index && closesFence(sketchOf(item)?.trim() ?? "", marker));
  const inside = items.slice(index + 1, end);
  if (end === -1 || head.some(isVariable) || !inside.every((item) => item.kind === "line")) {
    const hint = "Close the fence, and keep blocks out of it and values out of its first line.";
    template.refuse(origin, { message: "This fence cannot be read back.", hint });
    return [[], Math.max(end - index, 0) + 1];
  }
  const tokens = inside.flatMap((line, at): Token[] => [
    ...(at > 0 ? [{ kind: "break", origin } as const] : []),
    ...line.tokens,
  ]);
  const pattern = patternFrom(tokens, template);
  const hole = soleHoleOf(pattern);
  const isJson = tokens.some((token) => token.kind === "inline" && token.inline.kind === "json");
  const as = !isJson && hole?.place.form.is("string") && !hole.place.form.isNullable ? "verbatim" : "json";
  const info = opener.slice(marker.length).trim();
  return [[{ kind: "fence", info, content: hole ? { as, hole } : pattern, origin }], end - index + 1];
}

function isVariable(token: Token): boolean {
  return token.kind !== "words";
}

function tableAt(items: readonly Item[], index: number, template: Template): Taken | undefined {
  const [header = "", delimiter] = [sketchOf(items[index])?.trim(), sketchOf(items[index + 1])?.trim()];
  if (!header.includes("|") || delimiter === undefined || !isDelimiterRow(delimiter)) return undefined;
  const { origin, tokens } = items[index] as TemplateLine;
  if (tokens.some(isVariable))
    template.refuse(origin, {
      message: "A table's header must be fixed text.",
      hint: "Move the value into a row.",
    });
  let end = index + 2;
  while (end < items.length && isRowItem(items[end] as Item)) end++;
  const rest: Block[] = [];
  const columns = splitCells(header).map((cell) => cell.text);
  const body = rowsOf(items.slice(index + 2, end), template, rest);
  const table = { kind: "table", columns, head: [header, delimiter], body, origin } as const;
  const empties = rowLoopsOf(table).map(({ place }): Block => ({ kind: "empty", place, isSilent: true }));
  return [[table, ...rest, ...empties], end - index];
}

function isRowItem(item: Item): boolean {
  if (item.kind === "line") {
    const { kind, text } = classify(sketchOfTokens(item.tokens));
    return kind === "text" && text.includes("|");
  }
  const inner = item.body.length > 0 ? item.body : item.otherwise;
  return inner.length > 0 && inner.every(isRowItem);
}

/** @param rest Receives what an `{{else}}` holds that is no row, which belongs after the table. */
function rowsOf(items: readonly Item[], template: Template, rest: Block[]): Block[] {
  return items.map((item): Block => {
    if (item.kind === "line") return rowOf(item, template);
    const staysInTable = item.otherwise.every(isRowItem);
    if (!staysInTable) rest.push({ ...item, body: [], otherwise: blocksOf(item.otherwise, template) });
    return {
      ...item,
      body: rowsOf(item.body, template, rest),
      otherwise: staysInTable ? rowsOf(item.otherwise, template, rest) : [],
    };
  });
}

function rowOf(line: TemplateLine, template: Template): Row & Slot {
  const { text, start } = classify(sketchOfTokens(line.tokens));
  const cells = splitCells(text).map((cell) => {
    const length = cell.text.replaceAll("|", "\\|").length;
    return patternFrom(
      sliceTokens(line.tokens, start + cell.start, start + cell.start + length),
      template,
      true,
    );
  });
  return { kind: "row", cells, origin: line.origin };
}
