import { compile, type JSONSchema, type Options } from "json-schema-to-typescript";
import { printComment } from "./comments.js";
import type { Declaration, Declarations } from "./declarations.js";
import { quoted } from "./identifiers.js";
import { asOperand, printEnum } from "./overrides.js";
import type { Skeleton } from "./skeleton.js";
import { type FieldSyntax, INDEX_KEY, parseTypes, type TypeSyntax } from "./syntax.js";

const OPTIONS: Partial<Options> = {
  bannerComment: "",
  cwd: "/",
  // Prettier would take most of the time of a whole run.
  format: false,
  $refOptions: { resolve: { external: false, file: false, http: false } },
};

const INDENT = "  ";
const WIDTH = 100;
const EDGE_OF_BODY = /;?\n */g;
const PLAIN_KEY = /^[A-Za-z_$][\w$]*$/;

/** Translates every declaration's body, in one call since each call has a fixed cost. */
export async function compileBodies(declarations: Declarations): Promise<Map<Declaration, TypeSyntax>> {
  const properties = Object.fromEntries(declarations.all.map(({ body }, index) => [`body${index}`, body]));
  const schema: Skeleton = { type: "object", properties, additionalProperties: false };
  const bodies = parseTypes(await compile(schema as JSONSchema, "Bodies", OPTIONS));
  return new Map(declarations.all.map((declaration, index) => [declaration, bodies[index] as TypeSyntax]));
}

/** Formats types, with real names in place of the stand-ins. */
export class TypePrinter {
  constructor(
    private readonly declarations: Declarations,
    private readonly nameOf: (declaration: Declaration) => string,
  ) {}

  declaration(declaration: Declaration, body: TypeSyntax): string {
    const name = this.nameOf(declaration);
    const comment = printComment(declaration.comment, "");
    if (declaration.enumMembers) return comment + printEnum(name, declaration.enumMembers);
    if (body.kind !== "object") return `${comment}${this.#after(`export type ${name} =`, body, "")};`;
    const bases = declaration.bases.map(this.nameOf).join(", ");
    return `${comment}export interface ${name}${bases && ` extends ${bases}`} ${this.#object(body.fields, "")}`;
  }

  /** `head` and its type. A union that is too long for the line gets a line for each member. */
  #after(head: string, type: TypeSyntax, indent: string): string {
    if (type.kind !== "union") return `${head} ${this.#type(type, indent)}`;
    const hasOneTallMember = type.members.filter(spansLines).length === 1;
    const isOneLine = hasOneTallMember || this.#fits(type, head.length + 1);
    return isOneLine
      ? `${head} ${this.#type(type, indent)}`
      : head + this.#stacked(type.members, indent + INDENT);
  }

  #fits(type: TypeSyntax, used: number): boolean {
    return !spansLines(type) && used + this.#width(type) < WIDTH;
  }

  /** The length of a type on one line, give or take its parentheses. */
  #width(type: TypeSyntax): number {
    if (type.kind === "name" || type.kind === "object") return this.#type(type, "").length;
    if (type.kind === "array") return this.#width(type.item) + "[]".length;
    if (type.kind === "rest") return this.#width(type.array) + "...".length;
    return type.members.reduce((sum, member) => sum + this.#width(member) + " | ".length, -" | ".length);
  }

  #stacked(members: readonly TypeSyntax[], indent: string): string {
    return members.map((member) => `\n${indent}| ${this.#operand(member, indent + INDENT)}`).join("");
  }

  #type(type: TypeSyntax, indent: string): string {
    switch (type.kind) {
      case "name": {
        const meaning = this.declarations.types.meaningOf(type.text) ?? type.text;
        return typeof meaning === "string" ? meaning : this.nameOf(meaning);
      }
      case "union":
        return type.members.map((member) => this.#operand(member, indent)).join(" | ");
      case "intersection":
        return type.members.map((member) => this.#operand(member, indent)).join(" & ");
      case "array":
        return `${this.#operand(type.item, indent)}[]`;
      case "rest":
        return `...${this.#type(type.array, indent)}`;
      case "tuple":
        return `[${type.members.map((member) => this.#type(member, indent)).join(", ")}]`;
      case "object":
        return isOneLiner(type.fields)
          ? this.#object(type.fields, "").replace(EDGE_OF_BODY, " ")
          : this.#object(type.fields, indent);
    }
  }

  #operand(type: TypeSyntax, indent: string): string {
    const meaning = type.kind === "name" && this.declarations.types.meaningOf(type.text);
    if (typeof meaning === "string") return asOperand(meaning);
    if (type.kind === "intersection") return `(${this.#type(type, indent)})`;
    if (type.kind !== "union") return this.#type(type, indent);
    if (this.#fits(type, indent.length)) return `(${this.#type(type, indent)})`;
    return `(${this.#stacked(type.members, indent + INDENT)}\n${indent})`;
  }

  #object(fields: readonly FieldSyntax[], outer: string): string {
    if (fields.length === 0) return "{}";
    const indent = outer + INDENT;
    const lines = fields.map(({ key, optional, type }) => {
      const member = this.declarations.members.meaningOf(key);
      if (member === undefined) return `${this.#after(`${indent}[key: string]:`, type, indent)};\n`;
      const name = PLAIN_KEY.test(member.name) ? member.name : quoted(member.name);
      const line = this.#after(`${indent}${name}${optional ? "?" : ""}:`, type, indent);
      return `${printComment(member.comment, indent)}${line};\n`;
    });
    return `{\n${lines.join("")}${outer}}`;
  }
}

/** An index signature alone, such as `{ [key: string]: number }`. */
function isOneLiner(fields: readonly FieldSyntax[]): boolean {
  const [first] = fields;
  return fields.length === 1 && first?.key === INDEX_KEY && first.type.kind === "name";
}

function spansLines(type: TypeSyntax): boolean {
  if (type.kind === "name") return false;
  if (type.kind === "object") return !isOneLiner(type.fields);
  if (type.kind === "array") return spansLines(type.item);
  return type.kind === "rest" ? spansLines(type.array) : type.members.some(spansLines);
}
