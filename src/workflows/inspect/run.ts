import type { Project } from "../../project/project.js";
import type { TimeLimit } from "../../project/time-limit.js";
import { ProjectCatalog } from "./catalog.js";

/** What the steps of one pass over a project share. */
export interface Run {
  readonly project: Project;
  readonly catalog: ProjectCatalog;
  readonly limit: TimeLimit;
  /** False when only some docs, and the schemas that they use, are looked at. */
  readonly isWholeProject: boolean;
}

export function startRun(project: Project, isWholeProject: boolean): Run {
  return { project, catalog: new ProjectCatalog(project), limit: project.schemas.limit, isWholeProject };
}
