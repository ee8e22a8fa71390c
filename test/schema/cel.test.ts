import assert from "node:assert/strict";
import { test } from "node:test";
import { defineContract } from "../../src/contract/index.js";
import { compileExpression } from "../../src/schema/cel/expression.js";
import { findingsOf, placesOf } from "./support.js";

const holds = (rule: string, value) => defineContract({ "x-rules": [{ rule }] }).validate(value).ok;

test("distinct keeps the first of equal values, at any depth", () => {
  assert.ok(holds("self.distinct() == ['b', 1, '1', null]", ["b", 1, "b", "1", null, 1, null]));
  assert.ok(holds("self.sum() == 6 && [].sum() == 0 && [0.5, 1.0].sum() == 1.5", [1, 2, 3]));
  assert.ok(holds("size(self.distinct()) == 2", [{ a: 1, b: [2] }, { b: [2], a: 1 }, { a: 1 }]));
  assert.ok(holds("size((self + [2.0, {'a': 1}]).distinct()) == 2", [2, { a: 1 }]));
});

test("sets ignore order and repeats", () => {
  const lists = { all: ["a", "b", "a"], same: ["b", "a"], some: ["b"] };
  assert.ok(holds("sets.contains(self.all, self.some) && !sets.contains(self.some, self.all)", lists));
  assert.ok(holds("sets.equivalent(self.all, self.same) && !sets.equivalent(self.all, self.some)", lists));
});

test("findAll gives every match, and a bad pattern fails the rule", () => {
  assert.ok(holds(String.raw`self.findAll(r'\d+') == ['3', '14'] && self.findAll('x') == []`, "3 of 14"));
  assert.equal(holds("'text'.findAll(self) == []", "("), false);
});

const resultOf = (text, self = null) => compileExpression(text).test({ self });
const linesOf = (text) => text.trim().split(/\n\s*/);

function assertAllTrue(text) {
  for (const line of linesOf(text)) assert.equal(resultOf(line), true, line);
}

/** Each line is an expression, " => " and a part of its error. It must not give true, however it is negated. */
function assertAllErrors(text) {
  for (const [expression, reason] of linesOf(text).map((line) => line.split(" => "))) {
    const { error } = resultOf(`dyn(${expression}) != null`);
    assert.ok(error?.includes(reason), `${expression}: ${error}`);
  }
}

test("a rule sees Unicode classes", () => {
  const rule = String.raw`!self.matches(r'\p{Lu}')`;
  assert.deepEqual([holds(rule, "ABC"), holds(rule, "É"), holds(rule, "abé")], [false, false, true]);
});

const PATTERNS = [
  // The pattern, a text that it matches, and one that it does not.
  [String.raw`^\pL\PL\p{^Greek}\P{^Greek}$`, "é1aλ", "é1λλ"],
  [String.raw`^\pC$`, "\u200b", "\u0378"],
  ["(?i)^straße$", "STRAẞE", "STRASSE"],
  ["^a(?i)b|c$", "C", "Ab"],
  ["^(?i:k)m$", "\u212am", "kM"],
  ["(?i)^a(?-i)b$", "Ab", "AB"],
  ["(?i)^[^a-c]$", "D", "B"],
  [String.raw`(?i)^\P{Lu}$`, "1", "a"],
  [String.raw`\Aab\z`, "ab", "ab\n"],
  ["(?m)^b$", "a\nb\nc", "a\rb\rc"],
  ["^a.b$", "a\rb", "a\nb"],
  ["(?s)^a.b$", "a\nb", "a\n\nb"],
  ["^.$", "😀", "ab"],
  [String.raw`^\s$`, "\f", "\u00a0"],
  [String.raw`^[\S\t]$`, "\v", " "],
  ["^[[:alpha:][:digit:]_]+$", "a1_", "a:"],
  ["^[^[:^upper:]A]$", "B", "A"],
  ["^[]a-]+$", "]-a", "b"],
  [String.raw`^[\w-.]+$`, "a-.", "a/"],
  [String.raw`^\Q.+\E+\_$`, ".++_", "a+_"],
  [String.raw`^\x{1F600}\x41\101\a$`, "😀AA\x07", "😀AAa"],
  ["^a{,2}}$", "a{,2}}", "aa}"],
  ["^(?P<first>a{2,3})(?<second>b)?$", "aab", "aaaa"],
  [String.raw`\B`, "ab", "a😀b"],
  [String.raw`\bcat\b`, "écat", "scat"],
];

test("patterns mean what they mean in RE2", () => {
  for (const [pattern, ...texts] of PATTERNS) {
    const results = texts.map((text) => resultOf("self[0].matches(self[1])", [text, pattern]));
    assert.deepEqual(results, [true, false], pattern);
  }
  assertAllTrue(String.raw`
    matches('kiln', 'il')
    'a12b3'.find(r'\d+') == '12' && 'ab'.find(r'\d') == ''
    'a12b3'.findAll(r'\d', 2) == ['1', '2'] && 'a1'.findAll(r'\d', 0) == []
    'ab'.findAll('a*') == ['a', '']
    'aaa'.find('(?U)a+') == 'a' && 'aaa'.find('(?U)a+?') == 'aaa'
  `);
});

test("a pattern that neither RE2 nor JavaScript can read is a mistake, even where no data reaches it", () => {
  const refused = String.raw`a** a++ *a a|+ (a a) [a [b-a] a{3,2} \Z (?=a)\z \p{Vowel} (?x)a (?>a)`;
  for (const pattern of refused.split(/\s+/)) {
    const { error } = compileExpression(`true || self.matches(r'${pattern}')`);
    assert.ok(error?.startsWith(`in the pattern ${pattern}, `), `${pattern}: ${error}`);
  }
});

test("a pattern that only JavaScript can read keeps its meaning there, with a warning", () => {
  const rule = String.raw`'ac'.matches('a(?!b)') && !'ab'.matches('a(?!b)') && 'ÉÉ'.matches(r'^(\p{Lu})\1$')`;
  assert.equal(compileExpression(rule).test({ self: null }), true);
  const findings = findingsOf({ "a.json": { "x-rules": [{ rule }] } });
  assert.deepEqual(placesOf(findings), ["schema-invalid a.json:4:15"]);
  assert.equal(findings[0].severity, "warning");
  assert.match(findings[0].message, /not standard CEL: .*RE2 has no lookahead/);
  for (const pattern of String.raw`(?<!a)b a{1001} \u0041 \p{Letter} [[:vowel:]] [\b]`.split(" "))
    assert.ok(
      compileExpression(`self.matches(r'${pattern}')`).warning.startsWith(`in the pattern ${pattern}, `),
    );
});

test("the warning for such a pattern has a remedy", () => {
  const messageFor = (pattern: string) =>
    findingsOf({ "a.json": { "x-rules": [{ rule: `self.matches(r'${pattern}')` }] } })[0].message;
  assert.match(messageFor("(?<=a)b"), /Use the "pattern" keyword/);
  assert.match(messageFor(String.raw`(a)\1`), /Use the "pattern" keyword/);
  assert.match(messageFor("[a-\\u00ff]"), /Write \\x\{00ff\}/);
});

const TIMES = `
  timestamp('2024-01-01T00:00:00.123456+00:00') > timestamp('2024-01-01T00:00:00.123Z')
  string(timestamp('2031-05-06T01:02:03.000000040+05:45')) == '2031-05-05T19:17:03.00000004Z'
  string(timestamp('0033-01-10t00:00:00z')) == '0033-01-10T00:00:00Z'
  int(timestamp('1969-12-31T23:59:59.5Z')) == -1 && timestamp(60) == timestamp('1970-01-01T00:01:00Z')
  timestamp('2030-07-01T00:00:00Z').getDayOfYear() == 181
  timestamp('2030-03-10T02:30:00Z').getHours('UTC') == 2
  timestamp('2030-03-10T01:30:00Z').getHours('Europe/Paris') == 2
  timestamp('2030-07-01T00:00:00Z').getHours('Europe/London') == 1
  timestamp('2030-01-01T00:00:00Z').getHours('Europe/London') == 0
  timestamp('2030-01-01T00:00:00Z').getMinutes('Asia/Kathmandu') == 45
  cel.bind(t, timestamp('2030-01-01T00:00:07.25Z'), [t.getSeconds(), t.getMilliseconds(), t.getDayOfWeek()] == [7, 250, 2])
  cel.bind(t, timestamp('2030-01-01T00:00:00Z'), [t.getFullYear('-00:30'), t.getMonth('-00:30')] == [2029, 11])
  cel.bind(t, timestamp('2030-01-01T00:00:00Z'), [t.getDate('-08:00'), t.getDayOfMonth('-08:00')] == [31, 30])
  timestamp('2030-01-01T00:00:00Z') - duration('1ns') == timestamp('2029-12-31T23:59:59.999999999Z')
  timestamp('2030-01-01T00:00:00Z') - timestamp('2030-01-02T00:00:00Z') == duration('-24h')
  duration('1h') + timestamp(0) == timestamp(0) + duration('59m60s')
  duration('-1.5s') + duration('.25s') - duration('0') == duration('-1250ms')
  string(duration('-1500us')) == '-0.0015s' && string(duration('2m')) == '120s'
  cel.bind(d, duration('2h1m2.5s'), [d.getHours(), d.getMinutes(), d.getSeconds(), d.getMilliseconds()] == [2, 121, 7262, 500])
  type(timestamp(0)) == google.protobuf.Timestamp && type(duration('0')) == google.protobuf.Duration
`;

test("times are exact to the nanosecond, in any time zone of the machine", (t) => {
  const own = process.env.TZ;
  t.after(() => {
    if (own === undefined) delete process.env.TZ;
    else process.env.TZ = own;
  });
  for (const zone of ["UTC", "America/New_York", "Australia/Lord_Howe"]) {
    process.env.TZ = zone;
    assertAllTrue(TIMES);
  }
});

test("what is not a time is an error, never a guess", () => {
  assertAllErrors(`
    timestamp('2030-02-30T00:00:00Z') => is not a timestamp
    timestamp('2030-01-01T24:00:00Z') => is not a timestamp
    timestamp('2030-01-01T00:00:00.000') => is not a timestamp
    timestamp('January 31, 2030 09:30') => is not a timestamp
    timestamp('9999-12-31T23:59:59Z') + duration('1s') => years 1 to 9999
    timestamp(0).getHours('Mars/Olympus') => is not a time zone
    duration('1d') => is not a duration
    duration('h') => is not a duration
    duration('1h 2m') => is not a duration
    duration('2000000h') + duration('2000000h') => 292 years
  `);
});

test("conversions give what the specification says, or an error", () => {
  assertAllTrue(String.raw`
    int('-12') == -12 && int(-2.9) == -2 && int(7u) == 7 && uint('7') == 7u && uint(2.9) == 2u
    double('1e3') == 1000.0 && double(3u) == 3.0 && double('-inf') < -1e308 && double('NaN') != double('NaN')
    string(7u) + string(true) + string(0.5) + string(-0.0) == '7true0.5-0'
    bool('TRUE') && !bool('f') && bytes('é') == b'\xc3\251' && string(b'é') == 'é'
    b'hi'.hex() == '6869' && b'hi'.base64() == 'aGk=' && b'hi'.at(1) == 105 && b'{"a":[1]}'.json().a == [1]
  `);
  assertAllErrors(String.raw`
    int('') => is not an int
    int('0b11') => is not an int
    int('9223372036854775808') => overflow
    int(1e19) => out of range
    int(18446744073709551615u) => overflow
    uint('') => is not a uint
    uint(-0.5) => out of range
    uint(-1) => out of range
    double('0x10') => is not a double
    double('1e999') => is not a double
    bool('yes') => is not a bool
    string(b'\xff') => not valid UTF-8
  `);
});

test("string functions count characters, and change the case of ASCII only", () => {
  assertAllTrue(String.raw`
    size('😀é') == 2 && '😀é'.size() == 2 && size(b'é') == 2
    '😀ab'.charAt(1) == 'a' && 'ab'.charAt(2) == '' && '😀ab'.substring(1) == 'ab' && 'a😀b'.substring(1, 2) == '😀'
    '😀a😀a'.indexOf('a') == 1 && '😀a😀a'.indexOf('a', 2) == 3 && 'a'.indexOf('b') == -1
    '😀a😀a'.lastIndexOf('a') == 3 && '😀a😀a'.lastIndexOf('a', 2) == 1
    'ÉA'.lowerAscii() == 'Éa' && 'éaß'.upperAscii() == 'éAß'
    '\u0085 a\ufeff\n'.trim() == 'a\ufeff'
    'a😀'.split('') == ['a', '😀'] && 'a,b,c'.split(',', 2) == ['a', 'b,c'] && 'a'.split(',', 0) == []
    'aaa'.replace('a', '$&', 2) == '$&$&a' && 'a😀'.replace('', '-') == '-a-😀-' && 'a😀'.reverse() == '😀a'
    ['a', 'b'].join('-') == 'a-b' && 'ﬁ' < '😀' && 'a' < 'ab' && b'a' < b'b'
    'kiln'.contains('il') && 'kiln'.startsWith('k') && 'kiln'.endsWith('n')
  `);
  assertAllErrors(`
    'a😀'.substring(3) => out of range
    'ab'.substring(2, 1) => cannot start
    'ab'.indexOf('', 5) => out of range
    [1].join() => list of strings
  `);
});

test("operators, literals and macros follow the specification", () => {
  assertAllTrue(String.raw`
    1 + 2 * 3 - 8 / 3 % 5 == 5 && -7 / 2 == -3 && 0xFu - 1u == 14u && .5 + 1e1 == 10.5 // a comment
    -9223372036854775808 < 0 && 1 == 1.0 && 1u < 2 && [1, {'a': 2u}] == [1.0, {'a': 2}] && dyn(1) != 'a'
    r'\' + '\\' == "\134\x5c" && '${"'".repeat(2)}a'b${"'".repeat(2)}' == "a'b" && '\U0001F600' == '😀'
    {1: 'a'}[1u] == 'a' && !('1' in {1: 'a'}) && {1: 'a'}.all(k, k == 1) && 'constructor' in {'constructor': 1}
    (1 / 0 == 1 || true) && !(1 / 0 == 1 && false) && [0, 1].exists(x, 1 / x == 1) && ![0, 2].all(x, 1 / x == 1)
    [1, 2, 3].filter(x, x > 1).map(x, x * 2) == [4, 6] && [1, 2].map(x, x > 1, -x) == [-2]
    [1, 2].exists_one(x, x > 1) && ![1, 2].exists_one(x, x > 0) && [1, 2].all(x, [3].all(y, x < y) && x < 3)
    has([{'a': null}][0].a) && (false ? 1 : true ? 2 : 3) == 2 && type(1) == int && type(null) == null_type
    {'a': {}}.?a.b.orValue(5) == 5 && [1][?3].or(optional.of(2)).value() == 2 && !optional.none().hasValue()
    {'a': 1}.?a.optMap(x, x + 1) == optional.of(2) && !{'a': {}}.?a.optFlatMap(x, x.?b).hasValue()
    !has(self.a) && !self.?a.hasValue()
    {'a': null}.?a.?b.orValue(5) == 5 && {'a': null}.?a.b.c.orValue(5) == 5 && !{'a': 1}.?a['b'].hasValue()
    !has({'a': null}.?a.b) && ![null][?0].?b.hasValue() && {'a': {'b': 1}}.?a.?b.orValue(5) == 1
    sets.intersects([1, 2], [2.0]) && !sets.intersects([1], ['1'])
  `);
  assertAllErrors(`
    -(-9223372036854775808) => overflow
    -9223372036854775808 / -1 => overflow
    0u - 1u => out of range
    1 % 0 => division by zero
    1 / 0 == 1 || false => division by zero
    [1][1] => index out of range: 1
    {'a': 1, 'a': 2} => same key twice
    {1.5: 1} => key cannot be
    dyn('a') + 1 => "+" does not work with string and int
    dyn(1) && true => not true or false
    dyn(1).all(x, true) => needs a list or a map
    dyn(1).a => has no field a
  `);
});

test("a mistake that shows without data does not compile", () => {
  const mistakes = {
    "self.a >": "expected a value, but it ends there",
    "self.a b": "expected an operator, but found b",
    "self.a = 1": "unexpected character: =",
    "self == 'a": "a string is not closed",
    "self == '\\d'": "invalid escape \\d; to keep a backslash, write the string as r'…'",
    "slef.a": "unknown variable: slef",
    "self.isSorted()": "unknown function: isSorted",
    "math.abs(self) > 1": "unknown function: math.abs",
    "size(self) == '3'": '"==" does not work with int and string',
    "size(self)": "it gives a value of type int, not true or false",
    "has(self)": "has(…) takes a field, as in has(self.name)",
    ["(".repeat(5000)]: "it is nested more than 250 levels deep",
  };
  for (const [text, error] of Object.entries(mistakes)) assert.equal(compileExpression(text).error, error);
});
