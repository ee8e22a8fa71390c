import type { Source } from "../../findings/source.js";
import type { Project } from "../../project/project.js";
import type { TimeLimit } from "../../project/time-limit.js";
import type { SchemaNode } from "../../schema/types.js";
import { ProjectCatalog } from "./catalog.js";
import type { DocResult } from "./check-docs.js";
import type { SchemasResult } from "./check-schemas.js";

/** What a workspace has kept from its earlier runs. */
export interface EarlierResults {
  /** Undefined unless checking the doc again would give the same result. */
  ofDoc(doc: Source, run: InspectionRun): DocResult | undefined;
  keep(result: DocResult, run: InspectionRun): void;
  /** Like the function of this name, but it may give an earlier result. */
  checkSchemas(run: InspectionRun, shown: ReadonlySet<SchemaNode>): SchemasResult;
}

/** What the steps of one pass over a project share. */
export interface InspectionRun {
  readonly project: Project;
  readonly catalog: ProjectCatalog;
  readonly limit: TimeLimit;
  /** False when only some docs, and the schemas that they use, are looked at. */
  readonly isWholeProject: boolean;
  readonly earlier: EarlierResults | undefined;
}

export function startRun(project: Project, isWholeProject: boolean, earlier?: EarlierResults): InspectionRun {
  return {
    project,
    catalog: new ProjectCatalog(project),
    limit: project.schemas.limit,
    isWholeProject,
    earlier,
  };
}
