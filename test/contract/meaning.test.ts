import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { defineContract } from "../../src/contract/index.js";
import { checkSchema } from "../../src/schema/check.js";
import { Registry } from "../../src/schema/registry.js";
import { integer, lines, listOf, record, text } from "./support.js";

const state = { enum: ["ready", "failed"] };
const members = {
  state,
  "ovens?": integer,
  "lit?": { type: "boolean" },
  trays: listOf(record({ tray: text, state })),
  "notes?": text,
};
const HEAD = "| Tray | State |\n|-|-|\n";
const template = `## BAKE\n**State:** {{state}}\n**Ovens:** {{ovens}} hot\n**Lit:** {{lit}}\n### Trays\n${HEAD}{{#each trays}}\n| {{tray}} | {{state}} |\n{{/each}}\n### Notes\n{{notes}}\n`;
const lenient = defineContract(record(members), { template });
const careful = defineContract(record(members, { "x-remarks": "refuse" }), { template });
const reply = (status = "ready", more = "") =>
  `## BAKE\n**State:** ${status}\n### Trays\n${HEAD}| rye | ready |\n${more}`;
const seen = ({ findings }) => findings.map(({ severity, line }) => `${severity}@${line}`);
const errors = ({ findings }) =>
  findings.filter(({ severity }) => severity === "error").map(({ code, line }) => `${code}@${line}`);

describe("a remark", () => {
  test("in any language is a warning, and an error under x-remarks or lossless", () => {
    for (const status of [
      "ready (supuestamente)",
      "ready（未测试）",
      "ready — nur teilweise",
      "ready (3/4)",
      "ready ⚠️",
      "ready (0/0)",
      "ready (2 s) (wohl)",
      "ready\n(wohl)",
      "ready\n**Ovens:** 2 hot (wohl)",
      "ready\n**Lit:** yes (wohl)",
    ]) {
      const line = status.includes("**") ? 3 : 2;
      assert.ok(seen(lenient.parse(reply(status))).includes(`warning@${line}`), status);
      assert.equal(lenient.parse(reply(status), { lossless: true }).data, undefined, status);
      assert.deepEqual(errors(careful.parse(reply(status))), [`data-invalid@${line}`], status);
    }
  });

  test("that is a count that agrees, a duration or a code span is only form", () => {
    for (const status of ["ready (4/4)", "ready (0 failed, 1m 20s)", "ready — `make bread`", "✅ Ready"])
      assert.deepEqual(seen(careful.parse(reply(status), { lossless: true })), ["note@2"], status);
  });

  test("that denies, sets a condition or names another value is always refused", () => {
    for (const status of [
      "ready (it was never tried)",
      "ready — unless it rains",
      "ready (2 errors)",
      "ready\nfailed",
      "ready\n\n**Failed**",
      "ready\n(not yet)",
    ])
      assert.deepEqual(errors(lenient.parse(reply(status))), ["data-invalid@2"], status);
  });

  test("is refused with the place where it belongs", () => {
    assert.match(
      careful.feedback(careful.parse(reply("ready (wohl)")).findings),
      /Line 2: .*put the remark in notes/,
    );
  });

  test("is judged by the nearest x-remarks", () => {
    const schema = record(
      { ...members, state: { ...state, "x-remarks": "allow" } },
      { "x-remarks": "refuse" },
    );
    const contract = defineContract(schema, { template });
    assert.deepEqual(seen(contract.parse(reply("ready (wohl)", "| oat | ready (wohl) |"))), [
      "warning@2",
      "error@7",
    ]);
  });
});

describe("unread text that is plainly data", () => {
  const REFUSED = {
    "a table under another heading": [
      reply("ready", `\n### Late\n${HEAD}| oat | failed |\n`),
      "return-ambiguous@9",
    ],
    "a table in free text": [
      reply("ready", `### Notes\nAlso:\n\n${HEAD}| oat | failed |\n`),
      "return-ambiguous@10",
    ],
    "a table before the return": [`${HEAD}| oat | failed |\n\n${reply()}`, "return-ambiguous@1"],
    "another value before the return": [`**State:** failed\n${reply()}`, "return-ambiguous@1"],
    "another value after its fence": [`~~~\n${reply()}~~~\n**State:** failed\n`, "return-ambiguous@9"],
    "a second return in a fence": [`${reply()}\n~~~\n${reply("failed")}~~~\n`, "return-ambiguous@9"],
    "a field that counts failures": [reply("ready\n**Failed loaves:** 2"), "data-invalid@3"],
    "a column with a cross": [
      reply().replace(HEAD, "| Tray | State | Crust |\n|-|-|-|\n").replace("| ready |", "| ready | ❌ |"),
      "data-invalid@4",
    ],
  };
  for (const [name, [given, error]] of Object.entries(REFUSED))
    test(`is refused: ${name}`, () => assert.deepEqual(errors(lenient.parse(given as string)), [error]));

  test("is read where a table goes on", () => {
    for (const heading of ["", "### Trays (2 of 2)\n", "#### Night shift\n"]) {
      const { data } = lenient.parse(
        reply("ready", `\n${heading}${HEAD}| oat | failed |\n\n${HEAD}| spelt | ready |\n`),
      );
      assert.deepEqual(
        (data as { trays: { tray: string }[] }).trays.map(({ tray }) => tray),
        ["rye", "oat", "spelt"],
      );
    }
  });

  test("is not found in a field that reports nothing", () => {
    assert.deepEqual(seen(lenient.parse(reply("ready\n**Errors:** 0\n**Blockers:** none"))), [
      "warning@3",
      "warning@4",
    ]);
  });
});

test("thinking is never the return", () => {
  const draft = reply();
  for (const thought of [
    `<think>\n${draft}</think>`,
    `Hm. <thinking>\n~~~\n${draft}</thinking>`,
    `${draft}</think>`,
  ]) {
    const { data } = lenient.parse(`${thought}\n~~~\n${reply("failed")}~~~\n`, { lossless: true });
    assert.equal((data as { state: string }).state, "failed", thought);
  }
  assert.deepEqual(errors(lenient.parse(`<think>\n${draft}`)), ["return-missing@1"]);
  const quoted = lenient.parse(reply("ready", lines("### Notes", "~~~", "<think>", "~~~")), { strict: true });
  assert.equal((quoted.data as { notes: string }).notes, "~~~\n<think>\n~~~");
});

test("a reply that is only a JSON fence is the data", () => {
  const fenced = (json: string) => lines("```json", json, "```");
  assert.deepEqual(lenient.parse(fenced('{"state": "ready", "trays": []}')).data, {
    state: "ready",
    trays: [],
  });
  assert.deepEqual(errors(lenient.parse(fenced('{"trays": [],\n"state": "odd"}'))), ["data-invalid@3"]);
  assert.deepEqual(errors(lenient.parse(`${fenced('{"state": "ready", "trays": []}')}Or not.\n`)), [
    "return-missing@1",
  ]);
});

test("a schema is warned of routes without x-remarks, and of a placeholder that lacks a value", () => {
  const warned = (schema) => {
    const registry = new Registry();
    return checkSchema(registry, registry.add(schema).file).map(
      ({ severity, message }) => `${severity}: ${message}`,
    );
  };
  const routed = { "x-routes": [{ when: "true", next: "go" }] };
  assert.match(warned(routed).join(), /^warning: .*no "x-remarks"/);
  assert.deepEqual(warned({ ...routed, properties: { a: { "x-remarks": "allow" } } }), []);
  assert.match(
    warned({ enum: ["a", "b", "c d"], "x-placeholder": "{a | b}" }).join(),
    /^warning: .*but not "c d"/,
  );
  assert.deepEqual(warned({ enum: ["a", "b", "c d"], "x-placeholder": "{a | b | c d}" }), []);
});

const scan = defineContract(record({ "count?": integer, "note?": text, "openThreats?": listOf(text) }), {
  template:
    "## Scan\n**Count:** {{count}}\n**Note:** {{note}}\n### Threats\n{{#each openThreats}}\n- {{this}}\n{{/each}}\n",
});
const warnings = ({ findings }) =>
  findings
    .filter(({ severity }) => severity === "warning")
    .map(({ line, column, message }) => `${line}:${column} ${message}`);

test("a sentence means an empty list without a warning only if it says no more than that", () => {
  const parse = (sentence: string) => scan.parse(lines("## Scan", "### Threats", sentence));
  for (const sentence of ["No threats.", "No open threats were found."])
    assert.deepEqual([parse(sentence).data, warnings(parse(sentence))], [{ openThreats: [] }, []]);
  for (const [sentence, remark] of [
    ["No critical threats.", "critical"],
    ["No threats were checked.", "checked"],
    ["No time to look for threats.", "time to look for"],
  ])
    assert.deepEqual(warnings(parse(sentence)), [`3:1 The remark "${remark}" was not read.`]);
  assert.deepEqual(parse("No threats except one.").data, { openThreats: ["No threats except one."] });
});

test("a symbol of doubt on a number or on an empty list is a remark", () => {
  const parse = (...body: string[]) => warnings(scan.parse(lines("## Scan", ...body)));
  assert.deepEqual(parse("**Count:** 3 ❓"), ['2:12 The remark "❓" on count was not read.']);
  assert.deepEqual(parse("**Count:** ⚠️ 3 (2 s)"), ['2:12 The remark "⚠" on count was not read.']);
  assert.deepEqual(parse("### Threats", "❓ None"), ['3:1 The remark "❓" was not read.']);
  assert.deepEqual(parse("**Count:** ❌ 3", "### Threats", "✅ None"), []);
});

test("a tag that may only be mentioned does not take the rest of the return in silence", () => {
  const parse = (...body: string[]) => scan.parse(lines("## Scan", ...body));
  const unread = "The text from this tag on was taken for the model's thinking, and was not read.";
  assert.deepEqual(warnings(parse("**Note:** strip <think>", "### Threats", "- a")), [`2:17 ${unread}`]);
  assert.deepEqual(warnings(parse("**Note:** strip <think>", "### Threats", "- </think>")), [
    `2:17 ${unread}`,
  ]);
  assert.deepEqual(warnings(parse("### Threats", "- a", "<think> is open", "- b")), [`4:1 ${unread}`]);
  const closed = parse("### Threats", "- a", "<think>Any more?</think>", "- b");
  assert.deepEqual([closed.data, seen(closed)], [{ openThreats: ["a", "b"] }, ["note@4"]]);
});
