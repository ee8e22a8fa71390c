import { appendTo } from "../../basics/collections.js";
import { byCodeUnit } from "../../findings/wording.js";
import { SCHEMA_EXTENSION, shortName } from "../file-names.js";
import type { VersionRule } from "./rule.js";
import { type FoundVersion, isLatest, isPreRelease, sortKeyOf, spelledLike, versionInPath } from "./text.js";

/** Files whose paths differ only in their version. */
export interface Family {
  /** `kiln` for `v2.3/kiln.json`, `kiln/4.0.1.json` and `kiln-1.6.schema.json`. */
  readonly name: string;
  /** Where the schema would be if it had only one version: `schemas/kiln.json`. */
  readonly path: string;
  readonly rule: VersionRule;
  /** The oldest first, and `latest` last. */
  readonly members: readonly FamilyMember[];
  /** `latest` if there is one, else the highest release. The other members are *frozen*. */
  readonly current: FamilyMember;
}

export interface FamilyMember {
  readonly file: string;
  readonly family: Family;
  /** What stands in the path: a version without its `v`, or `latest`. */
  readonly label: string;
}

const SEPARATOR_AND_PREFIX = /[-_.@ ]?v?$/i;
const PREFIX = /v$/i;
const LOOSE_SEPARATOR = /(?<=^|\/)[-_@ /]/g;
/** Names that do not say which schema this is. */
const GENERIC_NAME = /^(?:schema|index)$/i;
const GENERIC_FOLDER = /^(?:(?:json-?)?schemas?|specs?|releases?|versions?)$/i;

/** The families among a project's schema files. It goes by their paths alone, and reads nothing. */
export class Families {
  readonly all: readonly Family[];
  readonly #members = new Map<string, FamilyMember>();

  constructor(files: readonly string[], ruleFor: (file: string) => VersionRule | undefined) {
    const byPattern = new Map<string, VersionedFile[]>();
    for (const file of files) {
      const rule = ruleFor(file);
      const found = rule?.place.kind === "path" ? versionInPath(file) : undefined;
      if (rule === undefined || found === undefined) continue;
      const pattern = `${file.slice(0, found.start).replace(PREFIX, "")}*${file.slice(found.end)}`;
      appendTo(byPattern, pattern, { file, rule, found, order: orderOf(found.text) });
    }
    this.all = [...byPattern.values()].map(familyOf);
    for (const { members } of this.all) for (const member of members) this.#members.set(member.file, member);
  }

  memberAt(file: string): FamilyMember | undefined {
    return this.#members.get(file);
  }

  isFrozen(file: string): boolean {
    const member = this.memberAt(file);
    return member !== undefined && member !== member.family.current;
  }

  areRelated(file: string, other: string): boolean {
    const family = this.memberAt(file)?.family;
    return file !== other && family !== undefined && family === this.memberAt(other)?.family;
  }

  /** A file's short name. For a member it is the family's, and a frozen one adds its version: `kiln@1.0.0`. */
  nameOf(file: string): string {
    const member = this.memberAt(file);
    if (member === undefined) return shortName(file);
    return this.isFrozen(file) ? `${member.family.name}@${member.label}` : member.family.name;
  }
}

interface VersionedFile {
  readonly file: string;
  readonly rule: VersionRule;
  readonly found: FoundVersion;
  readonly order: string;
}

function orderOf(label: string): string {
  return isLatest(label) ? "~" : sortKeyOf(label);
}

function familyOf(files: readonly VersionedFile[]): Family {
  const [{ file, found, rule }] = files as [VersionedFile];
  const path = pathWithout(file, found);
  const members: FamilyMember[] = [];
  const family: Family = {
    name: shortName(path),
    path,
    rule,
    members,
    get current() {
      return current;
    },
  };
  for (const each of files.toSorted((left, right) => byCodeUnit(left.order, right.order)))
    members.push({ file: each.file, family, label: each.found.text });
  const current = (members.findLast(({ label }) => !isPreRelease(label)) ?? members.at(-1)) as FamilyMember;
  return family;
}

/** `a/kiln/4.0.1.json`, `a/v4/kiln.json` and `a/kiln/v4/schema.json` all give `a/kiln.json`. */
function pathWithout(file: string, { start, end }: FoundVersion): string {
  const [head, tail] = [file.slice(0, start).replace(SEPARATOR_AND_PREFIX, ""), file.slice(end)];
  const folders = (head + tail.replace(SCHEMA_EXTENSION, "")).replace(LOOSE_SEPARATOR, "").split("/");
  const name = folders.pop() || "schema";
  const folder = folders.at(-1);
  const isNamedByFolder = GENERIC_NAME.test(name) && folder !== undefined && !GENERIC_FOLDER.test(folder);
  return `${(isNamedByFolder ? folders : [...folders, name]).join("/")}.json`;
}

/** A member's version. That of `latest` is the highest release's, of which it should be a copy. */
export function versionOfMember(member: FamilyMember): string | undefined {
  return isLatest(member.label) ? releaseBefore(member)?.label : member.label;
}

/** The nearest lower member that is no pre-release. */
export function releaseBefore(member: FamilyMember): FamilyMember | undefined {
  const { members } = member.family;
  return members
    .slice(0, members.indexOf(member))
    .findLast(({ label }) => !isLatest(label) && !isPreRelease(label));
}

/** The member that `kiln@1.0.0`, `kiln@v1.0` or `kiln@latest` names. */
export function memberLabelled({ members }: Family, label: string): FamilyMember | undefined {
  const found = versionInPath(label);
  const isWhole = found?.text.length === label.replace(/^v/i, "").length;
  return (
    members.find((member) => member.label === label) ??
    (isWhole ? members.find((member) => orderOf(member.label) === orderOf(found.text)) : undefined)
  );
}

/** The path that a member's file has at another version. It has a `v` if the family's last release has. */
export function pathAtVersion(member: FamilyMember, version: string): string {
  const { file } = (isLatest(member.label) && releaseBefore(member)) || member;
  const { start, end } = versionInPath(file) as FoundVersion;
  return file.slice(0, start) + spelledLike(file.slice(start, end), version) + file.slice(end);
}
