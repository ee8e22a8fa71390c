import { Ajv } from "ajv";
import { fullFormats } from "ajv-formats/dist/formats.js";
import { cached, memoised } from "../../basics/collections.js";
import type { Json, JsonObject } from "../../data/json.js";
import type { Registry } from "../registry.js";

type Assertion = (value: Json) => boolean;

const compilerOf = memoised((_registry: Registry) => {
  // Everything that Ajv would check or prepare is off: it only ever sees keywords already checked here.
  const ajv = new Ajv({
    meta: false,
    validateSchema: false,
    addUsedSchema: false,
    strict: false,
    messages: false,
    logger: false,
    formats: fullFormats,
    code: { optimize: false },
  });
  return { ajv, compiled: new Map<string, Assertion>() };
});

/** A test for keywords such as `{ maxLength: 8 }`. Ajv compiles it on first use, and once for equal keywords. */
export function assertion(registry: Registry, keywords: JsonObject): Assertion {
  let test: Assertion | undefined;
  return (value) => {
    test ??= compile(registry, keywords);
    return test(value);
  };
}

function compile(registry: Registry, keywords: JsonObject): Assertion {
  const { ajv, compiled } = compilerOf(registry);
  const text = JSON.stringify(keywords);
  // Ajv caches by object. If a time limit interrupts it, the same object would stay half compiled, so it gets a copy.
  return cached(compiled, text, () => ajv.compile({ ...keywords }));
}
