import { differences } from "../../data/compare.js";
import { type Json, jsonEquals } from "../../data/json.js";
import { keysOfPointer } from "../../data/pointer.js";
import { preview } from "../../data/print.js";
import type { DataFault } from "../../findings/finding.js";
import { complete } from "../parse/complete.js";
import { parseCandidates } from "../parse/find-return.js";
import type { CompiledTemplate } from "../template/compiled-template.js";

const CHANGE_TEMPLATE =
  "Change the template so that this value is printed differently from every other value.";

/** Parses rendered text again, and gives a `render-lossy` fault for each value that comes back changed or missing. */
export function lossesOf(
  text: string,
  value: Json,
  template: CompiledTemplate,
  templates: readonly CompiledTemplate[],
): DataFault[] {
  const candidates = parseCandidates(text, templates);
  const candidate = Array.isArray(candidates)
    ? candidates.find(({ parser }) => parser.template === template)
    : undefined;
  if (!candidate)
    return [unreadable(Array.isArray(candidates) ? "It opens like another variant." : candidates.message)];
  complete(candidate, { reportsMissing: false });
  const { collector } = candidate.parser;
  const losses = jsonEquals(value, collector.value) ? [] : differences(value, collector.value ?? null);
  if (losses.length === 0) return collector.faults.slice(0, 1).map((fault) => unreadable(fault.message));
  return losses.map(({ pointer, kind, expected, found }) => {
    const name = keysOfPointer(pointer).join(".") || "the value";
    if (kind === "missing") {
      return {
        code: "render-lossy",
        pointer,
        atKey: true,
        message: `The template has no place for ${name}, so it would be lost.`,
      };
    }
    const was = expected === undefined ? "absent" : preview(expected);
    const readAs = collector.unknown.has(pointer)
      ? "could not be read back"
      : `would be read back as ${preview(found ?? null)}`;
    return {
      code: "render-lossy",
      pointer,
      message: `${name} is ${was}, but ${readAs}.`,
      hint: CHANGE_TEMPLATE,
    };
  });
}

function unreadable(reason: string): DataFault {
  const message = `What the template prints for this value cannot be read back exactly. ${reason}`;
  return { code: "render-lossy", pointer: "", message, hint: CHANGE_TEMPLATE };
}
