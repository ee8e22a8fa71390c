import { isOnlyReference } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { isConstraint, isInDraft, KEYWORDS } from "../../schema/vocabulary.js";

/** No draft has these. Ajv applies them, the limits through ajv-formats. */
const EXTENSIONS = ["formatMinimum", "formatMaximum", "formatExclusiveMinimum", "formatExclusiveMaximum"];
/** Ajv applies these even under a draft that does not have them. */
const IN_ANY_DRAFT = ["const", "contains", "propertyNames", "if", "then", "else", "dependencies"];

/** Whether common validators apply a keyword that the standard ignores where it stands. `node` is its value. */
export function isAppliedByOtherValidators(keyword: string, { parent, value }: SchemaNode): boolean {
  if (keyword === "nullable") return value === true;
  const known = KEYWORDS.get(keyword);
  if (!parent || !known || !isConstraint(known)) return EXTENSIONS.includes(keyword);
  return isInDraft(known, parent.draft) ? isOnlyReference(parent) : IN_ANY_DRAFT.includes(keyword);
}
