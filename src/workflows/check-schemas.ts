import { type Finding, findingAbout } from "../findings/finding.js";
import { RAN_AWAY } from "../project/time-limit.js";
import { checkExamples, checkSchema, isSound } from "../schema/check.js";
import type { Registry } from "../schema/registry.js";
import type { SchemaNode } from "../schema/types.js";
import { allSubschemas } from "../schema/walk.js";
import type { Run } from "./run.js";

export interface SchemasResult {
  readonly files: string[];
  readonly findings: Finding[];
  /** The files whose check had to be stopped, which nothing should run again. */
  readonly runaways: ReadonlySet<string>;
}

/** Checks the schemas of a run, their examples and their templates. `shown` are the examples that docs embed. */
export function checkSchemas(
  { project, catalog, limit, isWholeProject }: Run,
  shown: ReadonlySet<SchemaNode>,
): SchemasResult {
  const { registry } = project.schemas;
  const files = withReferenced(registry, [...(isWholeProject ? registry.files : []), ...catalog.used]);
  const runaways = new Set<string>();
  const check = (file: string): Finding[] => {
    const findings = checkSchema(registry, file, { alone: !isWholeProject });
    const document = registry.load(file);
    if (document === undefined) return findings;
    const ofExamples = checkExamples(document, { isUsed: (example) => shown.has(example) });
    return [
      ...findings,
      ...ofExamples,
      ...(isSound(document.root) ? catalog.templateFindings(document.root) : []),
    ];
  };
  const stopped = (file: string): Finding[] => {
    runaways.add(file);
    return [findingAbout(file, RAN_AWAY)];
  };
  return { files, findings: limit.map(files, check, stopped).flat(), runaways };
}

/** The files, and those that they refer to at any remove. */
export function withReferenced(registry: Registry, files: readonly string[]): string[] {
  const reached = new Set(files);
  for (const file of reached) {
    const root = registry.load(file)?.root;
    for (const node of root ? allSubschemas(root) : []) {
      const target = node.referenced()?.document;
      if (target?.text !== undefined) reached.add(target.file);
    }
  }
  return [...reached];
}
