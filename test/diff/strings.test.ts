import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { diffSchemas } from "../../src/diff/index.js";
import { FORMAT_SPECIMENS, patternsOf } from "../../src/diff/strings/formats.js";
import { Universe } from "../../src/diff/view/universe.js";
import { Registry } from "../../src/schema/registry.js";
import { isValid } from "../../src/schema/validate.js";
import { assertVerdict, closed, nodeOf, string } from "./support.js";

const formatted = (format) => ({ ...string, format });
const matching = (pattern) => ({ ...string, pattern });
const setOf = (items) => ({ type: "array", items, uniqueItems: true });

describe("what a format or a set already implies has no effect", () => {
  for (const [before, added] of [
    [formatted("uuid"), { maxLength: 45 }],
    [formatted("date"), { minLength: 10, maxLength: 10 }],
    [formatted("date"), { pattern: "^\\d{4}-" }],
    [formatted("date-time"), { minLength: 20 }],
    [formatted("email"), { minLength: 1, pattern: "@" }],
    [formatted("uri"), { minLength: 1 }],
    [formatted("ipv4"), { maxLength: 15 }],
    [formatted("hostname"), { maxLength: 255 }],
    [setOf({ enum: ["red", "green"] }), { maxItems: 2 }],
  ]) {
    test(JSON.stringify([before, added]), () => assertVerdict(before, { ...before, ...added }, "annotation"));
  }

  test("unless formats are not asserted", () => {
    const side = (schema) => ({ node: new Registry({ formats: false }).add(schema).root });
    const { verdict } = diffSchemas(side(formatted("date")), side({ ...formatted("date"), maxLength: 10 }));
    assert.equal(verdict, "breaking");
  });
});

describe("a witness is found for a further constraint", () => {
  for (const [before, added] of [
    [formatted("uuid"), { maxLength: 36 }],
    [formatted("uuid"), { pattern: "^[0-9a-f-]+$" }],
    [formatted("date-time"), { maxLength: 30 }],
    [formatted("date-time"), { pattern: "Z$" }],
    [formatted("email"), { minLength: 6 }],
    [formatted("email"), { pattern: "@example\\.com$" }],
    [matching("^\\d{4}-\\d\\d-\\d\\d$"), { format: "date" }],
    [matching("^[a-z]$"), { enum: ["a", "b"] }],
    [matching("^[a-z-]+$"), { pattern: "^(?!-)[a-z-]+$" }],
    [matching("^(?=.*[A-Z])(?=.*\\d).{8,}$"), { pattern: "^(?=.*[A-Z])(?=.*\\d).{12,}$" }],
    [setOf({ enum: ["red", "green"] }), { maxItems: 1 }],
    [setOf(formatted("email")), { maxItems: 10 }],
    [setOf(closed({ id: formatted("uuid") }, { required: ["id"] })), { maxItems: 20 }],
  ]) {
    test(JSON.stringify([before, added]), () => assertVerdict(before, { ...before, ...added }, "breaking"));
  }
});

test("the outline of a format takes in every string of it that is one edit from a specimen", () => {
  const extremes = [
    "ffff:ffff:ffff:ffff:ffff:ffff:255.255.255.255",
    "URN:UUID:3F2B8C1E-7A4D-4E9B-B6C5-0D1E2F3A4B5C",
    "2030-01-31 09:30:00.5+0100",
    "P1Y2M3DT4H5M6S",
    '"a @b"@[192.0.2.1]',
    `${"a.".repeat(126)}a.`,
  ];
  const texts = [...FORMAT_SPECIMENS, ...extremes].flatMap((text) =>
    Array.from({ length: Math.min(text.length + 1, 50) }, (_, at) =>
      ["", ..."0azZtW%_-+.:@/ \né"].flatMap((edit) =>
        [at, at + 1].map((rest) => text.slice(0, at) + edit + text.slice(rest)),
      ),
    ).flat(),
  );
  for (const format of "date date-time time duration uri email hostname ipv4 ipv6 uuid".split(" ")) {
    const node = nodeOf({ format });
    const [outline] = patternsOf(new Universe({ before: node, after: nodeOf({}) }).of([node]));
    const expression = new RegExp(outline, "u");
    assert.deepEqual(
      texts.filter((text) => !expression.test(text) && isValid(node, text)),
      [],
    );
  }
});
