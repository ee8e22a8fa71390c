import type { Code, Nodes, Yaml } from "mdast";
import type { Span } from "../../findings/source.js";
import { parseWithPositions } from "../remark.js";

/** A word, or the start or end of a node. Its key leaves out all that a formatter may change. */
export interface MarkdownToken {
  readonly key: string;
  readonly span: Span;
  /** The white space before it, inside a paragraph. */
  readonly gap: "none" | "space" | "line";
  /** Set on the token that closes a node; its span is then the node's. */
  readonly closes?: boolean;
  /** The table cell that holds it. */
  readonly cell?: Span | undefined;
  /** Code or front matter, whose content is compared in its own language. */
  readonly embedded?: EmbeddedCode;
}

export interface EmbeddedCode {
  readonly language: string;
  readonly value: string;
  readonly isFrontMatter: boolean;
}

const WIDE =
  "\\p{Script=Han}\\p{Script=Hiragana}\\p{Script=Katakana}\\u3001-\\u303f\\u30fb\\u30fc\\uff01-\\uffef";
/** A line break with the next line's prefix, other white space, a wide character, or a word. */
const PIECE = new RegExp(`(\\n[ \\t>]*)|([ \\t]+)|[${WIDE}]|[^ \\t\\n${WIDE}]+`, "gu");
const WIDE_CHARACTER = new RegExp(`^[${WIDE}]$`, "u");
/** A backslash escape or a numeric reference. `\&#10;` is not `&#10;`, so that backslash counts. */
const ESCAPE = /\\(?!&#?\w{1,32};)([!-/:-@[-`{-~])|&#(\d{2,3});/g;
/** `&#42;` equals `*`. But `&#32;` is not a space, which would be trimmed, and `&#38;#10;` is not `&#10;`. */
const SAME_WHEN_DECODED = /[!-%'-~]/;
const WHITE_SPACE = /\s+/g;
const SELF_CLOSING = / ?\/>/g;

/** Chinese and Japanese lines may be broken where there is no space. */
export function isWide(token: MarkdownToken | undefined): boolean {
  return token !== undefined && WIDE_CHARACTER.test(token.key);
}

/** `text` has `\n` line ends. */
export function tokensOf(text: string): MarkdownToken[] {
  const reader = new TokenReader(text);
  for (const node of parseWithPositions(text).children) reader.read(node);
  return reader.tokens;
}

class TokenReader {
  readonly tokens: MarkdownToken[] = [];
  private gap: MarkdownToken["gap"] = "none";
  private cell: Span | undefined;

  constructor(private readonly text: string) {}

  read(node: Nodes): void {
    const span = { start: node.position?.start.offset ?? 0, end: node.position?.end.offset ?? 0 };
    if (node.type === "text") {
      this.readWords(span);
    } else if (node.type === "code" || node.type === "yaml") {
      this.tokens.push({ key: ` ${keyOf(node)}`, span, gap: "none", embedded: embeddedIn(node) });
    } else if ("children" in node) {
      if (node.type === "tableCell") this.cell = this.contentOfCell(node.children, span);
      this.push(` ${keyOf(node)}`, this.cell && node.type === "tableCell" ? this.cell : span);
      for (const child of node.children) this.read(child);
      this.tokens.push({ key: ` /${node.type}`, span, gap: "none", closes: true, cell: this.cell });
      this.gap = "none";
      if (node.type === "tableCell") this.cell = undefined;
    } else {
      this.push(` ${keyOf(node)}`, span);
    }
  }

  /** Reads the source, since in the node's value `&#10;` and a line break look the same. */
  private readWords({ start, end }: Span): void {
    for (const { 0: piece, 1: lineBreak, 2: space, index } of this.text.slice(start, end).matchAll(PIECE)) {
      if (lineBreak) this.gap = "line";
      else if (space) this.gap = "space";
      else this.push(unescaped(piece), { start: start + index, end: start + index + piece.length });
    }
  }

  private contentOfCell(children: readonly Nodes[], span: Span): Span {
    const start = children[0]?.position?.start.offset ?? span.start;
    return { start, end: children.at(-1)?.position?.end.offset ?? span.end };
  }

  private push(key: string, span: Span): void {
    this.tokens.push({ key, span, gap: this.gap, cell: this.cell });
    this.gap = "none";
  }
}

function unescaped(word: string): string {
  return word.replace(ESCAPE, (written: string, escaped: string | undefined, code: string | undefined) => {
    const character = escaped ?? String.fromCharCode(Number(code));
    return escaped !== undefined || SAME_WHEN_DECODED.test(character) ? character : written;
  });
}

function embeddedIn(node: Code | Yaml): EmbeddedCode {
  const isFrontMatter = node.type === "yaml";
  const language = isFrontMatter ? "yaml" : (node.lang ?? "").toLowerCase();
  return { language, value: node.value, isFrontMatter };
}

/** A node's type and the attributes that matter, such as a heading's level. Its children are not included. */
function keyOf(node: Nodes): string {
  return JSON.stringify([node.type, ...attributesOf(node)]);
}

function attributesOf(node: Nodes): unknown[] {
  switch (node.type) {
    case "heading":
      return [node.depth];
    case "list":
      return [node.ordered, node.start];
    case "listItem":
      return [node.checked];
    case "table":
      return node.align ?? [];
    case "code":
      return [node.lang, node.meta?.replace(WHITE_SPACE, " ")];
    case "yaml":
      return [];
    case "inlineCode":
      return [node.value.replace(/\n[ \t]*/g, " ")];
    case "html":
      return [node.value.trim().replace(WHITE_SPACE, " ").replace(SELF_CLOSING, ">")];
    default:
      return REFERENCE_FIELDS.map((field) => oneLine((node as unknown as Record<string, unknown>)[field]));
  }
}

/** The attributes of links, images, footnotes and definitions, and the `value` of TOML front matter. */
const REFERENCE_FIELDS = ["identifier", "url", "title", "alt", "value"];

function oneLine(value: unknown): string {
  return typeof value === "string" ? value.replace(WHITE_SPACE, " ") : "";
}
