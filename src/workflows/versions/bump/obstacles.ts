import { type Finding, isError } from "../../../findings/finding.js";
import { newFindings } from "../../../findings/fingerprint.js";
import type { Project } from "../../../project/project.js";
import { inspect } from "../../inspect/inspect.js";

/**
 * The errors that stop a bump: those that the change to the schema may have caused. Such an error is in a doc that
 * uses the schema, and the last release did not have it.
 */
export async function obstaclesAmong(
  findings: readonly Finding[],
  project: Project,
  schemaFiles: readonly string[],
  release: Project | undefined,
): Promise<Finding[]> {
  const errors = findings.filter(isError);
  const faulty = new Set(errors.map(({ file }) => file));
  const users = new Set<string | undefined>();
  const known: Finding[][] = [];
  for (const doc of [...new Set([...project.docFiles, ...project.sampleFiles])].filter((file) =>
    faulty.has(file),
  )) {
    const options = { docs: [doc], withFolder: false };
    if (!(await inspect(project, options)).schemaFiles.some((file) => schemaFiles.includes(file))) continue;
    users.add(doc);
    if (
      release &&
      [...release.docFiles, ...release.sampleFiles].includes(doc) &&
      release.schemas.files.length > 0
    )
      known.push((await inspect(release, options)).findings);
  }
  return newFindings(
    errors.filter(({ file }) => users.has(file)),
    known.flat(),
  );
}
