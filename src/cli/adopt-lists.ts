import { appendTo } from "../basics/collections.js";
import { SURE } from "../blocks/adopt/proposal.js";
import { type Finding, isError } from "../findings/finding.js";
import { counted } from "../findings/wording.js";
import { mayHoldMarkers } from "../project/marker-search.js";
import { byCause } from "../reporters/causes.js";
import { inert } from "../reporters/inert.js";
import { type Paint, painter } from "../reporters/paint.js";
import type { AdoptReport } from "../workflows/adopt/adopt.js";
import type { SamplesSuggestion } from "../workflows/adopt/samples.js";
import type { Suggestion } from "../workflows/adopt/suggestion.js";

/** How much is listed without `--verbose`, so that the drift is not lost in a long report. */
export const MOST = { markers: 25, rows: 8, errors: 20, warnings: 5, places: 5 };
/** What a schema's author may want to hear later. It is not drift. */
const ADVICE_ON_SCHEMAS: readonly Finding["code"][] = ["unknown-keyword", "schema-example-invalid"];

export interface ListSettings {
  readonly colour: boolean;
  readonly verbose: boolean;
}

/** The suggested markers and entries, in paragraphs that each end with a blank line. */
export function suggestionList(report: AdoptReport, { colour, verbose }: ListSettings): string {
  const { suggestions, sampleSuggestions } = report;
  const paint = painter(colour);
  const paragraph = (title: string, rows: readonly string[]): string =>
    rows.length === 0 ? "" : `${paint("place", title)}\n${rows.join("\n")}\n\n`;
  const shortened = (rows: readonly string[]): readonly string[] =>
    verbose || rows.length <= MOST.rows + 1
      ? rows
      : [...rows.slice(0, MOST.rows), paint("dim", `  and ${rows.length - MOST.rows} more`)];
  const isSummedUp = !verbose && suggestions.length > MOST.markers;
  const byFile = new Map<string, Suggestion[]>();
  for (const each of suggestions) if (!isSummedUp || each.warning) appendTo(byFile, each.file, each);
  const width = suggestions.reduce((widest, { line }) => Math.max(widest, String(line).length), 0);
  return [
    isSummedUp
      ? paragraph("In the docs (--verbose lists each marker)", shortened(rowsByTarget(suggestions)))
      : "",
    ...Array.from(byFile, ([file, own]) =>
      paragraph(
        `In ${inert(file)}`,
        own.flatMap((suggestion) => rowsOf(suggestion, width, paint)),
      ),
    ),
    paragraph("Sample files", shortened(sampleRows(sampleSuggestions))),
  ].join("");
}

function rowsOf(
  { line, marker, confidence, warning, lifted }: Suggestion,
  width: number,
  paint: Paint,
): string[] {
  const label = `  line ${String(line).padEnd(width)}  `;
  const remarks = [lifted && "new example", confidence < SURE && "less sure"].filter(Boolean).join(", ");
  const row = paint("dim", label) + inert(marker) + (remarks && paint("dim", `  (${remarks})`));
  return warning ? [row, `${" ".repeat(label.length)}${paint("warning", "warning:")} ${warning}`] : [row];
}

function rowsByTarget(suggestions: readonly Suggestion[]): string[] {
  const byTarget = new Map<string, Suggestion[]>();
  for (const suggestion of suggestions) appendTo(byTarget, suggestion.target, suggestion);
  return countedRows(
    "block",
    Array.from(byTarget, ([target, own]) => [own.length, target]),
  );
}

function sampleRows(suggestions: readonly SamplesSuggestion[]): string[] {
  return countedRows(
    "file",
    suggestions.map(({ entry: { files: globs, schema, invalid }, files }) => {
      const [first, ...more] = [globs].flat();
      const where = more.length === 0 ? first : `${first} and more`;
      return [
        files.length,
        `${where} → ${schema ?? "the schema that each names"}${invalid ? " (invalid)" : ""}`,
      ];
    }),
  );
}

/** The largest count first, in a column of its own. */
function countedRows(noun: string, rows: readonly (readonly [count: number, text: string])[]): string[] {
  const sorted = rows.toSorted(([left], [right]) => right - left);
  const width = counted(sorted[0]?.[0] ?? 0, noun).length;
  return sorted.map(([count, text]) => `  ${counted(count, noun).padEnd(width)}  ${inert(text)}`);
}

/** The findings to print. The summary counts the rest. Stale generated files would bury the findings in the docs. */
export function worthShowing({ findings }: AdoptReport, verbose: boolean): Finding[] {
  const fresh = findings.filter(({ code }) => code !== "generated-stale");
  if (verbose) return fresh;
  const warnings = fresh.filter((finding) => !isError(finding) && !ADVICE_ON_SCHEMAS.includes(finding.code));
  // Errors come last, where a reader of a terminal starts.
  return [...firstCauses(warnings, MOST.warnings), ...firstCauses(fresh.filter(isError), MOST.errors)];
}

/** The docs have the first claim on the room: a folder of test data may hold thousands of faults. */
function firstCauses(findings: readonly Finding[], most: number): Finding[] {
  const causes = byCause(findings);
  const isInDocs = (cause: readonly Finding[]): number =>
    Number(cause.some(({ file = "" }) => mayHoldMarkers(file)));
  const chosen = new Set(causes.toSorted((left, right) => isInDocs(right) - isInDocs(left)).slice(0, most));
  return causes.filter((cause) => chosen.has(cause)).flat();
}
