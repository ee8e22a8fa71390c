import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { type Contract, loadContract } from "../../src/index.js";

const FOLDER = new URL("../../schemas/contracts/", import.meta.url);

/** Tests reach into data of many shapes, and break it on purpose. */
export type Loose = ReturnType<typeof JSON.parse>;

export interface BuiltIn {
  readonly name: string;
  readonly schema: Loose;
  readonly contract: Contract<Loose>;
  readonly exampleNames: readonly string[];
  /** A copy that the test may change. */
  example(name: string): Loose;
}

export const NAMES = readdirSync(FOLDER).map((file) => file.replace(".schema.json", ""));

export async function builtIn(name: string): Promise<BuiltIn> {
  const schema = JSON.parse(readFileSync(new URL(`${name}.schema.json`, FOLDER), "utf8"));
  const exampleNames: string[] = schema["x-example-names"];
  return {
    name,
    schema,
    contract: await loadContract(`builtin:${name}`),
    exampleNames,
    example(pick) {
      assert.ok(exampleNames.includes(pick), `${name} has no example ${pick}`);
      return structuredClone(schema.examples[exampleNames.indexOf(pick)]);
    },
  };
}

/** The data of a return that must be accepted. */
export function accepted({ contract }: BuiltIn, text: string, options = {}): Loose {
  const { ok, data, findings } = contract.parse(text, options);
  assert.ok(ok, `${findings.map(({ line, message }) => `${line}: ${message}`).join("\n")}\n\n${text}`);
  return data;
}

/** The distinct codes of the errors in a return that must be refused. */
export function refused({ contract }: BuiltIn, text: string): string[] {
  const { ok, findings } = contract.parse(text);
  assert.equal(ok, false, `Accepted:\n\n${text}`);
  return [...new Set(findings.filter(({ severity }) => severity === "error").map(({ code }) => code))];
}

/** Like `replace`, but a test cannot pass because its change missed. */
export function edited(text: string, from: string | RegExp, to: string): string {
  const result = text.replace(from, () => to);
  assert.notEqual(result, text, `${from} is not in the text`);
  return result;
}
