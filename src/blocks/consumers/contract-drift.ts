import { literalPattern } from "../../basics/search.js";
import { blankOfHeading } from "../../contract/elements/heading.js";
import { classify, splitLines } from "../../contract/lines.js";
import type { CompiledTemplate } from "../../contract/template/compiled-template.js";
import {
  type HeadingElement,
  isValueField,
  type PatternPart,
  type TemplateElement,
} from "../../contract/template/elements.js";
import type { TextFault } from "../../findings/finding.js";
import { nearest } from "../../findings/nearest.js";
import { someOf } from "../../findings/wording.js";
import { codeSpanContent, codeSpansIn } from "../../markdown/syntax/code-spans.js";
import { findFences } from "../../markdown/syntax/fence-lines.js";
import { type ConsumerText, isNamed, neverNamed, spellingsOf, wholeWords } from "./mentions.js";

type LineParts = readonly PatternPart[];

/** What a code span says that the contract never writes, and what the contract has in its place. */
interface StaleMention {
  readonly what: string;
  readonly known: readonly string[];
  readonly said: string;
}

const BOLD = /\*\*([^*]+)\*\*/g;
/** `**Status:** done`. The bold text starts with a letter or a digit, so a glob is no label. */
const LABEL_SPAN = /^(?:[-*+] )?\*\*([\p{L}\p{N}][^*]*)\*\*:?\s*(.*)$/u;
const PLACEHOLDER = "(?:\\{.*\\}|<.*>|\\[.*\\]|…|\\.{3})";

/** Holds a consumer's text to the templates: it names each first heading, and no heading or label that they lack. */
export function contractDrift(
  consumer: ConsumerText,
  templates: readonly CompiledTemplate[],
  isPartial: boolean,
): TextFault[] {
  const { body, target } = consumer;
  const elements = templates.flatMap(({ slots }) => slots.map(({ element }) => element));
  const text = withoutFences(body.text);
  const stale = codeSpansIn(text).flatMap((span): TextFault[] => {
    const found = codeSpanContent(text.slice(span.start, span.end)).trim().replace(/\s+/g, " ");
    const mention = staleHeading(found, elements) ?? staleLabel(found, elements);
    if (!mention) return [];
    const known = [...new Set(mention.known)];
    const near = nearest(mention.said, known);
    const choices = someOf(
      (near ? [near] : known).map((each) => `\`${each}\``),
      "or",
    );
    const hint =
      known.length > 0 ? `Use ${choices}, or change the contract.` : "Remove it, or change the contract.";
    const message = `${target} has no ${mention.what} \`${mention.said}\`.`;
    return [{ code: "consumer-drift", span: body.spanInDoc(span), message, found, hint }];
  });
  const unnamed = isPartial ? [] : unnamedTitles(body.text, templates);
  return [...unnamed.map((title) => neverNamed(consumer, title, "start with")), ...stale];
}

/** Replaces each fence with spaces, since its backticks open no code span. */
function withoutFences(text: string): string {
  const lines = splitLines(text);
  let rest = text;
  for (const [first, last] of findFences(lines)) {
    const start = lines[first]?.start ?? 0;
    const end = lines[last]?.end ?? text.length;
    rest = rest.slice(0, start) + " ".repeat(end - start) + rest.slice(end);
  }
  return rest;
}

function choicesIn(part: PatternPart | undefined): string[][] | undefined {
  if (!isValueField(part) || part.separator !== undefined) return undefined;
  const { choices, values } = part.path.schema;
  return choices?.map(spellingsOf) ?? values?.map((value) => [String(value)]);
}

/** A first heading counts as named up to its first free value. One with an enum must be named with each value. */
function unnamedTitles(text: string, templates: readonly CompiledTemplate[]): string[] {
  const titles = templates.flatMap(({ title }) => (title ? openingsOf(title.element) : []));
  const all = titles.flat();
  const isHandled = (spellings: readonly string[]): boolean =>
    spellings.some((title) => {
      const words = title.replace(/^#+ ?/, "");
      // Without its `#` signs, a title counts only where it is set off as code or in bold.
      const isSetOff = text.includes(`\`${words}\``) || text.includes(`**${words}**`);
      return words === "" || isSetOff || isNamed(text, title, all);
    });
  return [...new Set(titles.filter((spellings) => !isHandled(spellings)).map(([title]) => title as string))];
}

/** `## RUN {{status}}: {{name}}` gives `## RUN pass` and `## RUN fail`, each with its other spellings. */
function openingsOf({ level, pattern }: HeadingElement): string[][] {
  const byValue = new Map<number, string[]>();
  for (const { parts } of pattern) {
    const at = parts.findIndex((part) => typeof part !== "string");
    const lead = `${"#".repeat(level)} ${parts.slice(0, at === -1 ? undefined : at).join("")}`;
    for (const [index, spellings] of (choicesIn(parts[at]) ?? [[""]]).entries()) {
      const openings = spellings.map((words) => withoutLastMarks(lead + words));
      byValue.set(index, [...(byValue.get(index) ?? []), ...openings]);
    }
  }
  return [...byValue.values()];
}

function withoutLastMarks(text: string): string {
  return text.replace(/[\s:(—–-]+$/, "");
}

function staleHeading(span: string, elements: readonly TemplateElement[]): StaleMention | undefined {
  const { kind, level, content } = classify(span);
  if (kind !== "heading" || content === "") return undefined;
  const headings = elements.filter((element) => element.kind === "heading");
  const isWritten = headings.some(
    (heading) => heading.level === level && heading.pattern.some(({ parts }) => startsLine(content, parts)),
  );
  return isWritten ? undefined : { what: "heading", said: span, known: headings.map(blankOfHeading) };
}

/** Whether a text is the line, or its start up to a value: `Step`, `Step 2` or `Step {n}: x` for `Step {{n}}: {{name}}`. */
function startsLine(text: string, parts: LineParts): boolean {
  const sourceOf = (part: PatternPart): string => {
    if (typeof part === "string") return literalPattern(part);
    const words = choicesIn(part)?.flat().map(literalPattern).join("|");
    return words ? `(?:(?:${words})(?: ?[|/] ?(?:${words}))*|${PLACEHOLDER})` : ".+";
  };
  return parts.some((last, index) => {
    const end = typeof last === "string" ? withoutLastMarks(last) : last;
    const source = [...parts.slice(0, index), end].map(sourceOf).join("");
    return new RegExp(`^${source}$`).test(withoutLastMarks(text));
  });
}

function staleLabel(span: string, elements: readonly TemplateElement[]): StaleMention | undefined {
  const [, bold, value = ""] = LABEL_SPAN.exec(span) ?? [];
  if (bold === undefined) return undefined;
  const labels = elements.flatMap(linesOf).flatMap((parts) =>
    parts.flatMap((part, index) =>
      [...(typeof part === "string" ? part.matchAll(BOLD) : [])].map(([written, name]) => ({
        written,
        name: withoutLastMarks(name as string),
        choices: choicesIn(parts[index + 1])?.flat(),
      })),
    ),
  );
  const same = labels.filter(({ name }) => name === withoutLastMarks(bold));
  if (same.length === 0)
    return { what: "label", said: `**${bold}**`, known: labels.map(({ written }) => written) };
  if (value === "" || new RegExp(`^${PLACEHOLDER}`).test(value) || same.some(({ choices }) => !choices))
    return undefined;
  const known = same.flatMap(({ choices }) => choices ?? []);
  if (known.some((words) => value.search(wholeWords(words)) === 0)) return undefined;
  return { what: `\`**${bold}**\` value`, said: value, known };
}

function linesOf(element: TemplateElement): LineParts[] {
  if (element.kind === "table") return element.columns.map((column) => [column]);
  const alternatives =
    element.kind === "row" ? element.cells.flat() : "pattern" in element ? element.pattern : [];
  return alternatives.map(({ parts }) => parts);
}
