import { crdVersionsAt, crdVersionsIn, fullNameOf, holdsCrd } from "../crd/definitions.js";
import { CRD_DIALECT } from "../crd/dialect.js";
import type { SchemaDocument } from "../types.js";
import type { FoundEntry, SourceKind } from "./source-kind.js";

/** A file of Kubernetes CRDs has an entry for each version of each. */
export const crdSource: SourceKind = {
  recognises: holdsCrd,
  dialectOf: () => CRD_DIALECT,
  findEntries: entriesOfCrds,
  versionOf(node) {
    const [version] = crdVersionsAt(node);
    return version && { text: version.name, node: version.nameNode };
  },
};

/** The key has the version, so that it means the same schema after another version becomes the stored one. */
function entriesOfCrds(document: SchemaDocument): FoundEntry[] {
  const versions = crdVersionsIn(document);
  return versions.flatMap((version): FoundEntry[] => {
    const { schema: node, kind, group, name, isStorage } = version;
    if (node === undefined) return [];
    const hasNamesake = versions.some((other) => other.kind === kind && other.group !== group);
    const stem = hasNamesake ? `${kind}.${group}` : kind;
    const [bare, withGroup] = isStorage ? [[kind], [`${kind}.${group}`]] : [[], []];
    const ownNames = [...bare, `${kind}@${name}`, ...withGroup, fullNameOf(version)];
    return [
      { node, key: `${stem}@${name}`, ownNames, label: ownNames[0] as string },
      ...(isStorage ? [{ node, key: stem }] : []),
    ];
  });
}
