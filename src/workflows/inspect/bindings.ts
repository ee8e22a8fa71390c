import type { Binding } from "../../blocks/unmarked/bound.js";
import { type Fault, type Finding, findingIn } from "../../findings/finding.js";
import type { Config } from "../../project/config.js";
import { globMatcher } from "../../project/globs.js";
import { faultAsSchema } from "../../schema/check.js";
import type { ProjectCatalog } from "./catalog.js";

interface ConfiguredBinding extends Binding {
  readonly pointer: string;
  readonly schema: string;
  covers(docFile: string): boolean;
}

/** The config's bindings, and which of them a run has used. */
export class Bindings {
  readonly used = new Set<Binding>();
  readonly #all: ConfiguredBinding[];

  constructor(
    private readonly config: Config,
    private readonly catalog: ProjectCatalog,
  ) {
    this.#all = config.bindings.map(({ docs, schema, info, within, partial }, index) => ({
      pointer: `/bindings/${index}`,
      schema,
      covers: globMatcher([docs]),
      info: info === undefined ? undefined : new RegExp(info),
      within,
      partial,
      target: () => catalog.schemaFor(schema),
    }));
  }

  covering(docFile: string): Binding[] {
    return this.#all.filter((binding) => binding.covers(docFile));
  }

  /** A run over some docs only cannot tell that a binding is unused, and does not need the others' targets. */
  findings(isWholeProject: boolean): Finding[] {
    return this.#all
      .filter((binding) => isWholeProject || this.used.has(binding))
      .flatMap((binding) => {
        const resolved = this.catalog.resolve(binding.schema);
        const fault = resolved && ("fault" in resolved ? resolved.fault : faultAsSchema(resolved.node));
        if (fault !== undefined) return this.#inConfig(`${binding.pointer}/schema`, fault);
        if (this.used.has(binding)) return [];
        return this.#inConfig(binding.pointer, {
          code: "binding-unused",
          message: `The binding to ${binding.schema} fits no block.`,
        });
      });
  }

  #inConfig(pointer: string, fault: Fault): Finding[] {
    const { file } = this.config;
    return file ? [findingIn(file.source, { ...fault, pointer, span: file.data.locate(pointer) })] : [];
  }
}
