import { isEnum } from "../listing.js";
import type { ListingFit } from "./fit.js";

const LEAST_EVIDENCE = 1.6;
const LEAST_FOR_ONE_ROW = 1.1;
const LINK = /^\[[^\]]+\]\([^)]*\)$/;

/** Whether the best fit is too good to be chance. */
export function isConvincing(fit: ListingFit): boolean {
  const { known, evidence, coverage, precision, hasDetails, drifts, paths } = fit;
  const has = (kind: string): boolean => drifts.some((drift) => drift.kind === kind);
  if (isChanceMatch(fit)) return false;
  if (known === 1)
    return (
      hasDetails &&
      (precision >= 1 || fit.agreement >= 0.9 || isNamedAndWhole(fit)) &&
      evidence >= (has("detail") ? LEAST_EVIDENCE : LEAST_FOR_ONE_ROW)
    );
  if (evidence < LEAST_EVIDENCE) return false;
  const hasOneStranger = fit.claims.rows.length === known + 1 && fit.agreement >= 0.7 && !paths.inlined;
  if (hasDetails) return precision >= 0.75 || coverage >= 0.5 || hasOneStranger;
  // Bare names could as well be those of flags, columns or anything else that shares the schema's words.
  if (has("name") && has("missing") && fit.agreement < 0.25) return false;
  const isNamedAndNear = fit.agreement >= 0.5 && precision >= 0.85 && known >= 5 && !isEnum(paths);
  return (
    isNamedAndNear ||
    (precision >= 0.75 && coverage >= 0.5) ||
    (precision >= 1 && known >= 3 && !isEnum(paths))
  );
}

/** A reference that has all of the target that its heading names is about that target, even with many other rows. */
export function isNamedAndWhole({ agreement, coverage, precision, hasDetails }: ListingFit): boolean {
  return hasDetails && agreement >= 0.8 && coverage >= 1 && precision >= 0.5;
}

function isChanceMatch({ claims, known, hasDetails, paths, precision }: ListingFit): boolean {
  // The headings of an API's methods or a guide's topics share a word or two with some schema.
  if (claims.kind === "sections" && known < (hasDetails ? 2 : 3)) return true;
  // A column that repeats its values, as the methods of an API's routes do, does not list them.
  if (isEnum(paths) && claims.rows.length * precision > known * 1.25) return true;
  // Headings, and links, may name any set of things. Only an enum that has them all is that set.
  const isIndex =
    claims.kind === "sections" || claims.rows.every(({ name }) => LINK.test(name.phrase.source));
  if (isIndex && claims.kind === "list" && (precision < 0.9 || claims.rows.some(({ parent }) => parent)))
    return true;
  return isIndex && isEnum(paths) && precision < 1;
}
