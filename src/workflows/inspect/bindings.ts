import type { Binding } from "../../blocks/unmarked/bound.js";
import { type Fault, type Finding, findingIn } from "../../findings/finding.js";
import type { Config } from "../../project/config.js";
import { globMatcher } from "../../project/globs.js";
import { faultAsSchema } from "../../schema/check.js";
import type { ProjectCatalog } from "./catalog.js";

interface ConfiguredBinding extends Binding {
  /** Its place in the config's list. */
  readonly index: number;
  readonly schema: string;
  covers(docFile: string): boolean;
}

/** The config's bindings, ready to check fences with. */
export class Bindings {
  readonly #all: ConfiguredBinding[];

  constructor(
    private readonly config: Config,
    private readonly catalog: ProjectCatalog,
  ) {
    this.#all = config.bindings.map(({ docs, schema, info, within, partial }, index) => ({
      index,
      schema,
      covers: globMatcher([docs]),
      info: info === undefined ? undefined : new RegExp(info),
      within,
      partial,
      target: () => catalog.schemaFor(schema),
    }));
  }

  covering(docFile: string): ConfiguredBinding[] {
    return this.#all.filter((binding) => binding.covers(docFile));
  }

  /** A run over only some docs cannot tell that a binding is unused, so it looks only at those in `used`. */
  findings(used: ReadonlySet<number>, isWholeProject: boolean): Finding[] {
    return this.#all
      .filter((binding) => isWholeProject || used.has(binding.index))
      .flatMap((binding) => {
        const fault = faultOfTarget(this.catalog, binding.schema);
        if (fault !== undefined)
          return findingInConfig(this.config, `/bindings/${binding.index}/schema`, fault);
        if (used.has(binding.index)) return [];
        return findingInConfig(this.config, `/bindings/${binding.index}`, {
          code: "binding-unused",
          message: `The binding to ${binding.schema} fits no block.`,
        });
      });
  }
}

/** Why a target that the config names is no schema, if it is none. */
export function faultOfTarget(catalog: ProjectCatalog, target: string): Fault | undefined {
  const resolved = catalog.resolve(target);
  return resolved && ("fault" in resolved ? resolved.fault : faultAsSchema(resolved.node));
}

export function findingInConfig({ file }: Config, pointer: string, fault: Fault): Finding[] {
  return file ? [findingIn(file.source, { ...fault, pointer, span: file.data.locate(pointer) })] : [];
}
