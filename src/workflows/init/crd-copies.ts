import { type FileStore, sourceIn } from "../../project/store.js";
import { crdVersionsIn } from "../../schema/crd/definitions.js";
import { Registry } from "../../schema/registry.js";

/** Where Kubebuilder writes CRDs. */
const GENERATED_HERE = /(^|\/)crds?\/bases\//;

/**
 * The files of CRDs to leave out, each with the reason. An operator often has each CRD several times: as generated,
 * in a chart, and in a bundle to install. Patches for Kustomize look like CRDs too, but have no schema.
 */
export function crdCopiesAmong(store: FileStore, files: readonly string[]): Map<string, string> {
  const registry = new Registry({ read: (file) => store.read(file) });
  const found = files.map((file) => {
    const document = registry.load(file);
    const versions = (document ? crdVersionsIn(document) : []).filter(({ schema }) => schema);
    const kinds = [...new Set(versions.map(({ kind, group }) => `${kind}.${group}`))];
    const size = sourceIn(store, file)?.text.length ?? 0;
    // The likeliest original is generated, readable and alone in its file. Of two, the longer has more fields.
    const rank = [
      Number(!GENERATED_HERE.test(file)),
      registry.loadFindings(file).length,
      kinds.length,
      -size,
    ];
    return { file, kinds, rank };
  });
  found.sort(
    (left, right) => left.rank.map((each, index) => each - (right.rank[index] ?? 0)).find(Boolean) ?? 0,
  );
  const fileByKind = new Map<string, string>();
  const leftOut = new Map<string, string>();
  for (const { file, kinds } of found) {
    const [first] = kinds;
    if (first === undefined) leftOut.set(file, "it has no CRD with a schema");
    else if (kinds.every((kind) => fileByKind.has(kind)))
      leftOut.set(file, `it repeats ${fileByKind.get(first)}`);
    else for (const kind of kinds) fileByKind.set(kind, fileByKind.get(kind) ?? file);
  }
  return leftOut;
}
