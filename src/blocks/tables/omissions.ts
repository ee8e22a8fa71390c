import type { TextFault } from "../../findings/finding.js";
import { didYouMean } from "../../findings/nearest.js";
import { markerFault } from "../../markdown/marker-words.js";
import type { Marker } from "../../markdown/types.js";
import { targetName } from "../generated-block.js";
import { valueOfOption } from "../marker-options.js";
import type { ListingClaims } from "./claims.js";
import { spelt } from "./edits.js";
import { isEnum } from "./listing.js";
import { listedObjects } from "./missing.js";
import type { TargetPaths } from "./paths.js";

// `omits=width,shelf.depth,legs.*` names the properties or values that need no row,
// and `covers=shelf_*` the only ones that need one.

const ALL_INSIDE = /(?:\.\*)+$/;

export function omittedBy(marker: Marker): string[] {
  const names = valueOfOption(marker, "omits")?.text.split(",") ?? [];
  return names.map((name) => name.trim()).filter((name) => name !== "");
}

export function isOmittedBy(names: readonly string[], key: string, path = key): boolean {
  return names.some(
    (name) => name === key || name === path || (name.endsWith(".*") && path.startsWith(name.slice(0, -1))),
  );
}

/** A name that the schema has lost would otherwise stay in the marker, and excuse a later property of that name. */
export function omissionFaults(marker: Marker, claims: ListingClaims, paths: TargetPaths): TextFault[] {
  const word = valueOfOption(marker, "omits");
  if (word === undefined || paths.value.object.isIncomplete) return [];
  const keys = isEnum(paths)
    ? (paths.value.listedChoices ?? []).map(({ value }) => spelt(value, ""))
    : [paths.value.object, ...listedObjects(claims).map(({ fields }) => fields)].flatMap(({ byName }) => [
        ...byName.keys(),
      ]);
  return omittedBy(marker)
    .filter((name) => !keys.includes(name) && paths.find(name.replace(ALL_INSIDE, "")).field === undefined)
    .map((name) =>
      markerFault(
        word.span,
        `"${targetName(marker)}" has no ${isEnum(paths) ? "value" : "property"} "${name}" to omit.`,
        didYouMean(name, keys) ?? "Remove it from `omits`.",
      ),
    );
}

/** What the name of each property that needs a row starts with. */
export function coveredBy(marker: Marker): string {
  return valueOfOption(marker, "covers")?.text.replace(/\*$/, "") ?? "";
}

/** A prefix that fits nothing would excuse every row. */
export function coverFaults(marker: Marker, { value }: TargetPaths): TextFault[] {
  const word = valueOfOption(marker, "covers");
  const prefix = coveredBy(marker);
  const names = [
    ...value.object.byName.keys(),
    ...(value.listedChoices ?? []).map((one) => spelt(one.value, "")),
  ];
  if (word === undefined || names.some((name) => name.startsWith(prefix))) return [];
  const message = `"${targetName(marker)}" has no name that starts with "${prefix}".`;
  return [markerFault(word.span, message, "Give the start of some names, such as `covers=shelf_*`.")];
}
