import { isNumeric } from "../../data/json.js";
import { preview } from "../../data/print.js";
import { shortened } from "../../findings/wording.js";
import type { PrepareCheck } from "../evaluate/check.js";
import type { FailureWording } from "../evaluate/outcome.js";
import type { ValuePlace } from "../evaluate/place.js";
import { examplesOf } from "../examples.js";
import { mustBe, subjectOf } from "../report/words.js";
import type { SchemaNode } from "../types.js";
import { assertion } from "./assertions.js";
import { type CountRange, rangeOf, wrongCount } from "./counts.js";
import { fitsFormat } from "./formats.js";
import { usablePattern } from "./patterns.js";

const FORMAT_SAMPLES: ReadonlyMap<string, string> = new Map([
  ["date", "2030-01-31"],
  ["time", "09:30:00Z"],
  ["date-time", "2030-01-31T09:30:00Z"],
  ["duration", "P1DT12H"],
  ["email", "name@example.com"],
  ["hostname", "example.com"],
  ["ipv4", "192.0.2.1"],
  ["ipv6", "2001:db8::1"],
  ["uri", "https://example.com/page"],
  ["url", "https://example.com/page"],
  ["uri-reference", "../page"],
  ["uuid", "3f2b8c1e-7a4d-4e9b-b6c5-0d1e2f3a4b5c"],
  ["json-pointer", "/items/0"],
]);

/** ajv-formats lacks these. Each is checked as its ASCII form, after every other letter is replaced by "x". */
const ASCII_TWINS: ReadonlyMap<string, string> = new Map([
  ["iri", "uri"],
  ["iri-reference", "uri-reference"],
  ["idn-email", "email"],
  ["idn-hostname", "hostname"],
]);
const BEYOND_ASCII = /[\u00a0-\u{10ffff}]/gu;
const INTEGER_FORMATS: ReadonlySet<string> = new Set(["int32", "int64"]);

export const prepareFormat: PrepareCheck = ({ format }, { document: { registry } }) => {
  if (typeof format !== "string" || !registry.assertsFormats) return undefined;
  const twin = ASCII_TWINS.get(format);
  const fitsInteger = INTEGER_FORMATS.has(format) ? assertion(registry, { format }) : undefined;
  const sample = FORMAT_SAMPLES.get(twin ?? format);
  const hint = sample ? `Write it like "${sample}".` : `Write it in the format "${format}".`;
  return (outcome) => {
    const { place } = outcome;
    const { value } = place;
    if (place.isSomeString) return outcome.markUnknown();
    let fits = true;
    if (typeof value === "string")
      fits = fitsFormat(twin ?? format, twin ? value.replace(BEYOND_ASCII, "x") : value);
    else if (isNumeric(value) && fitsInteger) fits = fitsInteger(Number(value));
    if (!fits) outcome.fail({ place, explain: () => mustBe(place, `a valid ${format}`, hint) });
  };
};

export const preparePattern: PrepareCheck = ({ pattern }, node) => {
  if (typeof pattern !== "string") return undefined;
  const expression = usablePattern(pattern);
  if (expression === undefined) return undefined;
  const holds = (text: string): boolean => expression.test(text);
  return (outcome) => {
    const { place } = outcome;
    if (place.isSomeString) return outcome.markUnknown();
    if (typeof place.value !== "string" || holds(place.value)) return;
    outcome.fail({
      place,
      explain: () => mustBe(place, `a match for ${shortened(pattern, 120)}`, patternHint(node, holds)),
    });
  };
};

function patternHint(node: SchemaNode, holds: (text: string) => boolean): string {
  const sample = examplesOf(node).find(({ value }) => typeof value === "string" && holds(value));
  return sample ? `Write it like ${preview(sample.value)}.` : "Change it so that it matches the pattern.";
}

export const prepareLength: PrepareCheck = ({ minLength, maxLength }, node) => {
  if ((minLength ?? maxLength) === undefined) return undefined;
  const range = rangeOf(minLength, maxLength);
  const limits = { minLength: range.least, maxLength: Math.min(range.most, Number.MAX_SAFE_INTEGER) };
  const holds = assertion(node.document.registry, limits);
  return (outcome) => {
    const { place } = outcome;
    const { value } = place;
    if (place.isSomeString) return outcome.markUnknown();
    if (typeof value !== "string") return;
    // A character takes one or two code units, so most strings pass without being counted.
    if (value.length <= range.most && Math.ceil(value.length / 2) >= range.least) return;
    if (!holds(value)) outcome.fail({ place, explain: () => wrongLength(place, value, range) });
  };
};

function wrongLength(place: ValuePlace, text: string, range: CountRange): FailureWording {
  const wording = wrongCount(place, [...text].length, range, ["character", "characters"]);
  if (text !== "" || range.least > 1) return { ...wording, found: `${preview(text)} (${wording.found})` };
  return { ...wording, message: `${subjectOf(place)} must not be empty.`, found: '""', hint: "Fill it in." };
}
