import { isContainer, type Json, memberOf } from "../../data/json.js";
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
  const copies = files.map((file) => {
    const document = registry.load(file);
    const versions = (document ? crdVersionsIn(document) : []).filter(({ schema }) => schema);
    const fields = new Map<string, number>();
    for (const { kind, group, schema } of versions)
      fields.set(`${kind}.${group}`, (fields.get(`${kind}.${group}`) ?? 0) + countOfFields(schema?.value));
    const size = sourceIn(store, file)?.text.length ?? 0;
    return { file, fields, size };
  });
  const most = (kind: string): number => Math.max(...copies.map(({ fields }) => fields.get(kind) ?? 0));
  const found = copies.map(({ file, fields, size }) => {
    const kinds = [...fields.keys()];
    // The likeliest original is generated, readable, lacks no field that a copy has, and is alone in its file.
    const rank = [
      Number(!GENERATED_HERE.test(file)),
      registry.loadFindings(file).length,
      Number(kinds.some((kind) => (fields.get(kind) ?? 0) < most(kind))),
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

function countOfFields(schema: Json | undefined): number {
  if (!isContainer(schema)) return 0;
  const own = Object.keys(memberOf(schema, "properties") ?? {}).length;
  return Object.values(schema).reduce<number>((sum, member) => sum + countOfFields(member), own);
}
