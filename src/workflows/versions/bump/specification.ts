import { byCodeUnit } from "../../../findings/wording.js";
import type { SchemaSet } from "../../../project/schema-set.js";
import { schemasIn } from "../../../schema/entries.js";
import { writtenAddressOf } from "../../../schema/load/resources.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionOf, versionPlaceOf } from "../../../schema/version.js";
import { versionRuleOf } from "../../../schema/versions/configured.js";
import { isPreRelease, sortKeyOf, versionInAddress } from "../../../schema/versions/text.js";

/**
 * The schemas that one bump raises, `schema` first: those of its file that have its version, or all of a `shared`
 * entry. `earlier` is the project at the base, if git has one.
 */
export function raisedWith(schema: SchemaNode, set: SchemaSet, earlier: SchemaSet | undefined): SchemaNode[] {
  const { document } = schema;
  const { registry } = set;
  const rule = versionRuleOf(document);
  if (!rule?.isShared) {
    const isAlike = (other: SchemaNode): boolean => versionPlaceOf(other) === versionPlaceOf(schema);
    return [...new Set([schema, ...schemasIn(document).filter(isAlike)])];
  }
  const isCovered = (file: string): boolean => registry.versionRuleFor(file) === rule;
  if (rule.place.kind !== "path")
    return [...new Set([schema, ...set.wholeSchemas(set.files.filter(isCovered))])];
  const isUnreleased = (each: SchemaNode): boolean => isPreRelease(versionOf(each) ?? "");
  const allCurrent = set.wholeSchemas(set.files.filter(isCovered));
  // A schema that is new in a pre-release is its family's current member, but it moves with that pre-release.
  const releasesAmong = (schemas: readonly SchemaNode[]): readonly SchemaNode[] =>
    schemas.every(isUnreleased) ? schemas : schemas.filter((each) => !isUnreleased(each));
  const current = releasesAmong(allCurrent);
  if (registry.families.isFrozen(document.file) || (isUnreleased(schema) && current !== allCurrent)) {
    const labelOf = (file: string): string | undefined => registry.families.memberAt(file)?.label;
    const files = set.allFiles.filter(isCovered);
    return [
      ...new Set([
        schema,
        ...set.wholeSchemas(files.filter((file) => labelOf(file) === labelOf(document.file))),
      ]),
    ];
  }
  // A family that stops at an old version was retired. One that stops at the base's was missed by a killed run.
  const wanted = [current, releasesAmong(earlier?.wholeSchemas(earlier.files.filter(isCovered)) ?? [])].map(
    highestVersionOf,
  );
  return [...new Set([schema, ...current.filter((each) => wanted.includes(versionOf(each)))])];
}

/**
 * The schemas that have a version of their own, and in their `$id` that of a `shared` specification: an event
 * `order.paid.0.2.0` at `https://x.org/1.4.0/order-paid`. A relative `$ref` from it needs both addresses to move.
 */
export function schemasUnderAddressOf(
  raised: readonly SchemaNode[],
  versions: readonly string[],
): SchemaNode[] {
  const [first] = raised;
  const rule = first && versionRuleOf(first.document);
  if (!first || !rule?.isShared || rule.place.kind !== "$id") return [];
  const rootOf = (schema: SchemaNode): string | undefined => {
    const id = writtenAddressOf(schema) ?? "";
    const found = versionInAddress(id);
    return found && versions.includes(found.text) ? id.slice(0, found.start) : undefined;
  };
  const roots = new Set(raised.flatMap((schema) => rootOf(schema) ?? []));
  const isVersionedApart = ({ document }: SchemaNode): boolean =>
    ["pointer", "file"].includes(versionRuleOf(document)?.place.kind ?? "");
  return first.document.registry
    .declared()
    .flatMap(schemasIn)
    .filter((schema) => isVersionedApart(schema) && [...roots].some((root) => root === rootOf(schema)));
}

export function highestVersionOf(schemas: readonly SchemaNode[]): string | undefined {
  return [...new Set(schemas.flatMap((schema) => versionOf(schema) ?? []))]
    .sort((left, right) => byCodeUnit(sortKeyOf(left), sortKeyOf(right)))
    .at(-1);
}
