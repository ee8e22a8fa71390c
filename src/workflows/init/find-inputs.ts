import { isMarkdownFile } from "../../basics/paths.js";
import { anyOf } from "../../basics/search.js";
import { folderPrefixOf, purposeOf, UNOWNED_FOLDER } from "../../blocks/adopt/samples/paths.js";
import { jsonEquals, memberOf } from "../../data/json.js";
import type { DiskStore } from "../../project/disk.js";
import { sourceIn } from "../../project/store.js";
import { holdsCrd } from "../../schema/crd/definitions.js";
import { sourceKindOf } from "../../schema/sources/index.js";
import { crdCopiesAmong } from "./crd-copies.js";
import { sourcesOfFamilies } from "./family-copies.js";
import { areVersionsOfOne } from "./infer-versions.js";
import { oldDocFolders } from "./old-docs.js";
import { dialectOf, schemasAmong } from "./recognise-schemas.js";

const DATA_FILE = /\.(json|ya?ml|(json)?schema)$/i;

const NAMED_AS_LATEST = /latest|current/i;
const EARLY_DRAFT = /\/draft-0[0-3]\//;

/** Test data is often wrong on purpose. */
const TEST_FOLDER = /(^|\/)(tests?|__tests__)\//i;
const FIXTURE_FOLDER = /(^|\/)(testdata|fixtures|__fixtures__)\//i;
const UNLIKELY_FOLDER = anyOf([UNOWNED_FOLDER, TEST_FOLDER, FIXTURE_FOLDER], "i");
/** Changelogs and dated posts show old versions on purpose, so they are not checked. */
const HISTORY =
  /(^|\/)((changelog[\w.-]*|changes|history|news|release[_-]?notes[\w.-]*)\.mdx?$|(\.changeset|changelogs?|release[_-]?notes|blog|_posts)\/|releases\/(.+\/)?v?\d[\w.-]*\.mdx?$)/i;

export interface FoundSchemas {
  readonly schemas: string[];
  /** Schemas that cannot be used, each with the reason. */
  readonly leftOut: ReadonlyMap<string, string>;
}

export interface FoundDocs {
  readonly docs: string[];
  /** Docs that cannot be read, and folders about old versions, each with the reason. */
  readonly leftOut: ReadonlyMap<string, string>;
}

export function findSchemas(disk: DiskStore, files: readonly string[]): FoundSchemas {
  const data = files.filter((file) => DATA_FILE.test(file));
  const likely = schemasAmong(
    disk,
    data.filter((file) => !UNLIKELY_FOLDER.test(file)),
  );
  const found = likely.size > 0 ? likely : schemasAmong(disk, besideExamples(data));
  const descriptions: string[] = [];
  const fileById = new Map<string, string>();
  const leftOut = crdCopiesAmong(
    disk,
    [...found.keys()].filter((file) => holdsCrd(found.get(file) ?? null)),
  );
  for (const file of [...found.keys()].sort(likeliestOriginalFirst)) {
    if (EARLY_DRAFT.test(dialectOf(found.get(file)) ?? "")) {
      leftOut.set(file, "its draft is older than 04");
      continue;
    }
    const content = found.get(file);
    if (content !== undefined && sourceKindOf(content).outlineOf) {
      // A description is often published both as YAML and as JSON.
      const twin = descriptions.find((other) => jsonEquals(found.get(other), content));
      if (twin === undefined) descriptions.push(file);
      else leftOut.set(file, `it is a copy of ${twin}`);
      continue;
    }
    const id = memberOf(content, "$id") ?? memberOf(content, "id");
    if (typeof id !== "string" || id.startsWith("#")) continue;
    const original = fileById.get(id);
    if (original === undefined) fileById.set(id, file);
    else if (!areVersionsOfOne(file, original)) leftOut.set(file, `it has the $id of ${original}`);
  }
  const kept = [...found.keys()].filter((file) => !leftOut.has(file));
  const sources = sourcesOfFamilies(disk, kept);
  return {
    schemas: kept.filter((file) => !sources.files.has(file)),
    leftOut: new Map([...leftOut, ...sources.reasons]),
  };
}

/** Some specifications keep their only schemas under `test/`, beside their examples. Any other there is a fixture. */
function besideExamples(files: readonly string[]): string[] {
  const own = files.filter((file) => !UNOWNED_FOLDER.test(file) && !FIXTURE_FOLDER.test(file));
  const isExample = (file: string): boolean => purposeOf(file.slice(folderPrefixOf(file).length)) === "shown";
  const folders = new Set(own.filter(isExample).map(folderPrefixOf));
  return own.filter((file) => folders.has(folderPrefixOf(file)) && !isExample(file));
}

/** The schemas in the folders that `findSchemas` skips. */
export function schemasPassedOver(disk: DiskStore, files: readonly string[]): string[] {
  const skipped = files.filter((file) => DATA_FILE.test(file) && UNLIKELY_FOLDER.test(file));
  return [...schemasAmong(disk, skipped).keys()];
}

export function findDocs(disk: DiskStore, files: readonly string[], schemas: readonly string[]): FoundDocs {
  const all = files.filter(
    (file) => isMarkdownFile(file) && !UNLIKELY_FOLDER.test(file) && !HISTORY.test(file),
  );
  const old = oldDocFolders(disk, all, schemas);
  const candidates = all.filter((file) => !old.some((folder) => file.startsWith(folder)));
  const leftOut = new Map(old.map((folder) => [folder, "it is about a version that has no schema"]));
  for (const file of candidates) {
    const read = disk.read(file);
    if (read !== undefined && "code" in read) leftOut.set(file, read.message);
  }
  return { docs: candidates.filter((file) => sourceIn(disk, file) !== undefined), leftOut };
}

/**
 * Orders files that share an `$id`: the shortest path first, then `latest`, then the highest version. The others are
 * usually published copies or old releases.
 */
function likeliestOriginalFirst(left: string, right: string): number {
  const isLatest = (file: string): number => Number(NAMED_AS_LATEST.test(file));
  return (
    left.split("/").length - right.split("/").length ||
    isLatest(right) - isLatest(left) ||
    right.localeCompare(left, "en", { numeric: true })
  );
}
