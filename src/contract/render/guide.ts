import { reachableFrom } from "../../basics/collections.js";
import { rulesOf } from "../../schema/rules.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { appliedSubschemasOf } from "../../schema/walk.js";
import { limitsInWords } from "../sdk/limits.js";
import type { FieldSchema } from "../template/field-schema.js";
import type { Codec } from "../types.js";

/** The blank, then what a model cannot see in it: each field's meaning and limits, and the rules. */
export function guidedBlank(node: SchemaNode, codec: Codec, variant?: string): string {
  const blank = codec.blank(variant);
  const isChosen = (name: string | undefined): boolean => variant === undefined || name === variant;
  const lists = codec.templates
    .filter((template) => isChosen(template.variant))
    .map(({ schema, shown, variant: name }) => ({
      name,
      // A `const` that the template leaves out is not the model's to write.
      lines: fieldLines(
        schema,
        "",
        [],
        (key, member) => member.constant === undefined || shown.members.has(key),
      ),
    }));
  // What one variant requires, another may not have at all.
  const shared = lists[0]?.lines.filter((line) => lists.every(({ lines }) => lines.includes(line))) ?? [];
  const ofVariants = lists.map(({ name, lines }) =>
    listUnder(
      `Fields of the form "${name}"`,
      lines.filter((line) => !shared.includes(line)),
    ),
  );
  const others = shapeOf(node).branches.flatMap((branch) => (isChosen(branch.variant) ? [] : branch.node));
  const rules = reachableFrom(node, (inner) =>
    appliedSubschemasOf(inner).filter((next) => !others.includes(next)),
  )
    .flatMap(rulesOf)
    .map(({ message, rule }) => message ?? `\`${rule}\``);
  return blank + listUnder("Fields", shared) + ofVariants.join("") + listUnder("Rules", rules);
}

function listUnder(name: string, lines: readonly string[]): string {
  const items = [...new Set(lines)].map((line) => `- ${line.replace(/\s*\n\s*/g, " ")}\n`);
  return items.length > 0
    ? `\n${name} (for your information, not part of the return):\n\n${items.join("")}`
    : "";
}

/** @param above The schemas that hold this one, so that a recursive schema ends. */
function fieldLines(
  schema: FieldSchema,
  path: string,
  above: readonly FieldSchema[],
  isWritten = (_name: string, _member: FieldSchema): boolean => true,
): string[] {
  if (above.includes(schema) || above.length > 8) return [];
  const inner = [...above, schema];
  if (schema.is("array")) {
    const about = meaningOf(schema.items);
    return [...(about ? [`\`${path}[]\`: ${about}`] : []), ...fieldLines(schema.items, `${path}[]`, inner)];
  }
  return [...schema.properties].flatMap(([name, { schema: member, required }]) => {
    if (member.isOmitted || !isWritten(name, member)) return [];
    const own = path ? `${path}.${name}` : name;
    const about = meaningOf(member);
    const line = `\`${own}\` (${required ? "required" : "optional"})${about && `: ${about}`}`;
    return [line, ...fieldLines(member, own, inner)];
  });
}

function meaningOf(schema: FieldSchema): string {
  const choices = schema.choices?.map(
    ({ value, label, description }) => `\`${label ?? value}\`${description ? ` (${description})` : ""}`,
  );
  return [
    schema.keyword("description"),
    choices && `One of: ${choices.join(", ")}.`,
    !choices && schema.is("integer") && "A whole number.",
    !choices && schema.is("number") && "A number.",
    limitsInWords((name) => schema.keyword(name)),
  ]
    .filter(Boolean)
    .join(" ");
}
