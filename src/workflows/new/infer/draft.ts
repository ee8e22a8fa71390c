import { appendTo } from "../../../basics/collections.js";
import { normalised, undecorated } from "../../../contract/values/decoration.js";
import type { JsonObject } from "../../../data/json.js";
import { capitalised } from "../../../findings/wording.js";
import { DraftedObject, draftTemplate } from "./draft-variant.js";
import type { SampleOutline, SampleSection } from "./outline.js";

export interface ContractDraft {
  readonly schema: JsonObject;
  /** One template, or one for each variant. */
  readonly template: string | Record<string, string>;
}

/** Where the part of a title starts that changes from reply to reply: a number, a placeholder, or after a colon. */
const VARYING_PART = /(?<=^|\s)[^\s\d{[<]*[\d{[<]|(?<=:\s)\S/;

/** Samples with different titles become variants. */
export function draftContract(name: string, outlines: readonly SampleOutline[]): ContractDraft {
  const top = {
    $schema: "https://json-schema.org/draft/2020-12/schema",
    title: capitalised(name.replace(/[-_]/g, " ")),
    "x-remarks": "refuse",
  };
  const byTitle = new Map<string, SampleOutline[]>();
  for (const outline of outlines) appendTo(byTitle, slugOf(titleOf(outline).fixed), outline);
  // A title that is all free text would also match every other title.
  if (byTitle.size === 1 || byTitle.has("")) {
    const object = new DraftedObject();
    const template = templateOf(outlines, object, byTitle.size > 1);
    return { schema: { ...top, ...object.schema }, template };
  }
  const templates = new Map<string, string>();
  const oneOf = [...byTitle].map(([variant, group]) => {
    const object = new DraftedObject();
    object.add("outcome", { const: undecorated(titleOf(group[0] as SampleOutline).fixed) }, true);
    templates.set(variant, templateOf(group, object, false));
    return { "x-variant": variant, ...object.schema };
  });
  return { schema: { ...top, type: "object", oneOf }, template: Object.fromEntries(templates) };
}

function slugOf(words: string): string {
  return (normalised(words).match(/[\p{L}\p{N}]+/gu) ?? []).join("-");
}

/** `Phase 3: Login` has the fixed part `Phase`, and varies. */
function titleOf({ sections }: SampleOutline): { level: number; fixed: string; varies: boolean } {
  const { level, heading } = sections[0] as SampleSection;
  const cut = heading.search(VARYING_PART);
  return { level, fixed: cut === -1 ? heading : heading.slice(0, cut).trim(), varies: cut !== -1 };
}

function templateOf(outlines: readonly SampleOutline[], object: DraftedObject, isAllFree: boolean): string {
  const titles = outlines.map(titleOf);
  const { level, fixed } = titles.find(({ varies }) => varies) ?? titleOf(outlines[0] as SampleOutline);
  const varies = isAllFree || titles.some((title) => title.varies);
  const isRequired = isAllFree || titles.every((title) => title.varies);
  const tag = varies && `{{${object.add("title", { type: "string" }, isRequired)}}}`;
  const heading = ["#".repeat(level), !isAllFree && fixed].filter(Boolean).join(" ");
  const rest = tag ? (isRequired ? ` ${tag}` : `{{#if title}} ${tag}{{/if}}`) : "";
  return draftTemplate(heading + rest, outlines, object);
}
