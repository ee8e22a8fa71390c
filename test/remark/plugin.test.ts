import assert from "node:assert/strict";
import { test } from "node:test";
import remarkParse from "remark-parse";
import remarkStringify from "remark-stringify";
import { unified } from "unified";
import remarkSchemark from "../../src/remark/index.js";
import { DOC, depot, marked, parcelSchema, SCHEMA, sent } from "../support/parcel.js";

const processor = unified().use(remarkParse).use(remarkSchemark).use(remarkStringify);
const DRIFTED = marked("example parcel", { ...sent, grams: 750 });

test("it reports the findings of the text that it is given, saved or not", async () => {
  const project = depot("Saved text.\n");
  for (const path of [DOC, undefined]) {
    const { messages } = await processor.process({ cwd: project.dir, value: DRIFTED, ...(path && { path }) });
    assert.deepEqual(
      messages.map(({ source, ruleId, line, column, fatal, actual, expected }) => [
        source,
        ruleId,
        line,
        column,
        fatal,
        actual,
        expected,
      ]),
      [["schemark", "example-drift", 7, 12, true, "750", ["500"]]],
    );
  }
});

test("a finding in a schema names that schema's place", async () => {
  const project = depot("", { [SCHEMA]: { requried: [], ...parcelSchema() } });
  const [message] = (
    await processor.process({ cwd: project.dir, path: DOC, value: marked("check parcel", sent) })
  ).messages;
  assert.deepEqual([message.fatal, message.line], [false, undefined]);
  assert.match(message.reason, /^schemas\/parcel\.schema\.json:2:3: /);
});
