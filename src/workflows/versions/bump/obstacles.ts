import { type Finding, isError } from "../../../findings/finding.js";
import type { Project } from "../../../project/project.js";
import { inspect } from "../../inspect/inspect.js";

/**
 * Of the errors that `generate` would write past, those that stop a bump: the ones that the change to the schema
 * may have caused. They stand in a doc that uses it, and the last release did not have them.
 */
export async function obstaclesAmong(
  findings: readonly Finding[],
  project: Project,
  schemaFile: string,
  release: Project | undefined,
): Promise<Finding[]> {
  const errors = findings.filter(isError);
  const faulty = new Set(errors.map(({ file }) => file));
  const users = new Set<string | undefined>();
  const known: Finding[][] = [];
  for (const doc of project.docFiles.filter((file) => faulty.has(file))) {
    const options = { docs: [doc], withFolder: false };
    if (!(await inspect(project, options)).schemaFiles.includes(schemaFile)) continue;
    users.add(doc);
    if (release?.docFiles.includes(doc) && release.schemas.files.length > 0)
      known.push((await inspect(release, options)).findings);
  }
  return beyond(
    known.flat(),
    errors.filter(({ file }) => users.has(file)),
  );
}

/** Lines move, so findings are told by their words. If there are more of a kind than before, any may be the new one. */
function beyond(known: readonly Finding[], errors: readonly Finding[]): Finding[] {
  const keyOf = ({ file, code, pointer, message }: Finding): string =>
    [file, code, pointer, message].join("\n");
  const surplus = new Map<string, number>();
  for (const key of errors.map(keyOf)) surplus.set(key, (surplus.get(key) ?? 0) + 1);
  for (const key of known.map(keyOf)) surplus.set(key, (surplus.get(key) ?? 0) - 1);
  return errors.filter((error) => (surplus.get(keyOf(error)) ?? 0) > 0);
}
