import { DRAFTS, isBefore, uriOfDraft } from "../drafts.js";
import { declaredDraftOf, metaSchemaUriOf } from "../load/dialect.js";
import {
  anchorNamesOf,
  anchorsAround,
  baseUriOf,
  fragmentOfId,
  identifiedIn,
  idNodeOf,
  sharersOfAddress,
} from "../load/resources.js";
import type { SchemaDocument, SchemaNode } from "../types.js";
import { invalidAt, type SchemaFault } from "./schema-fault.js";

export function dialectFaultsOf(node: SchemaNode): SchemaFault[] {
  const uri = metaSchemaUriOf(node);
  if (uri === undefined || declaredDraftOf(node)) return [];
  const likely = DRAFTS.find((draft) => uri.includes(draft.replace(/^0/, "draft-0"))) ?? node.draft;
  const hint = `Name draft ${DRAFTS.join(", ")} by its URI, such as "${uriOfDraft(likely)}", or map your own meta-schema under "refs" in the config.`;
  return [
    invalidAt(
      node.child("$schema") as SchemaNode,
      `"${uri}" is not a draft of JSON Schema that Schemark knows.`,
      hint,
    ),
  ];
}

export function anchorFaultsOf(node: SchemaNode): SchemaFault[] {
  const id = idNodeOf(node);
  const fragment = fragmentOfId(node);
  // Ids that differ only in their fragment get the one warning of `repeatedIdsIn`.
  const tellsItApart = (): boolean =>
    sharersOfAddress(node).some((other) => fragmentOfId(other) !== fragment);
  if (id && fragment !== "" && !isBefore(node.draft, "2019-09") && !tellsItApart()) {
    const message = `The $id "${id.value}" has a fragment, which draft ${node.draft} does not allow.`;
    return [invalidAt(id, message, 'Remove the part from "#" on; a plain name goes under "$anchor".')];
  }
  return anchorNamesOf(node).flatMap((name) => {
    const first = anchorsAround(node).named.get(name);
    if (!first || first.original === node.original) return [];
    const anchor = node.child("$anchor") ?? node.child("$dynamicAnchor") ?? id ?? node;
    return invalidAt(
      anchor,
      `The anchor "${name}" is already used at #${first.pointer}.`,
      "Rename one of the two.",
    );
  });
}

/**
 * Each `$id` that is already used earlier in this document or, unless `alone` is set, in another file of the project.
 */
export function repeatedIdsIn(document: SchemaDocument, alone: boolean): SchemaFault[] {
  const { registry, file } = document;
  const firstHere = new Map<string, SchemaNode>();
  return identifiedIn(document).flatMap((node) => {
    const uri = baseUriOf(node);
    const first =
      (!alone && registry.declares(file) ? registry.findById(uri, document) : undefined) ??
      firstHere.get(uri);
    if (!firstHere.has(uri)) firstHere.set(uri, node);
    if (!first || first === node || registry.families.areRelated(file, first.document.file)) return [];
    const declared = alone ? [] : sharersOfAddress(node);
    const sharers = declared.includes(node)
      ? declared
      : identifiedIn(document).filter((each) => baseUriOf(each) === uri);
    return clashOf(node, [...new Set([first, ...sharers])]);
  });
}

/** @param sharers All that have the node's id up to the `#`, the earliest first. */
function clashOf(node: SchemaNode, sharers: readonly SchemaNode[]): SchemaFault[] {
  const placeOf = ({ document, parent, pointer }: SchemaNode): string =>
    document.file + (parent ? `#${pointer}` : "");
  const id = idNodeOf(node) as SchemaNode;
  const same = sharers.find((other) => fragmentOfId(other) === fragmentOfId(node)) ?? node;
  if (same !== node) {
    const hint = 'Give each schema its own, or leave the copy out of "schemas" in the config.';
    return [invalidAt(id, `The $id "${id.value}" is already that of ${placeOf(same)}.`, hint)];
  }
  const [first, second] = sharers as [SchemaNode, SchemaNode];
  // A frozen member may not be edited, so the warning would be of no use.
  if (node !== second || node.document.registry.families.isFrozen(node.document.file)) return [];
  const message = `The $id "${id.value}" differs from that of ${placeOf(first)} only after the "#". Schemark tells them apart, but the standard does not.`;
  const hint = 'So that other tools can load both, move the difference before the "#".';
  return [{ node: id, fault: { code: "schema-invalid", severity: "warning", message, hint } }];
}
