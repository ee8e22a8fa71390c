import { isContainer, type Json, memberOf } from "../../../data/json.js";
import { childPointer, valueAt } from "../../../data/pointer.js";
import { entryAround } from "../../../schema/entries.js";
import { examplesOf } from "../../../schema/examples.js";
import { identityOf, mayHoldVersion } from "../../../schema/identity.js";
import { writtenAddressOf } from "../../../schema/load/resources.js";
import { splitFragment } from "../../../schema/load/uri.js";
import type { SchemaDocument, SchemaNode } from "../../../schema/types.js";
import { versionOf, withVersion } from "../../../schema/version.js";
import { stringsHeldTo, versionConstantsOf } from "../../../schema/versions/constants.js";
import type { FamilyMember } from "../../../schema/versions/families.js";
import { versionAtEnd, versionInAddress } from "../../../schema/versions/text.js";
import { isLower, updatedCopy } from "../numbering.js";
import { schemasUnderAddressOf } from "./specification.js";

/** A value to put in place of another. */
export interface Replacement {
  readonly pointer: string;
  readonly from: string;
  readonly to: string;
}

/** A schema that a bump raises, and its last release. */
export interface RaisedSchema {
  readonly schema: SchemaNode;
  readonly released: SchemaNode | undefined;
}

/** The names of the raised schemas that hold their version, and what each becomes. */
export class Renaming {
  readonly schemas: readonly SchemaNode[];
  readonly documents: ReadonlySet<SchemaDocument>;
  /** Set if the schemas are in families. The old version then lives on, and whatever names it stays. */
  readonly members: readonly FamilyMember[];
  /** The current version, and those that parts of the project may still have. */
  readonly earlier: readonly string[];
  /** The properties that hold an identity. */
  readonly properties = new Set<string>();
  readonly identities = new Map<string, string>();
  readonly ids = new Map<string, string>();
  /** The files that are not raised, but whose `$id` is, since it lies under that of the raised specification. */
  readonly readdressed: ReadonlySet<SchemaDocument>;
  /** The subschemas whose constant repeats the version, each with its value. */
  readonly constants = new Map<SchemaNode, string>();

  constructor(
    raised: readonly RaisedSchema[],
    readonly version: string,
  ) {
    this.schemas = raised.map(({ schema }) => schema);
    this.documents = new Set(this.schemas.map(({ document }) => document));
    this.members = [...this.documents].flatMap(
      ({ registry, file }) => registry.families.memberAt(file) ?? [],
    );
    const versions = raised.flatMap(({ schema, released }) => [
      versionOf(schema),
      released && versionOf(released),
      ...outdatedIdentities(schema).map((each) => each.version),
    ]);
    this.earlier = [...new Set(versions)].filter((each) => each !== undefined);
    for (const each of raised) this.#add(each);
    const others = schemasUnderAddressOf(this.schemas, this.earlier);
    this.readdressed = new Set(others.map(({ document }) => document));
    for (const id of others.map(writtenAddressOf)) addRenames(this.ids, [[id, id && this.inAddress(id)]]);
  }

  #add({ schema, released }: RaisedSchema): void {
    const schemas = released === undefined ? [schema] : [schema, released];
    const property = identityOf(schema)?.property;
    if (property !== undefined) this.properties.add(property);
    addRenames(this.identities, [
      ...schemas.map((each) => [identityOf(each)?.value, this.#nextIdentityOf(each)]),
      ...outdatedIdentities(schema).map(({ value }) => [value, this.#nextIdentityOf(schema)]),
    ]);
    if (!this.#hasOthersVersionInId(schema))
      addRenames(
        this.ids,
        schemas.map(writtenAddressOf).map((id) => [id, id && this.inAddress(id)]),
      );
    for (const constant of versionConstantsOf(schema, this.earlier))
      this.constants.set(constant.node, constant.value);
  }

  /** An address with the new version in place of the last earlier one in its path. */
  inAddress(address: string): string {
    return withVersion(address, this.earlier, this.version);
  }

  /** A constant with the new version in place of an earlier one at its end. */
  inConstant(value: string): string {
    const found = versionAtEnd(value);
    return found && this.earlier.includes(found.text) ? value.slice(0, found.start) + this.version : value;
  }

  /** Each value that data had to have, an identity or a constant, with what it becomes. */
  values(): Map<string, string> {
    const constants = [...this.constants.values()].flatMap((value) => {
      const start = value.slice(0, versionAtEnd(value)?.start);
      return this.earlier.map((version) => [start + version, start + this.version] as const);
    });
    return new Map([...this.identities, ...constants]);
  }

  /** What a reference by the schema's `$id`, with or without a fragment, becomes. */
  forReference(reference: string): string | undefined {
    const { address } = splitFragment(reference);
    const renamed = this.ids.get(address);
    return renamed && renamed + reference.slice(address.length);
  }

  /** The raised schemas that data names, at its top, by `$schema` or by an identity. */
  schemasNamedBy(data: Json): SchemaNode[] {
    return this.schemas.filter((schema) => {
      const { property = "", pointer = childPointer("", property), value } = identityOf(schema) ?? {};
      const id = writtenAddressOf(schema);
      const [identity, address] = [valueAt(data, pointer), memberOf(data, "$schema")];
      return (
        (value !== undefined && identity === value) ||
        (typeof address === "string" && splitFragment(address).address === id)
      );
    });
  }

  /** The places where data, at any depth, names the schema by `$schema` or, if asked, by its identity. */
  inData(value: Json, pointer: string, withIdentity: boolean): Replacement[] {
    if (!isContainer(value)) return [];
    return Object.entries(value).flatMap(([key, member]) => {
      const at = childPointer(pointer, key);
      if (typeof member !== "string") return this.inData(member, at, withIdentity);
      const to = this.forMember(key, member, withIdentity);
      return to === undefined || to === member ? [] : { pointer: at, from: member, to };
    });
  }

  /** The places where data of these schemas has one of the `constants` with an earlier version. */
  inConstantsOf(nodes: readonly SchemaNode[], value: Json, pointer: string): Replacement[] {
    if (this.constants.size === 0) return [];
    return stringsHeldTo(this.constants, nodes, value, pointer)
      .map(({ pointer, text }) => ({ pointer, from: text, to: this.inConstant(text) }))
      .filter(({ from, to }) => from !== to);
  }

  forMember(key: string, value: string, withIdentity: boolean): string | undefined {
    const asIdentity = withIdentity && this.properties.has(key) ? this.identities.get(value) : undefined;
    return asIdentity ?? (key === "$schema" ? (this.forReference(value) ?? this.#forPath(value)) : undefined);
  }

  /** A `$schema` that ends as a member's path does, as `https://x.org/1.2.0/kiln.json` and `out/1.2.0/kiln.json` do. */
  #forPath(address: string): string | undefined {
    const ending = address.slice(versionInAddress(address)?.start ?? address.length);
    return ending !== "" && this.members.some(({ file }) => file.endsWith(ending))
      ? this.inAddress(address)
      : undefined;
  }

  #nextIdentityOf(schema: SchemaNode): string | undefined {
    const { value, version } = identityOf(schema) ?? {};
    if (value === undefined || !mayHoldVersion(schema, value)) return undefined;
    // The version is not at the end, or is all that there is: `https://x.org/1.2.0/order`, `1.2.0`.
    if (version === undefined) return this.inAddress(value);
    return value.slice(0, -version.length) + updatedCopy(version, this.earlier, this.version);
  }

  /**
   * An event with a version of its own may have its specification's in its `$id`, and the two can be equal by chance.
   * It is the specification's if a schema that is not raised has the same start of an address.
   */
  #hasOthersVersionInId(schema: SchemaNode): boolean {
    const id = writtenAddressOf(schema) ?? "";
    const place = entryAround(schema)?.version?.place;
    const found = versionInAddress(id);
    if (found === undefined || (place !== "pointer" && place !== "file")) return false;
    const others = schema.document.registry.declared().filter((document) => !this.documents.has(document));
    const start = id.slice(0, found.end);
    return (
      !this.earlier.includes(found.text) ||
      others.some(({ root }) => writtenAddressOf(root)?.startsWith(start))
    );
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
