import path from "node:path";
import { appendTo } from "../../basics/collections.js";
import { memberOf } from "../../data/json.js";
import { dataIn, type FileStore, sourceIn } from "../../project/store.js";
import { mayBeSchema } from "./recognise-schemas.js";

const REFERENCE_TO_A_SITE = /\$ref["']?\s{0,20}:\s{0,20}["']?(https?:\/\/[^\s"'#]{1,2000})/g;
/** These names are so common that the folder name must match as well. */
const GENERIC_NAME = /^(?:schema|index|common|definitions|defs|base|types)\.\w+$/i;

const REPOSITORY_HOST = /^https?:\/\/raw\.githubusercontent\.com\/|\/(?:raw|blob)\//;

interface RefMapping {
  readonly prefix: string;
  readonly folder: string;
  /** How many segments at the end of the address and of the path are the same. */
  readonly shared: number;
}

/**
 * Works out `refs` for schemas that refer to files of this repository by their published address. A `$ref` to
 * `https://x.org/s/money.json`, with a file `spec/money.json`, gives `https://x.org/s/` → `spec`.
 */
export function inferRefs(
  store: FileStore,
  schemas: readonly string[],
  files: readonly string[],
): Record<string, string> {
  const ids = new Set(schemas.map((file) => idOf(store, file)));
  const byName = new Map<string, string[]>();
  for (const file of files) appendTo(byName, path.posix.basename(file), file);

  const refs = new Map<string, string>();
  for (const referrer of schemas) {
    const text = sourceIn(store, referrer)?.text ?? "";
    for (const [, address = ""] of text.matchAll(REFERENCE_TO_A_SITE)) {
      if (ids.has(address)) continue;
      const namesakes = (byName.get(path.posix.basename(address)) ?? []).filter(
        (file) => file !== referrer && mayBeSchema(store, file),
      );
      const mapping = onlyMapping(store, address, namesakes);
      if (mapping !== undefined && !refs.has(mapping.prefix)) refs.set(mapping.prefix, mapping.folder);
    }
  }
  return Object.fromEntries(refs);
}

/**
 * The mapping to the one file that fits an address best. A file with a different `$id` fits only a link into a repository that ends
 * with its whole path.
 */
function onlyMapping(
  store: FileStore,
  address: string,
  namesakes: readonly string[],
): RefMapping | undefined {
  const fewestShared = GENERIC_NAME.test(path.posix.basename(address)) ? 2 : 1;
  const [best, next] = namesakes
    .flatMap((file) => {
      const id = idOf(store, file);
      const mapping = mappingOf(address, file);
      const isLinked = REPOSITORY_HOST.test(address) && mapping.shared > 1 && address.endsWith(`/${file}`);
      return id === address || isLinked || (id === undefined && mapping.shared >= fewestShared)
        ? [mapping]
        : [];
    })
    .sort((left, right) => right.shared - left.shared);
  return best?.shared === next?.shared ? undefined : best;
}

function mappingOf(address: string, file: string): RefMapping {
  const [addressSegments, fileSegments] = [address.split("/"), file.split("/")];
  let shared = 0;
  while (shared < fileSegments.length && addressSegments.at(-1 - shared) === fileSegments.at(-1 - shared))
    shared++;
  return { prefix: `${path.posix.dirname(address)}/`, folder: path.posix.dirname(file), shared };
}

function idOf(store: FileStore, file: string): string | undefined {
  const value = dataIn(store, file);
  const id = memberOf(value, "$id") ?? memberOf(value, "id");
  return typeof id === "string" && id.includes("://") ? id.split("#")[0] : undefined;
}
