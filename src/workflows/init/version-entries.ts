import path from "node:path";
import type { VersionEntry } from "../../../generated/types/schemark-config.js";
import { appendTo } from "../../basics/collections.js";
import { foldersAbove } from "../../basics/paths.js";
import { counted } from "../../findings/wording.js";
import { versionRuleFrom } from "../../project/config.js";
import { globMatcher, literalGlob } from "../../project/globs.js";
import type { SchemaSet } from "../../project/schema-set.js";
import { configuredVersionOf } from "../../schema/versions/configured.js";
import { Families, pathAtVersion } from "../../schema/versions/families.js";
import type { VersionPlace } from "../../schema/versions/rule.js";
import { type FoundVersion, isLatest, versionInPath } from "../../schema/versions/text.js";

/** Where one file keeps its version. Files with the same `in` and `specification` get one entry. */
export interface VersionClue {
  readonly file: string;
  readonly in: string;
  /** What the files of one specification have in common, such as the start of their `$id`. */
  readonly specification?: string | undefined;
}

export function entriesFor(clues: readonly VersionClue[], schemas: readonly string[]): VersionEntry[] {
  const groups = new Map<string, VersionClue[]>();
  for (const clue of clues) appendTo(groups, `${clue.in} ${clue.specification}`, clue);
  return [...groups.values()].map((group) => {
    const [{ in: place, specification }] = group as [VersionClue];
    const globs = globsFor(group, schemas);
    return {
      schemas: globs.length === 1 ? (globs[0] as string) : globs,
      in: place,
      ...(specification !== undefined && { shared: true }),
    };
  });
}

/** For each file, the deepest glob that matches the most of the group, and no schema outside it. */
function globsFor(group: readonly VersionClue[], schemas: readonly string[]): string[] {
  const wanted = new Set(group.map(({ file }) => file));
  const others = schemas.filter((file) => !wanted.has(file));
  const globs: string[] = [];
  for (const { file, in: place } of group) {
    if (globs.length > 0 && globMatcher(globs)(file)) continue;
    const isMember = place === "path";
    const fixed = isMember ? file.slice(0, versionInPath(file)?.start) : file;
    const folders = foldersAbove(fixed).map(literalGlob);
    const name = `*${path.posix.extname(file)}`;
    const wide = [
      ...folders.map((folder) => `${folder}**/${name}`),
      ...(isMember ? [] : folders.slice(-1).map((folder) => folder + name)),
    ];
    const fits = (glob: string): boolean => wanted.size > 1 && !others.some(globMatcher([glob]));
    const reachOf = (glob: string): number => [...wanted].filter(globMatcher([glob])).length;
    const best = wide
      .filter(fits)
      .sort((left, right) => reachOf(left) - reachOf(right))
      .at(-1);
    globs.push(best ?? (isMember ? anyVersionOf(file) : literalGlob(file)));
  }
  return globs;
}

/** `kiln-v[0-9]*.json` for `kiln-v1.6.json`. */
function anyVersionOf(file: string): string {
  const { start, end } = versionInPath(file) as FoundVersion;
  const any = isLatest(file.slice(start, end)) ? file.slice(start, end) : "[0-9]*";
  return literalGlob(file.slice(0, start)) + any + literalGlob(file.slice(end));
}

/** The globs that `schemas` needs besides its own, so that a family's next member is one of the project's schemas. */
export function globsForNextMembers(
  globs: readonly string[],
  entries: readonly VersionEntry[],
  schemas: readonly string[],
): string[] {
  const rules = entries.map(versionRuleFrom);
  const { all } = new Families(schemas, (file) => rules.find((rule) => rule.covers(file)));
  const matches = globMatcher(globs);
  const missed = all.filter(({ current }) => !matches(pathAtVersion(current, "999.0.0")));
  return [...new Set(missed.flatMap(({ members }) => members.map(({ file }) => anyVersionOf(file))))];
}

/** A line for each entry of `versions`: "of 3 schemas in the $id (now 1.2.0, shared)". */
export function describeVersions({ registry, files }: SchemaSet): string[] {
  return registry.versionRules.map((rule) => {
    const isCovered = (file: string): boolean => registry.versionRuleFor(file) === rule;
    const covered = files.filter(isCovered);
    const found = covered
      .flatMap((file) => registry.load(file) ?? [])
      .flatMap((document) => configuredVersionOf(document)?.text ?? []);
    const frozen = registry.frozenFiles.filter(isCovered).length;
    const remarks = [
      ...(new Set(found).size === 1 ? [`now ${found[0]}`] : []),
      ...(rule.isShared && covered.length > 1 ? ["shared"] : []),
      ...(frozen > 0 ? [`with ${counted(frozen, "other version")}`] : []),
    ];
    return `of ${counted(covered.length, "schema")} ${placeInWords(rule.place)}${remarks.length > 0 ? ` (${remarks.join(", ")})` : ""}`;
  });
}

function placeInWords(place: VersionPlace): string {
  if (place.kind === "file") return `at ${place.file}#${place.pointer}`;
  return place.kind === "pointer" ? `at ${place.pointer}` : `in the ${place.kind}`;
}
