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

test("in a process that lives on, it notices a schema or a config that changes between files", async () => {
  const project = depot("");
  const codes = async () =>
    (await processor.process({ cwd: project.dir, path: DOC, value: DRIFTED })).messages.map(
      ({ ruleId }) => ruleId,
    );
  assert.deepEqual(await codes(), ["example-drift"]);
  project.replace(SCHEMA, "500", "750");
  assert.deepEqual(await codes(), []);
  project.replace(SCHEMA, "750", "751");
  assert.deepEqual(await codes(), ["example-drift"]);
  project.write("schemark.config.json", { severity: { "example-drift": "off" } });
  assert.deepEqual(await codes(), []);
});

test("prose outside the globs gets no message, and a generated page only its own", async () => {
  const project = depot(DRIFTED);
  await project.run(["generate"]);
  project.write(DOC, DRIFTED);
  const codes = async (path) =>
    (await processor.process({ cwd: project.dir, path, value: "Prose.\n" })).messages.map(
      ({ ruleId }) => ruleId,
    );
  assert.deepEqual(await codes("CHANGELOG.md"), []);
  assert.deepEqual(await codes("generated/reference/parcel.md"), ["generated-stale"]);
});
