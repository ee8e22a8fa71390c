import { indentAt } from "../../basics/lines.js";
import { MAX_DEPTH } from "../../findings/limits.js";
import type { Span } from "../../findings/source.js";
import { duplicateKey, limitFault, ReadingStopped, syntaxFault, tooDeep } from "../faults.js";
import { isEllipsis, isPlaceholder } from "../placeholders.js";
import { addMember, type ContainerNode, type DataNode, finished, markGap, newContainer } from "../tree.js";
import { Cursor } from "./cursor.js";
import { readKey, readScalar } from "./scalars.js";
import type { JsonToken } from "./scanner.js";

/** A container up to this long is quick to read again, so its positions need not be stored. */
const LONGEST_FOLDED = 10_000;
/** One member's position takes about 300 bytes. */
const MAX_PLACES_HELD = 1_000_000;

/** Reads the value at the cursor, inside `depth` containers. After a fault it carries on as best it can. */
export function readValue(cursor: Cursor, depth: number): DataNode {
  if (cursor.at("{", "[")) return readBrackets(cursor, depth + 1);
  if (cursor.at("string", "word")) return readScalar(cursor);
  if (cursor.at("ellipsis")) return unknownAt(takeEllipsis(cursor));
  if (cursor.followsGap) return unknownAt(cursor.token.comments[0] as Span);
  const place = cursor.at("end") ? cursor.previous : cursor.token;
  cursor.reportLast(place, `Expected a value, but found ${cursor.describe()}.`, "Add the missing value.");
  return unknownAt(place);
}

/** Reads `"key": value` members that have no braces around them. */
export function readFragment(cursor: Cursor): DataNode {
  const { start } = cursor.token;
  const fragment = newContainer({}, cursor.token);
  // A key after a blank or comment line, with no comma before it, starts another fragment.
  const isAnother = (): boolean => cursor.token.breaks > 1 && cursor.previous.kind !== ",";
  do {
    readMember(cursor, fragment, 1);
    fragment.span = { start, end: cursor.previous.end };
    if (cursor.atKey() && isAnother()) break;
    if (cursor.at(",") || cursor.atKey()) readSeparator(cursor, fragment);
  } while (cursor.atKey() || cursor.at("ellipsis"));
  fragment.gapAt = 0;
  return finished(fragment);
}

function unknownAt({ start, end }: Span): DataNode {
  return { value: "...", span: { start, end }, unknown: true };
}

function takeEllipsis(cursor: Cursor): Span {
  if (!cursor.dialect.handWritten) {
    cursor.reportHabit(cursor.token, "An ellipsis is not JSON.", "Write the data out in full.");
  }
  return cursor.take();
}

function readBrackets(cursor: Cursor, depth: number): DataNode {
  if (depth > MAX_DEPTH) throw new ReadingStopped(tooDeep(cursor.token));
  const { placesHeld } = cursor;
  const opener = cursor.take();
  const closer = opener.kind === "{" ? "}" : "]";
  const container = newContainer(opener.kind === "{" ? {} : [], opener);
  for (;;) {
    if (cursor.followsGap) markGap(container);
    if (cursor.at("}", "]", "end")) break;
    readMember(cursor, container, depth);
    readSeparator(cursor, container);
  }
  // In `{ /* the order */ }`, the comment stands for the members.
  if (cursor.dialect.handWritten && container.members.size === 0 && cursor.token.comments.length > 0)
    markGap(container);
  checkCloser(cursor, opener, closer);
  if (cursor.at(closer)) cursor.take();
  else markGap(container);
  container.span = { start: opener.start, end: cursor.previous.end };
  finished(container);
  if (!cursor.dialect.folds || container.span.end - opener.start > LONGEST_FOLDED) return container;
  cursor.placesHeld = placesHeld;
  return new FoldedNode(container.value, container.span, cursor);
}

/** A container whose members are read again when they are needed. */
class FoldedNode implements DataNode {
  #members: DataNode["members"];

  constructor(
    readonly value: DataNode["value"],
    readonly span: Span,
    private readonly origin: Cursor,
  ) {}

  get members(): DataNode["members"] {
    const { text, dialect } = this.origin;
    this.#members ??= readValue(new Cursor(text, { language: dialect.language }, this.span.start), 0).members;
    return this.#members;
  }
}

function checkCloser(cursor: Cursor, opener: JsonToken, closer: "}" | "]"): void {
  const { text, token } = cursor;
  if (cursor.at("end")) {
    const unclosed = cursor.suspect ?? opener;
    const [name, sign] = unclosed.kind === "{" ? ["object", "}"] : ["array", "]"];
    cursor.reportLast(unclosed, `This ${name} is never closed.`, `Add the "${sign}" that ends it.`);
  } else if (!cursor.at(closer)) {
    const name = opener.kind === "{" ? "object" : "array";
    const message = `Expected "${closer}" to close the ${name}, but found ${cursor.describe()}.`;
    cursor.reportLast(token, message, `Close the ${name} with "${closer}" first.`);
  } else if (token.breaks > 0 && indentAt(text, token.start).length < indentAt(text, opener.start).length) {
    cursor.suspect ??= opener;
  }
}

/** Always takes at least one token. */
function readMember(cursor: Cursor, container: ContainerNode, depth: number): void {
  if (++cursor.placesHeld > MAX_PLACES_HELD) {
    const message = "The data has over a million members up to here, too many to keep track of.";
    throw new ReadingStopped(limitFault(cursor.token, message, "Split it, or write it as JSON Lines."));
  }
  if (cursor.at(",", ":")) {
    const message = `Expected ${Array.isArray(container.value) ? "a value" : "a key"}, but found ${cursor.describe()}.`;
    if (cursor.at(",")) cursor.report(syntaxFault(cursor.token, message, "Remove the extra comma."));
    else cursor.reportLast(cursor.token, message, "Remove the colon, or put a key before it.");
    cursor.take();
  } else if (cursor.at("ellipsis") && !cursor.atKey()) {
    takeEllipsis(cursor);
    markGap(container);
  } else if (Array.isArray(container.value)) readItem(cursor, container, depth);
  else readProperty(cursor, container, depth);
}

function readItem(cursor: Cursor, array: ContainerNode, depth: number): void {
  if (cursor.atKey()) {
    const hint = 'Put "{" and "}" round the member, or close the array with "]" before it.';
    cursor.reportLast(cursor.token, `An array holds only values, but ${cursor.describe()} is a key.`, hint);
  }
  const node = readValue(cursor, depth);
  if (node.unknown && isEllipsis(node.value as string)) markGap(array);
  addMember(array, { node, start: node.span.start });
}

function readProperty(cursor: Cursor, object: ContainerNode, depth: number): void {
  if (!cursor.atKey() && !cursor.at("string")) {
    const hint = 'Write each member of an object as "key": value.';
    const isGap = cursor.dialect.handWritten && isPlaceholder(cursor.textOf(cursor.token));
    if (!isGap) cursor.reportLast(cursor.token, `Expected a key, but found ${cursor.describe()}.`, hint);
    readValue(cursor, depth);
    markGap(object);
    return;
  }
  const keySpan = { start: cursor.token.start, end: cursor.token.end };
  const key = readKey(cursor);
  const isGap = cursor.dialect.handWritten && isEllipsis(key);
  if (isGap) markGap(object);
  else if (object.members.has(key)) cursor.report(duplicateKey(keySpan, key));
  if (cursor.at(":")) cursor.take();
  else if (isGap) return;
  else {
    const message = `Expected ":" after the key ${cursor.describe(cursor.previous)}, but found ${cursor.describe()}.`;
    cursor.reportLast(keySpan, message, "Put a colon between the key and its value.");
  }
  const node = readValue(cursor, depth);
  if (!isGap && !object.members.has(key)) addMember(object, { node, start: keySpan.start, keySpan }, key);
}

function readSeparator(cursor: Cursor, container: ContainerNode): void {
  if (cursor.followsGap) markGap(container);
  if (cursor.previous.kind === ",") return;
  if (cursor.at(",")) {
    const comma = cursor.take();
    if (cursor.at("}", "]") && !cursor.allowsComments) {
      const message = `JSON does not allow a comma before ${cursor.describe()}.`;
      cursor.report(syntaxFault(comma, message, "Remove the comma."));
    }
  } else if (!cursor.at("}", "]", "end") && !cursor.besideEllipsis()) reportMissingComma(cursor, container);
}

function reportMissingComma(cursor: Cursor, container: ContainerNode): void {
  const startsMember = Array.isArray(container.value) ? !cursor.at(":") : cursor.atKey();
  const isApart = cursor.token.start > cursor.previous.end || !cursor.at("word");
  if (startsMember && isApart) {
    const message = `A comma is missing before ${cursor.describe()}.`;
    cursor.report(syntaxFault(cursor.token, message, "Add a comma after the value before it."));
    return;
  }
  const closer = Array.isArray(container.value) ? "]" : "}";
  const followsString = cursor.text[cursor.previous.end - 1] === '"' && !isApart;
  const hint = followsString
    ? 'Inside a string, write a double quote as \\".'
    : "Remove it, or add what is missing before it.";
  cursor.reportLast(cursor.token, `Expected "," or "${closer}", but found ${cursor.describe()}.`, hint);
}
