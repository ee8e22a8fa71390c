import { isJsonObject, type Json } from "../../../data/json.js";
import { childPointer } from "../../../data/pointer.js";
import { identityOf } from "../../../schema/identity.js";
import { writtenAddressOf } from "../../../schema/load/resources.js";
import { splitFragment } from "../../../schema/load/uri.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionOf } from "../../../schema/version.js";
import { following, withoutPrefix } from "../numbering.js";

const AUTHORITY = /^[a-z][a-z\d+.-]*:\/\/[^/]*/i;
const SPECIAL_IN_PATTERN = /[\\^$.*+?()[\]{}|]/g;

/** A value to put in place of another. */
export interface Replacement {
  readonly pointer: string;
  readonly from: string;
  readonly to: string;
}

/** The names of a schema that hold its version, and what each becomes. */
export class Renaming {
  /** The current version, and the released one if that is another. */
  readonly earlier: readonly string[];
  /** The property that holds the identity. */
  readonly property: string | undefined;
  readonly identities = new Map<string, string>();
  readonly ids = new Map<string, string>();

  constructor(
    readonly root: SchemaNode,
    released: SchemaNode | undefined,
    readonly version: string,
  ) {
    const roots = released === undefined ? [root] : [root, released];
    this.earlier = [...new Set(roots.flatMap((each) => versionOf(each) ?? []))];
    this.property = identityOf(root)?.property;
    note(
      this.identities,
      roots.map((each) => [identityOf(each)?.value, this.#nextIdentityOf(each)]),
    );
    note(
      this.ids,
      roots.map(writtenAddressOf).map((id) => [id, id && this.inAddress(id)]),
    );
  }

  /** An address with the new version in place of the last earlier one in its path. */
  inAddress(address: string): string {
    const path = address.replace(AUTHORITY, "");
    const found = [...path.matchAll(versionPattern(this.earlier))].at(-1);
    if (found === undefined) return address;
    const start = address.length - path.length + found.index;
    return address.slice(0, start) + withoutPrefix(this.version) + address.slice(start + found[0].length);
  }

  /** What a reference by the schema's `$id`, with or without a fragment, becomes. */
  forReference(reference: string): string | undefined {
    const { address } = splitFragment(reference);
    const renamed = this.ids.get(address);
    return renamed && renamed + reference.slice(address.length);
  }

  /** The places where data, at any depth, names the schema by `$schema` or, if asked, by its identity. */
  inData(value: Json, pointer: string, withIdentity: boolean): Replacement[] {
    if (!Array.isArray(value) && !isJsonObject(value)) return [];
    return Object.entries(value).flatMap(([key, member]) => {
      const at = childPointer(pointer, key);
      if (typeof member !== "string") return this.inData(member, at, withIdentity);
      const to = this.forMember(key, member, withIdentity);
      return to === undefined ? [] : { pointer: at, from: member, to };
    });
  }

  forMember(key: string, value: string, withIdentity: boolean): string | undefined {
    const asIdentity = withIdentity && key === this.property ? this.identities.get(value) : undefined;
    return asIdentity ?? (key === "$schema" ? this.forReference(value) : undefined);
  }

  #nextIdentityOf(root: SchemaNode): string | undefined {
    const { value, version } = identityOf(root) ?? {};
    if (value === undefined) return undefined;
    // An identity that is an address has its version in the middle, and one that is only a version has no name.
    if (version === undefined) return this.inAddress(value);
    return value.slice(0, -version.length) + following(version, this.earlier, this.version);
  }
}

/** Keeps the names that change and end up as the current one does; a released schema may have had another name. */
function note(renamed: Map<string, string>, pairs: readonly (string | undefined)[][]): void {
  const wanted = pairs[0]?.[1];
  for (const [from, to] of pairs)
    if (from !== undefined && to !== undefined && to === wanted && from !== to) renamed.set(from, to);
}

/** Finds any of the versions, but not as a part of a longer number or of a word. */
export function versionPattern(versions: readonly string[]): RegExp {
  return new RegExp(
    String.raw`(?<=(?:^|[^a-z\d])v?)(?<!\d\.)(?:${anyOf(versions.map(withoutPrefix))})(?![a-z\d]|\.\d)`,
    "gi",
  );
}

/** Finds any of the names, but not as a part of a longer one. */
export function namePattern(names: Iterable<string>): RegExp {
  return new RegExp(String.raw`(?<![\w/.-])(?:${anyOf([...names])})(?!\w|[.+/-]\w)`, "g");
}

function anyOf(texts: readonly string[]): string {
  const longestFirst = texts.toSorted((left, right) => right.length - left.length);
  return longestFirst.map((text) => text.replace(SPECIAL_IN_PATTERN, "\\$&")).join("|") || "(?!)";
}
