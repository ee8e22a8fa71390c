import { Ajv } from "ajv";
import { cached, memoised } from "../../basics/collections.js";
import type { Json, JsonObject } from "../../data/json.js";
import type { Registry } from "../registry.js";
import { formats } from "./formats.js";
import { compilePattern } from "./patterns.js";

type Assertion = (value: Json) => boolean;

/** Takes the pattern from the data, so that one compiled schema serves every pattern in a project. */
const MATCHES = { properties: { text: { pattern: { $data: "1/pattern" } } } };

const compilerOf = memoised((_registry: Registry) => {
  const expressions = new Map<string, RegExp>();
  const expressionOf = (pattern: string): RegExp =>
    cached(expressions, pattern, () => compilePattern(pattern));
  // Everything that Ajv would check or prepare is off: it only ever sees keywords already checked here.
  const ajv = new Ajv({
    $data: true,
    meta: false,
    validateSchema: false,
    addUsedSchema: false,
    strict: false,
    messages: false,
    logger: false,
    formats: formats(),
    code: { optimize: false, regExp: Object.assign(expressionOf, { code: "" }) },
  });
  return { ajv, compiled: new Map<string, Assertion>() };
});

/** A test for keywords such as `{ format: "date" }`. Ajv compiles it on first use, and once for equal keywords. */
export function assertion(registry: Registry, keywords: JsonObject): Assertion {
  let test: Assertion | undefined;
  return (value) => {
    test ??= compile(registry, keywords);
    return test(value);
  };
}

export function patternAssertion(registry: Registry, pattern: string): (text: string) => boolean {
  const matches = assertion(registry, MATCHES);
  return (text) => matches({ text, pattern });
}

function compile(registry: Registry, keywords: JsonObject): Assertion {
  const { ajv, compiled } = compilerOf(registry);
  const text = JSON.stringify(keywords);
  // Ajv caches by object. If a time limit interrupts it, the same object would stay half compiled, so it gets a copy.
  return cached(compiled, text, () => ajv.compile({ ...keywords }));
}
