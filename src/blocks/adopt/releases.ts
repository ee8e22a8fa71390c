import { appendTo, memoised } from "../../basics/collections.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { valueAt } from "../../data/pointer.js";
import { usablePattern } from "../../schema/keywords/patterns.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import { versionOf } from "../../schema/version.js";
import { constantIn, dataPointerOf, versionConstantsOf } from "../../schema/versions/constants.js";
import { versionInPath } from "../../schema/versions/text.js";
import {
  FOLDER_OF_VERSIONS,
  familyOfFile,
  type Hints,
  hintsIn,
  hintsOfNode,
  isSameVersion,
  isVersionNamed,
  newestFirst,
} from "./hints.js";

const NAMED_AS_CURRENT = /(?:^|[/._-])(?:latest|current)[/._-]/i;
const MAJOR_ALONE = /^\d+$/;
const VERSION_FOLDER = /^(?:v\d+|\d+[._]\d+)(?:[._-][a-z\d]+){0,4}$/i;

const hintsOfFile = memoised(({ root }: SchemaDocument) => hintsOfNode(root));

const constantsOf = memoised((root: SchemaNode) =>
  versionConstantsOf(root, [versionOf(root) ?? ""]).flatMap(({ node, value }) => {
    const pointer = dataPointerOf(root, constantIn(node) as SchemaNode);
    return pointer === undefined ? [] : { pointer, value };
  }),
);

/** Which schema files are older versions of others, judged by their paths. */
export class Releases {
  readonly #ages = new Map<SchemaDocument, number>();
  readonly #frozen = new Set<SchemaDocument>();
  readonly #archived = new Set<SchemaDocument>();
  readonly #families = new Map<string, SchemaDocument[]>();

  constructor(documents: readonly SchemaDocument[]) {
    for (const document of new Set(documents)) appendTo(this.#families, familyOfFile(document), document);
    for (const members of this.#families.values()) {
      members.sort((left, right) => newestFirst(left.root, right.root));
      const current = members.find(({ file }) => NAMED_AS_CURRENT.test(file));
      const hasUnnumbered = members.some(({ file }) => hintsIn([file]).versions.length === 0);
      for (const [age, member] of members.entries()) {
        if (hasUnnumbered && FOLDER_OF_VERSIONS.test(member.file)) this.#archived.add(member);
        this.#ages.set(member, age);
        if (current !== undefined && newestFirst(current.root, member.root) < 0) this.#frozen.add(member);
      }
    }
  }

  /** How many newer versions a file has. */
  ageOf(document: SchemaDocument): number {
    return this.#ages.get(document) ?? 0;
  }

  /**
   * Whether a file is a family's frozen member, a numbered copy beside a `latest`, or `versions/1.0/kiln.json`
   * beside `kiln.json`. It never changes, so a block held to it could not drift.
   */
  isFrozen(document: SchemaDocument): boolean {
    if (this.#archived.has(document)) return true;
    const { families } = document.registry;
    return families.memberAt(document.file) ? families.isFrozen(document.file) : this.#frozen.has(document);
  }

  /** Whether a text names this very file's version. "v1" names the current version if that is a 1.x, and else the last 1.x. */
  isNamedIn(document: SchemaDocument, name: Hints, around: Hints): boolean {
    return around.versions.some((version) => {
      const named = { ...around, versions: [version] };
      if (!isVersionNamed(name, named)) return false;
      if (!MAJOR_ALONE.test(version)) return true;
      const family = this.#families.get(familyOfFile(document)) ?? [];
      const ofMajor = family.filter((each) => isVersionNamed(hintsOfFile(each), named));
      return (ofMajor.find((each) => !this.isFrozen(each)) ?? ofMajor[0] ?? document) === document;
    });
  }

  /** Whether the path of a page or sample names another version of this schema file, and nothing names this one. */
  isOtherThanFiled(document: SchemaDocument, path: Hints, nearby: Hints): boolean {
    if (path.versions.length === 0) return false;
    // "v1" names every 1.x. Otherwise only the very version counts, since "1.2.0" is read as "1.2" and would name 1.2.1.
    const names = (named: string, own: string): boolean =>
      isSameVersion(named, own) || named === own.split(".")[0];
    const isNamed = ({ file }: SchemaDocument, { versions }: Hints): boolean =>
      hintsIn([file]).versions.some((own) => versions.some((named) => names(named, own)));
    if (isNamed(document, path) || isNamed(document, nearby)) return false;
    return (this.#families.get(familyOfFile(document)) ?? []).some((other) => isNamed(other, path));
  }

  /** Whether data gives a frozen member's version in the property that the member keeps for it. */
  isNamedByData({ root }: SchemaDocument, values: readonly Json[]): boolean {
    return givesVersionOf(root, values);
  }
}

/**
 * Whether a file lies in the folder of another version than a schema that is kept by version, as `v0.9/order.json`
 * does for `v1.0/order.schema.json`. Data that gives the schema's version itself is that version's wherever it lies.
 */
export function isFiledUnderOtherVersion(file: string, values: readonly Json[], root: SchemaNode): boolean {
  const own = versionInPath(root.document.file) && versionOf(root);
  const folders = file
    .split("/")
    .slice(0, -1)
    .filter((name) => VERSION_FOLDER.test(name));
  if (own === undefined || folders.length === 0 || givesVersionOf(root, values)) return false;
  const dotted = (version: string): string =>
    `${version
      .toLowerCase()
      .replace(/^v|[._-]x$/g, "")
      .replace(/[_-]/g, ".")}.`;
  return !folders.some((name) => `${dotted(own)}0.0.`.startsWith(dotted(name)));
}

/** The files that lie in the folder of a version beside that of a later one, as `1.0/a.json` beside `1.1/a.json`. */
export function filesOfEarlierVersions(files: readonly string[]): Set<string> {
  const placed = files.flatMap((file) => {
    const folders = file.split("/").slice(0, -1);
    const depth = folders.findIndex((name) => VERSION_FOLDER.test(name));
    return depth === -1
      ? []
      : { file, parent: folders.slice(0, depth).join("/"), version: folders[depth] as string };
  });
  // With the `z`, `v1` comes after `v1beta1`.
  placed.sort((left, right) =>
    `${left.version}z`.localeCompare(`${right.version}z`, "en", { numeric: true }),
  );
  const newest = new Map(placed.map(({ parent, version }) => [parent, version]));
  return new Set(
    placed.filter(({ parent, version }) => newest.get(parent) !== version).map(({ file }) => file),
  );
}

function givesVersionOf(root: SchemaNode, values: readonly Json[]): boolean {
  return values.some(
    (data) =>
      constantsOf(root).some(({ pointer, value }) => valueAt(data, pointer) === value) ||
      givesPinnedVersion(root, data),
  );
}

/** Whether data has `"kiln": "1.0.3"`, where version 1.0 of the schema has a pattern for 1.0.x. */
function givesPinnedVersion(root: SchemaNode, data: Json): boolean {
  return Object.entries(isJsonObject(data) ? data : {}).some(([key, value]) => {
    if (typeof value !== "string" || !`${value}.`.startsWith(`${versionOf(root)}.`)) return false;
    const written = root.child("properties", key, "pattern")?.value;
    const pattern = typeof written === "string" ? usablePattern(written) : undefined;
    // A pattern for any version says nothing of the schema's own.
    return pattern?.test(value) === true && !pattern.test(value.replace(/\d+/g, "99"));
  });
}
