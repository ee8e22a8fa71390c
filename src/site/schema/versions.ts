import type { Verdict } from "../../diff/verdict.js";
import { printedWitness } from "../../reporters/changes.js";
import { counterpartIn } from "../../schema/entries.js";
import type { SchemaNode } from "../../schema/types.js";
import type { FamilyMember } from "../../schema/versions/families.js";
import { isLatest } from "../../schema/versions/text.js";
import { codeHtml } from "../html/highlight.js";
import type { SiteSchema } from "../types.js";
import { sentenceHtml } from "./words.js";

const IMPACTS: Readonly<Record<Verdict, string>> = {
  breaking: "breaking",
  unknown: "may be breaking",
  compatible: "compatible",
  annotation: "documentation",
  none: "no effect",
};

export function familyMemberOf({ document: { registry, file } }: SchemaNode): FamilyMember | undefined {
  return registry.families.memberAt(file);
}

/** The same schema in another member of its family. */
export function schemaInMember(member: FamilyMember, root: SchemaNode): SchemaNode | undefined {
  return counterpartIn(root.document.registry.load(member.file), root);
}

/**
 * The links to a family's other versions, the newest first. Undefined if there are none.
 * @param hrefOf Gives undefined for a schema that has no page.
 */
export function switcherContext(
  root: SchemaNode,
  hrefOf: (schema: SchemaNode) => string | undefined,
): object | undefined {
  const own = familyMemberOf(root);
  const members = (own?.family.members ?? []).toReversed().flatMap((member) => {
    const schema = schemaInMember(member, root);
    const href = schema && hrefOf(schema);
    const isCurrent = member === member.family.current;
    const { label } = member;
    return href === undefined
      ? []
      : { label, href, isShown: member === own, isCurrent, isMarked: isCurrent && !isLatest(label) };
  });
  if (own === undefined || members.length < 2) return undefined;
  return {
    label: own.label,
    members,
    current: members.find(({ isCurrent, isShown }) => isCurrent && !isShown),
  };
}

/** What changed since the member before, the worst first. */
export async function changesContext({ history }: SiteSchema): Promise<object | undefined> {
  if (history === undefined) return undefined;
  const items = [];
  for (const { impact, message, witness } of history.diff.changes) {
    const witnessHtml =
      witness === undefined ? undefined : await codeHtml({ text: printedWitness(witness), language: "json" });
    items.push({ impact, impactLabel: IMPACTS[impact], messageHtml: sentenceHtml(message), witnessHtml });
  }
  return { since: history.since, items };
}
