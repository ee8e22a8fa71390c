import { appendTo } from "../../basics/collections.js";
import { normalPath } from "../../basics/paths.js";
import { type Json, memberOf } from "../../data/json.js";
import { childPointer, keysOfPointer, valueAt } from "../../data/pointer.js";
import { isCrdSchema } from "../../schema/crd/definitions.js";
import { schemasIn } from "../../schema/entries.js";
import { identityOf, mayHoldVersion } from "../../schema/identity.js";
import type { Registry } from "../../schema/registry.js";
import { pathTargetOf } from "../../schema/target.js";
import type { SchemaNode } from "../../schema/types.js";
import { versionRuleOf } from "../../schema/versions/configured.js";
import { versionAtEnd, versionInAddress } from "../../schema/versions/text.js";
import { matchResource } from "./resources.js";

/** A version that ends a name or stands just before its file ending: `order/1.2.0`, `order-v2.json`. */
const FINAL_VERSION =
  /(?<=^|[/@:._ -])v?\d+(?:[.-]\d+){0,3}(?:[-+][a-z][\w.]{0,30}?)?(?=(?:\.schema)?(?:\.json|\.ya?ml)?$)/i;

const LONGEST_VERSIONED_NAME = 2000;
const ADDRESS = "/$schema";
const LETTER = /[a-z]/i;
const EMPTY_FRAGMENT = /#$/;
const LEADING_SLASH = /^\.?\//;

/** A place and value by which data can say that it follows a schema. */
export interface SchemaName {
  readonly root: SchemaNode;
  /** Where data has the value, such as `/schema`. */
  readonly pointer: string;
  readonly value: string;
}

export interface NameMatch {
  /** All the schemas that go by the name; several when they share an identity. */
  readonly names: readonly SchemaName[];
  /** Whether the data names another version: `parcel/1.0.0` when the schema is `parcel/2.0.0`. */
  readonly isStale: boolean;
  /** Set for a Kubernetes resource. If it is stale, `names` are the versions that are served, and may be none. */
  readonly kind?: string;
}

/** The identities, `$id`s and paths of a project's schemas. */
export class SchemaNames {
  readonly #exact = new Map<string, SchemaName[]>();
  readonly #anyVersion = new Map<string, SchemaName[]>();
  /** Pointer → the last key in it. */
  readonly #properties = new Map([[ADDRESS, "$schema"]]);
  readonly #registry: Registry | undefined;
  readonly #hasCrds: boolean;

  constructor(roots: readonly SchemaNode[]) {
    this.#registry = roots[0]?.document.registry;
    this.#hasCrds = roots.some(isCrdSchema);
    for (const name of roots.flatMap(namesOf)) {
      this.#properties.set(name.pointer, keysOfPointer(name.pointer).at(-1) as string);
      appendTo(this.#exact, `${name.pointer}=${name.value}`, name);
      // An identity that is only a version, such as `v1`, would make every other version of anything look stale.
      const stem = withoutVersion(name.value);
      const isVersioned = name.pointer === ADDRESS || mayHoldVersion(name.root, name.value);
      if (stem !== name.value && LETTER.test(stem) && isVersioned)
        appendTo(this.#anyVersion, `${name.pointer}=${stem}`, name);
      else if (name.pointer === ADDRESS && hasVersionedAddress(name))
        appendTo(this.#anyVersion, `${ADDRESS}=${withoutInnerVersion(name.value)}`, name);
    }
  }

  /** False if the text has none of the naming properties, so that most blocks need not be parsed. */
  mayBeIn(text: string): boolean {
    if (this.#hasCrds && text.includes("apiVersion")) return true;
    return [...this.#properties.values()].some((property) => text.includes(property));
  }

  /** `docFile` is where a relative `$schema` starts from, besides the root. */
  match(value: Json, docFile: string): NameMatch | undefined {
    const resource = this.#hasCrds ? matchResource(value, this.#registry as Registry) : undefined;
    if (resource !== undefined) return resource;
    const claims = [...this.#properties.keys()].flatMap((pointer) => {
      const claim = valueAt(value, pointer);
      if (typeof claim !== "string") return [];
      const spellings = pointer === ADDRESS ? spellingsOfAddress(claim, docFile) : [claim];
      return spellings.map((spelling) => ({ pointer, spelling }));
    });
    const exact = claims
      .map(({ pointer, spelling }) => this.#exact.get(`${pointer}=${spelling}`))
      .find(Boolean);
    if (exact !== undefined) return { names: exact, isStale: false };
    const frozen = claims.flatMap(({ pointer, spelling }) => this.#frozenNamed(pointer, spelling));
    if (frozen.length > 0) return { names: frozen, isStale: false };
    const stale = claims
      .flatMap(({ pointer, spelling }) =>
        [withoutVersion, withoutInnerVersion].map((stemOf) =>
          this.#anyVersion.get(`${pointer}=${stemOf(spelling)}`),
        ),
      )
      .find(Boolean);
    return stale && { names: stale, isStale: true };
  }

  /** A family's frozen member counts only for a name that spells out its version. */
  #frozenNamed(pointer: string, value: string): SchemaName[] {
    const registry = this.#registry;
    if (registry === undefined || registry.frozenFiles.length === 0) return [];
    const labels = [versionInAddress(value)?.text, versionAtEnd(value)?.text];
    return registry.frozenFiles
      .filter((file) => labels.includes(registry.families.memberAt(file)?.label))
      .flatMap((file) => schemasIn(registry.load(file)).flatMap(namesOf))
      .filter((name) => name.pointer === pointer && name.value === value);
  }
}

/** Whether a `$schema` in a doc names this very schema. */
export function isAddressOf(root: SchemaNode, address: string, docFile: string): boolean {
  const own = addressesOf(root);
  return spellingsOfAddress(address, docFile).some((spelling) => own.includes(spelling));
}

function addressesOf(root: SchemaNode): string[] {
  const path = pathTargetOf(root);
  const id = memberOf(root.value, root.draft === "04" ? "id" : "$id");
  return typeof id === "string" ? [id.replace(EMPTY_FRAGMENT, ""), path] : [path];
}

function namesOf(root: SchemaNode): SchemaName[] {
  const identity = identityOf(root);
  return [
    ...addressesOf(root).map((value) => ({ root, pointer: ADDRESS, value })),
    ...(identity
      ? [{ root, pointer: identity.pointer ?? childPointer("", identity.property), value: identity.value }]
      : []),
  ];
}

function spellingsOfAddress(address: string, docFile: string): string[] {
  const plain = address.replace(EMPTY_FRAGMENT, "");
  return [plain, plain.replace(LEADING_SLASH, ""), normalPath(`${docFile}/../${plain}`)];
}

function withoutVersion(name: string): string {
  return name.length > LONGEST_VERSIONED_NAME ? name : name.replace(FINAL_VERSION, "#");
}

/** Whether a name is an `$id` with a version anywhere in it, and the config has `bump` replace that version. */
function hasVersionedAddress({ root, value }: SchemaName): boolean {
  const place = versionRuleOf(root.document)?.place.kind ?? "path";
  return place !== "path" && value !== pathTargetOf(root) && withoutInnerVersion(value) !== value;
}

/** `https://x.org/v#/order.json` for `https://x.org/v1.2/order.json`. */
function withoutInnerVersion(address: string): string {
  const found = address.length > LONGEST_VERSIONED_NAME ? undefined : versionInAddress(address);
  return found ? `${address.slice(0, found.start)}#${address.slice(found.end)}` : address;
}
