import { memoised } from "../../basics/collections.js";
import { unescapePipes } from "../../markdown/syntax/table-rows.js";
import { describePath, identityOf, itemPath, type PathCondition } from "../template/data-path.js";
import {
  isFreeText,
  isValueField,
  type LinePattern,
  type PatternAlternative,
  type PatternPart,
  type ValueField,
} from "../template/elements.js";
import type { Compilation, TemplateToken } from "./tokens.js";

const MOST_ALTERNATIVES = 256;

/**
 * Builds the pattern of a line or a cell. `{{a}}{{#if b}} ({{b}}){{/if}}` gives two alternatives:
 * `{{a}} ({{b}})` and `{{a}}`. The one with the most parts comes first.
 */
export function patternFrom(
  tokens: readonly TemplateToken[],
  compilation: Compilation,
  isCell = false,
): LinePattern {
  const alternatives = expand(tokens, compilation).map(({ conditions, parts }) => ({
    conditions,
    parts: tidied(parts, isCell),
  }));
  const crowded = alternatives.flatMap(({ parts }) =>
    parts.filter((part, index) => isField(part) && isField(parts[index - 1])),
  )[0];
  if (typeof crowded === "object") {
    const name = crowded.kind === "value" ? describePath(crowded.path.steps) : "the row number";
    const token = tokens.find(
      (candidate) => candidate.kind === "inline" && isSameField(candidate.inline, crowded),
    );
    compilation.refuse((token ?? tokens[0])?.origin, {
      message: `Nothing stands between ${name} and the value before it, so a return cannot be split there.`,
      hint: "Put a separator between the two.",
    });
  }
  if (alternatives.some(({ parts }) => parts.some(isStrayRemark))) {
    compilation.refuse(tokens[0]?.origin, {
      message: "A remark must follow an enum, a boolean or a number, and one space.",
      hint: "Write {{status}} {{remark note}}.",
    });
  }
  const [first = { conditions: [], parts: [] }, ...others] = alternatives.toSorted(
    (left, right) => right.parts.length - left.parts.length,
  );
  return [first, ...others];
}

function isStrayRemark(part: PatternPart, index: number, parts: readonly PatternPart[]): boolean {
  if (!isValueField(part) || !part.isRemark) return false;
  return parts[index - 1] !== " " || !isValueField(parts[index - 2]) || isFreeText(parts[index - 2]);
}

function isField(part: PatternPart | undefined): boolean {
  return typeof part === "object";
}

function isSameField(inline: object, field: PatternPart): boolean {
  return inline === field || ("path" in inline && isValueField(field) && inline.path === field.path);
}

function expand(tokens: readonly TemplateToken[], compilation: Compilation): PatternAlternative[] {
  let alternatives: PatternAlternative[] = [{ conditions: [], parts: [] }];
  for (const token of tokens) {
    const endings = endingsOf(token, compilation);
    if (alternatives.length * endings.length > MOST_ALTERNATIVES) {
      compilation.refuse(token.origin, {
        message: "This line has too many conditions.",
        hint: "Spread them over several lines.",
      });
      break;
    }
    alternatives = alternatives.flatMap(({ conditions, parts }) =>
      endings.map((ending) => ({
        conditions: [...conditions, ...ending.conditions],
        parts: [...parts, ...ending.parts],
      })),
    );
  }
  return alternatives;
}

function endingsOf(token: TemplateToken, compilation: Compilation): PatternAlternative[] {
  const only = (...parts: PatternPart[]): PatternAlternative[] => [{ conditions: [], parts }];
  if (token.kind === "break") return only("\n");
  if (token.kind === "words") {
    if (token.isSeparator)
      compilation.refuse(token.origin, { message: "{{#unless @last}} can only end a list on one line." });
    return only(token.text);
  }
  if (token.kind === "each") return only(joinedList(token, compilation));
  if (token.kind === "if") {
    const conditional = (
      body: readonly TemplateToken[],
      state: PathCondition["state"],
    ): PatternAlternative[] =>
      expand(body, compilation).map(({ conditions, parts }) => ({
        conditions: [{ path: token.path, state, equals: token.equals }, ...conditions],
        parts,
      }));
    return [...conditional(token.body, "present"), ...conditional(token.otherwise, "absent")];
  }
  const { inline } = token;
  if (inline.kind === "skip" || (inline.kind === "either" && inline.isOptional)) {
    const message =
      inline.kind === "skip"
        ? "{{skip}} must be alone on its line."
        : '{{optional "Name"}} can only name a column.';
    compilation.refuse(token.origin, { message });
    return only("?");
  }
  if (inline.kind === "either") return inline.words.flatMap((word) => only(word));
  return only(inline.kind === "json" ? inline.field : inline);
}

/** `{{#each tags}}{{this}}{{#unless @last}}, {{/unless}}{{/each}}` is a joined list. */
function joinedList(token: TemplateToken & { kind: "each" }, compilation: Compilation): PatternPart {
  const last = token.body.at(-1);
  const separator =
    last?.kind === "words" && (last.isSeparator || last.text.trim() === "") ? last.text : undefined;
  const [item, ...others] = tidied(expand(token.body.slice(0, -1), compilation)[0]?.parts ?? [], false);
  const isItem = isValueField(item) && identityOf(item.path.steps) === identityOf(itemPath(token.loop).steps);
  if (separator !== undefined && isItem && others.length === 0) {
    return { kind: "value", path: token.loop.path, separator, isCode: item.isCode === true };
  }
  const hint = 'Give each item a line of its own, or write {{join list ", "}}.';
  compilation.refuse(token.origin, {
    message: "The items of this {{#each}} cannot be told apart on one line.",
    hint,
  });
  return "?";
}

/** Joins neighbouring text and trims both ends. Backticks round a field are removed, and set its `isCode`. */
function tidied(parts: readonly PatternPart[], isCell: boolean): PatternPart[] {
  const joined: PatternPart[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (typeof part === "string" && typeof last === "string") joined[joined.length - 1] = last + part;
    else joined.push(part);
  }
  for (const [index, part] of joined.entries()) {
    const [before, after] = [joined[index - 1], joined[index + 1]];
    if (!isValueField(part) || typeof before !== "string" || typeof after !== "string") continue;
    if (!before.endsWith("`") || !after.startsWith("`") || !leavesCodeOpen(joined.slice(0, index))) continue;
    joined.splice(index - 1, 3, before.slice(0, -1), inCode(part), after.slice(1));
  }
  const trim = (part: string, index: number): string => {
    const unescaped = isCell ? unescapePipes(part) : part;
    const opened = index === 0 ? unescaped.trimStart() : unescaped;
    return index === joined.length - 1 ? opened.trimEnd() : opened;
  };
  return joined
    .map((part, index) => (typeof part === "string" ? trim(part, index) : part))
    .filter((part) => part !== "");
}

function leavesCodeOpen(parts: readonly PatternPart[]): boolean {
  const words = parts.filter((part) => typeof part === "string").join("");
  const backticks = words.split("`").length - 1;
  return backticks % 2 === 1;
}

/** Memoised, because the alternatives of a line must share their field objects: they are compared by identity. */
const inCode = memoised((field: ValueField): ValueField => ({ ...field, isCode: true }));
