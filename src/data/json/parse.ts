import { matchEnd } from "../../basics/search.js";
import { ReadingStopped } from "../faults.js";
import { httpHeadEnd } from "../http-head.js";
import type { DataNode, ParsedData } from "../tree.js";
import { Cursor, type Dialect } from "./cursor.js";
import { readFragment, readValue } from "./values.js";

/** Every top-level value of a text. Whether there may be several, or none, is the caller's to judge. */
export function parseJson(text: string, dialect: Dialect): ParsedData {
  const cursor = new Cursor(text, dialect);
  const roots: DataNode[] = [];
  const flawed = new Set<DataNode>();
  try {
    while (!cursor.at("end")) {
      const faultsBefore = cursor.faults.length;
      const root = dialect.handWritten ? readHandWrittenRoot(cursor) : readRoot(cursor);
      if (root !== undefined) roots.push(root);
      if (root !== undefined && cursor.faults.length > faultsBefore) flawed.add(root);
      // One fault's debris is not worth keeping as further documents.
      if (cursor.isLost && roots.length > 0) break;
    }
  } catch (error) {
    if (!(error instanceof ReadingStopped)) throw error;
    return { roots: [], faults: [error.fault] };
  }
  return { roots, faults: cursor.faults, flawed };
}

function readRoot(cursor: Cursor): DataNode | undefined {
  if (cursor.at("}", "]", ",", ":")) {
    const hint = cursor.at("}", "]") ? "Remove it, or add the bracket that it closes." : "Remove it.";
    cursor.reportLast(cursor.token, `Found ${cursor.describe()} outside any object or array.`, hint);
    cursor.take();
    return undefined;
  }
  if (cursor.atKey()) {
    const hint = 'Put "{" and "}" round the members, or remove a "}" that comes too early.';
    cursor.reportLast(cursor.token, `The key ${cursor.describe()} stands outside any object.`, hint);
  }
  const { previous, token } = cursor;
  const isApart = token.breaks > 0 || ["end", ",", "ellipsis"].includes(previous.kind);
  const joinsBrackets = cursor.at("{", "[") && (previous.kind === "}" || previous.kind === "]");
  if (!isApart && !(cursor.dialect.handWritten && joinsBrackets)) {
    const message = `Found ${cursor.describe()} after the end of the value.`;
    cursor.reportLast(token, message, "Remove it, or start a new line for each value.");
  }
  return readValue(cursor, 0);
}

/** `$ cat kiln.json`, above the file that it prints. */
const CAT_COMMAND = /\$ cat [^\s<>]+(?: \| jq(?: \.)?)?[ \t]*(?=[\r\n]\s*[{[])/y;

function readHandWrittenRoot(cursor: Cursor): DataNode | undefined {
  const { text, token } = cursor;
  const headEnd = cursor.at("word")
    ? (httpHeadEnd(text, token.start, "json") ?? matchEnd(CAT_COMMAND, text, token.start))
    : undefined;
  if (headEnd !== undefined) {
    cursor.skipTo(headEnd);
    // A body may follow on the line of its head.
    return cursor.token.start === headEnd && cursor.at("{", "[") ? readValue(cursor, 0) : undefined;
  }
  const isFirst = cursor.previous.kind === "end";
  let root: DataNode | undefined;
  if (cursor.atKey()) root = readFragment(cursor);
  else if (!cursor.at("ellipsis")) root = readRoot(cursor);
  else {
    // Among documents an ellipsis stands for more of them. Alone, it is the value.
    const ellipsis = readValue(cursor, 0);
    if (isFirst && cursor.at("end")) root = ellipsis;
  }
  if (cursor.at(",") && cursor.previous.kind !== ",") cursor.take();
  return root;
}
