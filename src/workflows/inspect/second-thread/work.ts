import { parentPort, workerData } from "node:worker_threads";
import type { Finding } from "../../../findings/finding.js";
import { Source } from "../../../findings/source.js";
import { type PlannedSchema, planSubfolder, type Subfolder } from "../../../generators/plan.js";
import { configFrom } from "../../../project/config.js";
import { type Project, projectFor } from "../../../project/project.js";
import { resumeTuning } from "../../../project/tuning.js";
import { isSound } from "../../../schema/check.js";
import { isWholeSchema } from "../../../schema/entries.js";
import type { Registry } from "../../../schema/registry.js";
import type { SchemaNode } from "../../../schema/types.js";
import { checkSchemas, type SchemasResult } from "../check-schemas.js";
import { usableSchemas } from "../generated-folder.js";
import { type InspectionRun, startRun } from "../run.js";
import {
  claim,
  IS_BUSY,
  namesOf,
  type SoundFiles,
  type ThreadMessage,
  type ThreadOrder,
  type ThreadResults,
} from "./messages.js";

/** All that the second thread does. If anything goes wrong it just ends, and the main thread does the job itself. */
export async function work(): Promise<void> {
  const { root, config, schemaFiles, jobs, flags, sound, resumesTuning }: ThreadOrder = workerData;
  if (resumesTuning) resumeTuning();
  try {
    const project = projectFor(configFrom(root, config && new Source(config.text, config.file)), schemaFiles);
    const { templates, schemas } = project;
    const run = startRun(project, true);
    schemas.guard(() => markSound(schemas.registry, sound));
    const planned = jobs.includes("checks") ? [] : schemas.guard(() => usableSchemas(run));
    for (const job of jobs) {
      if (!claim(flags, job)) continue;
      const result =
        job === "checks" ? checksThatStandAlone(run) : await madeSubfolder(job, planned, project);
      if (result === undefined || templates.findings.length > 0) return;
      parentPort?.postMessage({ job, result } satisfies ThreadMessage);
    }
  } finally {
    Atomics.store(flags, IS_BUSY, 0);
  }
}

function markSound(registry: Registry, { places, marks }: SoundFiles): void {
  for (const [file, place] of places) {
    const root = registry.load(file)?.root;
    if (root !== undefined && isWholeSchema(root) && isSound(root)) Atomics.store(marks, place, 1);
  }
}

async function madeSubfolder(
  subfolder: Subfolder,
  planned: readonly PlannedSchema[],
  { layouts, schemas }: Project,
): Promise<ThreadResults[Subfolder] | undefined> {
  const plan = await planSubfolder(subfolder, planned, layouts, schemas.guard);
  return plan.findings.every(isPlain)
    ? { ...plan, roots: namesOf(planned.map(({ root }) => root)) }
    : undefined;
}

/** Undefined if a finding depends on which examples the docs show. */
function checksThatStandAlone(run: InspectionRun): SchemasResult | undefined {
  let needsDocs = false;
  const shown = new Set<SchemaNode>();
  shown.has = () => {
    needsDocs = true;
    return false;
  };
  const result = checkSchemas(run, shown);
  return result.findings.every(isPlain) && !needsDocs ? result : undefined;
}

/** False if it depends on the time limit, or has a fix, which is code and cannot be sent. */
function isPlain({ code, fix }: Finding): boolean {
  return code !== "limit-exceeded" && fix === undefined;
}
