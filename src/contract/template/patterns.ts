import { memoised } from "../../basics/collections.js";
import { isValueHole, type Part, type Pattern, type Phrase, type ValueHole } from "../layout.js";
import { describePath, type Guard, identityOf, itemPlace } from "../place.js";
import type { Template, Token } from "./tokens.js";

const MOST_PHRASES = 256;

/** Every way that a line or a cell can look, the fullest first. */
export function patternFrom(tokens: readonly Token[], template: Template, isCell = false): Pattern {
  const phrases = expand(tokens, template).map(({ guards, parts }) => ({
    guards,
    parts: tidied(parts, isCell),
  }));
  const crowded = phrases.flatMap(({ parts }) =>
    parts.filter((part, index) => isHole(part) && isHole(parts[index - 1])),
  )[0];
  if (typeof crowded === "object") {
    const name = crowded.kind === "value" ? describePath(crowded.place.path) : "the row number";
    const token = tokens.find(
      (candidate) => candidate.kind === "inline" && isSameHole(candidate.inline, crowded),
    );
    template.refuse((token ?? tokens[0])?.origin, {
      message: `Nothing stands between ${name} and the value before it, so a return cannot be split there.`,
      hint: "Put a separator between the two.",
    });
  }
  const [first = { guards: [], parts: [] }, ...others] = phrases.toSorted(
    (left, right) => right.parts.length - left.parts.length,
  );
  return [first, ...others];
}

function isHole(part: Part | undefined): boolean {
  return typeof part === "object";
}

function isSameHole(inline: object, hole: Part): boolean {
  return inline === hole || ("place" in inline && isValueHole(hole) && inline.place === hole.place);
}

function expand(tokens: readonly Token[], template: Template): Phrase[] {
  let phrases: Phrase[] = [{ guards: [], parts: [] }];
  for (const token of tokens) {
    const endings = endingsOf(token, template);
    if (phrases.length * endings.length > MOST_PHRASES) {
      template.refuse(token.origin, {
        message: "This line has too many conditions.",
        hint: "Spread them over several lines.",
      });
      break;
    }
    phrases = phrases.flatMap(({ guards, parts }) =>
      endings.map((ending) => ({
        guards: [...guards, ...ending.guards],
        parts: [...parts, ...ending.parts],
      })),
    );
  }
  return phrases;
}

function endingsOf(token: Token, template: Template): Phrase[] {
  const only = (...parts: Part[]): Phrase[] => [{ guards: [], parts }];
  if (token.kind === "break") return only("\n");
  if (token.kind === "words") {
    if (token.isSeparator)
      template.refuse(token.origin, { message: "{{#unless @last}} can only end a list on one line." });
    return only(token.text);
  }
  if (token.kind === "each") return only(joinedList(token, template));
  if (token.kind === "if") {
    const guarded = (body: readonly Token[], state: Guard["state"]): Phrase[] =>
      expand(body, template).map(({ guards, parts }) => ({
        guards: [{ place: token.place, state }, ...guards],
        parts,
      }));
    return [...guarded(token.body, "present"), ...guarded(token.otherwise, "absent")];
  }
  const { inline } = token;
  if (inline.kind === "either") return inline.words.flatMap((word) => only(word));
  return only(inline.kind === "json" ? inline.hole : inline);
}

/** `{{#each tags}}{{this}}{{#unless @last}}, {{/unless}}{{/each}}` is a joined list. */
function joinedList(token: Token & { kind: "each" }, template: Template): Part {
  const last = token.body.at(-1);
  const separator =
    last?.kind === "words" && (last.isSeparator || last.text.trim() === "") ? last.text : undefined;
  const [item, ...others] = tidied(expand(token.body.slice(0, -1), template)[0]?.parts ?? [], false);
  const isItem = isValueHole(item) && identityOf(item.place.path) === identityOf(itemPlace(token.loop).path);
  if (separator !== undefined && isItem && others.length === 0) {
    return { kind: "value", place: token.loop.place, separator, isCode: item.isCode === true };
  }
  const hint = 'Give each item a line of its own, or write {{join list ", "}}.';
  template.refuse(token.origin, {
    message: "The items of this {{#each}} cannot be told apart on one line.",
    hint,
  });
  return "?";
}

/** Joins neighbouring words, trims the edges, and makes the backticks round a value part of its hole. */
function tidied(parts: readonly Part[], isCell: boolean): Part[] {
  const joined: Part[] = [];
  for (const part of parts) {
    const last = joined.at(-1);
    if (typeof part === "string" && typeof last === "string") joined[joined.length - 1] = last + part;
    else joined.push(part);
  }
  for (const [index, part] of joined.entries()) {
    const [before, after] = [joined[index - 1], joined[index + 1]];
    if (!isValueHole(part) || typeof before !== "string" || typeof after !== "string") continue;
    if (!before.endsWith("`") || !after.startsWith("`") || !leavesCodeOpen(joined.slice(0, index))) continue;
    joined.splice(index - 1, 3, before.slice(0, -1), inCode(part), after.slice(1));
  }
  const trim = (part: string, index: number): string => {
    const unescaped = isCell ? part.replaceAll("\\|", "|") : part;
    const opened = index === 0 ? unescaped.trimStart() : unescaped;
    return index === joined.length - 1 ? opened.trimEnd() : opened;
  };
  return joined
    .map((part, index) => (typeof part === "string" ? trim(part, index) : part))
    .filter((part) => part !== "");
}

function leavesCodeOpen(parts: readonly Part[]): boolean {
  const words = parts.filter((part) => typeof part === "string").join("");
  const backticks = words.split("`").length - 1;
  return backticks % 2 === 1;
}

/** The phrases of one line share their holes, so that a value can be followed from one to another. */
const inCode = memoised((hole: ValueHole): ValueHole => ({ ...hole, isCode: true }));
