import type { AnyNode, ArrayExpression, Literal, Node, ObjectExpression, Property } from "acorn";
import type { TextFault } from "../../findings/finding.js";
import { MAX_DEPTH } from "../../findings/limits.js";
import type { Span } from "../../findings/source.js";
import { duplicateKey, ReadingStopped, tooDeep } from "../faults.js";
import { numberOf } from "../numbers.js";
import { isEllipsis, isPlaceholder } from "../placeholders.js";
import { addMember, type ContainerNode, type DataNode, finished, markGap, newContainer } from "../tree.js";

export type LiteralSyntax = ObjectExpression | ArrayExpression;

/** TypeScript's `x as T`, `x satisfies T`, `<T>x` and `x!`, which all have the value of `x`. */
const TYPE_WRAPPER = /^TS(?:AsExpression|SatisfiesExpression|TypeAssertion|NonNullExpression)$/;

/** The object and array literals that stand inside no other, in the order of the text. */
export function outermostLiterals(node: unknown): LiteralSyntax[] {
  if (typeof node !== "object" || node === null) return [];
  const { type } = node as Node;
  if (type === "ObjectExpression" || type === "ArrayExpression") return [node as LiteralSyntax];
  const body = bodyOfFetch(node as AnyNode);
  if (body !== undefined) return outermostLiterals(body);
  return Object.values(node).flatMap(outermostLiterals);
}

/** The data of `fetch(url, { method, body: JSON.stringify(data) })` is in its body, as that of a `curl` command is. */
function bodyOfFetch(node: AnyNode): AnyNode | undefined {
  if (node.type !== "CallExpression" || !isName(node.callee, "fetch")) return undefined;
  const options = node.arguments[1];
  if (options?.type !== "ObjectExpression") return undefined;
  return options.properties.find(
    (member): member is Property => member.type === "Property" && isName(member.key, "body"),
  )?.value;
}

function isName(node: AnyNode, name: string): boolean {
  return node.type === "Identifier" ? node.name === name : scalarOf(node) === name;
}

/** Turns a literal into data. Whatever would have to be run, such as a variable or a call, is unknown. */
export class LiteralReader {
  readonly faults: TextFault[] = [];
  readonly #gaps: Set<number>;

  /**
   * @param shift How many characters were put before `text` to parse it.
   * @param gaps The offsets in `text` at which members were left out.
   */
  constructor(
    private readonly text: string,
    private readonly shift: number,
    gaps: readonly number[],
  ) {
    this.#gaps = new Set(gaps);
  }

  spanOf({ start, end }: Node): Span {
    return { start: Math.max(0, start - this.shift), end: Math.min(this.text.length, end - this.shift) };
  }

  read(node: AnyNode, depth = 0): DataNode {
    const span = this.spanOf(node);
    if (TYPE_WRAPPER.test(node.type)) return this.read((node as { expression: AnyNode }).expression, depth);
    if (node.type === "ObjectExpression" || node.type === "ArrayExpression")
      return this.#container(node, depth + 1);
    const value = scalarOf(node);
    if (value === undefined) return { value: "...", span, unknown: true };
    return { value, span, unknown: typeof value === "string" && isPlaceholder(value) };
  }

  #container(node: LiteralSyntax, depth: number): DataNode {
    const span = this.spanOf(node);
    if (depth > MAX_DEPTH) throw new ReadingStopped(tooDeep(span));
    const container = newContainer(node.type === "ArrayExpression" ? [] : {}, span);
    for (const member of node.type === "ArrayExpression" ? node.elements : node.properties) {
      if (member !== null) this.#takeGaps(container, this.spanOf(member).start);
      if (member === null || member.type === "SpreadElement") markGap(container);
      else if (member.type === "Property") this.#addProperty(container, member, depth);
      else this.#addItem(container, this.read(member, depth), member);
    }
    this.#takeGaps(container, span.end);
    return finished(container);
  }

  #takeGaps(container: ContainerNode, before: number): void {
    for (const offset of this.#gaps) {
      if (offset < container.span.start || offset >= before) continue;
      this.#gaps.delete(offset);
      markGap(container);
    }
  }

  #addItem(array: ContainerNode, node: DataNode, syntax: AnyNode): void {
    if (syntax.type === "Literal" && isEllipsis(String(node.value))) markGap(array);
    addMember(array, { node, start: node.span.start });
  }

  #addProperty(object: ContainerNode, { key, computed, value }: Property, depth: number): void {
    const name = key.type === "Identifier" && !computed ? key.name : scalarOf(key)?.toString();
    const keySpan = this.spanOf(key);
    if (name === undefined || isEllipsis(name)) markGap(object);
    else if (!object.members.has(name))
      addMember(object, { node: this.read(value, depth), start: keySpan.start, keySpan }, name);
    // A getter and its setter share a name.
    else if (value.type !== "FunctionExpression") this.faults.push(duplicateKey(keySpan, name));
  }
}

function scalarOf(node: AnyNode): string | number | bigint | boolean | null | undefined {
  if (node.type === "Literal") return valueOfLiteral(node);
  if (node.type === "TemplateLiteral")
    return node.expressions.length === 0 ? (node.quasis[0]?.value.cooked ?? undefined) : undefined;
  if (node.type !== "UnaryExpression" || (node.operator !== "-" && node.operator !== "+")) return undefined;
  const operand = scalarOf(node.argument);
  if (typeof operand !== "number" && typeof operand !== "bigint") return undefined;
  return node.operator === "-" ? -operand : operand;
}

function valueOfLiteral({ value, raw = "", regex }: Literal): ReturnType<typeof scalarOf> {
  if (regex !== undefined || value instanceof RegExp) return undefined;
  if (typeof value === "bigint") return numberOf(String(value));
  // A long integer keeps the digits that it is written with, as it does in JSON.
  const isRounded = typeof value === "number" && Math.abs(value) > Number.MAX_SAFE_INTEGER;
  return isRounded ? numberOf(raw.replaceAll("_", "")) : value;
}
