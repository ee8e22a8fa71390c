import type { Span } from "../../findings/source.js";
import type { PatternAlternative, TemplateField } from "../template/elements.js";
import { undecorated } from "./decoration.js";
import { readValue } from "./field.js";
import type { ValueReading } from "./scalar.js";

const NUMBER_SIGN = /^#/;
const ROW_NUMBER = /^\d{1,9}$/;

/** The text that a field matched, and the value read from it. The span counts from the start of the line or cell. */
export interface FieldCapture extends Span {
  readonly field: TemplateField;
  readonly text: string;
  readonly reading: ValueReading;
}

export interface PatternReading {
  readonly alternative: PatternAlternative;
  readonly captures: readonly FieldCapture[];
  /** The fixed words are not as the template prints them, or a remark follows them. */
  readonly isLoose: boolean;
  /** What follows the pattern's last fixed words. */
  readonly remark?: string | undefined;
  /** The line can also be split in another way, and nothing says which is meant. See `splits.ts`. */
  readonly isAmbiguous?: boolean;
}

export function isRefused({ captures }: PatternReading): boolean {
  return captures.some(({ reading }) => reading.refusal);
}

export function isExact({ captures, isLoose }: PatternReading): boolean {
  return !isLoose && captures.every(({ reading }) => !reading.refusal && !reading.isRepaired);
}

export function captureOf(field: TemplateField, line: string, from: number, to: number): FieldCapture {
  const raw = line.slice(from, to);
  const text = raw.trim();
  const start = text === "" ? from : to - raw.trimStart().length;
  const reading = field.kind === "value" ? readValue(field, text) : readRowNumber(text);
  return { field, text, reading, start, end: start + text.length };
}

function readRowNumber(text: string): ValueReading {
  if (text === "") return {};
  const digits = undecorated(text).replace(NUMBER_SIGN, "");
  if (ROW_NUMBER.test(digits)) return { value: Number(digits), isRepaired: digits !== text };
  return { refusal: { reason: "which is not a whole number", expected: "a row number" } };
}
