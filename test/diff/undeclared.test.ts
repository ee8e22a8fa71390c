import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertVerdict, integer, list, messages, object, string, variant } from "./support.js";

const withPort = (schema) => ({ ...schema, properties: { ...schema.properties, port: integer } });
const host = (more = {}) => object({ host: string }, more);
const inside = (server, more = {}) => object({ server }, more);

describe("a new typed property is breaking where documents may already have it", () => {
  const signs = {
    "additionalProperties: true": { additionalProperties: true },
    "an empty additionalProperties": { additionalProperties: {} },
    "a described additionalProperties": { additionalProperties: { description: "Passed on." } },
    "unevaluatedProperties: true": { unevaluatedProperties: true },
    "an invitation in an allOf": { allOf: [{ additionalProperties: true }] },
    "a pattern that takes any value": { patternProperties: { "^p": true } },
    propertyNames: { propertyNames: { maxLength: 8 } },
    "more properties than are declared": { minProperties: 2 },
    "a default": { default: { port: "http" } },
    "an example": { examples: [{ host: "a" }, { port: "http" }] },
    "an example that stays valid": { example: { port: 80 } },
    "a rule": { "x-rules": [{ rule: "has(self.port) || true" }] },
  };
  for (const [name, sign] of Object.entries(signs)) {
    test(name, () => {
      assertVerdict(host(sign), withPort(host(sign)), "breaking");
      assertVerdict(inside(host(sign)), inside(withPort(host(sign))), "breaking");
    });
  }

  test("a default further out, through an array and a reference", () => {
    const around = (server) =>
      object(
        { servers: list({ items: { $ref: "#/$defs/server" }, default: [{ port: "http" }] }) },
        { $defs: { server } },
      );
    assertVerdict(around(host()), around(withPort(host())), "breaking");
  });

  test("a nested object that lists no properties", () => {
    assertVerdict(inside({ type: "object" }), inside(withPort({ type: "object" })), "breaking");
  });

  test("a condition on the new property", () => {
    const open = { additionalProperties: true };
    const after = object({ host: string, port: true }, { ...open, dependentRequired: { port: ["host"] } });
    assertVerdict(host(open), after, "breaking");
  });
});

describe("a new optional property stays compatible", () => {
  test("on an ordinary object", () => assertVerdict(host(), withPort(host()), "compatible"));

  test("where the examples and patterns are about other names", () => {
    const more = { default: { host: "a", user: "b" }, patternProperties: { "^x-": true } };
    assertVerdict(host(more), withPort(host(more)), "compatible");
  });

  test("where it accepts any value", () => {
    const open = { additionalProperties: true };
    assertVerdict(host(open), object({ host: string, port: { title: "Port" } }, open), "compatible");
  });

  test("where only another variant's example has it", () => {
    const union = (local) => ({
      oneOf: [variant("remote", { port: string }), local],
      examples: [{ kind: "remote", port: "http" }],
    });
    assertVerdict(union(variant("local")), union(withPort(variant("local"))), "compatible");
  });
});

test("the message says why a new optional property breaks", () => {
  const open = host({ additionalProperties: true });
  assert.deepEqual(messages(open, withPort(open)), [
    "`port` is a new optional property. The old version allowed values for it that the new one refuses.",
  ]);
});
