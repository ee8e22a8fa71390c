import assert from "node:assert/strict";
import { test } from "node:test";
import { Client } from "@modelcontextprotocol/client";
import { InMemoryTransport, McpServer } from "@modelcontextprotocol/server";
import { generateText, Output } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { Ajv } from "ajv";
import { Ajv2020 } from "ajv/dist/2020.js";
import { defineContract } from "../../src/contract/index.js";
import { builtIn, NAMES } from "./built-ins.js";

const analysis = await builtIn("gavel-analysis");
const all = await Promise.all(NAMES.map(builtIn));
const valid = analysis.example("done");
const breaksRule = { ...valid, nextAction: "Wait." };

const modelSaying = (answer) =>
  new MockLanguageModelV3({
    doGenerate: async () => ({
      content: [{ type: "text", text: JSON.stringify(answer) }],
      finishReason: { unified: "stop", raw: "stop" },
      usage: { inputTokens: {}, outputTokens: {} },
      warnings: [],
    }),
  });
const ask = (model, schema) => generateText({ model, prompt: "Report.", output: Output.object({ schema }) });

test("the AI SDK takes a contract, and runs its rules", async () => {
  const model = modelSaying(valid);
  assert.deepEqual((await ask(model, analysis.contract)).output, valid);
  assert.ok(model.doGenerateCalls[0].responseFormat.schema.definitions.rootCause.enum.includes("seed"));
  await assert.rejects(ask(modelSaying(breaksRule), analysis.contract), ({ cause }) =>
    cause.message.includes("names-implementer"),
  );
});

test("the AI SDK takes a provider's schema, and gets the contract's data", async () => {
  const model = modelSaying({ ...valid, changes: null, verification: null });
  const strict = analysis.contract.providerSchema("openai");
  assert.deepEqual((await ask(model, strict)).output, valid);
  assert.deepEqual(model.doGenerateCalls[0].responseFormat.schema, strict.schema);
});

test("an MCP tool takes each built-in as its input and its output", async () => {
  const server = new McpServer({ name: "reports", version: "1.0.0" });
  for (const { name, contract } of all) {
    server.registerTool(name, { inputSchema: contract, outputSchema: contract }, (data) => ({
      content: [],
      structuredContent: data,
    }));
  }
  const client = new Client({ name: "caller", version: "1.0.0" });
  const [near, far] = InMemoryTransport.createLinkedPair();
  await Promise.all([server.connect(far), client.connect(near)]);
  try {
    assert.equal((await client.listTools()).tools.length, all.length);
    for (const { name, schema } of all) {
      const [example] = schema.examples;
      assert.deepEqual((await client.callTool({ name, arguments: example })).structuredContent, example);
    }
    const refused = await client.callTool({ name: analysis.name, arguments: breaksRule });
    assert.equal(refused.isError, true);
    assert.match(refused.content[0].text, /names-implementer/);
  } finally {
    await client.close();
  }
});

test("an issue has the path of its value", () => {
  const { validate } = defineContract({ properties: { rows: { items: { type: "integer" } } } })["~standard"];
  assert.deepEqual(validate({ rows: [1, "x"] }).issues[0].path, ["rows", 1]);
});

test("a built-in's schema needs no other file, and keeps its rules", () => {
  const alone = defineContract(analysis.contract.schema);
  assert.equal(alone.route(valid), "implement");
  assert.equal(alone.validate({ ...valid, rootCause: "luck" }).ok, false);
  assert.equal(alone.validate(breaksRule).ok, false);
  const gavel = all.find(({ name }) => name === "gavel-result");
  assert.deepEqual(gavel.contract.schema, gavel.schema);
});

test("a schema means the same in each draft that an SDK asks for", () => {
  const contract = defineContract(
    { properties: { pair: { $ref: "https://example.com/old.json", minItems: 1 }, next: { $ref: "#" } } },
    {
      refs: {
        "https://example.com/old.json": {
          $schema: "http://json-schema.org/draft-04/schema#",
          items: [
            { minimum: 0, exclusiveMinimum: true },
            { dependencies: { a: ["b"], c: { required: ["d"] } } },
          ],
          additionalItems: false,
        },
      },
    },
  );
  const { input } = contract["~standard"].jsonSchema;
  const checks = [
    new Ajv({ strict: false }).compile(input({ target: "draft-07" })),
    new Ajv2020({ strict: false }).compile(input({ target: "draft-2020-12" })),
  ];
  const pairs = [[1], [1, { a: 1, b: 1 }], [], [0], [1, { a: 1 }], [1, { c: 1 }], [1, {}, 2]];
  for (const check of checks) {
    const verdicts = pairs.map((pair) => check({ next: { pair } }));
    assert.deepEqual(verdicts, [true, true, false, false, false, false, false]);
  }
  assert.throws(() => input({ target: "openapi-3.0" }), /no schema for "openapi-3.0"/);
});

test("the guide follows the blank with the fields and the rules", () => {
  const { contract } = all.find(({ name }) => name === "gavel-result-envelope");
  const guided = contract.template("ci", { guide: true });
  assert.ok(guided.startsWith(contract.template("ci")));
  assert.match(
    guided,
    /^- `clusters\[\]\.count` \(required\): How many .* A whole number\. Limits: at least 1\.$/m,
  );
  assert.match(guided, /`FLAKY` \(The failure comes and goes/);
  assert.match(guided, /^- failed must be at most total$/m);
  assert.doesNotMatch(guided, /`findings/);
});

test("the guide says which variant a field belongs to", () => {
  const { contract } = all.find(({ name }) => name === "gavel-result-envelope");
  const lists = contract.template(undefined, { guide: true }).split(/^(?=Fields|Rules)/m);
  const headsOver = (path) =>
    lists.filter((list) => list.includes(`- \`${path}\` (`)).map((list) => list.split(" (")[0]);
  assert.deepEqual(headsOver("findings"), ['Fields of the form "audit"']);
  assert.ok(headsOver("clusters").includes('Fields of the form "ci"'));
});

/** Whether each value of `part` is in `whole`, at the same place. */
const isPartOf = (part, whole) =>
  typeof part === "object" && part !== null
    ? Object.keys(part).every((key) => isPartOf(part[key], whole?.[key]))
    : part === whole;

for (const { name, contract, schema } of all) {
  test(`${name}: no partial value turns out different`, () => {
    for (const example of schema.examples.slice(0, 3)) {
      const text = contract.render(example);
      for (const { index } of text.matchAll(/\n/g)) {
        const { partial } = contract.parsePartial(text.slice(0, index + 4));
        assert.ok(isPartOf(partial, example), `${JSON.stringify(partial)}\n${text.slice(0, index + 4)}`);
      }
      assert.ok(Object.keys(contract.parsePartial(text).partial).length > 1, text);
    }
  });
}

test("a partial value waits until nothing can add to it", () => {
  const contract = defineContract(
    {
      type: "object",
      properties: { count: { type: "integer" }, why: { type: "string" }, state: { enum: ["up"] } },
    },
    { template: "## PING\n**Count:** {{count}}\n### Why\n{{why}}\n### End\n**State:** {{state}}\n" },
  );
  const soFar = (text) => contract.parsePartial(text);
  assert.deepEqual(soFar("## PING\n**Count:** 1"), { partial: {} });
  assert.deepEqual(soFar("<think>\n## PING\n**Count:** 1\n"), { partial: {} });
  const start = "## PING\r\n**Count:** 12\r\n### Why\r\nOne.\r\n\r\n";
  assert.deepEqual(soFar(start).partial, { count: 12 });
  assert.deepEqual(soFar(`${start}Two.\n### End\n**State:** down\n`).partial, {
    count: 12,
    why: "One.\n\nTwo.",
  });
});
