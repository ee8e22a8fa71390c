import { parentPort, workerData } from "node:worker_threads";
import type { Finding } from "../../../findings/finding.js";
import { Source } from "../../../findings/source.js";
import { subfolderFiles } from "../../../generators/plan.js";
import { configFrom } from "../../../project/config.js";
import { projectFor } from "../../../project/project.js";
import { usableSchemas } from "../generated-folder.js";
import { startRun } from "../run.js";
import { claim, IS_BUSY, namesOf, type ThreadOrder, type ThreadResult } from "./messages.js";

/** All that the second thread does. It reports no fault: it just ends, and the main thread makes the files itself. */
export async function work(): Promise<void> {
  const { root, config, flags }: ThreadOrder = workerData;
  try {
    const project = projectFor(configFrom(root, config && new Source(config.text, config.file)));
    const { layouts, templates, schemas } = project;
    const roots = schemas.guard(() => usableSchemas(startRun(project, true))).map(({ root }) => root);
    for (const subfolder of ["types", "reference"] as const) {
      if (!claim(flags, subfolder)) continue;
      const findings: Finding[] = [];
      const files = await subfolderFiles(subfolder, roots, layouts, schemas.guard, findings);
      if (findings.length + templates.findings.length > 0) return;
      parentPort?.postMessage({ subfolder, roots: namesOf(roots), files } satisfies ThreadResult);
    }
  } finally {
    Atomics.store(flags, IS_BUSY, 0);
  }
}
