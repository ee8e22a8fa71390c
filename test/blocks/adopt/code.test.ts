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
    ["a drifted literal", `export default { ${members("third")} };`, "ts", "check booking", "data-invalid"],
    [
      "a short literal whose type is named",
      'const leg: Leg = { origin: "Oslo", destination: 4 };',
      "ts",
      "check booking#/$defs/leg",
      "data-invalid",
    ],
    ["a curl command", `curl -X POST "$API/trips" \\\n  -d '${body}'`, "sh", "check booking", "data-invalid"],
    ["TOML", 'maxWorkers = "4"\n[queues.mail]\nretryDelay = 5', "toml", "check settings", "data-invalid"],
  ]));

describe("code is left alone when it has", () =>
  table([
    ["options that share a key or two", 'route({ origin: "*", destination: 4 });', "js"],
    ["a single setting", "new Pool({ maxWorkers: cores > 1 ? 2 : 1 });", "js"],
    ["two literals", `book({ ${members("third")} }, { dryRun: true });`, "js"],
    ["a syntax error", `book({ ${members("third")} `, "js"],
    ["only types", "interface Leg { origin: string; destination: string; coach: number }", "ts"],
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
