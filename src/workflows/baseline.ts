import { baselineOf, canBeRecorded } from "../findings/baseline.js";
import { CannotRunError } from "../findings/errors.js";
import type { Finding } from "../findings/finding.js";
import type { FaultIdentity } from "../findings/fingerprint.js";
import { createReport, type Report } from "../findings/report.js";
import { printBaseline } from "../project/baseline-file.js";
import { BASELINE_FILE } from "../project/config.js";
import { packageVersion } from "../project/packaged.js";
import type { Project } from "../project/project.js";
import { sourceIn } from "../project/store.js";
import { writeChanges } from "../project/write.js";
import { verifyWhole } from "./verify/pass.js";

/** Its findings are those that the baseline does not hold. */
export interface BaselineReport extends Report {
  /** How many findings the file holds. Absent if it could not be written. */
  recorded?: number;
  /** How many `--prune` removed. */
  removed?: number;
}

/** Records every finding that a baseline may hold, in place of those that it held. */
export async function recordBaseline(project: Project): Promise<BaselineReport> {
  const { findings, counts } = await verifyWhole({ project, baseline: false });
  const distinct = createReport(findings).findings;
  const records = distinct.filter(canBeRecorded);
  const refusals = writeBaseline(project, records);
  const left = distinct.filter((finding) => !canBeRecorded(finding));
  return {
    ...createReport([...left, ...refusals], counts),
    ...(refusals.length === 0 && { recorded: records.length }),
  };
}

/** Removes the records whose fault is gone, and adds none. New faults are for `verify` to report. */
export async function pruneBaseline(project: Project): Promise<BaselineReport> {
  if (project.store.read(BASELINE_FILE) === undefined)
    throw new CannotRunError(
      `There is no ${BASELINE_FILE} to prune.`,
      "Run `schemark baseline` to write one.",
    );
  const inspection = await verifyWhole({ project });
  const { held, faults } = inspection.baseline;
  if (held === undefined) return createReport(faults);
  const { gone, unknown } = inspection.baseline.unmatched(inspection);
  const refusals = writeBaseline(project, [...held, ...unknown]);
  if (refusals.length > 0) return createReport(refusals);
  return {
    ...createReport([], inspection.counts),
    recorded: held.length + unknown.length,
    removed: gone.length,
  };
}

function writeBaseline({ disk, store }: Project, records: readonly FaultIdentity[]): Finding[] {
  const before = sourceIn(store, BASELINE_FILE)?.text;
  const text = printBaseline(baselineOf(records, packageVersion()));
  const after = before?.includes("\r\n") ? text.replaceAll("\n", "\r\n") : text;
  return before === after ? [] : writeChanges(disk, [{ file: BASELINE_FILE, before, after }]);
}
