import type { Finding } from "../../findings/finding.js";
import type { CompiledTemplate, ShownData } from "../template/compiled-template.js";
import type { FieldSchema } from "../template/field-schema.js";
import type { Compilation } from "./tokens.js";

/** A `template-incomplete` for each property that a round trip through the template would lose. */
export function checkCoverage(template: CompiledTemplate, compilation: Compilation): Finding[] {
  const { schema, variant } = template;
  const owner = variant === undefined ? "The template" : `The template of the variant "${variant}"`;
  return unshown(schema, template.shown, "").map(({ name, near }) => {
    const message = `${owner} never shows ${name || "the value"}, so a round trip would lose it.`;
    return compilation.findingAt(near.slot?.element.origin, { code: "template-incomplete", message });
  });
}

/** The properties that the template never prints, such as `checks[].name`, each with its nearest printed parent. */
function unshown(schema: FieldSchema, shown: ShownData, name: string): { name: string; near: ShownData }[] {
  if (shown.isWhole) return [];
  if (shown.items) return unshown(schema.items, shown.items, `${name}[]`);
  if (schema.properties.size === 0) {
    return schema.constant === undefined
      ? [{ name: schema.is("array") ? `${name}[]` : name, near: shown }]
      : [];
  }
  return [...schema.properties].flatMap(([key, property]) => {
    const member = shown.members.get(key);
    const fullName = name === "" ? key : `${name}.${key}`;
    if (isImplied(property.schema, property.required, [])) return [];
    return member ? unshown(property.schema, member, fullName) : [{ name: fullName, near: shown }];
  });
}

/** Whether a property needs no field: it has `x-omit`, or it can have only one value. */
function isImplied(schema: FieldSchema, isRequired: boolean, above: readonly FieldSchema[]): boolean {
  if (schema.isOmitted || schema.constant !== undefined || schema.types?.size === 0) return true;
  if (!isRequired || !schema.is("object") || schema.isMap || above.includes(schema)) return false;
  return [...schema.properties.values()].every((property) =>
    isImplied(property.schema, property.required, [...above, schema]),
  );
}
