import type { Finding } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import { CompiledTemplate } from "../template/compiled-template.js";
import type { FieldSchema } from "../template/field-schema.js";
import type { TemplateSet } from "../types.js";
import { checkCoverage } from "./coverage.js";
import { lint } from "./lint.js";
import { checkNeighbours } from "./neighbours.js";
import { nodesOfTemplate } from "./nodes.js";
import { itemsOf } from "./template-lines.js";
import { Compilation } from "./tokens.js";

export interface CompileResult {
  readonly template: CompiledTemplate;
  readonly findings: readonly Finding[];
}

/**
 * Turns Handlebars source into a compiled template: source → tokens → lines → nodes. Then checks the result.
 *
 * @param union The whole schema. `schema` is one variant of it, or the same.
 */
export function compileTemplate(
  source: Source,
  sources: TemplateSet,
  { variant, schema }: Pick<CompiledTemplate, "variant" | "schema">,
  union: FieldSchema,
): CompileResult {
  const compilation = new Compilation(source, sources);
  const nodes = nodesOfTemplate(itemsOf(compilation.tokens(schema, union)), compilation);
  checkNeighbours(nodes, compilation);
  const template = new CompiledTemplate(variant, schema, nodes);
  // Stop here: a mistyped path would otherwise also be reported as a property that is never shown.
  if (compilation.findings.length > 0) return { template, findings: compilation.findings };
  const isLinted = [schema, union].some((linted) => linted.keyword("x-lint") === "structured-return");
  return {
    template,
    findings: [
      ...compilation.warnings,
      ...checkCoverage(template, compilation),
      ...(isLinted ? lint(template, compilation) : []),
    ],
  };
}
