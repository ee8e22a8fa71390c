import { type Json, memberOf } from "../../data/json.js";
import { dialectKeyword } from "../dialects/dialect.js";
import type { SchemaOutcome } from "../evaluate/outcome.js";
import { shortName } from "../file-names.js";
import type { SchemaNode } from "../types.js";

/**
 * The failed branches of a union that the author may have meant. With `discriminator: { propertyName: fuel }`,
 * `{ "fuel": "Gas" }` means the one that refers to `Gas`, or to what `mapping` gives for "Gas". This only chooses
 * whose mistakes are reported: by the specification, a discriminator does not change what is valid.
 */
export function branchesMeant(
  union: SchemaNode,
  branches: readonly SchemaOutcome[],
  value: Json,
): readonly SchemaOutcome[] {
  const discriminator = dialectKeyword(union, "discriminator") && memberOf(union.value, "discriminator");
  const property =
    typeof discriminator === "string" ? discriminator : memberOf(discriminator, "propertyName");
  if (typeof property !== "string") return branches;
  const tag = memberOf(value, property);
  const mapped =
    typeof tag === "string" ? (memberOf(memberOf(discriminator, "mapping"), tag) ?? tag) : undefined;
  const named = (wanted: Json | undefined): SchemaOutcome | undefined =>
    branches.find(({ node }) => {
      const reference = memberOf(node.value, "$ref");
      return (
        typeof reference === "string" &&
        typeof wanted === "string" &&
        shortName(reference) === shortName(wanted)
      );
    });
  const meant = named(mapped) ?? named(memberOf(discriminator, "defaultMapping"));
  return meant ? [meant] : branches;
}
