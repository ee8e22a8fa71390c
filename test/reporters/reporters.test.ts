import assert from "node:assert/strict";
import { test } from "node:test";
import { stripVTControlCharacters } from "node:util";
import { findingAbout, findingIn, toFinding } from "../../src/findings/finding.js";
import { createReport } from "../../src/findings/report.js";
import { Source } from "../../src/findings/source.js";
import { FORMATS, formatReport } from "../../src/reporters/index.js";

const FAULT = { code: "data-invalid", message: "It is wrong.", hint: "Mend it." };

/** Reports one finding at the span between `«` and `»`. */
function printed(marked, { format = "text", fault = {}, file = "pets.md", ...options } = {}) {
  const source = new Source(marked.replace(/[«»]/g, ""), file);
  const span = { start: marked.indexOf("«"), end: marked.indexOf("»") - 1 };
  const report = createReport([findingIn(source, { ...FAULT, ...fault, span })], {
    schemas: 2,
    docs: 1,
    checked: 3,
  });
  return formatReport(report, format, {
    sourceOf: () => source,
    colour: false,
    version: "1.2.3",
    ...options,
  });
}

const frame = (marked) =>
  printed(marked)
    .split("\n")
    .filter((line) => line.includes("│"));
const bare = (report, format) =>
  formatReport(report, format, { sourceOf: () => new Source("text"), colour: false, version: "1" });

test("text shows the place, the span, both values, the remedy and a summary", () => {
  const fault = { code: "example-drift", expected: "4", found: "40", fixable: true };
  assert.equal(
    printed('{\r\n  "legs": «40»\r\n}', { fault }),
    `error[example-drift]: It is wrong.
   ┌─ pets.md:2:11
 1 │ {
 2 │   "legs": 40
   │           ^^
 3 │ }
   = expected: 4
   = found:    40
   = hint:     Mend it.

✗ 1 error. \`schemark generate\` would fix it. Checked 2 schemas and 3 blocks in 1 doc.
`,
  );
});

test("the underline allows for tabs, wide characters and accents", () => {
  assert.deepEqual(frame("\t猫e\u0301👩‍🔬 «犬»"), [" 1 │     猫e\u0301👩‍🔬 犬", `   │ ${" ".repeat(10)}^^`]);
  assert.deepEqual(frame("ab«»"), [" 1 │ ab", "   │   ^"]);
});

test("a long line is cut round the span", () => {
  const [line, underline] = frame(`${"a".repeat(5000)}«HERE»${"b".repeat(5000)}`);
  assert.match(line, /^ 1 │ …a{30}HEREb{66}…$/);
  assert.equal(underline.indexOf("^^^^"), line.indexOf("HERE"));
});

test("a long span shows its start and end", () => {
  assert.deepEqual(frame(`«[\n${"  1,\n".repeat(20)}]»`), [
    "  1 │ [",
    "    │ ^",
    "  2 │   1,",
    "  … │",
    " 22 │ ]",
  ]);
});

test("long values are cut so that their difference shows", () => {
  const same = `${"line\n".repeat(20)}${"x".repeat(300)}`;
  const output = printed("«a»", { fault: { expected: `${same}LEFT`, found: `${same}RIGHT` } });
  assert.match(output, /\(19 equal lines\)\n.*line\n.*…x{30}LEFT\n/);
  assert.match(output, /…x{30}RIGHT\n/);
});

test("a finding with no span has no frame", () => {
  const report = createReport([toFinding({ ...FAULT, pointer: "/legs" }), findingAbout("a.json", FAULT)]);
  assert.equal(
    bare(report, "text"),
    `error[data-invalid]: It is wrong.
   = at:   /legs
   = hint: Mend it.

error[data-invalid]: It is wrong.
   ┌─ a.json:1:1
   = hint: Mend it.

✗ 2 errors.
`,
  );
});

test("the summary can be replaced or left out", () => {
  assert.equal(bare(createReport([]), "text"), "✓ No findings.\n");
  assert.match(printed("«a»", { summary: "Wrote 1 file." }), /\n\nWrote 1 file\.\n$/);
  assert.match(printed("«a»", { summary: "" }), /Mend it\.\n$/);
});

test("colour adds nothing but colour", () => {
  const coloured = printed("a\n«b»", { colour: true });
  assert.notEqual(coloured, printed("a\n«b»"));
  assert.equal(stripVTControlCharacters(coloured), printed("a\n«b»"));
});

for (const format of FORMATS) {
  test(`${format} keeps a user's text inert`, () => {
    const odd = "::notice::a\n::notice::b\r\u001b[2J\u009b\u202e\0\ud800 ##[group] ]]> <&";
    const fault = { message: odd, hint: odd, expected: odd, found: odd, pointer: odd };
    const output = printed(`«${odd}»`, { format, fault, file: odd });
    assert.doesNotMatch(output.replaceAll("\n", ""), /[\p{Cc}\p{Cs}\u202e]|##\[/u);
    assert.equal(output.match(/^\s*::/gm)?.length ?? 0, format === "github" ? 1 : 0);
    if (format === "json") assert.equal(JSON.parse(output).findings[0].message, odd);
    if (format === "junit") assert.doesNotMatch(output, /]]>|<&/);
  });
}

test("json prints large integers exactly", () => {
  assert.match(
    bare({ ...createReport([]), data: [2n ** 64n], next: undefined }, "json"),
    /18446744073709551616\n {2}]\n}\n$/,
  );
});

test("github escapes properties and messages by their own rules", () => {
  const options = {
    format: "github",
    file: "../a,b:c.md",
    pathPrefix: "packages/pets/",
    fault: { message: "5%: a,b" },
  };
  assert.equal(
    printed("a «b»", options),
    "::error file=packages/a%2Cb%3Ac.md,line=1,endLine=1,col=3,endColumn=4,title=Schemark data-invalid::packages/a,b:c.md:1:3: 5%25: a,b%0AMend it.\n",
  );
  assert.match(
    printed("«a\nb»", { format: "github", fault: { severity: "note" } }),
    /^::notice file=pets.md,line=1,endLine=2,title/,
  );
});

test("sarif ties each result to its rule and an encoded URI", () => {
  const log = JSON.parse(printed("a «b»", { format: "sarif", file: "é #1.md", pathPrefix: "site" }));
  const [{ tool, results, columnKind }] = log.runs;
  assert.deepEqual([log.version, tool.driver.version, columnKind], ["2.1.0", "1.2.3", "utf16CodeUnits"]);
  assert.equal(tool.driver.rules[results[0].ruleIndex].id, "data-invalid");
  assert.deepEqual(results[0].locations[0].physicalLocation, {
    artifactLocation: { uri: "site/%C3%A9%20%231.md", uriBaseId: "%SRCROOT%" },
    region: { startLine: 1, startColumn: 3, endLine: 1, endColumn: 4 },
  });
});

test("junit fails a case for an error only, and always has a case", () => {
  const error = printed("«a»", { format: "junit", fault: { message: '"a" < b' } });
  assert.match(
    error,
    /tests="1" failures="1".*<failure type="data-invalid" message="&quot;a&quot; &lt; b">/s,
  );
  assert.match(
    printed("«a»", { format: "junit", fault: { severity: "warning" } }),
    /failures="0".*<system-out>warning/s,
  );
  assert.match(bare(createReport([]), "junit"), /<testcase /);
});
