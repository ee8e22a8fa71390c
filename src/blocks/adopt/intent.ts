import { withLineFeeds } from "../../basics/lines.js";
import { matchEnd } from "../../basics/search.js";
import type { Json } from "../../data/json.js";
import { parentPointer, valueAt } from "../../data/pointer.js";
import { FENCE_SIGN } from "../../markdown/syntax/fence-lines.js";

/** What the author wrote around a block. */
export interface BlockContext {
  readonly file: string;
  readonly heading: string;
  /** The last sentence before the fence. */
  readonly leadIn: string;
  readonly info: string;
  readonly body: string;
  /** The code before the data, if the fence holds a script or a command. */
  readonly introduction: string;
  /** The whole doc. */
  readonly page: string;
}

const LONGEST_LEAD_IN = 400;
const MOST_NEIGHBOURS = 50;
const PARAGRAPH_BREAK = /\n[ \t>]*\n/;
const SENTENCE_BREAK = /(?<=[.!?])\s+(?=\p{Lu})/u;
const WORD_OR_SIGN = /\p{L}|\p{So}/u;
const COMMENT = /(?:^|\s)(?:#|\/\/|\/\*)(.*)/gm;

const CROSS = /[❌✗✘🚫⛔]|:x:/u;
const LABELLED_WRONG =
  /^\W*(?:invalid|incorrect|wrong|bad|illegal|broken|error|not (?:valid|allowed|ok)|don['’]t)\b[*_]*(?:\s*$|\s*[-:,!(–—])/i;
const CALLED_WRONG =
  /\b(?:invalid|incorrect|wrong|illegal|malformed|rejected|refused|not (?:be )?(?:valid(?:ate)?|allowed|permitted|accepted)|(?:is|are|wo|does)n['’]t (?:valid(?:ate)?|allowed)|fails? (?:to validate|validation|the schema)|(?:will|would) fail)\b/i;
/** "If the key is invalid, the server returns" introduces a valid response. */
const SPEAKS_OF_A_REPLY =
  /^\W*(?:if|when|on|for an?)\b|\b(?:returns?|respon\w+|repl(?:y|ies)|instead|fix(?:ed)?|corrected)\b/i;
const HEADING_OF_MISTAKES =
  /\b(?:invalid|incorrect|wrong|bad|negative)\b.{0,30}\b(?:examples?|usage|documents?|config\w*)\b|\bcounter-?examples?\b|\banti-?patterns?\b|\bcommon mistakes\b/i;
const CALLED_RIGHT = /[✅✓✔]|(?<!not |n['’]t )\b(?:valid|correct|good)\b/i;
const CALLED_EXCERPT =
  /\b(?:excerpt|snippet|fragment|partial|abbreviated|abridged|truncated|omitted|brevity|simplified|relevant)\b/i;

const TYPE_NAME =
  /^(?:string|number|integer|int|float|bool|boolean|object|array|any|uuid|uri|url|date|date-?time|timestamp)(?:\[\]|\?| \(.*\))?$/i;
const STAND_IN =
  /\.\.\.|…|\$\{|\{\{|^\$[A-Z_]+$|<[\w -]{1,60}>|^\{[\w -]+\}$|^[\w-]+ ?\| ?[\w-]|^your[_ -]|x{4}|^\[[\p{L}\d ]{1,60}\]$|\{[\w -]{1,60}\}|yyyy|hh:mm|^(?:todo|tbd)$|^(?:number|integer) [*+(]|base64[ _-]?(?:enc|data|str)|placeholder/iu;
/** `"URL"` in a place that wants one. */
const NAME_OF_A_FORMAT =
  /^(?:[A-Z]{1,20}[_ -]){0,5}(?:UR[IL]|UUID|ID|DATE|TIME|TIMESTAMP|EMAIL|HASH|STRING)$/;
/** The blank of a skeleton, or a phrase such as "the time of the build". */
const BLANK_OR_PHRASE = /^$|^(?:an?|the|some|optional|one of) \p{L}{1,30} \p{L}/iu;
/** `x.y.z` or `2.x` for a version, and a value that calls itself wrong. */
const PATTERN_OR_MISTAKE =
  /\b(?:x\.y|\d\.x|major\.minor)\b|(?<![a-z])(?:an?|some|this)[_ -](?:is[_ -])?(?:invalid|wrong|bogus)/i;
/** `N` for a number, `true/false`, and a constant of some program, such as `Fuel.GAS`. */
const SYMBOL = /^(?:[NXYZ]|true\/false|[A-Z]\w{1,40}\.[A-Z][A-Z_]{2,40})$/;
const HOLDS_PROSE = /(?:description|summary|title|comment|message)$/i;
const ANY_KEY =
  /^(?:(?:key|field|prop(?:erty)?|attr(?:ibute)?|option|param)[_-]?\d|foo|bar|baz|<.+>|\{.+\}|\[.+\])$/i;
const QUOTED = /"[^"\n]*"/g;
const NOTATION =
  /<[\w -]{1,60}>|\$\{|\{\{|\{%|"" *\||""\? *:|"": *[A-Z]{1,40}_[A-Z_]|:[ []*(?:string|number|integer|int|float|bool|boolean|object|array|any)\b/i;
/** Signs for an omission that `check` does not read, the `?` of a grammar, a line of a diff, and an arrow to a remark. */
const ANNOTATION =
  /^[ \t]*(?:[([]\.{3}[)\]]|\.\.)[ \t,]*$|[[{,:] *\.\. *[\]},]|: *[\w:-]+\.{3}|\betc\b|[ \t][?*+][ \t]*$|^\+[ \t]|<-|[←→⋮]/mu;
const TEMPLATE_LINE = /^[ \t]*(?:\{[{%]|<%)/m;
const ALTERNATIVE = /\b(?:or|either|alternative(?:ly)?|option \w|also|instead|same as|equivalent)\b/i;
const COMMENT_FOR_VALUE = /:\s{1,200}#/y;
const CUT_OFF_AFTER = ["...", "…", ","];

export function leadInAt(text: string, offset: number): string {
  const before = withLineFeeds(text.slice(Math.max(0, offset - LONGEST_LEAD_IN), offset));
  const paragraph = before.split(PARAGRAPH_BREAK).findLast((each) => WORD_OR_SIGN.test(each)) ?? "";
  const isProse = !FENCE_SIGN.test(paragraph) && !paragraph.trimStart().startsWith("#");
  return isProse ? (paragraph.trim().split(SENTENCE_BREAK).at(-1) ?? "") : "";
}

/** Whether the author says that the block shows a mistake. */
export function isCalledInvalid({ heading, leadIn, info, body }: BlockContext): boolean {
  const comments = commentsIn(body);
  const isLabel = (text: string): boolean => CROSS.test(text) || LABELLED_WRONG.test(text);
  if ([leadIn, ...comments].some(isLabel)) return true;
  if (
    [leadIn, info, comments[0] ?? ""].some((text) => CALLED_WRONG.test(text) && !SPEAKS_OF_A_REPLY.test(text))
  )
    return true;
  const isUnderMistakes = isLabel(heading) || HEADING_OF_MISTAKES.test(heading);
  return isUnderMistakes && ![heading, leadIn, info, ...comments].some((text) => CALLED_RIGHT.test(text));
}

/** Whether the author says that the block leaves things out. */
export function isCalledExcerpt({ leadIn, info, body }: BlockContext): boolean {
  return [leadIn, info, ...commentsIn(body)].some((text) => CALLED_EXCERPT.test(text));
}

/** Whether a place holds a string that describes a value instead of being one: `"integer"`, `"a | b"`, `"3f2a..."`. */
export function isStandInAt(root: Json, pointer: string): boolean {
  const isTypeName = (value: Json | undefined): boolean => typeof value === "string" && TYPE_NAME.test(value);
  const value = valueAt(root, pointer);
  if (typeof value !== "string") return false;
  if ([STAND_IN, SYMBOL, NAME_OF_A_FORMAT, PATTERN_OR_MISTAKE].some((pattern) => pattern.test(value)))
    return true;
  if (BLANK_OR_PHRASE.test(value)) return value === "" || !HOLDS_PROSE.test(pointer);
  if (!isTypeName(value)) return false;
  // Among real values, the name of a type is a value too.
  const container = valueAt(root, parentPointer(pointer)) ?? {};
  const neighbours = Object.values(container)
    .slice(0, MOST_NEIGHBOURS)
    .filter((each) => typeof each !== "object");
  return neighbours.filter(isTypeName).length * 2 > neighbours.length;
}

/** Whether a key stands for any key: `key1`, `foo`, `<name>`. */
export function isStandInKey(key: string): boolean {
  return ANY_KEY.test(key);
}

/**
 * Whether a block that does not parse was never meant to: it is a template, a sketch of types, annotated or cut off.
 *
 * @param suspect The lines in which `${x}` or `<name>` would explain the fault. In YAML they are plain strings elsewhere.
 */
export function isNotation(body: string, suspect = body): boolean {
  const bare = withoutText(body);
  return (
    NOTATION.test(withoutText(suspect)) ||
    TEMPLATE_LINE.test(bare) ||
    ANNOTATION.test(bare) ||
    CUT_OFF_AFTER.some((ending) => bare.endsWith(ending))
  );
}

function withoutText(code: string): string {
  return code.replace(QUOTED, '""').replace(COMMENT, "").trimEnd();
}

/** Whether a comment says that the block shows several ways to write one thing, so that it repeats a key on purpose. */
export function showsAlternatives(body: string): boolean {
  return commentsIn(body).some((comment) => ALTERNATIVE.test(comment));
}

/** Whether a YAML key is left empty, with a comment that stands for its value. */
export function isLeftToComment(body: string, keyEnd: number): boolean {
  return matchEnd(COMMENT_FOR_VALUE, body, keyEnd) !== undefined;
}

function commentsIn(body: string): string[] {
  return Array.from(body.replace(QUOTED, '""').matchAll(COMMENT), ([, words = ""]) =>
    words.slice(0, LONGEST_LEAD_IN),
  );
}
