import path from "node:path";
import { createReport, type Report } from "../findings/report.js";
import type { Project } from "../project/project.js";
import type { EarlierResults } from "./inspect/run.js";
import { verifyPaths } from "./verify/named-paths.js";
import { verifyWhole } from "./verify/pass.js";

export interface VerifyOptions {
  /**
   * Only these files and folders. Docs are checked with the schemas that they use; a schema, template, generated
   * file or config needs the whole project.
   */
  readonly docs?: readonly string[] | undefined;
  /** Adds a note for each fence that nothing checks. */
  readonly verbose?: boolean | undefined;
  /** A git ref. Each schema's version must have risen since then as far as its changes demand. */
  readonly base?: string | undefined;
  /** False to report what the baseline would hold back. */
  readonly baseline?: boolean | undefined;
}

/** Paths in `docs` start at the project's root. */
export async function verifyProject(
  project: Project,
  { docs = [], verbose, base, baseline }: VerifyOptions = {},
  earlier?: EarlierResults,
): Promise<Report> {
  const request = { project, verbose, base, baseline, earlier };
  // `docs/` becomes `docs`, and `.` becomes the empty path.
  const paths = docs.map((name) => path.posix.normalize(name).replace(/^\.\/?$|\/$/, ""));
  const { findings, counts } =
    paths.length === 0 ? await verifyWhole(request) : await verifyPaths(request, paths);
  return createReport(findings, counts);
}
