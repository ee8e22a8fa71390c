import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { defineContract } from "../../src/contract/index.js";
import { integer, listOf, placesOf, record, text } from "./support.js";

test("the reply in the overview of contract/ is parsed as the overview says", () => {
  const overview = readFileSync("src/contract/README.md", "utf8");
  const [template, reply, data] = Array.from(overview.matchAll(/^```\w+\n(.*?)^```$/gms), ([, body]) => body);
  const schema = record({
    state: { enum: ["ok", "failed"] },
    done: integer,
    total: integer,
    files: listOf(text),
  });
  const result = defineContract(schema, { template }).parse(reply);
  assert.deepEqual(result.data, JSON.parse(data));
  assert.deepEqual(placesOf(result), ["return-repaired@1", "return-repaired@4", "return-repaired@4"]);
});
