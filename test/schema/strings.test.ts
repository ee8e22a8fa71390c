import assert from "node:assert/strict";
import { test } from "node:test";
import { Patterns } from "../../src/diff/strings/patterns.js";
import { isValid } from "../../src/schema/validate.js";
import { findingsOf, nodeOf, placesOf } from "./support.js";

const LOOSE_PATTERNS = [
  // The pattern, a text that it matches, and one that it does not.
  [String.raw`^[\p{L}\_]+$`, "äb_c", "p{L}"],
  [String.raw`^\p{Lu}\-\:\ \é$`, "É-: é", "p{Lu}-: é"],
  [String.raw`^[\p{L}-.]+$`, "é-.", "é/"],
  [String.raw`^[+-\w]+$`, "+-a", ","],
  [String.raw`^[a\-z]\_$`, "-_", "b_"],
  [String.raw`^{\p{N}{2}}]$`, "{1٢}]", "{1}]"],
  [String.raw`^\u{1F600}\@.$`, "😀@😀", "😀@ab"],
  [String.raw`^\\_\\p{2}\_$`, String.raw`\_\pp_`, "_pp_"],
  [String.raw`^(?=a)*\101$`, "A", "101"],
];

test("a pattern keeps its Unicode meaning beside a needless escape, wherever it is read", () => {
  const patterns = new Patterns();
  for (const [pattern, ...texts] of LOOSE_PATTERNS) {
    const [ofValues, ofKeys] = [nodeOf({ pattern }), nodeOf({ patternProperties: { [pattern]: false } })];
    const readings = (text) => [
      isValid(ofValues, text),
      !isValid(ofKeys, { [text]: 1 }),
      patterns.matches(pattern, text),
    ];
    assert.deepEqual(texts.map(readings), [Array(3).fill(true), Array(3).fill(false)], pattern);
    assert.deepEqual(findingsOf({ "a.json": { pattern } }), [], pattern);
  }
});

test("diff proves and finds strings with the validator's reading of a pattern", () => {
  const patterns = new Patterns();
  assert.ok(patterns.covers(String.raw`^\_.$`, "^_😀$"));
  const [first] = patterns.candidatesIn({ matching: [String.raw`^\p{Lu}\_$`] });
  assert.match(first, /^\p{Lu}_$/u);
});

test("a pattern that cannot keep its meaning is reported at its place", () => {
  const placesFor = (schema) => placesOf(findingsOf({ "a.json": schema }));
  assert.deepEqual(placesFor({ pattern: String.raw`\p{Alnum}` }), ["schema-invalid a.json:2:14"]);
  assert.deepEqual(placesFor({ patternProperties: { "\\p{L}\\z": {} } })[0], "schema-invalid a.json:3:5");
  const findings = findingsOf({ "a.json": { pattern: String.raw`\Akiln` } });
  assert.deepEqual(placesOf(findings), ["unknown-keyword a.json:2:14"]);
  assert.match(findings[0].message, /\\A matches only the letter "A"/);
});

const FORMATS = {
  url: [
    [
      "http://localhost:8080/x",
      "https://10.0.0.1",
      "http://[::1]:3/",
      "https://kiln.test?a=1#b",
      "ftp://me:pw@db_1/",
      "https://bücher.example/ä",
      "https://a--b.example",
    ],
    [
      "localhost:8080",
      "/x",
      "http://",
      "http:///x",
      "http://a b",
      "http://a:99999",
      "http://300.1.1.1",
      "mailto:a@b.test",
    ],
  ],
  email: [
    ["a.b+c@kiln.test", "root@localhost", '"a b@c"@kiln.test', "me@[192.0.2.1]", "me@[IPv6:2001:db8::1]"],
    ["kiln", "a@", "a..b@kiln.test", "a b@kiln.test", "a@kiln.test.", "a@-kiln.test", "me@[192.0.2.999]"],
  ],
  "date-time": [["2030-01-31T09:30:59.99999999999999999Z"], ["2030-01-31T09:30:60.0Z"]],
  "idn-email": [["größe@büro"], ["größe"]],
  uri: [
    ["magnet:?dn=kiln", "app:", "http://localhost:8080", "file:///a"],
    ["kiln", "1:", "app:?a b"],
  ],
  "uri-template": [
    ["/shelves/{shelf.id}{?page.size}", "/Kilns('{id}')", "{.ext}"],
    ["{a..b}", "{a.}", "{a"],
  ],
  regex: [
    [String.raw`[\u{1F600}-\u{1F64F}]`, String.raw`\_`, String.raw`a\\Z`],
    ["(", String.raw`a\Z`],
  ],
  byte: [
    ["", "a2lsbg==", "a2ls\nbg==\n"],
    ["a2lsbg", "not base 64\n", "a2=s"],
  ],
};

for (const [format, [valid, invalid]] of Object.entries(FORMATS)) {
  test(`the format ${format} takes all that its standard allows, and no more`, () => {
    const node = nodeOf({ format });
    assert.deepEqual(
      [...valid, ...invalid].filter((text) => isValid(node, text)),
      valid,
    );
  });
}
