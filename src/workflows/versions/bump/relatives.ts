import { appendTo, reachableFrom } from "../../../basics/collections.js";
import { memberOf } from "../../../data/json.js";
import type { Project } from "../../../project/project.js";
import { partsAndTargetsOf } from "../../../schema/checks/soundness.js";
import { schemasIn } from "../../../schema/entries.js";
import { identityOf } from "../../../schema/identity.js";
import type { SchemaDocument, SchemaNode } from "../../../schema/types.js";
import { identityPlaceOf } from "../../../schema/version.js";
import { isVersion } from "../numbering.js";
import type { Renaming } from "./renaming.js";

/** How the project's other schemas stand to the one that is bumped. */
export class Relatives {
  /** Every subschema of the project's own files, those under a keyword of no draft included. */
  readonly nodesByDocument = new Map<SchemaDocument, SchemaNode[]>();
  /** The files with a part that leads to the schema, or to its identity, at any remove; its own among them. */
  readonly dependants: ReadonlySet<SchemaDocument>;
  /** Whether the identity, met in a block that nothing ties to a schema, can only mean this one. */
  readonly ownsIdentity: boolean;
  /** An identity that is only a version could be anything's. */
  readonly isDistinctive: boolean;
  /** The files that hold on to the old identity without referring to its owner. */
  readonly #frozen = new Set<SchemaDocument>();

  constructor({ schemas: { registry } }: Project, { root, identities }: Renaming) {
    const identityPlace = identityPlaceOf(root);
    const referrers = new Map<SchemaNode, SchemaNode[]>();
    const nodes = new Set(registry.declared().flatMap(schemasIn));
    for (const node of nodes) {
      const { document } = node;
      if (registry.declares(document.file) || document === identityPlace?.document)
        appendTo(this.nodesByDocument, document, node);
      for (const next of partsAndTargetsOf(node)) {
        appendTo(referrers, next, node);
        nodes.add(next);
      }
    }
    const sources = reachableFrom(identityPlace ?? root, (node) => [
      ...(referrers.get(node) ?? []),
      ...(node === identityPlace ? [root, node.parent ?? root] : []),
    ]);
    this.dependants = new Set(sources.map(({ document }) => document));

    const isOld = (value: unknown): boolean => typeof value === "string" && identities.has(value);
    const hasOldIdentity = (document: SchemaDocument): boolean =>
      schemasIn(document).some((schema) => isOld(identityOf(schema)?.value));
    for (const [document, own] of this.nodesByDocument) {
      const pins = own.some(({ value }) =>
        [memberOf(value, "const"), memberOf(value, "enum")].flat().some(isOld),
      );
      const shares = hasOldIdentity(document);
      if ((pins || shares) && !this.dependants.has(document)) this.#frozen.add(document);
    }
    this.ownsIdentity = ![...this.#frozen].some((document) => hasOldIdentity(document));
    this.isDistinctive = [...identities.keys()].every((identity) => !isVersion(identity));
  }

  /** A schema that spells out the old identity without referring to its owner, as a frozen copy does, keeps it. */
  follows(document: SchemaDocument): boolean {
    return this.dependants.has(document) || (this.isDistinctive && !this.#frozen.has(document));
  }
}
