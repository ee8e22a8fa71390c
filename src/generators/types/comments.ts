import type { Json } from "../../data/json.js";
import { oneLineJson } from "../../data/print.js";
import { codeSpan } from "../../markdown/escape.js";
import type { Property, Shape } from "../../schema/shape.js";
import { aliasedBy, ownAnnotation } from "../definitions.js";
import { pascalCase } from "./identifiers.js";

const LINE_END = /\r\n?|[\n\u2028\u2029]/;
/** An indented line may be code, and a tag's value must stay whole. */
const UNWRAPPABLE = /^[\s@]/;
const WIDTH = 100;

/** The paragraphs of a shape's doc comment. Text that comes through a `$ref` is not repeated from the definition. */
export function commentOn(shape: Shape, name: string, property?: Property): string[] {
  const definition = aliasedBy(shape);
  const own = (keyword: string): Json | undefined => ownAnnotation(shape, keyword);
  const title = own("title");
  const titleAddsToName =
    typeof title === "string" && pascalCase(title).toLowerCase() !== pascalCase(name).toLowerCase();
  const summary = own("description") ?? (titleAddsToName ? title : undefined) ?? itemsDescription(shape);
  const conditions = property?.requiredWhen ?? [];
  const fallback = own("default");
  const tags = [
    fallback === undefined ? "" : `@default ${oneLineJson(fallback)}`,
    shape.keyword("deprecated") === true ? "@deprecated" : "",
  ];
  return [
    typeof summary === "string" ? summary.trim() : "",
    conditions.length > 0 ? `Required ${conditions.join(", or ")}.` : "",
    definition === undefined ? meaningsOf(shape) : "",
    tags.join("\n").trim(),
  ].filter((paragraph) => paragraph !== "");
}

function itemsDescription(shape: Shape): string | undefined {
  if (shape.definition !== undefined || !shape.types?.includes("array")) return undefined;
  const { items } = shape;
  const description =
    typeof items === "boolean" || items.definition !== undefined ? undefined : items.description;
  return description === undefined ? undefined : `Each item: ${description}`;
}

function meaningsOf(shape: Shape): string {
  const items = shape.types?.includes("array") ? shape.items : true;
  const isListOfChoices = typeof items !== "boolean" && items.definition === undefined;
  const choices = shape.choices ?? (isListOfChoices ? items.choices : undefined) ?? [];
  return choices
    .filter((choice) => choice.description !== undefined)
    .map(({ value, description = "" }) => {
      const meaning = description.trim().replace(/\s+/g, " ");
      return `- ${codeSpan(oneLineJson(value))}: ${meaning}`;
    })
    .join("\n");
}

/** A doc comment with its final line end, or nothing for no paragraphs. */
export function printComment(paragraphs: readonly string[], indent: string): string {
  if (paragraphs.length === 0) return "";
  const width = Math.max(WIDTH - indent.length - " * ".length, WIDTH / 2);
  const lines = paragraphs
    .join("\n\n")
    .replaceAll("*/", "*\\/")
    .split(LINE_END)
    .flatMap((line) => wrapped(line.trimEnd(), width));
  if (lines.length === 1) return `${indent}/** ${lines[0]} */\n`;
  const body = lines.map((line) => `${indent} * ${line}`.trimEnd()).join("\n");
  return `${indent}/**\n${body}\n${indent} */\n`;
}

function wrapped(line: string, width: number): string[] {
  if (line.length <= width || UNWRAPPABLE.test(line)) return [line];
  const hanging = line.startsWith("- ") ? "  " : "";
  const lines: string[] = [];
  let current: string | undefined;
  for (const word of line.split(" ")) {
    if (current !== undefined && current.length + word.length >= width) {
      lines.push(current);
      current = hanging + word;
    } else {
      current = current === undefined ? word : `${current} ${word}`;
    }
  }
  return [...lines, current ?? ""];
}
