import { tsPlugin } from "@sveltejs/acorn-typescript";
import { type Comment, type Node, Parser } from "acorn";
import { lineEndAt } from "../../basics/lines.js";
import type { TextFault } from "../../findings/finding.js";
import { ReadingStopped, secondLiteral, syntaxFault, tooDeep } from "../faults.js";
import { isGapComment } from "../placeholders.js";
import type { DataNode, ParsedData } from "../tree.js";
import { LiteralReader, type LiteralSyntax, outermostLiterals } from "./literal.js";

/** What goes round a snippet to make it a program. */
type Wrapping = readonly [before: string, after: string];

const PROGRAM: Wrapping = ["", ""];
const EXPRESSION: Wrapping = ["(", "\n)"];
const MEMBERS: Wrapping = ["({", "\n})"];

const COMMENTS = /\/\/.*|\/\*[\s\S]*?\*\//;
const LEADING_COMMENTS = new RegExp(`^(?:\\s|${COMMENTS.source})+`);
const OPENS_WITH_KEY = /^(?:[\w$]+|"[^"\n]*"|'[^'\n]*')\s*:/;
const STRINGS = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\]|\\[\s\S])*`/;
/** An ellipsis that spreads nothing, or `<some words>` in place of a value. */
const OMISSION =
  /(?:\.{3}|…)(?=[ \t]*(?:[\]}),;]|\/[/*]|$))(?:[ \t]*,)?|(?<=:[ \t]*)<[\p{L}][^<>\n]*>(?=[ \t]*(?:[,}]|$))/u;

const parsers = new Map<boolean, typeof Parser>();

/**
 * The outermost object and array literals of some JavaScript or TypeScript. Undefined if it has none. Nothing is run.
 * A second one is a fault, unless the caller picks among them: see `isSecondLiteral`.
 */
export function parseScript(written: string, { jsx = false } = {}): ParsedData | undefined {
  const { text, omissions } = masked(written);
  let firstFault: TextFault | undefined;
  for (const wrapping of wrappingsFor(text)) {
    try {
      return readWrapped(text, wrapping, omissions, jsx);
    } catch (error) {
      firstFault ??= faultOf(error, text, wrapping);
    }
  }
  return { roots: [], faults: [firstFault as TextFault] };
}

/** As a program, `{ a: 1 }` and `a: 1` would be a block and a label, and hold no literal. */
function wrappingsFor(text: string): Wrapping[] {
  const code = text.replace(LEADING_COMMENTS, "");
  if (code.startsWith("{")) return [EXPRESSION, PROGRAM];
  return OPENS_WITH_KEY.test(code) ? [MEMBERS] : [PROGRAM];
}

/** Makes what a doc left out parse, without moving any offset: `{ a: ..., ... }` becomes `{ a: _,       }`. */
function masked(written: string): { text: string; omissions: number[] } {
  const omissions: number[] = [];
  const pattern = new RegExp(`(${COMMENTS.source}|${STRINGS.source})|${OMISSION.source}`, "gmu");
  const text = written.replace(pattern, (match: string, kept: string | undefined, offset: number) => {
    if (kept !== undefined) return match;
    const isValue = /(?:[:=]|=>)\s*$/.test(written.slice(Math.max(0, offset - 80), offset));
    if (!isValue) omissions.push(offset);
    const comma = match.endsWith(",") ? "," : "";
    return isValue ? "_".repeat(match.length - comma.length) + comma : " ".repeat(match.length);
  });
  return { text, omissions };
}

function readWrapped(
  text: string,
  wrapping: Wrapping,
  omissions: readonly number[],
  jsx: boolean,
): ParsedData | undefined {
  const [before, after] = wrapping;
  const comments: Comment[] = [];
  const code = wrapping === PROGRAM ? text : text.replace(/[;,]\s*$/, "");
  const literals = outermostLiterals(programOf(before + code + after, comments, jsx));
  const filled = literals.length > 1 ? literals.filter(hasMembers) : literals;
  if (filled.length === 0) return undefined;
  const gapComments = comments.filter(({ value }) => isGapComment(value));
  const gaps = [...omissions, ...gapComments.map(({ start }) => start - before.length)];
  const reader = new LiteralReader(text, before.length, gaps);
  const roots = filled.map((literal) => reader.read(literal));
  const [root, second] = roots as [DataNode, ...DataNode[]];
  // Members without their braces are a part of an object, as they are in JSON.
  if (wrapping === MEMBERS) root.gapAt = 0;
  const unclear = second ? [secondLiteral(second.span.start)] : [];
  return { roots, faults: [...unclear, ...reader.faults] };
}

function hasMembers(literal: LiteralSyntax): boolean {
  return (literal.type === "ArrayExpression" ? literal.elements : literal.properties).length > 0;
}

function programOf(code: string, comments: Comment[], jsx: boolean): Node {
  const parser = parsers.get(jsx) ?? Parser.extend(tsPlugin({ jsx }));
  parsers.set(jsx, parser);
  return parser.parse(code, {
    ecmaVersion: "latest",
    // A snippet may export what it does not declare, which a module may not.
    sourceType: "script",
    allowImportExportEverywhere: true,
    allowAwaitOutsideFunction: true,
    allowReturnOutsideFunction: true,
    checkPrivateFields: false,
    locations: true,
    onComment: comments,
  });
}

function faultOf(error: unknown, text: string, [before]: Wrapping): TextFault {
  if (error instanceof ReadingStopped) return error.fault;
  if (error instanceof RangeError) return tooDeep({ start: 0, end: 1 });
  if (!(error instanceof SyntaxError)) throw error;
  const { pos = 0 } = error as { pos?: number };
  const start = Math.max(0, Math.min(pos - before.length, text.trimEnd().length - 1));
  const reason = error.message.replace(/\.? \(\d+:\d+\)$/, "");
  const hint = "Correct the code here or just before. A comma or a bracket may be missing.";
  return syntaxFault({ start, end: lineEndAt(text, start) }, `This code does not parse. ${reason}.`, hint);
}
