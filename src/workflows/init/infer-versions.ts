import path from "node:path";
import type { VersionEntry } from "../../../generated/types/schemark-config.js";
import { normalPath } from "../../basics/paths.js";
import { allStringsIn, type Json, type JsonObject, memberOf } from "../../data/json.js";
import { versionRuleFrom } from "../../project/config.js";
import { isUnder } from "../../project/paths.js";
import { dataIn, type FileStore } from "../../project/store.js";
import { writtenAddressOf } from "../../schema/load/resources.js";
import { Registry } from "../../schema/registry.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import { constantIn, dataPointerOf } from "../../schema/versions/constants.js";
import { Families, type Family } from "../../schema/versions/families.js";
import {
  type FoundVersion,
  isFullVersion,
  isLatest,
  versionAtEnd,
  versionInAddress,
  versionInPath,
} from "../../schema/versions/text.js";
import { allSubschemas } from "../../schema/walk.js";
import { entriesFor, globsForNextMembers, type VersionClue } from "./version-entries.js";

const BY_PATH = versionRuleFrom({ schemas: "**", in: "path" });
const DOTTED = /^\d+\.\d|^\d{4}-\d\d/;
const MAY_BE_DATE = /^[1-9]\d?-[1-9]\d?-\d\d$/;
/** Not `specversion` or `apiVersion`, which give the version of somebody else's format. */
const OWN_VERSION_PROPERTY = /\/(?:(?:schema|format|config)[_-]?)?version$/i;
const UNRELEASED_PACKAGE = /^0\.0\.0/;

/** A new config's settings, with the `versions` that these schemas need. */
export function withVersions(settings: JsonObject, store: FileStore, schemas: readonly string[]): JsonObject {
  const versions = inferVersions(store, schemas);
  if (versions.length === 0) return settings;
  const globs = settings.schemas as string[];
  const wider = globsForNextMembers(globs, versions, schemas);
  return { ...settings, schemas: [...globs, ...wider], versions: versions.map((entry) => ({ ...entry })) };
}

/** Works out the config's `versions`. A schema that gives its version in a keyword or its identity needs no entry. */
function inferVersions(store: FileStore, schemas: readonly string[]): VersionEntry[] {
  const registry = new Registry({ files: schemas, read: (file) => store.read(file) });
  const inPaths = cluesInPaths(registry);
  const members = new Set(inPaths.map(({ file }) => file));
  const others = schemas
    .filter((file) => !members.has(file))
    .flatMap((file) => registry.load(file) ?? [])
    .filter((document) => !hasOwnVersion(document));
  const starts = others.map(({ root }) => startOfId(root));
  const manifest = dataIn(store, "package.json");
  const inContent = others.flatMap(({ file, root }): VersionClue | [] => {
    const start = startOfId(root);
    const isShared = start !== undefined && starts.indexOf(start) !== starts.lastIndexOf(start);
    const constant = versionConstantIn(root, start, isShared);
    if (constant !== undefined) return { file, in: constant.pointer };
    if (start !== undefined) return { file, in: "$id", specification: isShared ? start : undefined };
    return isPublishedBy(manifest, file) ? { file, in: "package.json#/version" } : [];
  });
  return entriesFor([...inPaths, ...inContent], schemas);
}

/** Whether two files are versions of one schema, which may share an `$id`. */
export function areVersionsOfOne(file: string, other: string): boolean {
  const [family, second] = new Families([file, other], () => BY_PATH).all;
  return second === undefined && family?.members.length === 2 && isPlainlyVersioned(family);
}

/** An API description or a CRD has its own kind of version, and so has a schema with an `x-version`. */
function hasOwnVersion({ root, entries }: SchemaDocument): boolean {
  return entries.some(
    ({ node, version }) => node !== root || (version !== undefined && version.place === undefined),
  );
}

function cluesInPaths(registry: Registry): VersionClue[] {
  const families = new Families(registry.files, () => BY_PATH).all.filter((family) => {
    const { members, current } = family;
    const document = registry.load(current.file);
    if (document === undefined || !isPlainlyVersioned(family)) return false;
    if (members.length === 1) return !hasOwnVersion(document) && isFullVersion(current.label);
    // In `v2/order.json` with the `x-version` 2.3.0, the path tells only a part of the version.
    const own = hasOwnVersion(document) ? document.entries[0]?.version?.text : undefined;
    return own === undefined || !own.startsWith(`${current.label}.`);
  });
  const folders = families.map(({ current }) => versionFolderOf(current.file));
  const parentOf = (folder: string | undefined): string | undefined => folder && path.posix.dirname(folder);
  // Several schemas in one version's folder are one specification, and the retired ones beside it belong to it too.
  const shared = folders.filter((folder, index) => folder && folders.indexOf(folder) !== index).map(parentOf);
  return families.flatMap(({ members }, index) => {
    const specification = shared.find((parent) => parent === parentOf(folders[index]));
    return members.map(({ file }) => ({ file, in: "path", specification }));
  });
}

/** `step-1.json` and `step-2.json` are not versions of a step, and `12-25-23` and `1-15-24` may be dates. */
function isPlainlyVersioned({ members }: Family): boolean {
  if (members.every(({ file }) => mayBeDate(file, versionInPath(file) as FoundVersion))) return false;
  return members.every(({ file, label }) => {
    const { start } = versionInPath(file) as FoundVersion;
    return DOTTED.test(label) || isLatest(label) || file[start - 1]?.toLowerCase() === "v";
  });
}

function mayBeDate(text: string, { start, end }: FoundVersion): boolean {
  return MAY_BE_DATE.test(text.slice(start, end));
}

/** `spec/v2` for `spec/v2/parts/kiln.json`. Undefined if the version is in the file's name. */
function versionFolderOf(file: string): string | undefined {
  const end = file.indexOf("/", (versionInPath(file) as FoundVersion).end);
  return end === -1 ? undefined : file.slice(0, end);
}

/** A schema's `$id` up to the end of its version. A lone `v1` is usually that of a whole API, so it does not count. */
function startOfId(root: SchemaNode): string | undefined {
  const id = writtenAddressOf(root) ?? "";
  const found = versionInAddress(id);
  return found?.text.includes(".") && !mayBeDate(id, found) ? id.slice(0, found.end) : undefined;
}

/** The one constant that gives the schema's version, unless it only repeats that of the `$id`. */
function versionConstantIn(
  root: SchemaNode,
  idStart: string | undefined,
  isIdShared: boolean,
): SchemaNode | undefined {
  const constants = allSubschemas(root).flatMap((node) => {
    const constant = constantIn(node);
    const value = (constant?.value ?? "") as string;
    const found = versionAtEnd(value);
    const inData = constant && found && dataPointerOf(root, constant);
    if (!inData || value.includes("://")) return [];
    const fits =
      found.start > 1
        ? isFullVersion(found.text) && !(isIdShared && idStart?.endsWith(found.text))
        : idStart === undefined && DOTTED.test(found.text) && OWN_VERSION_PROPERTY.test(inData);
    return fits ? constant : [];
  });
  return constants.length === 1 ? constants[0] : undefined;
}

/** Whether a package.json names the file, or its folder, among what it publishes. */
function isPublishedBy(manifest: Json | undefined, file: string): boolean {
  const version = memberOf(manifest, "version");
  if (typeof version !== "string" || !isFullVersion(version) || UNRELEASED_PACKAGE.test(version))
    return false;
  const named = ["files", "exports", "main"]
    .flatMap((key) => allStringsIn(memberOf(manifest, key)))
    .map(normalPath);
  return memberOf(manifest, "private") !== true && named.some((name) => name === file || isUnder(file, name));
}
