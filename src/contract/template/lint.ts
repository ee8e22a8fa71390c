import type { Finding } from "../../findings/finding.js";
import { counted } from "../../findings/wording.js";
import { holesOf, isValueHole, type Origin, type Pattern, type Slot } from "../layout.js";
import { isStopOf, type Outline } from "../outline.js";
import { describePath, nameOf } from "../place.js";
import type { Template } from "./tokens.js";

interface Lapse {
  readonly origin?: Origin | undefined;
  readonly message: string;
  readonly hint: string;
}

const PATH_WORDS = /(?:^| )(?:file|path|filename|filepath|director(?:y|ie)|dir|folder)s?(?: |$)/;
const WORD_BREAK = /(?<=[a-z])(?=[A-Z])|[_-]/g;
const PATH_FORMAT = /path|uri-reference/;
const DEEPEST_SECTION = 2;

/** The conventions of `"x-lint": "structured-return"`, one function each. */
const CONVENTIONS: readonly ((outline: Outline) => Lapse[])[] = [
  upperCaseTitle,
  flatSections,
  recordsInTables,
  evenRows,
  returnsPath,
  givesCount,
];

export function lint(outline: Outline, template: Template): Finding[] {
  return CONVENTIONS.flatMap((convention) => convention(outline)).map(({ origin, ...lapse }) =>
    template.findingAt(origin, { code: "format-lint", ...lapse }),
  );
}

function upperCaseTitle({ title }: Outline): Lapse[] {
  const words = title?.slot.pattern[0].parts.flatMap((part) => {
    if (typeof part === "string") return [part];
    return isValueHole(part)
      ? (part.place.form.choices ?? []).map(({ label, value }) => label ?? String(value))
      : [];
  });
  if (words?.every((word) => word === word.toUpperCase())) return [];
  const message = title
    ? "The first heading is not upper case."
    : "The template does not open with a heading.";
  return [
    {
      origin: (title?.slot as Slot | undefined)?.origin,
      message,
      hint: "Open with a heading in capitals, which is easy to find in a reply.",
    },
  ];
}

function flatSections({ stops }: Outline): Lapse[] {
  const levels: number[] = [];
  return stops.flatMap(({ slot }) => {
    if (slot.kind !== "heading") return [];
    while ((levels.at(-1) ?? 0) >= slot.level) levels.pop();
    levels.push(slot.level);
    if (levels.length <= DEEPEST_SECTION) return [];
    return [
      {
        origin: slot.origin,
        message: "Sections nest more than two deep here.",
        hint: "Move this section up a level.",
      },
    ];
  });
}

function recordsInTables({ extents, stops }: Outline): Lapse[] {
  return [...extents].flatMap(([loop, { first, last }]) => {
    const inside = stops.slice(first, last + 1);
    if (
      !loop.place.form.items.is("object") ||
      inside.length === 0 ||
      inside.some(({ slot }) => slot.kind === "row")
    )
      return [];
    const message = `${describePath(loop.place.path)} is a list of records shown as prose.`;
    return [
      { origin: inside[0]?.slot.origin, message, hint: "Show it as a table with a row for each record." },
    ];
  });
}

function evenRows({ stops }: Outline): Lapse[] {
  return stops.flatMap(({ slot, table }) => {
    if (slot.kind !== "row" || !isStopOf(table, "table") || slot.cells.length === table.slot.columns.length)
      return [];
    const message = `The row has ${counted(slot.cells.length, "cell")} where its header has ${table.slot.columns.length}.`;
    return [{ origin: slot.origin, message, hint: "Give every row a cell for each column." }];
  });
}

function returnsPath({ stops }: Outline): Lapse[] {
  const isPath = stops
    .flatMap(({ slot }) => holesOf(slot))
    .some(({ place }) => {
      const words = nameOf(place).replace(WORD_BREAK, " ");
      return PATH_WORDS.test(words.toLowerCase()) || PATH_FORMAT.test(String(place.form.keyword("format")));
    });
  const hint = 'Return the files that were written or read, in a property with "file" or "path" in its name.';
  return isPath ? [] : [{ message: "The return names no file path.", hint }];
}

function givesCount({ stops }: Outline): Lapse[] {
  const patterns = stops.flatMap(({ slot }): readonly Pattern[] => {
    if (slot.kind === "row") return slot.cells;
    return "pattern" in slot ? [slot.pattern] : [];
  });
  const hasCount = patterns.flat().some(({ parts }) =>
    parts.some((part, index) => {
      const sides = [parts[index - 1], parts[index + 1]];
      return (
        typeof part === "string" &&
        part.trim() === "/" &&
        sides.every((side) => isValueHole(side) && side.place.form.allows("integer"))
      );
    }),
  );
  const hint = "Add a line such as **Done:** {{done}}/{{total}}.";
  return hasCount ? [] : [{ message: "The return gives no done/total count.", hint }];
}
