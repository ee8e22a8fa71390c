import type { Json } from "../../data/json.js";
import { renderEmpty } from "../elements/empty.js";
import { renderFence } from "../elements/fence.js";
import { renderFrontMatter } from "../elements/front-matter.js";
import { renderHeading } from "../elements/heading.js";
import { renderLine } from "../elements/line.js";
import { renderTable } from "../elements/table.js";
import { renderText } from "../elements/text.js";
import type { CompiledTemplate } from "../template/compiled-template.js";
import { TemplateRenderer } from "./renderer.js";

/** Renders a value with a template. With no value, renders the blank. */
export function renderTemplate(template: CompiledTemplate, value?: Json): string {
  const renderer = new TemplateRenderer(value);
  renderer.walk(template.nodes, (node) => {
    switch (node.kind) {
      case "gap":
        return renderer.gap();
      case "heading":
        return renderHeading(node, renderer, template);
      case "line":
        return renderLine(node, renderer, template);
      case "text":
        return renderText(node, renderer, template);
      case "table":
        return renderTable(node, renderer);
      case "fence":
        return renderFence(node, renderer);
      case "empty":
        return renderEmpty(node, renderer);
      case "front-matter":
        return renderFrontMatter(node, renderer);
    }
  });
  return renderer.toString();
}
