import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { adoption, railway } from "../../support/adoption.js";
import { fenced, pretty, TestProject } from "../../support/project.js";

const text = { type: "string" };
const count = { type: "integer" };
const object = (properties, required = [], more = {}) => ({ type: "object", properties, required, ...more });
const closed = (properties, required) => object(properties, required, { additionalProperties: false });

function adopt(schemas, doc, file = "docs/page.md") {
  const files = Object.entries(schemas).map(([name, schema]) => [`schemas/${name}.json`, schema]);
  return adoption(new TestProject({ ...Object.fromEntries(files), [file]: doc }));
}

describe("among events that differ by a tag", () => {
  const event = (eventType, more = {}) =>
    object({ head: object({ eventType, sentAt: text }), train: closed({ trainNumber: text, ...more }) });
  const schemas = {
    arrived: event({ const: "org.rail.train.arrived.2.1.0" }, { platformName: text }),
    departed: event({ enum: ["org.rail.train.departed.2.1.0"] }),
    vendor: event({ type: "string", pattern: "^org\\.railx\\." }),
  };
  const message = (eventType, more) => ({
    head: { eventType, sentAt: "noon" },
    train: { trainNumber: "9", ...more },
  });

  for (const [name, value, ...expected] of [
    [
      "a stale version finds its own",
      message("org.rail.train.departed.1.0.0"),
      "check departed",
      "data-invalid",
    ],
    ["a typo finds its own", message("org.rail.train.departd.2.1.0"), "check departed", "data-invalid"],
    [
      "the tag beats a key that only a sibling has",
      message("org.rail.train.departed.2.1.0", { platformName: "B" }),
      "check departed",
      "data-invalid",
    ],
    ["a pattern takes its own namespace", message("org.railx.tea.served"), "check vendor"],
    ["an event of no known kind is left alone", message("org.rail.train.washed.2.1.0")],
  ])
    test(name, async () => assert.deepEqual(await adopt(schemas, fenced(value)), expected));
});

test("a page is about the schema that it is named after", async () => {
  const onArrival = { type: "array" };
  const schemas = {
    "signalBox.base": object({ onArrival }),
    signalBoxPlugin: object({ onArrival, id: text }),
  };
  const doc = fenced({ onArrival: ["ring"] });
  assert.deepEqual(await adopt(schemas, doc, "docs/signalboxjson.md"), ["check signalBox.base"]);
  assert.deepEqual(await adopt(schemas, doc, "docs/signal-box-plugins.md"), ["check signalBoxPlugin"]);
});

test("a page about a sibling format that has no schema is left alone", async () => {
  const schemas = { "depot-plugin": closed({ shortName: text, loadOrder: count, entryPoint: text }) };
  const doc = (file) =>
    `All about \`${file}\`.\n\n## Use\n\n${fenced({ shortName: "a", loadOrder: 1, tint: 2 })}`;
  assert.deepEqual(await adopt(schemas, doc("depot-theme.json"), "docs/depot-themes.md"), []);
  assert.deepEqual(await adopt(schemas, doc("depot-plugin.json"), "docs/depot-themes.md"), [
    "check depot-plugin",
    "data-invalid",
  ]);
});

describe("beside many frozen copies", () => {
  const release = (type) => object({ platformName: text, coachNumber: { type } });
  const copies = Array.from({ length: 28 }, (_, minor) => [
    `1.${minor}.0/stop`,
    release(["string", "integer"]),
  ]);
  const schemas = { ...Object.fromEntries(copies), "latest/stop": release("integer") };
  const block = (coachNumber) => fenced({ platformName: "B", coachNumber });
  for (const [name, doc, ...expected] of [
    ["latest is chosen", block(3), "check schemas/latest/stop.json"],
    [
      "latest is chosen though only the copies pass",
      block("3"),
      "check schemas/latest/stop.json",
      "data-invalid",
    ],
    [
      "a copy is chosen where the page names it",
      `## In 1.4.0\n\n${block("3")}`,
      "check schemas/1.4.0/stop.json",
    ],
  ])
    test(name, async () => assert.deepEqual(await adopt(schemas, doc), expected));
});

test("a call's arguments are held to the schema that the call names", async () => {
  const fields = { coachNumber: count, seatNumber: count };
  const schemas = {
    seat: object({ ...fields, byWindow: {} }),
    "reserve-seat-request": closed(fields),
  };
  const call = { tool: "reserve_seat", arguments: { coachNumber: 1, seatNumber: 2, byWindow: true } };
  assert.deepEqual(await adopt(schemas, fenced(call)), [
    "check reserve-seat-request within=/arguments",
    "data-invalid",
  ]);
});

test("a map of free-form values is not held to a schema whose keys are only near", async () => {
  const schemas = {
    depot: object({ installedPlugins: { type: "object" } }),
    plugin: closed({ settings: {}, version: text }),
  };
  const value = { installedPlugins: { a: { settingA: 1, settingB: 2, version: "1" } } };
  assert.deepEqual(await adopt(schemas, fenced(value)), ["check depot"]);
});

describe("partial", () => {
  const route = object({ fromStation: text, toStation: text, viaStation: text, lineCode: text }, [
    "fromStation",
    "toStation",
    "viaStation",
    "lineCode",
  ]);
  const schemas = {
    delay: object(
      { delayId: text, lateTrain: object({ trainNumber: text, minutesLate: count }, ["minutesLate"]) },
      ["lateTrain"],
    ),
    timetable: object({ seasonName: text, nightRoute: route, dayRoute: route }, ["seasonName"]),
  };
  test("does not hide what a whole message lacks deep down", async () => {
    const doc = fenced({ delayId: "d", lateTrain: { trainNumber: "9" } });
    assert.deepEqual(await adopt(schemas, doc), ["check delay", "data-invalid"]);
  });
  test("is given to a block that shows one complete section", async () => {
    const nightRoute = { fromStation: "A", toStation: "B", viaStation: "C", lineCode: "N" };
    const doc = `Use \`nightRoute\` for sleepers:\n\n${fenced({ nightRoute })}`;
    assert.deepEqual(await adopt(schemas, doc), ["check timetable partial"]);
  });
});

describe("in a tool's settings", () => {
  const schemas = {
    yard: closed(
      { shuntSpeed: count, trackCount: count, onClose: text, logLevel: { enum: ["low", "high"] } },
      [],
      {},
    ),
  };
  schemas.yard.$id = "https://example.com/3.0.1/yard.json";
  const yaml = (line) => fenced(`shuntSpeed: 5\ntrackCount: 2\n${line}`, "yaml");
  const lacksComma = pretty({ shuntSpeed: 5, trackCount: 2 }).replace(",", "");
  const expression = ["$", "{ .gate }"].join("");
  for (const [name, doc, ...expected] of [
    ["a list of the choices is left alone", yaml("logLevel: [low, high]")],
    ["a list of other values is drift", yaml("logLevel: [low, loud]"), "check yard", "data-invalid"],
    ["the old way is left alone, with its version", `## Before (3.0)\n\n${yaml("onClose: 1")}`],
    ["the old way is left alone though it passes", `## Settings (old)\n\n${yaml("onClose: a")}`],
    [
      "an expression on another line does not excuse broken YAML",
      yaml(`logLevel: a: b\nonClose: ${expression}`),
      "check yard",
      "data-syntax",
    ],
    ["an expression that breaks the YAML does", yaml(`onClose: ${expression.replace(".gate", "a: b")}`)],
    [
      "JSON in a javascript fence may lack a comma",
      fenced(lacksComma, "javascript"),
      "check yard",
      "data-syntax",
    ],
  ])
    test(name, async () => assert.deepEqual(await adopt(schemas, doc), expected));
});

test("a schema with a reference that cannot be followed still gets its own blocks", async () => {
  const fields = object({ wagonClass: text, axleCount: count, builtIn: count }, ["builtIn"]);
  const schemas = {
    wagon: { allOf: [{ $ref: "https://example.com/vehicle.json" }, fields] },
    engine: fields,
  };
  const doc = fenced({ wagonClass: "Z", axleCount: 4 });
  assert.deepEqual(await adopt(schemas, doc, "docs/wagons.md"), ["check wagon partial", "ref-unresolved"]);
});

test("a misspelt key is not hidden by calling the block an excerpt of a larger schema", async () => {
  const properties = { cabinCode: {}, deckLevel: {}, berthCount: {} };
  const files = {
    "schemas/cabin.json": { properties, required: Object.keys(properties) },
    "schemas/suite.json": {
      properties: { ...properties, balcony: {}, steward: {} },
      required: [...Object.keys(properties), "balcony", "steward"],
    },
  };
  const block = fenced({ cabincode: "A1", deckLevel: 2, berthCount: 4 });
  assert.deepEqual(await adoption(railway(block, files)), ["check cabin", "data-invalid"]);
});

test("a block that lacks the tag of a union is an excerpt", async () => {
  const variant = (kind, more) => ({
    properties: { kind: { const: kind }, trackSection: {}, validFrom: {}, issuedBy: {}, approvedBy: {} },
    required: ["kind", "trackSection", "validFrom", "issuedBy", "approvedBy", ...more],
  });
  const files = { "schemas/notice.json": { oneOf: [variant("works", ["crew"]), variant("closure", [])] } };
  const block = fenced({ trackSection: "A", validFrom: "May", issuedBy: "Lin", approvedBy: "Ada" });
  assert.deepEqual(await adoption(railway(block, files)), ["check notice partial"]);
});

test("a payload is held to its own definition where the envelope lets any pass", async () => {
  const delay = { properties: { trainNumber: {}, delayMinutes: { type: "integer" }, platformChange: {} } };
  const params = { anyOf: [{ $ref: "#/$defs/delay" }, { $ref: "#/$defs/extension" }] };
  const wire = {
    properties: { jsonrpc: { const: "2.0" }, method: {}, params },
    $defs: { delay, extension: {} },
  };
  const block = {
    jsonrpc: "2.0",
    method: "delay",
    params: { trainNumber: 7, delayMinutes: "5", platformChange: 2 },
  };
  assert.deepEqual(await adoption(railway(fenced(block), { "schemas/wire.json": wire })), [
    "check wire#/$defs/delay within=/params",
    "data-invalid",
  ]);
});

test("a TOML table whose only key is misspelt is matched, like the others on its page", async () => {
  const toml = (line) => fenced(`[signalBox]\n${line}`, "toml");
  const box = { properties: { leverCount: {}, blockBell: {} }, additionalProperties: false };
  const files = { "schemas/yard.json": { properties: { signalBox: box } } };
  const doc = ["leverCount = 4", "blockBell = true", "levrCount = 4"].map(toml).join("\n");
  assert.deepEqual(await adoption(railway(doc, files)), [...Array(3).fill("check yard"), "data-invalid"]);
});

test("sections that share only their names, and environment variables, are left alone", async () => {
  const box = { properties: { "lever-count": {}, "block-bell": {} }, additionalProperties: false };
  const properties = { signalBox: box, goodsShed: box, "shunting-speed-limit": {} };
  const files = { "schemas/yard.json": { properties, additionalProperties: false } };
  const own = fenced("shunting-speed-limit: 5\nsignalBox:\n  lever-count: 4", "yaml");
  const jobs = fenced("signalBox:\n  runner: a\n  stage: b\ngoodsShed:\n  runner: c\n  stage: d", "yaml");
  const doc = [own, own, jobs, fenced("Y_SHUNTING_SPEED_LIMIT: 5", "yaml")].join("\n");
  assert.deepEqual(await adoption(railway(doc, files)), ["check yard", "check yard"]);
});

test("a tool's section is held to the schema that it has in other blocks, though its only key is stale", async () => {
  const properties = { leverCount: {}, blockBell: {}, tokenHoop: {} };
  const files = { "schemas/yard.json": { properties, additionalProperties: false } };
  const toml = (name, lines) => fenced(`[tool.${name}]\n${lines}`, "toml");
  const own = toml("shunter", "leverCount = 4\nblockBell = true\ntokenHoop = 1");
  const doc = [own, own, toml("shunter", "levers = 4"), toml("linter", "levers = 4")].join("\n");
  assert.deepEqual(await adoption(railway(doc, files)), [
    ...Array(3).fill("check yard within=/tool/shunter"),
    "data-invalid",
  ]);
});

test("a schema whose name is written as one word beats its copy inside another", async () => {
  const style = object({ quoteMark: text, lineEnd: text, skipRows: count });
  const schemas = { tablestyle: style, resource: object({ url: text, style }) };
  const doc = `# Table style\n\n${fenced({ quoteMark: "a", skipRows: 2, lineEnd: "b" })}`;
  assert.deepEqual(await adopt(schemas, doc), ["check tablestyle"]);
});

describe("among the versions 1.0 and 1.1", () => {
  const plan = (minor, more, pattern = `^1\\.${minor}\\.\\d+$`) =>
    object({ plan: { ...text, pattern }, ownerName: text, stepCount: count, dryRun: text, ...more });
  const table =
    "| Field | Type |\n| --- | --- |\n| plan | string |\n| ownerName | string |\n| stepCount | integer |\n| dryRun | string |\n";
  const shown = { ownerName: "a", stepCount: 2 };
  const markersIn = async (file, doc, pattern, later = {}) => {
    const project = new TestProject({
      "schemark.config.json": { generated: false, versions: [{ schemas: "schemas/**", in: "path" }] },
      "schemas/v1.0/plan.json": plan(0, {}, pattern),
      "schemas/v1.1/plan.json": plan(1, { cloneFrom: text }, pattern),
      ...later,
      [file]: doc,
    });
    await project.run(["adopt", "--write"]);
    return project.read(file).match(/(?<=schemark:check )\S+/g);
  };

  test("a page about 1.0.0 keeps to 1.0, and one about v1 has the newest", async () => {
    const doc = `${table}\n${fenced(shown)}`;
    assert.deepEqual(await markersIn("docs/1.0.0.md", doc), ["plan@1.0", "plan@1.0"]);
    assert.deepEqual(await markersIn("docs/v1/plan.md", doc), ["plan", "plan"]);
    const second = { "schemas/v2.0/plan.json": plan(9, {}) };
    assert.deepEqual(await markersIn("docs/v1/plan.md", doc, undefined, second), ["plan@1.1", "plan@1.1"]);
  });

  test("data names its version through a pattern that only that version has", async () => {
    const doc = fenced({ plan: "1.0.3", ...shown });
    assert.deepEqual(await markersIn("docs/plan.md", doc), ["plan@1.0"]);
    assert.deepEqual(await markersIn("docs/plan.md", doc, "^[\\d.]+$"), ["plan"]);
  });
});
