import { isJsonObject, type Json, memberOf } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import type { CompiledTemplate } from "../template/compiled-template.js";
import type { ParseCandidate } from "./candidate.js";
import { parseCandidates } from "./find-return.js";
import { blankedOut, thinkingIn } from "./thinking.js";

/** Ways in which a reply may go on: not at all, with a wrapped line, and with another paragraph. */
const CONTINUATIONS = ["", "more words\n", "\n  more words\n"];

/**
 * The values of a reply that is still being written. Its last line is not read until it ends. A value that could
 * still grow, such as free text, is found by trying: it is read differently when more words follow.
 */
export function valuesSoFar(text: string, templates: readonly CompiledTemplate[]): Json | undefined {
  const ended = text.slice(0, Math.max(text.lastIndexOf("\n"), text.lastIndexOf("\r")) + 1);
  const reply = blankedOut(ended, thinkingIn(ended, templates));
  const readings = CONTINUATIONS.flatMap((more) => {
    const candidates = parseCandidates(reply + more, templates);
    return Array.isArray(candidates) ? likeliest(candidates) : [undefined];
  });
  if (readings.includes(undefined)) return undefined;
  const candidates = readings as ParseCandidate[];
  const refused = new Set(candidates.flatMap(({ parser }) => [...parser.collector.unknown]));
  return agreed(candidates.map(withConstants), "", refused);
}

/** Variants may share a title. Those that have read the most values are still in the running. */
function likeliest(candidates: readonly ParseCandidate[]): ParseCandidate[] {
  const most = Math.max(...candidates.map(({ parser }) => parser.collector.valueCount));
  return candidates.filter(({ parser }) => parser.collector.valueCount === most);
}

/** Adds each `const` that the template leaves out, such as the one that names the variant. */
function withConstants({ parser: { collector, template }, start }: ParseCandidate): Json | undefined {
  for (const [name, { schema, required }] of template.schema.properties) {
    const isImplied = required && !schema.isOmitted && !template.shown.members.has(name);
    if (isImplied && schema.constant !== undefined) collector.imply([name], schema.constant, start);
  }
  return collector.value;
}

/** What all the values have in common. A list ends before the first item on which they differ. */
function agreed(
  values: readonly (Json | undefined)[],
  pointer: string,
  refused: Set<string>,
): Json | undefined {
  const [first] = values;
  const member = (key: string | number): Json | undefined =>
    agreed(
      values.map((value) => memberOf(value, key)),
      childPointer(pointer, key),
      refused,
    );
  if (refused.has(pointer)) return undefined;
  if (Array.isArray(first) && values.every(Array.isArray)) {
    const items = Array.from(first.keys(), member);
    return items.slice(0, items.includes(undefined) ? items.indexOf(undefined) : undefined) as Json[];
  }
  if (isJsonObject(first) && values.every(isJsonObject)) {
    const members = Object.keys(first).map((key) => [key, member(key)]);
    return Object.fromEntries(members.filter(([, value]) => value !== undefined));
  }
  return values.every((value) => value === first) ? first : undefined;
}
