import { isContainer, type Json, memberOf } from "../../data/json.js";
import { isPointer } from "../../data/pointer.js";
import { didYouMean } from "../../findings/nearest.js";
import { counted, listOf } from "../../findings/wording.js";
import { expressionIn } from "../cel/expression.js";
import type { SchemaNode } from "../types.js";
import { entriesOf, itemsOf, referenceChain } from "../walk.js";
import { invalidAt, type SchemaFault } from "./schema-fault.js";

/**
 * Checks Schemark's keywords beyond their types: `x-enum-labels` must match the `enum`, a rule must compile, and so
 * on.
 */
export function ownKeywordFaultsOf(node: SchemaNode): SchemaFault[] {
  return [
    ...lengthFaults(node, "x-example-names", "examples"),
    ...["x-enum-descriptions", "x-enum-labels", "x-enum-aliases"].flatMap((keyword) =>
      enumFaults(node, keyword),
    ),
    ...placeholderFaults(node),
    ...remarksFaults(node),
    ...itemsOf(node.child("x-rules")).flatMap((rule) => [
      ...celFaults(rule.child("rule")),
      ...pointerFaults(rule.child("pointer")),
    ]),
    ...itemsOf(node.child("x-routes")).flatMap((route) => celFaults(route.child("when"))),
  ];
}

function lengthFaults(node: SchemaNode, keyword: string, partner: string): SchemaFault[] {
  const list = node.child(keyword);
  if (!Array.isArray(list?.value)) return [];
  const wanted = itemsOf(node.child(partner)).length;
  if (list.value.length === wanted) return [];
  const message = `"${keyword}" has ${counted(list.value.length, "entry", "entries")}, but "${partner}" has ${wanted}.`;
  return [
    invalidAt(list, message, `Give it one entry for each of those in "${partner}", in the same order.`),
  ];
}

function enumFaults(node: SchemaNode, keyword: string): SchemaFault[] {
  const values = memberOf(node.value, "enum");
  if (!Array.isArray(values) || !node.child(keyword)) return [];
  const names = new Set(values.filter((value) => !isContainer(value)).map(String));
  const strays = entriesOf(node.child(keyword)).filter(([name]) => !names.has(name));
  return [
    ...lengthFaults(node, keyword, "enum"),
    ...strays.map(([name, entry]): SchemaFault => {
      const message = `"${keyword}" has an entry for "${name}", which is not in the "enum".`;
      const hint = didYouMean(name, names) ?? 'Remove the entry, or add the value to the "enum".';
      return warningAt(entry, message, hint);
    }),
  ];
}

/** A placeholder that lists the values by hand hides each value that was added later. */
function placeholderFaults(node: SchemaNode): SchemaFault[] {
  const placeholder = node.child("x-placeholder");
  if (typeof placeholder?.value !== "string") return [];
  const owner = referenceChain(node).find((link) => link.child("enum"));
  const values = itemsOf(owner?.child("enum")).flatMap(({ value }) =>
    isContainer(value) || value === null ? [] : String(value),
  );
  const wordsOf = (text: string): string =>
    ` ${text
      .toLowerCase()
      .replace(/[\s_|/\\,{}()<>[\]`-]+/g, " ")
      .trim()} `;
  const listed = wordsOf(placeholder.value);
  const missing = values.filter((value) => !listed.includes(wordsOf(value)));
  if (
    missing.length === 0 ||
    values.length - missing.length < 2 ||
    /…|\.\.\.|e\.g\.|such as|\d to \d/.test(placeholder.value)
  )
    return [];
  const message = `"x-placeholder" lists values of the "enum", but not ${listOf(
    missing.map((value) => `"${value}"`),
    "or",
  )}.`;
  return [warningAt(placeholder, message, 'Remove "x-placeholder": the blank then lists every value.')];
}

function remarksFaults(node: SchemaNode): SchemaFault[] {
  const routes = node.child("x-routes");
  if (!routes || hasRemarksKeyword(node.document.root.value)) return [];
  const message =
    'The schema has routes but no "x-remarks", so a reply such as "pass (assumed)" is routed as "pass".';
  return [
    warningAt(
      routes,
      message,
      'Add "x-remarks": "refuse" to the schema, or "allow" to accept such replies with a warning.',
    ),
  ];
}

function hasRemarksKeyword(value: Json): boolean {
  return (
    isContainer(value) && (Object.hasOwn(value, "x-remarks") || Object.values(value).some(hasRemarksKeyword))
  );
}

function warningAt(node: SchemaNode, message: string, hint: string): SchemaFault {
  return { node, part: "key", fault: { code: "schema-invalid", severity: "warning", message, hint } };
}

function celFaults(node: SchemaNode | undefined): SchemaFault[] {
  if (typeof node?.value !== "string" || node.value === "") return [];
  const { error, warning } = expressionIn(node, node.value);
  if (warning !== undefined) {
    const message = `This expression works here, but it is not standard CEL: ${warning}.`;
    const hint = "Rewrite the pattern in RE2 syntax, so that it also works in other tools.";
    return [{ node, fault: { code: "schema-invalid", severity: "warning", message, hint } }];
  }
  if (error === undefined) return [];
  const hint = 'Write a condition in CEL over "self" and "context", such as self.passed <= self.total.';
  return [invalidAt(node, `The expression \`${node.value}\` does not compile: ${error}.`, hint)];
}

function pointerFaults(node: SchemaNode | undefined): SchemaFault[] {
  if (typeof node?.value !== "string" || isPointer(node.value)) return [];
  return [
    invalidAt(
      node,
      `The rule's pointer "${node.value}" is not a JSON Pointer.`,
      `Start it with a slash: "/${node.value}".`,
    ),
  ];
}
