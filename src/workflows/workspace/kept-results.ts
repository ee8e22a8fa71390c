import { cached } from "../../basics/collections.js";
import type { Outcome } from "../../blocks/types.js";
import { keysOfPointer } from "../../data/pointer.js";
import type { Source } from "../../findings/source.js";
import type { Project } from "../../project/project.js";
import type { SchemaSet } from "../../project/schema-set.js";
import type { Example, SchemaNode } from "../../schema/types.js";
import type { DocResult } from "../inspect/check-docs.js";
import { checkSchemas, type SchemasResult } from "../inspect/check-schemas.js";
import type { EarlierResults, InspectionRun } from "../inspect/run.js";
import { areSameInputs, inputsOfTarget } from "./target-inputs.js";

interface KeptDoc {
  readonly result: DocResult;
  /** The load of the schemas that the result is true for. */
  readonly schemas: SchemaSet;
  readonly inputsByTarget: ReadonlyMap<string, readonly unknown[]>;
}

/** Each set of used schemas and examples has an entry, so a long editing session needs a bound. */
const MOST_SCHEMA_CHECKS = 1000;

/** The results of a workspace's earlier runs. Each is given out only while all that it was made from is unchanged. */
export class KeptResults implements EarlierResults {
  readonly #docs = new Map<string | undefined, KeptDoc>();
  // The next three are valid only until the schemas are loaded again.
  readonly #inputsByTarget = new Map<string, unknown[]>();
  readonly #includers = new Set<Source>();
  readonly #schemaChecks = new Map<string, SchemasResult>();

  ofDoc(doc: Source, run: InspectionRun): DocResult | undefined {
    const kept = this.#docs.get(doc.file);
    if (kept?.result.doc !== doc) return undefined;
    if (kept.schemas === run.project.schemas) return kept.result;
    if (!this.#survivesReload(kept, run)) return undefined;
    const blocks = kept.result.blocks.map((block) => ({
      ...block,
      outcome: withCurrentExamples(block.outcome, run.project.schemas),
    }));
    const result = { ...kept.result, blocks };
    this.keep(result, run);
    return result;
  }

  keep(result: DocResult, { project }: InspectionRun): void {
    const { doc, uses } = result;
    if (uses.hasInclude) this.#includers.add(doc);
    const inputsByTarget = new Map(
      [...uses.targets].map((target) => [target, this.#inputsOf(project, target)]),
    );
    this.#docs.set(doc.file, { result, schemas: project.schemas, inputsByTarget });
  }

  checkSchemas(run: InspectionRun, shown: ReadonlySet<SchemaNode>): SchemasResult {
    const { project, catalog, isWholeProject } = run;
    const ownExamples = [...shown].filter(({ document }) => document.registry === project.schemas.registry);
    const key = JSON.stringify([
      isWholeProject,
      [...catalog.used].sort(),
      ownExamples.map(({ document, pointer }) => [document.file, pointer]),
    ]);
    if (this.#schemaChecks.size >= MOST_SCHEMA_CHECKS) this.#schemaChecks.clear();
    return cached(this.#schemaChecks, key, () => checkSchemas(run, shown));
  }

  /**
   * Whether a doc with an `include` has changed or left the project. Its template still counts as used in the
   * loaded templates, which would hide the warning "Nothing uses this template".
   */
  hasLostIncluder(project: Project): boolean {
    return [...this.#includers].some(
      (doc) =>
        !project.docFiles.includes(doc.file as string) || project.store.read(doc.file as string) !== doc,
    );
  }

  /** To be called when the schemas are loaded again. Each doc's result is then tested when it is next asked for. */
  forgetSchemas(): void {
    this.#inputsByTarget.clear();
    this.#includers.clear();
    this.#schemaChecks.clear();
  }

  forgetDocs(isStale: (result: DocResult) => boolean): void {
    for (const [file, { result }] of this.#docs) if (isStale(result)) this.#docs.delete(file);
  }

  #survivesReload({ result, inputsByTarget }: KeptDoc, { project, catalog }: InspectionRun): boolean {
    const { findings, uses } = result;
    // A finding's hint may name any schema, and an `include` has to mark its template as used again.
    if (findings.length > 0 || uses.hasInclude) return false;
    if (uses.hasUnmarkedMarkdown && catalog.templated.length > 0) return false;
    if (uses.unmarkedData.some((text) => catalog.names.mayBeIn(text))) return false;
    return [...inputsByTarget].every(([target, inputs]) =>
      areSameInputs(inputs, this.#inputsOf(project, target)),
    );
  }

  #inputsOf(project: Project, target: string): unknown[] {
    return cached(this.#inputsByTarget, target, () => inputsOfTarget(project, target));
  }
}

/** Examples are told apart by their nodes, and a new load of the same text has new nodes. */
function withCurrentExamples(outcome: Outcome, { registry }: SchemaSet): Outcome {
  if (outcome.examples === undefined) return outcome;
  const current = (example: Example): Example => {
    const { document, pointer } = example.node;
    return {
      ...example,
      node: registry.load(document.file)?.root.child(...keysOfPointer(pointer)) ?? example.node,
    };
  };
  const { shown, all } = outcome.examples;
  return { ...outcome, examples: { shown: shown.map(current), all: all.map(current) } };
}
