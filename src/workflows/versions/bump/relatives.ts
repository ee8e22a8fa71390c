import { appendTo, reachableFromAll } from "../../../basics/collections.js";
import { memberOf } from "../../../data/json.js";
import type { Project } from "../../../project/project.js";
import { partsAndTargetsOf } from "../../../schema/checks/soundness.js";
import { schemasIn } from "../../../schema/entries.js";
import { identityOf } from "../../../schema/identity.js";
import type { SchemaDocument, SchemaNode } from "../../../schema/types.js";
import { identityPlaceOf } from "../../../schema/version.js";
import { isVersion } from "../numbering.js";
import type { Renaming } from "./renaming.js";

/** Decides which of the project's other schemas take over the new identity of those that are bumped. */
export class Relatives {
  /** Every subschema of the project's own files, even one under an unknown keyword such as `components`. */
  readonly nodesByDocument = new Map<SchemaDocument, SchemaNode[]>();
  /** The files that refer to the schema or to its identity, directly or through others. Its own file is one of them. */
  readonly dependants: ReadonlySet<SchemaDocument>;
  /** Whether no other schema has the old identity, so that an unmarked block with it must mean this schema. */
  readonly ownsIdentity: boolean;
  /** False if the identity is only a version, such as `1.2.0`, which unrelated data may hold too. */
  readonly isDistinctive: boolean;
  /**
   * The files that spell out the old identity without referring to the bumped schema, such as a copy of an old
   * release.
   */
  readonly #frozen = new Set<SchemaDocument>();

  constructor({ schemas: { registry } }: Project, { schemas, documents, members, identities }: Renaming) {
    const identityPlaces = new Map(schemas.map((schema) => [identityPlaceOf(schema) ?? schema, schema]));
    const holders = new Set([...identityPlaces.keys()].map(({ document }) => document));
    // The old member of a family stays, so no other schema has to change.
    const isEdited = (document: SchemaDocument): boolean =>
      members.length > 0
        ? documents.has(document)
        : registry.declares(document.file) || holders.has(document);
    const referrers = new Map<SchemaNode, SchemaNode[]>();
    const nodes = new Set([...registry.declared(), ...documents].flatMap(schemasIn));
    for (const node of nodes) {
      if (isEdited(node.document)) appendTo(this.nodesByDocument, node.document, node);
      for (const next of partsAndTargetsOf(node)) {
        appendTo(referrers, next, node);
        nodes.add(next);
      }
    }
    const sources = reachableFromAll([...identityPlaces.keys()], (node) => {
      const schema = identityPlaces.get(node);
      return [
        ...(referrers.get(node) ?? []),
        ...(schema && schema !== node ? [schema, node.parent ?? schema] : []),
      ];
    });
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

  /** Whether the old identity in this file should be replaced with the new one. */
  follows(document: SchemaDocument): boolean {
    return this.dependants.has(document) || (this.isDistinctive && !this.#frozen.has(document));
  }
}
