import { type Json, memberOf } from "../../data/json.js";
import type { SchemaFault } from "../checks/schema-fault.js";
import type { SchemaNode } from "../types.js";
import { asTypeExpression } from "./type-expression.js";

export interface EnumMember {
  readonly name: string;
  readonly value: string | number;
}

/** TypeScript refuses a number as the name of an enum's member, and an object cannot have the key `__proto__`. */
const UNUSABLE_NAME = /^(?:|-?\d+(?:\.\d+)?(?:e[+-]\d+)?|NaN|-?Infinity|__proto__)$/;

/** The type that a value of `tsType` gives, if it is one. */
export function typeWrittenAs(tsType: Json | undefined): string | undefined {
  return typeof tsType === "string" ? asTypeExpression(tsType) : undefined;
}

/** The members that `enum` and `tsEnumNames` give together, or else what to correct. */
export function enumMembersOf(values: Json | undefined, names: Json): EnumMember[] | string {
  if (!Array.isArray(values)) return 'Put an "enum" beside it.';
  if (!Array.isArray(names) || names.length !== values.length)
    return `Give a list with one name for each value of "enum", which has ${values.length}.`;
  if (!values.every((value) => typeof value === "string" || Number.isFinite(value)))
    return 'A TypeScript enum holds only strings and numbers. Move any other value into an "anyOf".';
  const areUsable = names.every((name) => typeof name === "string" && !UNUSABLE_NAME.test(name));
  if (!areUsable || new Set(names).size < names.length)
    return "Give each value a name of its own, which is not a number.";
  return names.map((name, index) => ({ name, value: values[index] }) as EnumMember);
}

/** Each `tsType` and `tsEnumNames` that the generated types cannot follow. */
export function unusableTypeKeywordsIn(nodes: readonly SchemaNode[]): SchemaFault[] {
  const faults: SchemaFault[] = [];
  for (const node of nodes) {
    const [type, names] = [node.child("tsType"), node.child("tsEnumNames")];
    if (type && typeWrittenAs(type.value) === undefined) {
      const message = '"tsType" has no effect, because it is not one TypeScript type that Schemark can read.';
      const hint =
        'Write a type such as Date or Map<string, number>, without comments. Declare a harder one in a file, and write import("./file.js").Name.';
      faults.push({ node: type, fault: { code: "unknown-keyword", message, hint } });
    }
    const hint = names && enumMembersOf(memberOf(node.value, "enum"), names.value);
    if (names && typeof hint === "string") {
      const message = '"tsEnumNames" has no effect, because it does not give a TypeScript enum.';
      faults.push({ node: names, fault: { code: "unknown-keyword", message, hint } });
    }
  }
  return faults;
}
