import type { Verdict } from "../../diff/verdict.js";
import type { ReleaseNotesContext } from "../../generators/layouts/contexts.js";
import type { Layouts } from "../../generators/layouts.js";
import { codeSpan, fenceFor } from "../../markdown/escape.js";
import { proseText } from "../../markdown/prose.js";
import { printedWitness } from "../../reporters/changes.js";
import { inert } from "../../reporters/inert.js";
import type { DiffReport, ReportedChange } from "./diff-report.js";

type ChangeGroup = ReleaseNotesContext["schemas"][number]["groups"][number];

const LINE_START = /^(?=.)/gm;
const TITLES: readonly (readonly [Verdict, string])[] = [
  ["breaking", "Breaking changes"],
  ["unknown", "Changes that may be breaking"],
  ["compatible", "Compatible changes"],
  ["annotation", "Documentation"],
];

/** @throws LayoutError if the project's own `release-notes.hbs` is broken. */
export function releaseNotes({ schemas, changes }: DiffReport, layouts: Layouts): string {
  return layouts.file("release-notes", {
    schemas: schemas.map(({ schema, from = "", to = "", verdict, bump }) => ({
      name: asProse(schema),
      from: asProse(from),
      to: asProse(to),
      ...(to !== "" && to !== from && { isBumped: true as const }),
      verdict,
      bump,
      groups: groupsOf(changes.filter((change) => change.schema === schema)),
    })),
  });
}

function groupsOf(changes: readonly ReportedChange[]): ChangeGroup[] {
  return TITLES.map(([impact, title]) => ({
    impact,
    title,
    changes: changes.filter((change) => change.impact === impact).map(entryOf),
  })).filter((group) => group.changes.length > 0);
}

function entryOf({ message, pointer, witness, direction }: ReportedChange): ChangeGroup["changes"][number] {
  const json = witness === undefined ? "" : printedWitness(witness);
  return {
    message: asProse(message),
    place: pointer === "" ? "" : codeSpan(inert(pointer)),
    witness: json.replace(LINE_START, "  "),
    fence: fenceFor(json),
    ...(direction === "forward" && { isForward: true as const }),
  };
}

function asProse(text: string): string {
  return proseText(inert(text));
}
