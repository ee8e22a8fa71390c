import path from "node:path";
import type { BuiltInContracts } from "../generated/types/built-in-contracts.js";
import type { Contract } from "./contract/types.js";
import { publicReport, type Report } from "./findings/report.js";
import type { ProjectOptions } from "./project/config.js";
import { openProject } from "./project/project.js";
import { contractOf } from "./workflows/contracts/jobs.js";
import { openSchema } from "./workflows/contracts/open-schema.js";
import { type GenerateReport, generateProject } from "./workflows/generate.js";
import { type VerifyOptions, verifyProject } from "./workflows/verify.js";
import { type DiffRequest, diffProject } from "./workflows/versions/diff.js";
import type { DiffReport } from "./workflows/versions/diff-report.js";

export type * from "../generated/types/index.js";
export * from "./contract/index.js";
export { CannotRunError } from "./findings/errors.js";
export type { DiffReport, DiffRequest, GenerateReport, ProjectOptions, Report, VerifyOptions };

/**
 * Checks the schemas, their examples, the docs and the generated folder. Paths in `docs` start at `cwd`.
 *
 * @throws CannotRunError where the command would exit with 3.
 */
export async function verify(options: ProjectOptions & VerifyOptions = {}): Promise<Report> {
  const project = openProject(options);
  const report = await verifyProject(project, {
    ...options,
    docs: options.docs?.map((name) => project.fileAt(cwdOf(options), name)),
  });
  return publicReport(report);
}

/**
 * Writes the generated folder and brings drifted blocks up to date.
 *
 * @throws CannotRunError where the command would exit with 3.
 */
export async function generate(options: ProjectOptions = {}): Promise<GenerateReport> {
  return publicReport(await generateProject(openProject(options)));
}

/**
 * Classifies the changes from `old` to `new`, or those in the project since the git ref `base`. Paths start at `cwd`.
 *
 * @throws CannotRunError where the command would exit with 3.
 */
export async function diff(options: ProjectOptions & DiffRequest): Promise<DiffReport> {
  return diffProject(openProject(options), options, cwdOf(options));
}

/**
 * One of the project's schemas, the schema at a path, or a built-in, with its templates.
 *
 * @throws CannotRunError if there is none, and ContractError if its schema or templates have errors.
 */
export function loadContract<Name extends keyof BuiltInContracts>(
  target: Name | `builtin:${Name}`,
  options?: ProjectOptions,
): Promise<Contract<BuiltInContracts[Name]>>;
export function loadContract<Data = unknown>(
  target: string,
  options?: ProjectOptions,
): Promise<Contract<Data>>;
export async function loadContract(target: string, options: ProjectOptions = {}): Promise<Contract> {
  return contractOf(openSchema(openProject(options), target, cwdOf(options)));
}

function cwdOf({ cwd = "." }: ProjectOptions): string {
  return path.resolve(cwd);
}
