import { Ajv } from "ajv";
import { fullFormats } from "ajv-formats/dist/formats.js";
import type { JsonObject } from "../../data/json.js";
import { memoised } from "../memo.js";
import type { Registry } from "../registry.js";
import { compilePattern } from "./patterns.js";

type Assertion = (value: string | number) => boolean;

const compilerOf = memoised((_registry: Registry) => ({
  compiled: new Map<string, Assertion>(),
  // Everything that Ajv would check or prepare is off: it only ever sees keywords already checked here.
  ajv: new Ajv({
    meta: false,
    validateSchema: false,
    addUsedSchema: false,
    strict: false,
    messages: false,
    logger: false,
    formats: fullFormats,
    code: {
      optimize: false,
      regExp: Object.assign((pattern: string) => compilePattern(pattern), { code: "" }),
    },
  }),
}));

/** Has Ajv compile keywords that judge a single value: on first use, and once for equal keywords. */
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
  // A copy, since Ajv keeps half-compiled schemas by identity if a time limit stops it.
  const test = compiled.get(text) ?? ajv.compile({ ...keywords });
  compiled.set(text, test);
  return test;
}
