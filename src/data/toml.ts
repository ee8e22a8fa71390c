import { type AST, ParseError, parseTOML } from "toml-eslint-parser";
import { lineEndAt } from "../basics/lines.js";
import { MAX_DEPTH } from "../findings/limits.js";
import type { Span } from "../findings/source.js";
import { numberOutOfRange, ReadingStopped, syntaxFault, tooDeep } from "./faults.js";
import { numberOf } from "./numbers.js";
import { isGapComment, isPlaceholder } from "./placeholders.js";
import {
  addMember,
  type ContainerNode,
  type DataNode,
  finished,
  markGap,
  newContainer,
  type ParsedData,
} from "./tree.js";

/** An ellipsis on a line of its own, or in place of a value, an array's items or an inline table's keys. */
const OMISSION = /(?<=^[ \t]*|[=[{,][ \t]*)(?:\.{3}|…)(?=[ \t]*(?:[\]},#]|$))(?:[ \t]*,)?/gm;
/** Comments and strings, which are matched only so that an ellipsis in them is left alone. */
const QUOTED = /#.*|"""[\s\S]*?"""|'''[\s\S]*?'''|"(?:[^"\\\n]|\\.)*"|'[^'\n]*'/;
const ANGLED_VALUE = /(?<==[ \t]*)<[^<>\n]+>/;

/** A TOML document. Dates and times are strings, as a JSON Schema describes them. */
export function parseToml(written: string, { handWritten = false } = {}): ParsedData {
  const { text, omissions } = handWritten ? masked(written) : { text: written, omissions: [] };
  try {
    const { body, comments } = parseTOML(text, { tomlVersion: "1.1" });
    const gapComments = comments.filter(({ value }) => handWritten && isGapComment(value));
    const builder = new TomlTreeBuilder(handWritten, [
      ...omissions,
      ...gapComments.map(({ range }) => range[0]),
    ]);
    return { roots: [builder.document(body[0], text.length)], faults: [] };
  } catch (error) {
    if (error instanceof ReadingStopped) return { roots: [], faults: [error.fault] };
    if (error instanceof RangeError) return { roots: [], faults: [tooDeep({ start: 0, end: 1 })] };
    if (!(error instanceof ParseError)) throw error;
    // Where something is missing, the library points past the end of the line that lacks it.
    const start = /\S/.test(text[error.index] ?? "")
      ? error.index
      : text.slice(0, error.index).trimEnd().length;
    const message = `This is not valid TOML. ${error.message.replace(/\.?$/, ".")}`;
    const hint = 'Write each key once, as `key = value`, with text in quotes: name = "Ada".';
    return { roots: [], faults: [syntaxFault({ start, end: lineEndAt(text, start) }, message, hint)] };
  }
}

/** Makes what a doc left out parse, without moving any offset: `a = ...` becomes `a = 0  `. */
function masked(written: string): { text: string; omissions: number[] } {
  const omissions: number[] = [];
  const pattern = new RegExp(`(${QUOTED.source})|${OMISSION.source}|${ANGLED_VALUE.source}`, "gm");
  const text = written.replace(pattern, (match: string, quoted: string | undefined, offset: number) => {
    if (quoted !== undefined) return match;
    omissions.push(offset);
    const isValue = /=[ \t]*$/.test(written.slice(Math.max(0, offset - 80), offset));
    return (isValue ? `0${match.endsWith(",") ? "," : ""}` : "").padEnd(match.length);
  });
  return { text, omissions };
}

function spanOf({ range: [start, end] }: AST.TOMLNode): Span {
  return { start, end };
}

function nameOf(key: AST.TOMLBare | AST.TOMLQuoted): string {
  return key.type === "TOMLBare" ? key.name : key.value;
}

class TomlTreeBuilder {
  readonly #containers: ContainerNode[] = [];
  /** The offsets of the omissions that no value or table has taken yet. */
  readonly #omissions: Set<number>;

  constructor(
    private readonly handWritten: boolean,
    omissions: readonly number[],
  ) {
    this.#omissions = new Set(omissions);
  }

  document(top: AST.TOMLTopLevelTable, length: number): DataNode {
    const root = this.#container({}, top.body.length > 0 ? spanOf(top) : { start: 0, end: length }, 0);
    let table = root;
    for (const item of top.body) {
      if (item.type === "TOMLKeyValue") this.#addPair(root, item, 1);
      else {
        // An omission just above `[b]` may stand for keys of the table before it, or for whole tables.
        this.#takeOmissions({ start: 0, end: item.range[0] }, table, root);
        table = this.#table(root, item);
        for (const pair of item.body) this.#addPair(table, pair, item.resolvedKey.length + 1);
      }
    }
    this.#takeOmissions({ start: 0, end: length }, table, root);
    for (const container of this.#containers) finished(container);
    return root;
  }

  #container(value: ContainerNode["value"], span: Span, depth: number): ContainerNode {
    if (depth > MAX_DEPTH) throw new ReadingStopped(tooDeep(span));
    const container = newContainer(value, span);
    this.#containers.push(container);
    return container;
  }

  #takeOmissions({ start, end }: Span, ...containers: ContainerNode[]): void {
    for (const offset of this.#omissions) {
      if (offset < start || offset >= end) continue;
      this.#omissions.delete(offset);
      for (const container of containers) markGap(container);
    }
  }

  /** The table that `[a.b]` or `[[a.b]]` opens. The library has resolved the latter to `["a", "b", 0]`. */
  #table(root: ContainerNode, header: AST.TOMLTable): ContainerNode {
    const keySpans = header.key.keys.map(spanOf);
    const span = spanOf(header.key);
    return header.resolvedKey.reduce((parent: ContainerNode, key, depth) => {
      const keySpan = typeof key === "string" ? keySpans.shift() : undefined;
      const isArray = typeof header.resolvedKey[depth + 1] === "number";
      return this.#child(parent, String(key), keySpan, () =>
        this.#container(isArray ? [] : {}, span, depth + 1),
      );
    }, root);
  }

  #child(parent: ContainerNode, key: string, keySpan: Span | undefined, make: () => DataNode): ContainerNode {
    if (!parent.members.has(key)) {
      const node = make();
      addMember(parent, { node, start: (keySpan ?? node.span).start, keySpan }, key);
    }
    return parent.members.get(key)?.node as ContainerNode;
  }

  /** `a.b = 1` makes the table `a` on its way. */
  #addPair(table: ContainerNode, { key: { keys }, value }: AST.TOMLKeyValue, depth: number): void {
    let parent = table;
    for (const [index, key] of keys.entries()) {
      const make = (): DataNode =>
        index < keys.length - 1
          ? this.#container({}, spanOf(key), depth + index)
          : this.#value(value, depth + index);
      parent = this.#child(parent, nameOf(key), spanOf(key), make);
    }
  }

  #value(node: AST.TOMLContentNode, depth: number): DataNode {
    const span = spanOf(node);
    if (node.type === "TOMLValue")
      return this.#omissions.delete(span.start) ? { value: "...", span, unknown: true } : this.#scalar(node);
    const container = this.#container(node.type === "TOMLArray" ? [] : {}, span, depth);
    if (node.type === "TOMLInlineTable")
      for (const pair of node.body) this.#addPair(container, pair, depth + 1);
    else {
      for (const item of node.elements)
        addMember(container, { node: this.#value(item, depth + 1), start: item.range[0] });
    }
    this.#takeOmissions(span, container);
    return container;
  }

  #scalar(node: AST.TOMLValue): DataNode {
    const span = spanOf(node);
    if (node.kind === "boolean") return { value: node.value, span };
    if (node.kind === "string")
      return { value: node.value, span, unknown: this.handWritten && isPlaceholder(node.value) };
    // TOML allows a space between the date and the time, where the `date-time` format wants a T.
    if (!("number" in node)) return { value: node.datetime.replace(" ", "T"), span };
    if (/inf|nan/.test(node.number)) {
      const hint = "Use a finite number, or put it in quotes to make it a string.";
      throw new ReadingStopped(syntaxFault(span, `${node.number} is not a number that JSON can hold.`, hint));
    }
    const spelling = node.kind === "integer" ? String(node.bigint) : node.number.replaceAll("_", "");
    const value = numberOf(spelling);
    if (value === undefined) throw new ReadingStopped(numberOutOfRange(span, node.number));
    return { value, span, spelling };
  }
}
