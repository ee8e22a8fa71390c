import { createLayouts, type Layouts } from "../generators/layouts.js";
import { RENDERERS } from "../markdown/renderers.js";
import type { Config } from "./config.js";
import { DiskStore } from "./disk.js";
import { inputsMatching } from "./listing.js";
import { packageRoot } from "./packaged.js";
import { openBuiltIns, SchemaSet } from "./schema-set.js";
import type { FileStore } from "./store.js";
import { TemplateFolder } from "./templates.js";

/**
 * A project's schemas and templates, each parsed on first use. No doc is read here, so a workspace keeps this
 * object while only docs change.
 */
export class LoadedSchemas {
  readonly templates: TemplateFolder;
  #schemas: SchemaSet | undefined;
  #builtIns: SchemaSet | undefined;
  #layouts: Layouts | undefined;

  /** @param listed What the config's schema globs match, if that is known already. */
  constructor(
    private readonly config: Config,
    private readonly store: FileStore,
    templateStore = store,
    private readonly listed?: readonly string[],
  ) {
    this.templates = new TemplateFolder(templateStore, config.templates);
  }

  get schemas(): SchemaSet {
    const { config, store } = this;
    this.#schemas ??= new SchemaSet(
      store,
      this.listed ?? inputsMatching(config.schemas, { config, store }),
      [this.templates],
      config.refs,
      config.versions,
    );
    return this.#schemas;
  }

  get builtIns(): SchemaSet {
    this.#builtIns ??= openBuiltIns();
    return this.#builtIns;
  }

  /** The project's own layouts, and the packaged ones for the rest. */
  get layouts(): Layouts {
    if (this.#layouts === undefined) {
      const packaged = new TemplateFolder(new DiskStore(packageRoot()), "templates");
      this.#layouts = createLayouts(
        (name) =>
          this.templates.read(name) ?? (name.startsWith("layouts/") ? packaged.read(name) : undefined),
        RENDERERS[this.config.renderer],
      );
    }
    return this.#layouts;
  }
}
