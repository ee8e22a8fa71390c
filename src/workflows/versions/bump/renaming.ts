import { isContainer, type Json, memberOf } from "../../../data/json.js";
import { childPointer } from "../../../data/pointer.js";
import { examplesOf } from "../../../schema/examples.js";
import { identityOf, mayHoldVersion } from "../../../schema/identity.js";
import { writtenAddressOf } from "../../../schema/load/resources.js";
import { splitFragment } from "../../../schema/load/uri.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionOf, withVersion } from "../../../schema/version.js";
import { isLower, updatedCopy } from "../numbering.js";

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
    readonly schema: SchemaNode,
    released: SchemaNode | undefined,
    readonly version: string,
  ) {
    const schemas = released === undefined ? [schema] : [schema, released];
    const outdated = outdatedIdentities(schema);
    this.earlier = [...new Set([...schemas.map(versionOf), ...outdated.map((each) => each.version)])].filter(
      (each) => each !== undefined,
    );
    this.property = identityOf(schema)?.property;
    addRenames(this.identities, [
      ...schemas.map((each) => [identityOf(each)?.value, this.#nextIdentityOf(each)]),
      ...outdated.map(({ value }) => [value, this.#nextIdentityOf(schema)]),
    ]);
    addRenames(
      this.ids,
      schemas.map(writtenAddressOf).map((id) => [id, id && this.inAddress(id)]),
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

  #nextIdentityOf(schema: SchemaNode): string | undefined {
    const { value, version } = identityOf(schema) ?? {};
    if (value === undefined || !mayHoldVersion(schema, value)) return undefined;
    // The version is not at the end, or is all that there is: `https://x.org/1.2.0/order`, `1.2.0`.
    if (version === undefined) return this.inAddress(value);
    return value.slice(0, -version.length) + updatedCopy(version, this.earlier, this.version);
  }
}

/**
 * Adds each old name → new name. The first pair is the current schema's. A pair with another result is dropped, since
 * the released schema may have had a different name.
 */
function addRenames(renamed: Map<string, string>, pairs: readonly (string | undefined)[][]): void {
  const wanted = pairs[0]?.[1];
  for (const [from, to] of pairs)
    if (from !== undefined && to !== undefined && to === wanted && from !== to) renamed.set(from, to);
}

/** The older identities in a schema's examples. They remain when a user raises the version in the `const` by hand. */
function outdatedIdentities(schema: SchemaNode): { value: string; version: string }[] {
  const { property = "", value = "", version: current } = identityOf(schema) ?? {};
  if (current === undefined) return [];
  const stem = value.slice(0, -current.length);
  return examplesOf(schema)
    .map((example) => memberOf(example.value, property))
    .filter((shown): shown is string => typeof shown === "string" && shown.startsWith(stem))
    .map((shown) => ({ value: shown, version: shown.slice(stem.length) }))
    .filter(({ version }) => isLower(version, current));
}
