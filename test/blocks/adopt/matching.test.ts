import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { adoption, booking, railway, sleeper } from "../../support/adoption.js";
import { fenced, pretty, TestProject } from "../../support/project.js";

const trip = {
  bookingRef: "B7",
  passenger: "Lin",
  fareClass: "first",
  legs: [{ origin: "Oslo", destination: "Bodø" }],
};
const [leg] = trip.legs;
const { passenger, ...anonymous } = trip;
const LEG = "check booking#/$defs/leg";

function table(rows) {
  for (const [name, doc, ...expected] of rows)
    test(name, async () => assert.deepEqual(await adoption(railway(doc)), expected));
}

describe("a block is matched when it is", () =>
  table([
    ["a whole document", fenced(trip), "check booking"],
    ["a definition", fenced(leg), LEG],
    [
      "the value of a deep property",
      fenced({ bicycles: 1, oversizeItems: 0 }),
      "check booking#/properties/luggage",
    ],
    [
      "a fragment without braces",
      fenced('"legs": [{ "origin": "Oslo", "destination": "Bodø" }]'),
      "check booking",
    ],
    ["an excerpt", fenced({ legs: [leg] }), "check booking partial"],
    ["a list", fenced([leg, leg]), "check booking#/properties/legs"],
    ["in a wrapper", fenced({ ok: true, data: trip }), "check booking within=/data"],
    ["in a list in a wrapper", fenced({ page: 1, hits: [trip, trip] }), "check booking within=/hits/*"],
    ["under a key with a space", fenced({ "my trip": trip }), 'check booking within="/my trip"'],
    [
      "a map",
      fenced({ mail: { retryDelay: 5 }, sms: { deadLetter: "bin" } }),
      "check settings#/properties/queues",
    ],
    ["one setting", fenced("maxWorkers: 4", "yaml"), "check settings"],
    ["one plain setting under its name", `## \`colour\`\n\n${fenced({ colour: false })}`, "check settings"],
    ["a branch of a union", fenced({ kind: "Halt", trackSection: "A1" }), "check signals#/definitions/halt"],
    [
      "several branches",
      fenced('{ "kind": "Halt", "trackSection": "A1" }\n{ "kind": "Slow", "speedLimit": 40 }'),
      "check signals#/definitions/signal",
    ],
    ["an HTTP body", fenced(`HTTP/1.1 200 OK\n\n${pretty(trip)}`, "http"), "check booking"],
    ["in a fence with no language", fenced(trip, ""), "check booking"],
    ["an example", fenced(sleeper), "example booking pick=sleeper"],
    ["an example with a placeholder", fenced({ ...sleeper, passenger: "<your name>" }), "check booking"],
  ]));

describe("drift is found in a block with", () =>
  table([
    ["a wrong type", fenced({ ...leg, coach: "7" }), LEG, "data-invalid"],
    [
      "a wrong setting",
      `Set \`maxWorkers\`:\n\n${fenced({ maxWorkers: "4" })}`,
      "check settings",
      "data-invalid",
    ],
    ["a retired enum value", fenced({ ...trip, fareClass: "economy" }), "check booking", "data-invalid"],
    [
      "a retired value that is the name of a type",
      fenced({ ...trip, fareClass: "any" }),
      "check booking",
      "data-invalid",
    ],
    ["a retired property", fenced({ ...trip, smoking: true }), "check booking", "data-invalid"],
    ["one required property missing", fenced(anonymous), "check booking", "data-invalid"],
    ["a renamed property", fenced({ origin: "Oslo", destinaton: "Bodø", coach: 1 }), LEG, "data-invalid"],
    [
      "a wrong value in an excerpt",
      fenced({ legs: [{ ...leg, coach: -1 }] }),
      "check booking partial",
      "data-invalid",
    ],
    ["a missing comma", fenced(pretty(trip).replace('"Lin",', '"Lin"')), "check booking", "data-syntax"],
    [
      "a stale value of an example",
      fenced({ ...sleeper, passenger: "Bo" }),
      "example booking pick=sleeper",
      "example-drift",
    ],
    [
      "talk of an invalid request",
      `If the card is invalid, the server returns:\n\n${fenced({ ...leg, coach: -1 })}`,
      LEG,
      "data-invalid",
    ],
  ]));

describe("the author's word is taken for", () => {
  const wrong = fenced({ ...trip, fareClass: "third" });
  table([
    [
      "a mistake named in the sentence above",
      `Mind the class. This booking is invalid:\n\n${wrong}`,
      "check booking invalid",
    ],
    ["a mistake with a label", `**Wrong:**\n\n${wrong}`, "check booking invalid"],
    ["a mistake under a heading", `## Invalid examples\n\n${wrong}`, "check booking invalid"],
    [
      "a mistake named in a comment",
      fenced("origin: Oslo\ndestination: Bodø\ncoach: -1 # ERROR: negative", "yaml"),
      `${LEG} invalid`,
    ],
    [
      "an omission shown as a mistake",
      `This is rejected:\n\n${fenced({ origin: "Oslo", coach: 2 })}`,
      `${LEG} invalid`,
    ],
    [
      "a mistake close to an example",
      `❌\n\n${fenced({ ...sleeper, fareClass: "third" })}`,
      "check booking invalid",
    ],
    ["an excerpt", `Some fields are omitted:\n\n${fenced(anonymous)}`, "check booking partial"],
  ]);
});

describe("a block is left alone when it is", () =>
  table([
    [
      "a package.json",
      fenced({ name: "app", version: "1.0.0", scripts: { test: "node" }, devDependencies: {} }),
    ],
    ["only commonplace keys", fenced({ name: "app", version: "1.0.0" })],
    ["another kind of thing", fenced({ kind: "Deployment", trackSection: "A1" })],
    [
      "a large stranger with one familiar corner",
      fenced({ jobs: { build: { steps: [1], runsOn: "x", env: { A: 1, B: 2 } } }, route: leg }),
    ],
    ["the schema itself", fenced(booking)],
    ["a piece of the schema", fenced(booking.$defs.leg.properties)],
    ["a sketch of types", fenced({ origin: "string", destination: "string", coach: "integer" })],
    ["a sketch that is no JSON", fenced('{ "origin": string, "destination": string, "coach": number }')],
    ["a template", fenced('{ "origin": "Oslo", "destination": "Bodø", "coach": {{ coach }} }')],
    ["cut off", fenced('"legs": [{ "origin": "Oslo", "destination": "Bodø", "coach": 1 },')],
    ["code in a language that is not read", fenced(`book(${pretty(trip)})`, "python")],
    [
      "empty or a scalar",
      fenced("") + fenced("3") + fenced("{}") + fenced("[]") + fenced("just words", "yaml"),
    ],
    ["never closed", `\`\`\`json\n${pretty(trip)}\n`],
  ]));

test("of mixed things under one key, only those of one schema are held to it", async () => {
  const doc = fenced({
    parts: {
      first: { ...leg, coach: 1 },
      second: { origin: "Oslo", destination: "Bodø", ferryName: "Nord" },
    },
  });
  const ferry = { properties: { origin: {}, destination: {}, ferryName: {} } };
  const [marker] = await adoption(railway(doc, { "schemas/ferry.json": ferry }));
  assert.match(marker, /within=\/parts\/(first|second)$/);
});

test("a wrong value does not send a block to a looser schema that it passes", async () => {
  const files = {
    "schemas/envelope.json": { properties: { payload: { properties: { sentAt: {}, sentBy: {} } } } },
    "schemas/delay.json": { properties: { sentAt: {}, sentBy: {}, minutesLate: { type: "integer" } } },
  };
  const doc = fenced({ payload: { sentAt: "noon", sentBy: "Wien", minutesLate: "5" } });
  assert.deepEqual(await adoption(railway(doc, files)), ["check delay within=/payload", "data-invalid"]);
});

test("many schemas with one envelope are told apart by what it holds", async () => {
  const letters = [..."abcdefghijklmnopqrstuvwxyz"].flatMap((letter) => [`${letter}x`, `${letter}y`]);
  const schema = (name) => ({
    properties: { sentAt: {}, sentBy: {}, payload: { properties: { [`${name}Count`]: {} } } },
  });
  const files = Object.fromEntries(letters.map((name) => [`schemas/${name}.json`, schema(name)]));
  const doc = fenced({ sentAt: "noon", sentBy: "Wien", payload: { zyCount: 1 } });
  assert.deepEqual(await adoption(railway(doc, files)), ["check zy"]);
});

describe("of several versions", () => {
  const version = (coach) => ({ properties: { platformName: { type: "string" }, coachNumber: coach } });
  const schemas = {
    "schemas/v1/stop.json": version({ type: ["string", "integer"] }),
    "schemas/v2/stop.json": version({ type: "integer" }),
    "schemas/v10/stop.json": version({ type: "integer" }),
  };
  for (const [name, file, coachNumber, ...expected] of [
    ["the newest is chosen", "docs/stop.md", 3, "check schemas/v10/stop.json"],
    ["one that the block passes is chosen", "docs/stop.md", "3", "check schemas/v1/stop.json"],
    [
      "the page's own is chosen, though the block fails it",
      "docs/2.0/stop.md",
      "3",
      "check schemas/v2/stop.json",
      "data-invalid",
    ],
  ]) {
    test(name, async () => {
      const project = new TestProject({ ...schemas, [file]: fenced({ platformName: "B", coachNumber }) });
      assert.deepEqual(await adoption(project), expected);
    });
  }
});

test("a heading settles a tie between two schemas, and without one nothing is suggested", async () => {
  const schema = (maxLength) => ({ properties: { wagon: { maxLength }, berth: { maxLength } } });
  const block = fenced({ wagon: "a", berth: "b" });
  const files = { "schemas/upgrade.json": schema(5), "schemas/refund.json": schema(9) };
  assert.deepEqual(await adoption(railway(`# Refunds\n\n${block}`, files)), ["check refund"]);
  assert.deepEqual(await adoption(railway(block, files)), []);
});

describe("a block that names its schema", () => {
  const pass = { schema: "pass/2.0.0", holder: "Ada", zones: 2, months: 1 };
  const schema = {
    properties: { schema: { const: pass.schema }, zones: { type: "integer" } },
    required: Object.keys(pass),
    examples: [pass],
  };
  const other = { ...pass, holder: "Bo", zones: 5 };
  for (const [name, value, ...expected] of [
    ["is tied to the example that it copies", { ...pass, zones: 3 }, "example pass pick=0", "example-drift"],
    ["is marked as hand-written if it is no example", other, "check pass"],
    ["is marked as an excerpt", { schema: pass.schema, zones: 1 }, "check pass partial"],
    ["needs no marker to be found wrong", { ...other, zones: "5" }, "data-invalid"],
    ["keeps its stale version in view", { ...other, schema: "pass/1.0.0" }, "stale-version"],
  ]) {
    test(name, async () =>
      assert.deepEqual(await adoption(railway(fenced(value), { "schemas/pass.json": schema })), expected),
    );
  }
});

test("a block that a binding covers gets no marker", async () => {
  const config = { bindings: [{ docs: "docs/**", schema: "booking" }] };
  assert.deepEqual(await adoption(railway(fenced(trip), { "schemark.config.json": config })), []);
});

test("a schema with errors is matched by its sound parts, and hides no other", async () => {
  const broken = {
    properties: {
      ferryName: { $ref: "lost.json" },
      deckLevel: 5,
      cabin: { properties: [], items: 3, required: true, oneOf: {} },
    },
    patternProperties: { "(": {} },
  };
  const files = {
    "schemas/ferry.json": broken,
    "schemas/cut.json": "{",
    "schemas/blob.json": Buffer.from([0, 159, 146, 0]),
  };
  const found = await adoption(
    railway(fenced({ ferryName: "Nord", deckLevel: 2, cabin: { a: [] } }) + fenced(trip), files),
  );
  assert.deepEqual([...new Set(found)].sort(), [
    "check booking",
    "check ferry",
    "file-unreadable",
    "ref-unresolved",
    "schema-invalid",
  ]);
});

test("an error in a definition that a block does not need is no obstacle", async () => {
  const schema = { ...booking, $defs: { ...booking.$defs, unused: { $ref: "lost.json" } } };
  const project = railway(fenced({ ...trip, fareClass: "third" }), { "schemas/booking.json": schema });
  assert.deepEqual(await adoption(project), ["check booking", "data-invalid", "ref-unresolved"]);
});

test("recursive unions and keys such as __proto__ are matched like any other", async () => {
  const tree =
    '{ "properties": { "__proto__": { "type": "integer" }, "leftChild": { "anyOf": [{ "$ref": "#" }, { "items": { "$ref": "#" } }] } } }';
  const doc = fenced(`${'{ "__proto__": 1, "leftChild": '.repeat(100)}{}${"}".repeat(100)}`);
  assert.deepEqual(await adoption(railway(doc, { "schemas/tree.json": tree })), ["check tree"]);
});
