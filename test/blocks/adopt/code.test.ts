import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { adoption, railway } from "../../support/adoption.js";
import { fenced } from "../../support/project.js";

const members = (fare) =>
  `bookingRef: nextRef(), passenger: "Lin", fareClass: "${fare}", legs: [{ origin: "Oslo", destination: "Bodø" }]`;
const body = '{"bookingRef": "B7", "passenger": "Lin", "fareClass": "third", "legs": []}';

function table(rows) {
  for (const [name, code, language, ...expected] of rows)
    test(name, async () => assert.deepEqual(await adoption(railway(fenced(code, language))), expected));
}

describe("data in code is matched in", () =>
  table([
    ["a call", `book({ ${members("first")} });`, "js", "check booking"],
    [
      "one of several literals",
      `const seats = [1, 2];\nbook({ ${members("third")} }, { dryRun: true });`,
      "js",
      "check booking document=2",
      "data-invalid",
    ],
    ["a drifted literal", `export default { ${members("third")} };`, "ts", "check booking", "data-invalid"],
    [
      "a short literal whose type is named",
      'const leg: Leg = { origin: "Oslo", destination: 4 };',
      "ts",
      "check booking#/$defs/leg",
      "data-invalid",
    ],
    ["a curl command", `curl -X POST "$API/trips" \\\n  -d '${body}'`, "sh", "check booking", "data-invalid"],
    [
      "a curl command with a slip",
      `curl host/trips -d '${body.replace(",", "")}'`,
      "sh",
      "check booking",
      "data-syntax",
    ],
    ["a curl command in a plain fence", `curl host/trips -d '${body}'`, "", "check booking", "data-invalid"],
    ["a here-document", `cat > trip.json <<EOF\n${body}\nEOF`, "sh", "check booking", "data-invalid"],
    [
      "YAML in a plain fence",
      "maxWorkers: many\nqueues:\n  mail:\n    retryDelay: 5\n    deadLetter: x",
      "",
      "check settings",
      "data-invalid",
    ],
    ["TOML", 'maxWorkers = "4"\n[queues.mail]\nretryDelay = 5', "toml", "check settings", "data-invalid"],
  ]));

describe("code is left alone when it has", () =>
  table([
    ["options that share a key or two", 'route({ origin: "*", destination: 4 });', "js"],
    ["a single setting", "new Pool({ maxWorkers: cores > 1 ? 2 : 1 });", "js"],
    ["an outline of keys", "bookingRef:\npassenger:\nfareClass:\nlegs:", "yaml"],
    ["two dots for what is left out", body.replace("[]", "[..]"), "json"],
    ["a value that calls itself wrong", body.replace("third", "an_invalid_class"), "json"],
    ["a syntax error", `book({ ${members("third")} `, "js"],
    ["only types", "interface Leg { origin: string; destination: string; coach: number }", "ts"],
    ["a program's output", "name: app\nversion: 2\nmaxWorkers: unknown", ""],
    ["a key repeated to show alternatives", "maxWorkers: 4\nmaxWorkers: 8", "yaml"],
    [
      "keys that stand for any key",
      `bookingRef: a\npassenger: b\nfareClass: first\nlegs: []\nkey1: c`,
      "yaml",
    ],
    ["a command with no body", "maxWorkers=4 npm start", "sh"],
    ["another tool's TOML", '[package]\nname = "app"\nversion = "1.0.0"', "toml"],
  ]));

test("JSON under `$ cat FILE` is checked", async () => {
  for (const language of ["", "console"])
    assert.deepEqual(await adoption(railway(fenced(`$ cat trip.json\n${body}`, language))), [
      "check booking",
      "data-invalid",
    ]);
});

test("a block whose keys are all stale follows earlier blocks with the same wrapper", async () => {
  const call = (plugin, options) => fenced(`use({ plugin: "${plugin}", options: { ${options} } });`, "js");
  const good = call("rail", members("first"));
  const marker = "check booking within=/options";
  const stale = 'ticket: "B7", legs: 2';
  const after = (...blocks) => adoption(railway(blocks.join("\n\n")));
  const [first, second, third, ...codes] = await after(good, good, call("rail", stale));
  assert.deepEqual([first, second, third.replace(" partial", "")], [marker, marker, marker]);
  assert.ok(codes.includes("data-invalid"));
  assert.deepEqual(await after(good, good, call("ferry", stale)), [marker, marker]);
  assert.deepEqual(await after(good, call("rail", stale)), [marker]);
});

test("a duration such as 5s is a fault only in the drafts that define the format", async () => {
  const timer = ($schema) => ({
    $schema,
    properties: { pollInterval: { format: "duration" }, maxPolls: {} },
  });
  const found = ($schema) =>
    adoption(
      railway(fenced({ pollInterval: "1m30s", maxPolls: 3 }), { "schemas/timer.json": timer($schema) }),
    );
  assert.deepEqual(await found("http://json-schema.org/draft-07/schema#"), []);
  assert.deepEqual(await found("https://json-schema.org/draft/2020-12/schema"), [
    "check timer",
    "data-invalid",
  ]);
});
