import { type Finding, isError } from "../../findings/finding.js";
import { withSeverities } from "../../findings/report.js";
import type { Project } from "../../project/project.js";
import { nothingChecked, uncheckedFinding } from "../inspect/coverage.js";
import { type Inspection, inspect } from "../inspect/inspect.js";
import type { EarlierResults } from "../inspect/run.js";
import { startOutsideSearch, unlistedDocs } from "./outside-globs.js";

export interface VerifyRequest {
  readonly project: Project;
  readonly verbose?: boolean | undefined;
  readonly base?: string | undefined;
  readonly earlier?: EarlierResults | undefined;
}

/** An inspection, with the findings that only `verify` adds to it. */
export async function verifyWhole(request: VerifyRequest): Promise<Inspection> {
  const { project, earlier } = request;
  const finishSearch = await startOutsideSearch(project);
  const inspection = await inspect(project, { withFolder: project.keepsGenerated, earlier });
  return withFindings(request, inspection, [
    ...(checkedNothing(inspection) ? [nothingChecked(project, inspection.counts.unchecked)] : []),
    ...(await versionFindings(request)),
    ...(await finishSearch()),
  ]);
}

/** The same for some docs and the schemas that they use. */
export async function verifyDocs(request: VerifyRequest, docs: readonly string[]): Promise<Inspection> {
  const { project, earlier } = request;
  const inspection = await inspect(project, { docs, withFolder: false, earlier });
  // With no config file to point at, "nothing was checked" is reported in the project's first doc.
  const mayHoldNothingChecked =
    project.config.file === undefined &&
    checkedNothing(inspection) &&
    docs.includes(project.docFiles[0] ?? "");
  const whole = mayHoldNothingChecked ? await inspect(project, { withFolder: false, earlier }) : undefined;
  return withFindings(request, inspection, [
    ...(whole && checkedNothing(whole) ? [nothingChecked(project, whole.counts.unchecked)] : []),
    ...(await versionFindings(request, inspection.schemaFiles)),
    ...unlistedDocs(project, docs),
  ]);
}

function withFindings(
  { project, verbose }: VerifyRequest,
  inspection: Inspection,
  more: Finding[],
): Inspection {
  const { severity } = project.config;
  const listsUnchecked = verbose && (severity["block-unchecked"] ?? "off") === "off";
  const notes = listsUnchecked
    ? inspection.unchecked.map((fence): Finding => ({ ...uncheckedFinding(fence), severity: "note" }))
    : [];
  return { ...inspection, findings: [...inspection.findings, ...withSeverities(more, severity), ...notes] };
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
function checkedNothing({ counts, blocks, findings }: Inspection): boolean {
  const errors = findings.filter(isError);
  const isExplained =
    errors.some(({ code }) => code === "marker-invalid" || code === "target-unknown") ||
    (blocks.length > 0 && errors.length > 0);
  return counts.checked === 0 && !isExplained;
}
