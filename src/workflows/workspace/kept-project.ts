import type { Config } from "../../project/config.js";
import { LiveStore, TrackedStore } from "../../project/live-store.js";
import { LoadedSchemas } from "../../project/loaded-schemas.js";
import { diskFor, Project } from "../../project/project.js";
import { KeptResults } from "./kept-results.js";

/** All that a workspace keeps for one config. */
export class KeptProject {
  readonly results = new KeptResults();
  readonly #store: LiveStore;
  readonly #schemaFiles: TrackedStore;
  readonly #templateFiles: TrackedStore;
  #loaded: LoadedSchemas;

  constructor(readonly config: Config) {
    this.#store = new LiveStore(diskFor(config));
    this.#schemaFiles = new TrackedStore(this.#store);
    this.#templateFiles = new TrackedStore(this.#store);
    this.#loaded = new LoadedSchemas(config, this.#schemaFiles, this.#templateFiles);
  }

  /** The project as it is now. Whatever was made from a file that has since changed is dropped. */
  current(unsaved: ReadonlyMap<string, string>): Project {
    const disk = diskFor(this.config);
    const project = (): Project => new Project(this.config, disk, this.#store, this.#loaded);
    this.#store.startRun(disk, unsaved);
    const schemas = this.#schemaFiles.refresh();
    const templates = this.#templateFiles.refresh();
    const templatesChanged = templates.listChanged || templates.files.length > 0;

    // A new schema can take a name from another, and a file outside the globs may be anyone's meta-schema.
    const affectsAll =
      schemas.listChanged || schemas.files.some((file) => !this.#loaded.schemas.registry.declares(file));
    if (affectsAll) this.results.forgetDocs(() => true);
    if (templatesChanged)
      this.results.forgetDocs(({ uses }) => uses.usesTemplates || uses.hasUnmarkedMarkdown);
    if (
      affectsAll ||
      templatesChanged ||
      schemas.files.length > 0 ||
      this.results.hasLostIncluder(project())
    ) {
      this.#loaded = new LoadedSchemas(this.config, this.#schemaFiles, this.#templateFiles);
      this.results.forgetSchemas();
    }
    return project();
  }

  /** What loading the schemas has asked for. A `$ref`, or a version in `package.json`, may lie outside the globs. */
  get schemaInputs(): string[] {
    return this.#schemaFiles.filesAskedFor;
  }

  /**
   * False after a check was stopped, which leaves its work half done, and after a template could not be read,
   * which is reported only to the first run that asks for it.
   */
  get isReusable(): boolean {
    return !this.#loaded.schemas.limit.hasStopped && this.#loaded.templates.findings.length === 0;
  }
}
