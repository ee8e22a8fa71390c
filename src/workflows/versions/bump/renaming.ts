import { isContainer, type Json, memberOf } from "../../../data/json.js";
import { childPointer } from "../../../data/pointer.js";
import { examplesOf } from "../../../schema/examples.js";
import { identityOf, mayHoldVersion } from "../../../schema/identity.js";
import { writtenAddressOf } from "../../../schema/load/resources.js";
import { splitFragment } from "../../../schema/load/uri.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionOf, withVersion } from "../../../schema/version.js";
import { following, isLower } from "../numbering.js";

/** A value to put in place of another. */
export interface Replacement {
  readonly pointer: string;
  readonly from: string;
  readonly to: string;
}

/** The names of a schema that hold its version, and what each becomes. */
export class Renaming {
  /** The current version, and those that parts of the project may still have. */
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
    const behind = identitiesBehind(root);
    this.earlier = [...new Set([...roots.map(versionOf), ...behind.map((each) => each.version)])].filter(
      (each) => each !== undefined,
    );
    this.property = identityOf(root)?.property;
    addRenames(this.identities, [
      ...roots.map((each) => [identityOf(each)?.value, this.#nextIdentityOf(each)]),
      ...behind.map(({ value }) => [value, this.#nextIdentityOf(root)]),
    ]);
    addRenames(
      this.ids,
      roots.map(writtenAddressOf).map((id) => [id, id && this.inAddress(id)]),
    );
  }

  /** An address with the new version in place of the last earlier one in its path. */
  inAddress(address: string): string {
    return withVersion(address, this.earlier, this.version);
  }

  /** What a reference by the schema's `$id`, with or without a fragment, becomes. */
  forReference(reference: string): string | undefined {
    const { address } = splitFragment(reference);
    const renamed = this.ids.get(address);
    return renamed && renamed + reference.slice(address.length);
  }

  /** The places where data, at any depth, names the schema by `$schema` or, if asked, by its identity. */
  inData(value: Json, pointer: string, withIdentity: boolean): Replacement[] {
    if (!isContainer(value)) return [];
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
    if (value === undefined || !mayHoldVersion(root, value)) return undefined;
    // An identity that is an address has its version in the middle, and one that is only a version has no name.
    if (version === undefined) return this.inAddress(value);
    return value.slice(0, -version.length) + following(version, this.earlier, this.version);
  }
}

/** Keeps the names that change and end up as the current one does; a released schema may have had another name. */
function addRenames(renamed: Map<string, string>, pairs: readonly (string | undefined)[][]): void {
  const wanted = pairs[0]?.[1];
  for (const [from, to] of pairs)
    if (from !== undefined && to !== undefined && to === wanted && from !== to) renamed.set(from, to);
}

/** A version raised by hand in the `const` leaves the examples behind, and git may not know the one that they have. */
function identitiesBehind(root: SchemaNode): { value: string; version: string }[] {
  const { property = "", value = "", version: current } = identityOf(root) ?? {};
  if (current === undefined) return [];
  const stem = value.slice(0, -current.length);
  return examplesOf(root)
    .map((example) => memberOf(example.value, property))
    .filter((shown): shown is string => typeof shown === "string" && shown.startsWith(stem))
    .map((shown) => ({ value: shown, version: shown.slice(stem.length) }))
    .filter(({ version }) => isLower(version, current));
}
