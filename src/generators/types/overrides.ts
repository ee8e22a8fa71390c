import type { Shape } from "../../schema/shape.js";
import { type EnumMember, enumMembersOf, typeWrittenAs } from "../../schema/typescript/keywords.js";
import { isIdentifier } from "../../schema/typescript/type-expression.js";
import { ownAnnotation } from "../definitions.js";
import { quoted } from "./identifiers.js";

/** A type that needs no parentheses inside a union or before `[]`. */
const ONE_OPERAND = /^[\w$.]+(?:<[^<>]*>)?(?:\[\])*$/;

/** The type that the schema's author gives a shape with `tsType`. */
export function authorsTypeOf(shape: Shape): string | undefined {
  return shape.keyword("tsType") === undefined ? undefined : typeWrittenAs(ownAnnotation(shape, "tsType"));
}

/** The members of the enum that `tsEnumNames` asks for. */
export function authorsEnumOf(shape: Shape): EnumMember[] | undefined {
  const holder = shape.nodes.find((node) => node.child("enum"));
  const names = holder?.child("tsEnumNames");
  if (names === undefined || authorsTypeOf(shape) !== undefined) return undefined;
  const members = enumMembersOf(holder?.child("enum")?.value, names.value);
  return typeof members === "string" ? undefined : members;
}

/** Whether a shape's type may be other than the schema alone would give. */
export function isOverridden(shape: Shape): boolean {
  return (shape.keyword("tsType") ?? shape.keyword("tsEnumNames")) !== undefined;
}

export function asOperand(type: string): string {
  return ONE_OPERAND.test(type) ? type : `(${type})`;
}

export function printEnum(name: string, members: readonly EnumMember[]): string {
  const lines = members.map((member) => {
    const key = isIdentifier(member.name) ? member.name : quoted(member.name);
    return `  ${key} = ${typeof member.value === "string" ? quoted(member.value) : member.value},\n`;
  });
  return `export enum ${name} {\n${lines.join("")}}`;
}
