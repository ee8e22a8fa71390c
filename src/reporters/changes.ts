import type { Json } from "../data/json.js";
import { oneLineJson, printJson } from "../data/print.js";
import { counted, shortened } from "../findings/wording.js";
import { inert, inertJson } from "./inert.js";
import { type Paint, painter } from "./paint.js";

/** What this reporter needs of a diff. */
interface DiffSummary {
  readonly verdict: string;
  readonly bump: string;
  readonly schemas: readonly SchemaSummary[];
  readonly changes: readonly PrintedChange[];
}

interface SchemaSummary {
  readonly schema: string;
  readonly from?: string;
  readonly to?: string;
  readonly verdict: string;
  readonly bump: string;
}

interface PrintedChange {
  readonly schema: string;
  readonly pointer: string;
  readonly impact: string;
  readonly message: string;
  readonly witness?: Json;
  readonly direction?: string;
  readonly file?: string;
  readonly line?: number;
  readonly column?: number;
}

const STYLES: Readonly<Record<string, Parameters<Paint>[0]>> = {
  breaking: "error",
  unknown: "warning",
  compatible: "good",
};
const LONGEST_PRINTED_WITNESS = 5000;
const OPENING_OF_LONG_WITNESS = 400;
const LONGEST_ONE_LINE_WITNESS = 100;

/** For people: each change with its place and witness, then the verdict. No line starts with a user's text, which a CI log might obey. */
export function changesText(report: DiffSummary, colour: boolean): string {
  const paint = painter(colour);
  const paragraphs = report.schemas.flatMap((schema) => [
    ...(report.schemas.length > 1 ? [headingOf(schema, paint)] : []),
    ...report.changes
      .filter((change) => change.schema === schema.schema)
      .map((each) => changeText(each, paint)),
  ]);
  return [...paragraphs, verdictLine(report, paint)].map((paragraph) => `${paragraph}\n`).join("\n");
}

function headingOf({ schema, from, to, verdict, bump }: SchemaSummary, paint: Paint): string {
  const versions = [...new Set([from, to])].filter((version) => version !== undefined).join(" → ");
  return paint("bold", `── ${inert(`${schema} ${versions}`.trim())}: ${verdict}, ${bump}`);
}

function changeText(change: PrintedChange, paint: Paint): string {
  const { impact, message, file, line, column, pointer } = change;
  const place = paint("place", inert(`${file}:${line}:${column}`));
  return [
    `${paint(STYLES[impact] ?? "note", impact)}${paint("bold", `: ${inert(message)}`)}`,
    `  at ${place} ${paint("dim", inert(`#${pointer}`))}`,
    ...witnessLines(change, paint),
  ].join("\n");
}

/** A witness (a document that shows the break), cut short: one that exceeds a large `maxLength` can be a megabyte. */
export function printedWitness(witness: Json): string {
  const json = inertJson(printJson(witness));
  if (json.length <= LONGEST_PRINTED_WITNESS) return json;
  const note = `(cut from ${json.length} characters; --format json has all of it)`;
  return `${shortened(json, OPENING_OF_LONG_WITNESS)}\n${note}`;
}

function witnessLines({ witness, direction }: PrintedChange, paint: Paint): string[] {
  if (witness === undefined) return [];
  const oneLine = oneLineJson(witness);
  const json = oneLine.length <= LONGEST_ONE_LINE_WITNESS ? inertJson(oneLine) : printedWitness(witness);
  const lines = json.split("\n");
  return [
    direction === "forward" ? "  valid now, refused by the old version:" : "  valid before, refused now:",
    ...lines.map((line) => `  ${paint("dim", "│")} ${line}`),
  ];
}

function verdictLine({ verdict, bump, changes }: DiffSummary, paint: Paint): string {
  if (changes.length === 0) return `${paint("good", "✓ Verdict: none.")} Nothing has changed.`;
  const isSafe = verdict !== "breaking" && verdict !== "unknown";
  const outcome = isSafe ? paint("good", `✓ Verdict: ${verdict}.`) : paint("error", `✗ Verdict: ${verdict}.`);
  const reason = !isSafe && bump === "minor" ? ", which announces a break below 1.0.0" : "";
  return `${outcome} Level: ${bump}${reason}. ${paint("dim", `Found ${counted(changes.length, "change")}.`)}`;
}
