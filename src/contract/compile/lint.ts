import type { Finding } from "../../findings/finding.js";
import { counted } from "../../findings/wording.js";
import { type CompiledTemplate, isSlotOf } from "../template/compiled-template.js";
import { describePath, nameOf } from "../template/data-path.js";
import {
  fieldsOf,
  isValueField,
  type LinePattern,
  type TemplateElement,
  type TemplateOrigin,
} from "../template/elements.js";
import type { Compilation } from "./tokens.js";

interface LintProblem {
  readonly origin?: TemplateOrigin | undefined;
  readonly message: string;
  readonly hint: string;
}

const PATH_WORDS = /(?:^| )(?:file|path|filename|filepath|director(?:y|ie)|dir|folder)s?(?: |$)/;
const WORD_BREAK = /(?<=[a-z])(?=[A-Z])|[_-]/g;
const PATH_FORMAT = /path|uri-reference/;
const DEEPEST_SECTION = 2;

/** The conventions of `"x-lint": "structured-return"`, one function each. */
const CONVENTIONS: readonly ((template: CompiledTemplate) => LintProblem[])[] = [
  upperCaseTitle,
  flatSections,
  recordsInTables,
  evenRows,
  returnsPath,
  givesCount,
];

export function lint(template: CompiledTemplate, compilation: Compilation): Finding[] {
  return CONVENTIONS.flatMap((convention) => convention(template)).map(({ origin, ...problem }) =>
    compilation.findingAt(origin, { code: "format-lint", ...problem }),
  );
}

function upperCaseTitle({ title }: CompiledTemplate): LintProblem[] {
  const words = title?.element.pattern[0].parts.flatMap((part) => {
    if (typeof part === "string") return [part];
    return isValueField(part)
      ? (part.path.schema.choices ?? []).map(({ label, value }) => label ?? String(value))
      : [];
  });
  if (words?.every((word) => word === word.toUpperCase())) return [];
  const message = title
    ? "The first heading is not upper case."
    : "The template does not open with a heading.";
  return [
    {
      origin: (title?.element as TemplateElement | undefined)?.origin,
      message,
      hint: "Open with a heading in capitals, which is easy to find in a reply.",
    },
  ];
}

function flatSections({ slots }: CompiledTemplate): LintProblem[] {
  const levels: number[] = [];
  return slots.flatMap(({ element }) => {
    if (element.kind !== "heading") return [];
    while ((levels.at(-1) ?? 0) >= element.level) levels.pop();
    levels.push(element.level);
    if (levels.length <= DEEPEST_SECTION) return [];
    return [
      {
        origin: element.origin,
        message: "Sections nest more than two deep here.",
        hint: "Move this section up a level.",
      },
    ];
  });
}

function recordsInTables({ loopRanges, slots }: CompiledTemplate): LintProblem[] {
  return [...loopRanges].flatMap(([loop, { first, last }]) => {
    const inside = slots.slice(first, last + 1);
    if (
      !loop.path.schema.items.is("object") ||
      inside.length === 0 ||
      inside.some(({ element }) => element.kind === "row")
    )
      return [];
    const message = `${describePath(loop.path.steps)} is a list of records shown as prose.`;
    return [
      { origin: inside[0]?.element.origin, message, hint: "Show it as a table with a row for each record." },
    ];
  });
}

function evenRows({ slots }: CompiledTemplate): LintProblem[] {
  return slots.flatMap(({ element, table }) => {
    if (
      element.kind !== "row" ||
      !isSlotOf(table, "table") ||
      element.cells.length === table.element.columns.length
    )
      return [];
    const message = `The row has ${counted(element.cells.length, "cell")} where its header has ${table.element.columns.length}.`;
    return [{ origin: element.origin, message, hint: "Give every row a cell for each column." }];
  });
}

function returnsPath({ slots }: CompiledTemplate): LintProblem[] {
  const isPath = slots
    .flatMap(({ element }) => fieldsOf(element))
    .some(({ path }) => {
      const words = nameOf(path).replace(WORD_BREAK, " ");
      return PATH_WORDS.test(words.toLowerCase()) || PATH_FORMAT.test(String(path.schema.keyword("format")));
    });
  const hint = 'Return the files that were written or read, in a property with "file" or "path" in its name.';
  return isPath ? [] : [{ message: "The return names no file path.", hint }];
}

function givesCount({ slots }: CompiledTemplate): LintProblem[] {
  const patterns = slots.flatMap(({ element }): readonly LinePattern[] => {
    if (element.kind === "row") return element.cells;
    return "pattern" in element ? [element.pattern] : [];
  });
  const hasCount = patterns.flat().some(({ parts }) =>
    parts.some((part, index) => {
      const sides = [parts[index - 1], parts[index + 1]];
      return (
        typeof part === "string" &&
        part.trim() === "/" &&
        sides.every((side) => isValueField(side) && side.path.schema.allows("integer"))
      );
    }),
  );
  const hint = "Add a line such as **Done:** {{done}}/{{total}}.";
  return hasCount ? [] : [{ message: "The return gives no done/total count.", hint }];
}
