import type { Projection } from "../../contract/types.js";
import { printJson, printYaml } from "../../data/print.js";
import type { Example, SchemaNode } from "../../schema/types.js";
import { isValid } from "../../schema/validate.js";
import { type Code, codeHtml } from "../html/highlight.js";

/** One example in each form that it has. */
export interface Sample {
  readonly name: string;
  readonly json: string;
  readonly yaml: string;
  readonly markdown: string | undefined;
}

export function sampleOf({ name, index, value }: Example, node: SchemaNode, projection?: Projection): Sample {
  const markdown =
    projection !== undefined && isValid(node, value) ? projection.render(value).text : undefined;
  return {
    name: name?.trim() || `Example ${index + 1}`,
    json: printJson(value),
    yaml: printYaml(value),
    markdown: markdown?.trimEnd() || undefined,
  };
}

export function formsOf({ json, yaml, markdown }: Sample): Tab[] {
  return [
    { label: "JSON", language: "json", text: json },
    { label: "YAML", language: "yaml", text: yaml },
    { label: "Markdown", language: "markdown", text: markdown ?? "" },
  ];
}

export function blanksOf(projection: Projection | undefined): Tab[] {
  if (projection === undefined) return [];
  const variants = projection.variants.length > 0 ? projection.variants : [undefined];
  return variants.map((variant) => ({
    label: variant ?? "Markdown",
    language: "markdown",
    text: projection.blank(variant).trimEnd(),
  }));
}

export interface Tab extends Code {
  readonly label: string;
}

/** For the layout `tabs`. A form with no text gets no tab. */
export async function tabsContext(tabs: readonly Tab[]): Promise<object[]> {
  const contexts = [];
  for (const tab of tabs) if (tab.text !== "") contexts.push({ label: tab.label, html: await codeHtml(tab) });
  return contexts;
}
