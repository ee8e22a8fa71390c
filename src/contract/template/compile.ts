import type { Finding } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import type { Form } from "../form.js";
import type { Layout } from "../layout.js";
import { outlineOf } from "../outline.js";
import type { TemplateSet } from "../types.js";
import { blocksOfTemplate } from "./blocks.js";
import { checkCoverage } from "./coverage.js";
import { lint } from "./lint.js";
import { checkNeighbours } from "./neighbours.js";
import { itemsOf } from "./template-lines.js";
import { Template } from "./tokens.js";

export interface Compiled {
  readonly layout: Layout;
  readonly findings: readonly Finding[];
}

/** @param union The whole schema, of which `form` is one variant or all. */
export function compileTemplate(
  source: Source,
  templates: TemplateSet,
  { variant, form }: Pick<Layout, "variant" | "form">,
  union: Form,
): Compiled {
  const template = new Template(source, templates);
  const blocks = blocksOfTemplate(itemsOf(template.tokens(form, union)), template);
  checkNeighbours(blocks, template);
  const layout = { variant, form, blocks };
  // A mistyped path also leaves a property unshown, and one mistake makes one finding.
  if (template.findings.length > 0) return { layout, findings: template.findings };
  const outline = outlineOf(layout);
  const isLinted = [form, union].some((linted) => linted.keyword("x-lint") === "structured-return");
  return {
    layout,
    findings: [...checkCoverage(outline, template), ...(isLinted ? lint(outline, template) : [])],
  };
}
