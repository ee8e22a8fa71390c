import { cached } from "../../basics/collections.js";
import type { Catalog, Need } from "../../blocks/types.js";
import { SchemaNames } from "../../blocks/unmarked/names.js";
import type { Codec } from "../../contract/types.js";
import { type Finding, isError } from "../../findings/finding.js";
import type { Layouts } from "../../generators/layouts.js";
import type { Project } from "../../project/project.js";
import type { SchemaSet } from "../../project/schema-set.js";
import { canJudgeSome, isSound, isSoundAround } from "../../schema/check.js";
import { faultAsSchema } from "../../schema/checks/usable-target.js";
import { entryAround } from "../../schema/entries.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";

type Resolved = ReturnType<Catalog["resolve"]>;

/** Looks up a project's schemas, templates and layouts for the blocks of its docs, and notes which schemas they use. */
export class ProjectCatalog implements Catalog {
  /** The project's own schema files that a block asked for. */
  readonly used = new Set<string>();
  readonly #sets = new Map<SchemaDocument, SchemaSet>();
  readonly #resolved = new Map<string, Resolved>();
  readonly #templateFindings = new Map<SchemaNode, Finding[]>();
  #names: SchemaNames | undefined;
  #templated: SchemaNode[] | undefined;

  constructor(private readonly project: Project) {}

  get layouts(): Layouts {
    return this.project.layouts;
  }

  get names(): SchemaNames {
    this.#names ??= new SchemaNames(this.project.schemas.wholeSchemas());
    return this.#names;
  }

  /** The schemas that have a template in the templates folder. */
  get templated(): SchemaNode[] {
    const { schemas, templates } = this.project;
    this.#templated ??= schemas
      .wholeSchemas(schemas.files.filter((file) => templates.covers(schemas.registry.families.nameOf(file))))
      .filter((root) => schemas.hasTemplates(root));
    return this.#templated;
  }

  resolve(target: string, need: Need = "file"): Resolved {
    const resolved = cached(this.#resolved, target, () => this.#lookUp(target));
    if (resolved === undefined || "fault" in resolved) return resolved;
    const { node } = resolved;
    // The schema check does not look outside the entries, so a fault there is left for the block to report.
    if (entryAround(node) === undefined) return resolved;
    const isUsable = isSoundAround(node) || (need === "data" && canJudgeSome(node));
    return isUsable ? resolved : undefined;
  }

  /** The target's schema, if it can validate data. If it cannot, another check reports why. */
  schemaFor(target: string): SchemaNode | undefined {
    const resolved = this.resolve(target, "data");
    if (resolved === undefined || "fault" in resolved) return undefined;
    return faultAsSchema(resolved.node) ? undefined : resolved.node;
  }

  codecOf(node: SchemaNode): Codec | undefined {
    if (!isSound(node) || this.templateFindings(node).some(isError)) return undefined;
    return this.#setOf(node).codecOf(node);
  }

  /** What is wrong with the templates of a sound schema. */
  templateFindings(node: SchemaNode): Finding[] {
    const set = this.#setOf(node);
    return cached(this.#templateFindings, node, () =>
      set.hasTemplates(node) ? set.codecOf(node).check() : [],
    );
  }

  #lookUp(target: string): Resolved {
    const found = this.project.resolve(target);
    if (found.node === undefined) {
      if (found.brokenFile === undefined || !found.set.registry.declares(found.brokenFile))
        return { fault: found.fault };
      this.used.add(found.brokenFile);
      return undefined;
    }
    const { node, set } = found;
    this.#sets.set(node.document, set);
    if (set === this.project.schemas) this.used.add(node.document.file);
    return { node };
  }

  #setOf(node: SchemaNode): SchemaSet {
    return this.#sets.get(node.document) ?? this.project.schemas;
  }
}
