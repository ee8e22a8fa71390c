import { type Finding, findingAbout } from "../../findings/finding.js";
import type { Project } from "../../project/project.js";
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
import type { Registry } from "../../schema/registry.js";
import type { SchemaNode } from "../../schema/types.js";
import { checkVersionRules } from "./check-versions.js";
import { type InspectionRun, startRun } from "./run.js";

export interface SchemasResult {
  readonly files: string[];
  readonly findings: Finding[];
}

/** Checks the schemas of a run, their examples and their templates. `shown` are the examples that docs embed. */
export function checkSchemas(run: InspectionRun, shown: ReadonlySet<SchemaNode>): SchemasResult {
  const { project, catalog, isWholeProject } = run;
  const { registry } = project.schemas;
  const files = withReferenced(registry, [
    ...(isWholeProject ? project.schemas.generatedFiles : []),
    ...catalog.used,
  ]);
  const ofProject = isWholeProject ? [...checkVersionRules(project), ...unparsedAmongFrozen(registry)] : [];
  return { files, findings: [...checkFiles(run, files, shown), ...ofProject] };
}

/** Checks in full those of the files that are frozen members of a family. */
export function checkFrozen(project: Project, files: readonly string[]): Finding[] {
  const frozen = files.filter((file) => project.schemas.registry.families.isFrozen(file));
  return checkFiles(startRun(project, true), frozen, new Set());
}

function checkFiles(
  { project, catalog, limit, isWholeProject }: InspectionRun,
  files: readonly string[],
  shown: ReadonlySet<SchemaNode>,
): Finding[] {
  const { registry } = project.schemas;
  const sizeOf = (): number => project.schemas.weight;
  const checked = limit.map(files, {
    step: "Checking schema",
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
      step: "Checking example",
      run: (held) => checkExample(held, { isUsed: (example) => shown.has(example) }),
      stopped: ({ example }, fault) => [findingInExample(example, fault)],
      sizeOf,
    },
  );
  return [...checked.flatMap(({ findings }) => findings), ...ofExamples.flat()];
}

/**
 * A frozen member is checked in full only when something uses it, when it is named to `verify`, or when the gate
 * finds that it has changed. Parsing it costs little, so that is always done.
 */
function unparsedAmongFrozen(registry: Registry): Finding[] {
  return registry.frozenFiles.flatMap((file) => registry.loadFindings(file));
}
