import { located } from "../../data/document.js";
import { readData } from "../../data/read.js";
import type { TextFault } from "../../findings/finding.js";
import type { SchemaNode } from "../../schema/types.js";
import { validate } from "../../schema/validate.js";
import { splitLines } from "../lines.js";
import type { MarkdownParseOptions, MarkdownReading } from "../types.js";
import { spanOf } from "./messages.js";
import { inputOf } from "./return-starts.js";
import { isErrorFault } from "./validate.js";

const JSON_FENCE = /^(?:`{3,}|~{3,}) ?json$/i;

/** Reads a reply whose only content is a JSON fence as the data itself. Undefined for any other reply. */
export function parseJsonReply(
  text: string,
  node: SchemaNode,
  options: MarkdownParseOptions,
): MarkdownReading | undefined {
  const lines = splitLines(text).filter(({ kind }) => kind !== "blank");
  const [opener, closer] = [lines[0], lines.at(-1)];
  if (!opener || !closer || !JSON_FENCE.test(opener.text)) return undefined;
  if (inputOf(text, lines).fences.get(0) !== lines.length - 1) return undefined;
  // Spaces in place of the opening line keep each position as it is in the reply.
  const { document, faults } = readData(
    " ".repeat(opener.end) + text.slice(opener.end, closer.start),
    "json",
  );
  if (!document) return { faults };
  const all: TextFault[] = [
    {
      code: "return-repaired",
      span: spanOf(opener),
      message: "The reply is JSON, and was read as the data.",
    },
    ...validate(node, document.value, options).map((fault) => located(document, fault)),
  ];
  return all.some(isErrorFault) ? { faults: all } : { faults: all, document };
}
