import type { Json } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import type { Change, Direction, SchemaDiff } from "../../diff/types.js";
import { type Level, levelOf, type Verdict, worst } from "../../diff/verdict.js";
import { type Fault, type Finding, findingAbout } from "../../findings/finding.js";
import { createReport, type Report } from "../../findings/report.js";
import { findingAt } from "../../schema/check.js";
import { counterpartIn, wholeSchemaAround } from "../../schema/entries.js";
import { targetOf } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";
import { versionOf } from "../../schema/version.js";
import type { BaseComparison } from "./base-comparison.js";
import { deadReferenceWarnings } from "./dead-references.js";
import { demandedLevel, highestLevel } from "./numbering.js";

export interface ReportedChange {
  /** The schema whose documents it affects, as a target. */
  schema: string;
  /** In the version of `file` that has the keyword. */
  pointer: string;
  impact: Verdict;
  message: string;
  /** A whole document that one version accepts and the other refuses. */
  witness?: Json;
  /** `backward` if it is the new version that refuses, `forward` if the old. */
  direction?: Direction;
  file?: string;
  line?: number;
  column?: number;
}

interface ChangedSchema {
  schema: string;
  /** Its version before and after, where it has one. */
  from?: string;
  to?: string;
  verdict: Verdict;
  bump: Level;
}

export interface DiffReport extends Report {
  verdict: Verdict;
  /** The level by which the version has to rise. */
  bump: Level;
  /** Each schema that has changes. */
  schemas: ChangedSchema[];
  changes: ReportedChange[];
}

/** A new schema has no `before`, and a deleted one no `after`. */
export interface Compared {
  readonly before?: SchemaNode | undefined;
  readonly after?: SchemaNode | undefined;
  readonly diff: SchemaDiff;
}

const LONGEST_WITNESS_IN_HINT = 2000;

const HINTS: Readonly<Record<Verdict, string>> = {
  none: "It needs no new version.",
  annotation: "It needs a patch release.",
  compatible: "It needs a minor release.",
  unknown: "It could not be shown to be safe, so treat it as breaking.",
  breaking: "Undo it, or release it as a breaking change.",
};

/** `errors` are those of schemas that could not be compared. Any of them makes the verdict at least "unknown". */
export function diffReport(
  comparisons: readonly Compared[],
  errors: readonly Finding[],
  comparison?: BaseComparison,
): DiffReport {
  const changed = comparisons.filter(({ diff }) => diff.changes.length > 0);
  const schemas = changed.map(summaryOf);
  const described = changed.flatMap((compared) =>
    compared.diff.changes.map((change) => {
      const finding = findingOf(change, compared, comparison);
      return { finding, change: reported(change, nameOf(compared), finding) };
    }),
  );
  const warnings = comparisons.flatMap((compared) => warningsOf(compared, comparison));
  const findings = [...errors, ...described.map(({ finding }) => finding), ...distinct(warnings)];
  const unjudged: Verdict = errors.length > 0 ? "unknown" : "none";
  return {
    ...createReport(findings, { schemas: comparisons.length }),
    verdict: worst([unjudged, ...schemas.map(({ verdict }) => verdict)]),
    bump: highestLevel([levelOf(unjudged), ...schemas.map(({ bump }) => bump)]),
    schemas,
    changes: described.map(({ change }) => change),
  };
}

/** About dead references, and about changed keywords on which validators disagree. */
function warningsOf(compared: Compared, comparison: BaseComparison | undefined): Finding[] {
  const { after, diff } = compared;
  const disputed = diff.changes.flatMap((change) =>
    change.warning ? placed(change, change.warning, compared, comparison) : [],
  );
  return [...(after ? deadReferenceWarnings(after) : []), ...disputed];
}

/** Several schemas can refer to one file, and so lead to the same warning. */
function distinct(findings: readonly Finding[]): Finding[] {
  return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
}

function nameOf({ before, after }: Compared): string {
  return targetOf((after ?? before) as SchemaNode);
}

function summaryOf(compared: Compared): ChangedSchema {
  const { before, after, diff } = compared;
  const [from, to] = [before, after].map((node) => node && versionOf(node));
  return {
    schema: nameOf(compared),
    ...(from !== undefined && { from }),
    ...(to !== undefined && { to }),
    verdict: diff.verdict,
    bump: demandedLevel(diff.verdict, from),
  };
}

function reported(change: Change, schema: string, { file, line, column }: Finding): ReportedChange {
  const { pointer, impact, message, witness, direction } = change;
  return {
    schema,
    pointer,
    impact,
    message,
    ...(witness !== undefined && { witness }),
    ...(direction !== undefined && { direction }),
    ...(file !== undefined && { file, line, column }),
  };
}

function findingOf(change: Change, compared: Compared, comparison: BaseComparison | undefined): Finding {
  const { pointer, impact, message, witness, direction } = change;
  const refuser = direction === "forward" ? "old" : "new";
  const fault: Fault = {
    code: "schema-changed",
    severity: levelOf(impact) === "major" ? "error" : "note",
    pointer,
    message,
    hint:
      witness === undefined
        ? HINTS[impact]
        : `${HINTS[impact]} Only the ${refuser} version refuses ${preview(witness, LONGEST_WITNESS_IN_HINT)}`,
  };
  return placed(change, fault, compared, comparison);
}

/** The finding for a fault at the place of a change, in today's text of the file. */
function placed(
  { node, pointer }: Change,
  fault: Fault,
  { before, after }: Compared,
  comparison: BaseComparison | undefined,
): Finding {
  const isInThePast =
    comparison !== undefined && node.document.registry === comparison.earlier.schemas.registry;
  if (!isInThePast) return { ...findingAt(node, fault), pointer };
  const file = node.document === before?.document ? after?.document.file : node.document.file;
  const today = file === undefined ? undefined : comparison.later.schemas.registry.load(file);
  const whole = counterpartIn(today, wholeSchemaAround(node));
  if (whole === undefined) return findingAbout(today?.file ?? node.document.file, fault);
  const below = node.pointer.slice(wholeSchemaAround(node).pointer.length);
  return { ...findingAt(nearestTo(below, whole), fault), pointer };
}

/**
 * The nearest place to a pointer that still exists in today's schema. A removed keyword is reported there, since its
 * old line number would mislead an editor.
 */
function nearestTo(pointer: string, root: SchemaNode): SchemaNode {
  let nearest = root;
  for (const key of keysOfPointer(pointer)) {
    const child = nearest.child(key);
    // Another item may have moved up to take the place of one that is gone.
    if (child === undefined || (Array.isArray(nearest.value) && typeof child.value !== "object")) break;
    nearest = child;
  }
  return nearest;
}
