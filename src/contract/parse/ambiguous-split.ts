import { pointerOf } from "../../data/pointer.js";
import type { Span } from "../../findings/source.js";
import { listOf } from "../../findings/wording.js";
import { isValueField } from "../template/elements.js";
import type { PatternReading } from "../values/capture.js";
import { describeKeys, quoted } from "./messages.js";
import type { ReturnParser } from "./parser.js";

const HINT = "If a value contains the separator, put that whole value between backticks.";

/** An error if a field of the line has `split="refuse"`. Otherwise a warning, and the first split is used. */
export function reportAmbiguousSplit(parser: ReturnParser, line: PatternReading, span: Span): void {
  const { faults, unknown } = parser.collector;
  const fields = line.alternative.parts.filter(isValueField);
  const keys = fields.map(({ path }) => parser.keysOf(path));
  const message = `There is more than one way to split this text into ${listOf(keys.map(describeKeys), "and")}.`;
  const fault = { code: "return-ambiguous", span, message, hint: HINT } as const;
  if (fields.some(({ split }) => split === "refuse")) {
    faults.push(fault);
    for (const pointer of keys.map(pointerOf)) unknown.add(pointer);
    return;
  }
  const values = line.captures.map(({ text }) => quoted(text));
  faults.push({
    ...fault,
    severity: "warning",
    message: `${message} It was read as ${listOf(values, "and")}.`,
  });
}
