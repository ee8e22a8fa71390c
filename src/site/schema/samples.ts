import type { Codec } from "../../contract/types.js";
import { printJson, printYaml } from "../../data/print.js";
import type { Example, SchemaNode } from "../../schema/types.js";
import { isValid } from "../../schema/validate.js";
import { type CodeBlock, codeHtml } from "../html/highlight.js";

/** One example as JSON, as YAML and, if it can be rendered, as Markdown. */
export interface ExampleForms {
  readonly name: string;
  readonly json: string;
  readonly yaml: string;
  readonly markdown: string | undefined;
}

export function sampleOf({ name, index, value }: Example, node: SchemaNode, codec?: Codec): ExampleForms {
  const markdown = codec !== undefined && isValid(node, value) ? codec.render(value).text : undefined;
  return {
    name: name?.trim() || `Example ${index + 1}`,
    json: printJson(value),
    yaml: printYaml(value),
    markdown: markdown?.trimEnd() || undefined,
  };
}

export function formsOf({ json, yaml, markdown }: ExampleForms): Tab[] {
  return [
    { label: "JSON", language: "json", text: json },
    { label: "YAML", language: "yaml", text: yaml },
    { label: "Markdown", language: "markdown", text: markdown ?? "" },
  ];
}

export function blanksOf(codec: Codec | undefined): Tab[] {
  if (codec === undefined) return [];
  const variants = codec.variants.length > 0 ? codec.variants : [undefined];
  return variants.map((variant) => ({
    label: variant ?? "Markdown",
    language: "markdown",
    text: codec.blank(variant).trimEnd(),
  }));
}

export interface Tab extends CodeBlock {
  readonly label: string;
}

/** For the layout `tabs`. A form with no text gets no tab. */
export async function tabsContext(tabs: readonly Tab[]): Promise<object[]> {
  const contexts = [];
  for (const tab of tabs) if (tab.text !== "") contexts.push({ label: tab.label, html: await codeHtml(tab) });
  return contexts;
}
