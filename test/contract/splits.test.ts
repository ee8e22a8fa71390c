import assert from "node:assert/strict";
import { test } from "node:test";
import { defineContract } from "../../src/contract/index.js";
import { assertLaw, findingsThrownBy, integer, listOf, record, text } from "./support.js";

function lineContract(line: string, members: object = { a: text, b: text }) {
  const contract = defineContract(record(members), { template: `# A\n**Job:** ${line}\n` });
  const read = (written: string, options = {}) => {
    const { data, findings } = contract.parse(`# A\n**Job:** ${written}\n`, options);
    return [data, ...findings.map(({ severity, code, line }) => `${severity} ${code}@${line}`)];
  };
  const print = (value) => assertLaw(contract, value).slice("# A\n**Job:** ".length, -1);
  return { contract, read, print };
}

const WARNING = "warning return-ambiguous@2";
const ERROR = "error return-ambiguous@2";
const REPAIR = "note return-repaired@2";

test("a line with two possible splits is split at its first separator, with a warning", () => {
  const { contract, read } = lineContract("{{a}} — {{b}}");
  assert.deepEqual(read("x — y — z"), [{ a: "x", b: "y — z" }, WARNING]);
  assert.deepEqual(read("x — y — z", { strict: true }), [{ a: "x", b: "y — z" }, WARNING]);
  assert.deepEqual(read("x - y — z"), [{ a: "x - y", b: "z" }, WARNING]);
  assert.deepEqual(read("x - y - z"), [{ a: "x", b: "y - z" }, WARNING, REPAIR]);
  assert.equal(
    contract.parse("# A\n**Job:** x — y — z\n").findings[0].message,
    'There is more than one way to split this text into a and b. It was read as "x" and "y — z".',
  );
});

test("what is no second separator gives no warning", () => {
  const { read } = lineContract("{{a}} — {{b}}");
  assert.deepEqual(read("x-1 — y - z"), [{ a: "x-1", b: "y - z" }]);
  assert.deepEqual(read("x — `y — z`"), [{ a: "x", b: "y — z" }]);
  assert.deepEqual(read("`x — y` — z"), [{ a: "x — y", b: "z" }]);
  assert.deepEqual(lineContract("{{a}}: {{b}}").read("x: http://y"), [{ a: "x", b: "http://y" }]);
  assert.deepEqual(lineContract("{{a}} {{b}}").read("x y z"), [{ a: "x", b: "y z" }]);
});

test("the schema chooses the split when it accepts only one", () => {
  const digits = { type: "string", pattern: "^\\d+$" };
  assert.deepEqual(lineContract("{{a}} — {{b}}", { a: digits, b: text }).read("03 - x — y"), [
    { a: "03", b: "x — y" },
    REPAIR,
  ]);
  assert.deepEqual(lineContract("{{a}} / {{b}}", { a: text, b: digits }).read("x / y / 7"), [
    { a: "x / y", b: "7" },
  ]);
  assert.deepEqual(lineContract("{{a}} - {{b}}", { a: integer, b: text }).read("3 - x - y"), [
    { a: 3, b: "x - y" },
  ]);
});

test("another split does not rescue a refused value", () => {
  const { read } = lineContract("{{a}} — {{b}}", { a: text, b: { enum: ["pass", "fail"] } });
  assert.deepEqual(read("tests — fail — pass"), [undefined, "error data-invalid@2"]);
});

test('split="rest" names the value that takes the extra separators', () => {
  const last = lineContract('{{a}} — {{b split="rest"}}');
  assert.deepEqual(last.read("x — y — z"), [{ a: "x", b: "y — z" }]);
  assert.deepEqual(last.read("x - y — z"), [{ a: "x", b: "y — z" }, REPAIR]);
  assert.equal(last.print({ a: "x", b: "y — z" }), "x — y — z");
  assert.equal(last.print({ a: "x - y", b: "z" }), "x &#45; y — z");
  const middle = lineContract('{{a}} / {{b split="rest"}} / {{c}}', { a: text, b: text, c: integer });
  assert.deepEqual(middle.read("w / x / y / 4"), [{ a: "w", b: "x / y", c: 4 }]);
});

test('split="refuse" makes the doubt one error, also for lists', () => {
  const { read } = lineContract('{{join a ", " split="refuse"}} / {{join b ", "}}', {
    a: listOf(text),
    b: listOf(text),
  });
  assert.deepEqual(read("w, x / y / z"), [undefined, ERROR]);
  assert.deepEqual(read("w, `x / y` / z"), [{ a: ["w", "x / y"], b: ["z"] }]);
});

test("a line that is full of separators is in doubt too", () => {
  const { read } = lineContract('{{a split="refuse"}} / {{b}}');
  assert.deepEqual(read(`${"x / ".repeat(5000)}y`), [undefined, ERROR]);
});

test("a rendering has only one split, whatever separators its values hold", () => {
  assert.equal(lineContract("{{a}} / {{b}}").print({ a: "src/x", b: "y / z" }), "src/x / y &#47; z");
  const values = ["x", "x — y", "x - y", "x—y", "— x", "x —", "—", "x / y", "x: y", "/", "`x — y` — z"];
  for (const option of ["", ' split="rest"', ' split="refuse"']) {
    for (const separator of [" — ", " / ", ": ", "/"]) {
      const { print } = lineContract(`{{a${option}}}${separator}{{b}}`);
      for (const a of values) for (const b of values) print({ a, b });
    }
  }
});

test("an unknown value of split is a mistake in the template", () => {
  const [finding] = findingsThrownBy(() => lineContract('{{a split="last"}} / {{b}}'));
  assert.deepEqual([finding.code, finding.line, finding.column], ["template-invalid", 2, 10]);
});
