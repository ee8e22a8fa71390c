import assert from "node:assert/strict";
import { diffSchemas } from "../../src/diff/index.js";
import type { DiffOptions } from "../../src/diff/types.js";
import { Source } from "../../src/findings/source.js";
import { Registry } from "../../src/schema/registry.js";
import { validate } from "../../src/schema/validate.js";

export const DRAFT_04 = "http://json-schema.org/draft-04/schema#";
export const DRAFT_07 = "http://json-schema.org/draft-07/schema#";
export const DRAFT_2019 = "https://json-schema.org/draft/2019-09/schema";

export function nodeOf(schema, others = {}) {
  const files = { "main.json": schema, ...others };
  const read = (file) => (file in files ? new Source(JSON.stringify(files[file]), file) : undefined);
  return new Registry({ files: Object.keys(files), read }).load("main.json").root;
}

function accepts(node, value) {
  return validate(node, value).every(({ code }) => code === "rule-skipped");
}

/** The diff of two schemas, once each of its witnesses has been validated under old and new. */
export function diffNodes(before, after, options: DiffOptions = {}) {
  const result = diffSchemas({ node: before }, { node: after }, options);
  for (const { witness, direction, message } of result.changes) {
    if (witness === undefined) continue;
    const [writer, reader] = direction === "backward" ? [before, after] : [after, before];
    assert.ok(accepts(writer, witness) && !accepts(reader, witness), message);
  }
  return result;
}

export function diff(before, after, options: DiffOptions = {}) {
  return diffNodes(nodeOf(before), nodeOf(after), options);
}

export function messages(before, after, options: DiffOptions = {}) {
  return diff(before, after, options).changes.map(({ message }) => message);
}

/** Asserts the verdict, and that a breaking one has a witness. */
export function assertVerdict(before, after, expected, options: DiffOptions = {}) {
  const { verdict, changes } = diff(before, after, options);
  const told = changes.map(({ impact, message }) => `${impact}: ${message}`).join("\n");
  assert.equal(verdict, expected, `${verdict}, not ${expected}\n${told}`);
  if (expected !== "breaking") return;
  assert.ok(
    changes.some(({ witness }) => witness !== undefined),
    `no witness\n${told}`,
  );
}

export const string = { type: "string" };
export const integer = { type: "integer" };

export function object(properties, more = {}) {
  return { type: "object", properties, ...more };
}

export function closed(properties, more = {}) {
  return object(properties, { additionalProperties: false, ...more });
}

export function variant(kind, properties = {}, more = {}) {
  return object({ kind: { const: kind }, ...properties }, { required: ["kind"], ...more });
}

export const number = { type: "number" };
export const short = { type: "string", maxLength: 3 };
export const list = (more) => ({ type: "array", ...more });
export const whenCard = (then) => ({ if: { properties: { kind: { const: "card" } } }, then });
export const payment = (more) =>
  object({ kind: { enum: ["card", "cash"] }, last4: string }, { required: ["kind"], ...more });
export const tree = (value) => object({ value, children: list({ items: { $ref: "#" } }) });
export const sealed = (more) => ({ type: "object", unevaluatedProperties: false, ...more });

export function ticket(version, seats = integer) {
  const schema = `ticket/${version}`;
  return closed(
    { schema: { const: schema }, seats, holder: string },
    {
      $id: `https://example.com/ticket/${version}.json`,
      "x-version": version,
      required: ["schema", "seats"],
      examples: [{ schema, seats: 2, holder: "someone" }],
    },
  );
}
