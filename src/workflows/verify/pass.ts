import { type Finding, findingInDoc, isError } from "../../findings/finding.js";
import { withSeverities } from "../../findings/report.js";
import type { Project } from "../../project/project.js";
import type { CheckedBlock } from "../inspect/check-docs.js";
import { uncheckedSample } from "../inspect/check-samples.js";
import { nothingChecked, uncheckedFinding } from "../inspect/coverage.js";
import { type Inspection, inspect } from "../inspect/inspect.js";
import type { EarlierResults } from "../inspect/run.js";
import { withSecondThread } from "../inspect/second-thread/start.js";
import { startOutsideSearch, unlistedDocs } from "./outside-globs.js";

export interface VerifyRequest {
  readonly project: Project;
  readonly verbose?: boolean | undefined;
  readonly base?: string | undefined;
  readonly baseline?: boolean | undefined;
  readonly earlier?: EarlierResults | undefined;
}

/** An inspection, with the findings that only `verify` adds to it. */
export function verifyWhole(request: VerifyRequest): Promise<Inspection> {
  const { project, earlier } = request;
  const work = (): Promise<Inspection> => inspectAndSearch(request);
  // The second thread has the most to do, so it starts before the search does.
  return earlier ? work() : withSecondThread(project, project.keepsGenerated, work);
}

async function inspectAndSearch(request: VerifyRequest): Promise<Inspection> {
  const { project, earlier, baseline } = request;
  const finishSearch = await startOutsideSearch(project);
  const inspection = await inspect(project, { withFolder: project.keepsGenerated, earlier, baseline });
  return withFindings(request, inspection, [
    ...(checkedNothing(inspection) ? [nothingChecked(project, inspection.counts.unchecked)] : []),
    ...(await versionFindings(request)),
    ...(await finishSearch()),
  ]);
}

/** The same for some docs and the schemas that they use. */
export async function verifyDocs(request: VerifyRequest, docs: readonly string[]): Promise<Inspection> {
  const { project, earlier, baseline } = request;
  const inspection = await inspect(project, { docs, withFolder: false, earlier, baseline });
  // With no config file to point at, "nothing was checked" is reported in the project's first doc.
  const mayHoldNothingChecked =
    project.config.file === undefined &&
    checkedNothing(inspection) &&
    docs.includes(project.docFiles[0] ?? "");
  const whole = mayHoldNothingChecked ? await inspect(project, { withFolder: false, earlier }) : undefined;
  return withFindings(
    request,
    inspection,
    [
      ...(whole && checkedNothing(whole) ? [nothingChecked(project, whole.counts.unchecked)] : []),
      ...(await versionFindings(request, inspection.schemaFiles)),
      ...unlistedDocs(project, docs),
    ],
    docs,
  );
}

function withFindings(
  { project, verbose }: VerifyRequest,
  inspection: Inspection,
  more: Finding[],
  only?: readonly string[],
): Inspection {
  const { severity } = project.config;
  const listsUnchecked = verbose && (severity["block-unchecked"] ?? "off") === "off";
  const notes = listsUnchecked ? inspection.unchecked.map(uncheckedFinding).map(asNote) : [];
  const ofSamples = verbose ? inspection.samples.unchecked.map(uncheckedSample).map(asNote) : [];
  const ofCells = verbose ? withSeverities(inspection.blocks.flatMap(unreadCells), severity) : [];
  const { baseline, counts } = inspection;
  const unheld = baseline.sift(withSeverities(more, severity));
  const stale = withSeverities(baseline.staleNotes(inspection, only), severity);
  return {
    ...inspection,
    findings: [...inspection.findings, ...unheld, ...notes, ...ofCells, ...ofSamples, ...stale],
    counts: { ...counts, heldBack: baseline.held?.length },
  };
}

function unreadCells({ doc, outcome }: CheckedBlock): Finding[] {
  return outcome.unread?.map((note) => findingInDoc(doc, note)) ?? [];
}

function asNote(finding: Finding): Finding {
  return { ...finding, severity: "note" };
}

async function versionFindings(
  { project, base }: VerifyRequest,
  files?: readonly string[],
): Promise<Finding[]> {
  if (base === undefined) return [];
  const { checkVersions } = await import("../versions/gate.js");
  return checkVersions(project, base, files);
}

/** False if blocks were marked but an error kept them from being checked: that error says enough. */
function checkedNothing({ counts, blocks, samples, findings }: Inspection): boolean {
  const errors = findings.filter(isError);
  const isExplained =
    errors.some(({ code }) => code === "marker-invalid" || code === "target-unknown") ||
    (blocks.length + samples.tied.length > 0 && errors.length > 0);
  return counts.checked === 0 && !isExplained;
}
