import assert from "node:assert/strict";
import { test } from "node:test";
import { checkSchema } from "../../../src/schema/check.js";
import { examplesOf } from "../../../src/schema/examples.js";
import { shapeOf } from "../../../src/schema/shape-of.js";
import { resolveTarget, targetOf } from "../../../src/schema/target.js";
import { validate } from "../../../src/schema/validate.js";
import { registryOf } from "../support.js";
import { API, json, loan, openApi, ref } from "./support.js";

function opened(description, others = {}) {
  const registry = registryOf({ [API]: description, ...others });
  const node = (key) => resolveTarget(registry, `api#${key}`).node;
  return {
    registry,
    node,
    keys: registry.load(API).entries.map(({ key }) => key),
    faults: (key, value) => validate(node(key), value).map(({ pointer, missing }) => missing ?? pointer),
    examples: (key) => examplesOf(node(key)).map(({ name, value }) => [name, value]),
    findings: () => checkSchema(registry, API).map(({ code, pointer }) => `${code} ${pointer}`),
  };
}

const whole = { type: "integer" };

test("each JSON body is an entry, however the operation reaches it", () => {
  const problem = { content: { "application/problem+json; charset=utf-8": { schema: whole } } };
  const api = opened(
    openApi(
      {},
      {
        paths: {
          "/loans/{id}": { $ref: "#/components/pathItems/One" },
          "/a": {
            put: {
              operationId: "loans/renew",
              requestBody: { content: { "text/csv": { schema: whole } } },
              responses: {
                200: { content: { "*/*": { schema: whole } } },
                400: { content: { ...problem.content, ...json({ type: "array" }).content } },
                404: { $ref: "#/components/responses/Gone" },
                "x-note": 1,
              },
              callbacks: { due: { "{$url}": { post: { requestBody: json(whole) } } } },
            },
          },
        },
        webhooks: { lost: { post: { requestBody: json(whole) } } },
        components: {
          responses: { Gone: problem },
          pathItems: { One: { get: { responses: { "4XX": { $ref: "#/components/responses/Gone" } } } } },
        },
      },
    ),
  );
  assert.deepEqual(api.keys, [
    ...["getLoansById.4XX", "loans-renew.200", "loans-renew.400", "loans-renew.400.problem+json"],
    ...["loans-renew.404", "postDue.request", "postLost.request"],
  ]);
  for (const key of api.keys) assert.equal(targetOf(api.node(key)), `api#${key}`);
  assert.deepEqual([api.faults("loans-renew.404", "x"), api.faults("getLoansById.4XX", 1)], [[""], []]);
  assert.deepEqual(api.findings(), []);
});

test("a request needs nothing read-only and a response nothing write-only, at any depth", () => {
  const schemas = {
    Loan: loan(),
    Cart: {
      allOf: [
        { properties: { at: { readOnly: true }, loans: { items: ref("Loan") } } },
        { required: ["at"] },
      ],
    },
  };
  const post = { operationId: "fill", requestBody: json(ref("Cart")), responses: { 200: json(ref("Cart")) } };
  const api = opened(openApi(schemas, { paths: { "/carts": { post } } }));
  const value = { loans: [{ days: 1 }] };
  assert.deepEqual(api.faults("fill.request", value), ["pin"]);
  assert.deepEqual(api.faults("fill.200", value), ["at", "id"]);
  assert.deepEqual(api.faults("Cart", value), ["at", "id", "pin"]);
  assert.equal(
    shapeOf(api.node("fill.request")).properties.find(({ name }) => name === "at").required,
    false,
  );
});

test("nullable and exclusive flags belong to OpenAPI 3.0, also under a pointer", () => {
  const schemas = {
    Note: { type: "string", nullable: true },
    Grade: { type: "string", nullable: true, enum: ["a"] },
    Fee: { type: "number", minimum: 0, exclusiveMinimum: true },
  };
  const early = opened(openApi(schemas, {}));
  assert.deepEqual(early.findings(), []);
  assert.deepEqual(shapeOf(early.node("Note")).types, ["string", "null"]);
  assert.deepEqual(
    [early.faults("/components/schemas/Note", null), early.faults("Grade", null), early.faults("Fee", 0)],
    [[], [""], [""]],
  );
  const late = opened({ ...openApi(schemas, {}), openapi: "3.1.0" });
  assert.deepEqual(late.faults("Note", null), [""]);
  assert.deepEqual(late.findings(), [
    "schema-invalid /components/schemas/Fee/exclusiveMinimum",
    "unknown-keyword /components/schemas/Note/nullable",
  ]);
});

test("a discriminator picks the branch whose mistakes are reported", () => {
  const api = opened(
    openApi(
      {
        Tool: {
          oneOf: [ref("Saw"), ref("Drill")],
          discriminator: { propertyName: "kind", mapping: { d: "#/components/schemas/Drill" } },
        },
        Saw: { required: ["teeth"], properties: { teeth: whole } },
        Drill: { required: ["bits", "watts"] },
      },
      {},
    ),
  );
  assert.deepEqual(api.faults("Tool", { kind: "d", teeth: "x" }), ["bits", "watts"]);
  assert.deepEqual(api.faults("Tool", { kind: "Saw", bits: 1 }), ["teeth"]);
});

test("examples come from the media type, or else from the schema", () => {
  const examples = {
    short: { value: 1 },
    long: { $ref: "#/components/examples/Long" },
    far: { externalValue: "x" },
  };
  const post = {
    operationId: "a",
    requestBody: json(ref("Days"), { examples }),
    responses: { 200: json(ref("Days")) },
  };
  const api = opened(
    openApi(
      { Days: { ...whole, example: 7 } },
      { paths: { "/a": { post } }, components: { examples: { Long: { dataValue: 28 } } } },
    ),
  );
  assert.deepEqual(api.examples("a.request"), [
    ["short", 1],
    ["long", 28],
  ]);
  assert.deepEqual(api.examples("a.200"), [[undefined, 7]]);
});

test("Swagger keeps a request in a parameter, and says apart what is JSON", () => {
  const body = { in: "body", name: "b", schema: { $ref: "#/definitions/Note" } };
  const api = opened({
    swagger: 2,
    parameters: { body },
    definitions: { Note: { type: "string", "x-nullable": true } },
    paths: {
      "/notes": {
        parameters: [{ $ref: "#/parameters/body" }],
        post: {
          responses: {
            200: { schema: whole, examples: { "application/json": 3, "text/csv": "3" } },
            206: { schema: { type: "file" } },
          },
        },
        put: { consumes: ["application/xml"], responses: {} },
      },
    },
  });
  assert.deepEqual(api.keys, ["Note", "postNotes.request", "postNotes.200"]);
  assert.deepEqual(
    [api.faults("postNotes.request", null), api.examples("postNotes.200"), api.findings()],
    [[], [[undefined, 3]], []],
  );
});

test("AsyncAPI 2: each JSON Schema payload is an entry, and Avro is left alone", () => {
  const avro = { schemaFormat: "application/vnd.apache.avro;version=1.9.0", payload: ref("Record") };
  const api = opened({
    asyncapi: "2.6.0",
    channels: {
      "loans/ended": {
        subscribe: {
          message: {
            oneOf: [{ $ref: "#/components/messages/Ended" }, { name: "Late", payload: whole }, avro],
          },
        },
        publish: { message: { payload: whole } },
      },
    },
    components: {
      schemas: { Ended: whole, Late: { type: "string" }, Record: { type: "record", fields: [] } },
      messages: { Ended: { payload: ref("Ended"), examples: [{ name: "soon", payload: 2 }] } },
    },
  });
  assert.deepEqual(api.keys, ["Ended", "Late", "publishLoansEnded", "Late.payload"]);
  assert.deepEqual([api.examples("Ended"), api.findings()], [[["soon", 2]], []]);
});

test("AsyncAPI 3: a payload may name its format", () => {
  const wrapped = (schemaFormat, schema) => ({ payload: { schemaFormat, schema } });
  const messages = {
    Plain: { payload: whole },
    Open: wrapped("application/vnd.oai.openapi;version=3.0.0", { ...whole, nullable: true }),
    Proto: wrapped("application/vnd.google.protobuf;version=3", "message A {}"),
  };
  const api = opened({ asyncapi: "3.0.0", channels: { loans: { messages } } });
  assert.deepEqual(api.keys, ["Plain", "Open"]);
  assert.deepEqual([api.faults("Plain", null), api.faults("Open", null), api.findings()], [[""], [], []]);
});

test("the parts of a split description take its dialect, and are no schemas themselves", () => {
  const api = opened(openApi({}, { paths: { "/loans": { $ref: "paths/loans.json" } } }), {
    "schemas/paths/loans.json": { post: { operationId: "add", requestBody: { $ref: "../body.json" } } },
    "schemas/body.json": { required: true, ...json({ properties: { loan: { $ref: "loan.json" } } }) },
    "schemas/loan.json": { ...loan(), nullable: true },
  });
  assert.deepEqual(
    [api.faults("add.request", { loan: null }), api.faults("add.request", { loan: {} })],
    [[], ["pin", "days"]],
  );
  assert.deepEqual([api.registry.load("schemas/body.json").entries, api.findings()], [[], []]);
});

test("each malformed part is reported where it stands, and the rest is read", () => {
  const get = { responses: { 200: json("Loan"), 201: json(whole), 404: { $ref: "#/nowhere" } } };
  const api = opened(
    openApi({ Bad: 3, Good: whole }, { paths: { "/a": [], "/b": { get }, "/c": { $ref: "#/paths/~1c" } } }),
  );
  assert.deepEqual(api.keys, ["Good", "getB.201"]);
  assert.deepEqual(api.findings().sort(), [
    "ref-unresolved /paths/~1b/get/responses/404/$ref",
    "schema-invalid /components/schemas/Bad",
    "schema-invalid /paths/~1a",
    "schema-invalid /paths/~1b/get/responses/200/content/application~1json/schema",
    "schema-invalid /paths/~1c/$ref",
  ]);
});

test("components whose names differ only in what a target cannot hold get a key each", () => {
  const api = opened(openApi({ "Pet Owner": whole, "Pet-Owner": whole, "Pet/Owner": whole }, {}));
  assert.deepEqual(
    api.keys.map((key) => [key, api.node(key).pointer]),
    [
      ["Pet-Owner-2", "/components/schemas/Pet Owner"],
      ["Pet-Owner", "/components/schemas/Pet-Owner"],
      ["Pet-Owner-3", "/components/schemas/Pet~1Owner"],
    ],
  );
});
