import type { Json } from "../data/json.js";
import { printJson, printYaml } from "../data/print.js";
import type { Fault } from "../findings/finding.js";
import { examplesOf } from "../schema/examples.js";
import { shapeOf } from "../schema/shape-of.js";
import { targetOf } from "../schema/target.js";
import type { SchemaNode } from "../schema/types.js";
import type { Layouts } from "./layouts.js";
import { choicesIn } from "./reference/field-of-row.js";
import { fieldsOf, fieldsThroughDefinitions } from "./reference/fields.js";
import { enumContext, examplesContext, fieldsContext, rulesContext } from "./reference/markdown.js";
import { placedRoutes, placedRules } from "./reference/rules.js";

/** @param isFlat Whether to name the definitions that properties use, without rows for their own properties. */
export function fieldsTable(node: SchemaNode, layouts: Layouts, isFlat = false): string | Fault {
  const fields = isFlat ? fieldsOf(shapeOf(node), true) : fieldsThroughDefinitions(shapeOf(node));
  if (fields.length === 0) return lacks(node, "properties", "Point the marker at an object's schema.");
  // Definitions get no links, since the user's doc has no headings for them.
  return layouts.block(
    "fields",
    fieldsContext(fields, () => undefined),
  );
}

export function enumTable(node: SchemaNode, layouts: Layouts): string | Fault {
  const shape = shapeOf(node);
  const choices = choicesIn(shape);
  if (choices.length > 0) return layouts.block("enum", enumContext(choices));
  const property = shape.properties.find((candidate) => choicesIn(candidate.shape).length > 1)?.shape
    .nodes[0];
  const example = property === undefined ? "" : `, such as ${targetOf(property)}`;
  return lacks(node, "enum", `Point the marker at a schema that lists its values${example}.`);
}

export function rulesTables(node: SchemaNode, layouts: Layouts): string | Fault {
  const rules = placedRules(node);
  const routes = placedRoutes(node);
  if (rules.length + routes.length > 0) return layouts.block("rules", rulesContext(rules, routes));
  return lacks(node, "rules or routes", "Add `x-rules` or `x-routes` to the schema, or remove the marker.");
}

export function exampleList(node: SchemaNode, layouts: Layouts): string | Fault {
  const examples = examplesOf(node);
  if (examples.length > 0) return layouts.block("example-list", examplesContext(examples));
  return lacks(node, "examples", "Add `examples` to the schema, or remove the marker.");
}

/** What an `example` fence holds, without a final line end. */
export function exampleBody(value: Json, language: "json" | "yaml", layouts: Layouts): string {
  const text = language === "json" ? printJson(value) : printYaml(value);
  return layouts.block("example", { text, language });
}

function lacks(node: SchemaNode, what: string, hint: string): Fault {
  return { code: "target-unknown", message: `${targetOf(node)} has no ${what}.`, hint };
}
