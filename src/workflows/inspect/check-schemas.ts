import { type Finding, findingAbout } from "../../findings/finding.js";
import { withReferenced } from "../../project/schema-set.js";
import {
  checkExample,
  checkSchema,
  examplesToCheck,
  findingInExample,
  type HeldExample,
  isSound,
} from "../../schema/check.js";
import { schemasIn } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import type { InspectionRun } from "./run.js";

export interface SchemasResult {
  readonly files: string[];
  readonly findings: Finding[];
}

/** Checks the schemas of a run, their examples and their templates. `shown` are the examples that docs embed. */
export function checkSchemas(
  { project, catalog, limit, isWholeProject }: InspectionRun,
  shown: ReadonlySet<SchemaNode>,
): SchemasResult {
  const { registry } = project.schemas;
  const files = withReferenced(registry, [...(isWholeProject ? registry.files : []), ...catalog.used]);
  const sizeOf = (): number => project.schemas.weight;
  const checked = limit.map(files, {
    run(file): { findings: Finding[]; examples: HeldExample[] } {
      const findings = checkSchema(registry, file, { alone: !isWholeProject });
      const document = registry.load(file);
      if (document === undefined) return { findings, examples: [] };
      const ofTemplates = schemasIn(document)
        .filter(isSound)
        .flatMap((root) => catalog.templateFindings(root));
      return { findings: [...findings, ...ofTemplates], examples: examplesToCheck(document) };
    },
    stopped: (file, fault) => ({ findings: [findingAbout(file, fault)], examples: [] }),
    sizeOf,
  });
  // Each example has its own time limit, so that one endless check does not hide the findings of the others.
  const ofExamples = limit.map(
    checked.flatMap(({ examples }) => examples),
    {
      run: (held) => checkExample(held, { isUsed: (example) => shown.has(example) }),
      stopped: ({ example }, fault) => [findingInExample(example, fault)],
      sizeOf,
    },
  );
  return {
    files,
    findings: [...checked.flatMap(({ findings }) => findings), ...ofExamples.flat()],
  };
}
