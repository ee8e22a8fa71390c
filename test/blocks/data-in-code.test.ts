import assert from "node:assert/strict";
import { test } from "node:test";
import { curlRequests } from "../../src/data/code/curl.js";
import { readFence } from "../../src/data/fence.js";
import { fenced, placed, TestProject } from "../support/project.js";

/** The value of a fence's one document, and the pointers of what it leaves unknown or open. */
function read(language, text) {
  const { documents, faults } = readFence(text, language);
  assert.deepEqual(faults, []);
  assert.equal(documents.length, 1);
  const [{ value, gaps }] = documents;
  return [JSON.parse(JSON.stringify(value)), [...(gaps?.unknown ?? [])], [...(gaps?.open.keys() ?? [])]];
}

function textAt(language, text, pointer, part) {
  const { start, end } = readFence(text, language).documents[0].locate(pointer, part);
  return text.slice(start, end);
}

function faultOf(language, text) {
  const [{ span, message }] = readFence(text, language).faults;
  return [span.start, message];
}

const A = [{ a: 1 }, [], []];
const OPEN_A = [{ a: 1 }, [], [""]];

for (const [language, text, expected] of [
  ["toml", "a = 1", A],
  ["TOML", "a = 0x1 # ...", OPEN_A],
  ["toml", "a = 1\n...", OPEN_A],
  ["toml", 'a = ...\nb = <a name>\nc = "..x"', [{ a: "...", b: "...", c: "..x" }, ["/a", "/b"], []]],
  ["toml", "a = [1, ...]\nb = { c = 1_000.5, ... }", [{ a: [1], b: { c: 1000.5 } }, [], ["/a", "/b"]]],
  [
    "toml",
    "a.b = 2020-01-02 03:04:05Z\n[[c]]\nd = 1\n[[c]]\n[c.e]",
    [{ a: { b: "2020-01-02T03:04:05Z" }, c: [{ d: 1 }, { e: {} }] }, [], []],
  ],
  ["js", "{ a: 1 };", A],
  ["js", "// The least\na: 1,", OPEN_A],
  ["javascript", "module.exports = { a: 1 }", A],
  ["mjs", 'import { make } from "x";\nexport default make({ a: 1 }, []);\nexport { other };', A],
  ["ts", "interface A { a: number[] }\nconst x = <A>{ a: 1 as number } satisfies A;", A],
  ["tsx", "<Lamp config={{ a: 1 }} />", A],
  ["js", "const { b } = await send({ a: 1, ...rest })", OPEN_A],
  ["js", "send({ a: 1, [key]: 2 })", OPEN_A],
  ["js", 'await fetch(url, { method: "POST", headers: { b: "c" }, body: JSON.stringify({ a: 1 }) })', A],
  ["ts", 'const data = { a: 1 };\nfetch(url, { "body": JSON.stringify(data) });', A],
  ["js", "send({\n  a: 1,\n  ...\n})", OPEN_A],
  ["js", "send({\n  a: 1\n  // ...\n})", OPEN_A],
  [
    "js",
    "x = { a, b: f(), c: `x$" + "{y}`, d: ..., e: <id>, f() {} }",
    [
      { a: "...", b: "...", c: "...", d: "...", e: "...", f: "..." },
      ["/a", "/b", "/c", "/d", "/e", "/f"],
      [],
    ],
  ],
  ["js", "x = [-1, `t`, null, 'a ...,', 1_0]", [[-1, "t", null, "a ...,", 10], [], []]],
  ["sh", '{"a": 1}', A],
  ["sh", `curl host/a -d '{"a": 1}'`, A],
  ["sh", `curl -sd'{"a": 1}' host/a | jq .`, A],
  ["bash", 'curl host/a --data-raw "{\\"a\\": 1}"', A],
  ["bash", 'curl host/a --json {\\"a\\":1}', A],
  ["bash", `curl host/a --data=$'{"a":\\n1}'`, A],
  ["bash", `curl host/<id> \\ \n  -H "Key: <key>" -d '{"a": 1}'`, A],
  ["bash", `reply=$(curl host/a -d '{"a": 1}')`, A],
  ["bash", `# curl -d '{"b": 2}'\nif true; then sudo curl host/a -d '{"a": 1}'; fi`, A],
  ["bash", 'curl host/a -d @- <<EOF\n{"a": 1}\nEOF', A],
  ["bash", 'curl host/a --data-binary @- <<\'EOF\'\n  {"a": "$b"}\n  EOF', [{ a: "$b" }, [], []]],
  ["bash", 'cat <<EOF | curl host/a -d@-\n{"a": 1}\nEOF', A],
  ["bash", 'curl host/a -d "$(cat <<EOF\n{"a": 1}\nEOF\n)"', A],
  ["bash", `echo '{"a": 1}' | curl host/a -d @-`, A],
  ["bash", `curl host/a -d @- <<< '{"a": 1}'`, A],
  ["console", `$ curl host/a \\\n> -d '{"a": 1}'\n{"it's": "output"}\n$ ls`, A],
  ["sh", `curl host/a -d '{"a": 1, "'$key'": 2}'`, OPEN_A],
  [
    "sh",
    `curl host/a -d '{"a": '$a', "b": "x-'"$(id)"'"}'`,
    [{ a: "<variable>", b: "x-<variable>" }, ["/a", "/b"], []],
  ],
  ["sh", 'curl host/a -d @- <<EOF\n{"a": $a}\nEOF', [{ a: "<variable>" }, ["/a"], []]],
  ["sh", "kubectl apply -f - <<EOF\na: 1\nEOF", A],
  ["console", "$ cat <<'EOF' | kubectl apply -f -\n---\na: 1\nEOF\ncreated", A],
  ["sh", 'cat > lamp.json <<EOF\n{"a": 1}\nEOF\ncat > notes.txt <<EOF\nb: 2\nEOF', A],
  ["sh", "tee lamp.yaml <<EOF\na: x-$id\nEOF", [{ a: "x-<variable>" }, ["/a"], []]],
  ["sh", "curl host/a -H 'Content-Type: application/yaml' -d 'a: 1'", A],
  ["yaml", "kubectl apply -f - <<EOF\na: 1\nEOF", A],
  ["json", `curl host/a -d '{"a": 1}'`, A],
  ["", `$ curl host/a -d '{"a": 1}'`, A],
  ["", "const lamp = { a: 1 };", A],
  ["text", "# The least\na:\n  - 1", [{ a: [1] }, [], []]],
  ["yaml", "a: !Ref Bucket\nb: !If { c: 1 }", [{ a: "...", b: "..." }, ["/a", "/b"], []]],
  ["yaml", "b: &b { a: 1 }\n!!merge <<: *b", [{ b: { a: 1 }, a: 1 }, [], []]],
]) {
  test(`${language}: ${JSON.stringify(text)}`, () => assert.deepEqual(read(language, text), expected));
}

test("values and keys are found where they are written", () => {
  assert.equal(textAt("toml", '[a]\nb."c d" = [1, 22]', "/a/b/c d/1"), "22");
  assert.equal(textAt("toml", '[a]\nb."c d" = 1', "/a/b/c d", "key"), '"c d"');
  assert.equal(textAt("js", "a: { bb: -2 }", "/a/bb"), "-2");
  assert.equal(textAt("ts", "{ a: { bb: 2 } }", "/a/bb", "key"), "bb");
  assert.equal(textAt("sh", 'curl -d "{\\"a\\": $a, \\"b\\": \\"é\\"}"', "/b"), '\\"é\\"');
  assert.equal(textAt("console", `$ ls\n$ curl -d '{"a": 22}'`, "/a"), "22");
  assert.equal(textAt("sh", "cat <<EOF\na: $x\nb: [1, 22]\nEOF", "/b/1"), "22");
});

test("what cannot be read is a fault at its place", () => {
  assert.deepEqual(faultOf("js", "x = { a: 1 b: 2 }"), [11, "This code does not parse. Unexpected token."]);
  assert.deepEqual(faultOf("js", "f({ a: 1 }, { b: 2 })")[0], 12);
  assert.deepEqual(faultOf("js", "f({ a: 1, a: 2 })"), [10, 'The key "a" appears twice in one object.']);
  assert.match(faultOf("js", "f(1)")[1], /no object or array/);
  assert.match(faultOf("js", `x = ${"[".repeat(300)}${"]".repeat(300)}`)[1], /nested/);
  assert.deepEqual(faultOf("js", '{ "a": 1 "b": 2 }'), [9, 'A comma is missing before "b".']);
  assert.deepEqual(faultOf("sh", `curl -d '{"a": 1 "b": 2}'`), [17, 'A comma is missing before "b".']);
  assert.match(faultOf("sh", "curl host/a -d @body.json -d a=1")[1], /no `curl` command with a JSON body/);
  assert.equal(
    faultOf("sh", `curl -d '{"a": 1}'\ncurl -H 'Content-Type: application/json' -d 'a=1&b=2'`)[0],
    64,
  );
  assert.match(faultOf("sh", "curl -H 'Content-Type: text/plain' -d '[a b]'")[1], /no `curl` command/);
  assert.deepEqual(faultOf("python", "lamp = dict(a=1)"), [
    0,
    "Schemark cannot read data from a `python` block.",
  ]);
  assert.equal(faultOf("toml", "a = 1\na = 2")[0], 6);
  assert.equal(faultOf("toml", "a = inf")[0], 4);
});

test("a curl command gives its method and address", () => {
  const text =
    'curl -H "A: b/c" $API/a\ncurl -sXput --url "https://b.example/c" -d {}\ncurl -u a:b host/d -d e=1';
  assert.deepEqual(
    curlRequests(text).map(({ method, url, documents }) => [method, url, documents.length]),
    [
      ["GET", "$API/a", 0],
      ["PUT", "https://b.example/c", 1],
      ["POST", "host/d", 0],
    ],
  );
});

test("a binding takes code only where its info asks for it", async () => {
  const doc = [
    fenced('x = { watts: "9" }', "js"),
    fenced('watts = "9"', "toml"),
    fenced("ls", "sh"),
    fenced("{}"),
  ];
  const project = new TestProject({
    "schemas/lamp.json": { properties: { watts: { type: "integer" } } },
    "README.md": doc.join("\n"),
    "schemark.config.json": {
      bindings: [
        { docs: "README.md", schema: "lamp" },
        { docs: "README.md", schema: "lamp", info: "^(toml|sh)" },
      ],
    },
  });
  const report = await project.report(["verify"]);
  assert.deepEqual(placed(report), ["data-invalid README.md:6:9"]);
  assert.deepEqual([report.summary.checked, report.summary.unchecked], [2, 0]);
});

test("an item after a spread is named without an index, which is not known", async () => {
  const project = new TestProject({
    "schemas/lamp.json": { properties: { watts: { items: { type: "integer" } } } },
    "README.md": `<!-- schemark:check lamp -->\n${fenced('x = { watts: ["a", ...more, "b"] }', "js")}`,
    "schemark.config.json": { generated: false },
  });
  const { findings } = await project.report(["verify"]);
  assert.deepEqual(
    findings.map(({ line, column, message }) => [line, column, message.split(" ")[0]]),
    [
      [3, 15, '"watts[0]"'],
      [3, 29, '"watts[…]"'],
    ],
  );
});

test("a string that is shown in part has a type and nothing else, except in a sample", async () => {
  const data =
    '{\n"made": "2031-04-...",\n"home": "https://<your host>/a",\n"watts": "6...",\n"bulb": { /* any */ },\n"sold": "{{ site.today }}"\n}';
  const properties = {
    made: { format: "date" },
    sold: { format: "date" },
    home: { format: "uri" },
    watts: { type: "integer" },
    bulb: { required: ["socket"] },
  };
  const project = new TestProject({
    "schemas/lamp.json": { properties },
    "README.md": `<!-- schemark:check lamp -->\n${fenced(data)}`,
    "lamp.json": '{ "made": "2031-04-..." }',
    "schemark.config.json": { generated: false, samples: [{ files: "lamp.json", schema: "lamp" }] },
  });
  assert.deepEqual(await project.errors(), ["data-invalid README.md:6:10", "data-invalid lamp.json:1:11"]);
});

test("a string that is shown in part is none of a list of numbers or booleans", async () => {
  const properties = {
    pins: { type: "integer", enum: [2, 3, 4] },
    isLit: { const: true },
    socket: { enum: [27, "E14"] },
  };
  const data = '{\n"pins": "2...",\n"isLit": "{{ lit }}",\n"socket": "E..."\n}';
  const project = new TestProject({
    "schemas/lamp.json": { properties },
    "README.md": `<!-- schemark:check lamp -->\n${fenced(data)}`,
  });
  assert.deepEqual(await project.errors(), ["data-invalid README.md:4:9", "data-invalid README.md:5:10"]);
});

test("a string that is shown in part fails only a schema that every string fails", async () => {
  const refusing = [
    { not: { type: "string" } },
    { enum: Array.from({ length: 60 }, (_, index) => 100 + index) },
    { enum: [[1], { a: 1 }] },
    { anyOf: [{ const: 1 }, { type: "boolean" }] },
    { oneOf: [{ type: "string" }, { type: ["string", "null"] }] },
    { allOf: [{ pattern: "^x" }, { not: { type: "string" } }] },
  ];
  const allowing = [
    { pattern: "^x$" },
    { format: "date" },
    { minLength: 40 },
    { maxLength: 2 },
    { const: "abcdef" },
    { enum: [...refusing[1].enum, "abcdef"] },
    { not: { pattern: "^a" } },
    { not: { maxLength: 9 } },
    { anyOf: [{ type: "integer" }, { type: "string", format: "uuid" }] },
    { oneOf: [{ pattern: "^a" }, { pattern: "c" }] },
  ];
  const prefixItems = [...refusing, ...allowing];
  const data = `[\n${prefixItems.map(() => '"abc..."').join(",\n")}\n]`;
  const project = new TestProject({
    "schemas/lamp.json": { prefixItems },
    "README.md": `<!-- schemark:check lamp -->\n${fenced(data)}`,
  });
  assert.deepEqual(
    await project.errors(),
    refusing.map((_, index) => `data-invalid README.md:${index + 4}:1`),
  );
});

test("a curl command is found after a semicolon in a session, and as another command's argument", () => {
  const post = `curl host/a -d '{"a": 22}'`;
  for (const text of [
    `$ cd lamps; ${post}\ncurl -d '{"output": 1}'`,
    `$ env KEY=1 ${post}`,
    `sudo -E ${post}`,
    `kubectl exec api -- ${post}`,
  ]) {
    assert.deepEqual(read("console", text), [{ a: 22 }, [], []]);
    assert.equal(readFence(text, "console").documents[0].locate("/a").start, text.indexOf("22"));
  }
  assert.deepEqual(curlRequests("sudo apt install curl jq"), []);
});

test("a here-document holds no prompt, and ends at its word even if that is indented", () => {
  const post = `curl host/a -d '{"a": 22}'`;
  for (const text of [
    `${post}\ncat > notes.txt <<EOF\n$ curl -d '{"b": 1}'\nEOF`,
    `cat > notes.txt <<-'END-1'\r\n% ls\r\nEND-1\r\n${post}`,
    `$ cat > notes.txt <<"EOF"\n$ curl -d '{"b": 1}'\nEOF\n$ ${post}`,
    `cat > notes.txt <<EOF\n  hello\n  EOF \n${post}`,
    `$ curl host/a -d @- <<EOF\n> {"a": 22}\n> EOF\n{"b": 1}`,
    `# Or use <<EOF\n$ ${post}\n$ cat <<EOF\nEOF`,
    `$ echo $((1 << 2))\n4\n$ ${post}`,
  ]) {
    assert.deepEqual(read("sh", text), [{ a: 22 }, [], []], text);
    assert.equal(readFence(text, "sh").documents[0].locate("/a").start, text.indexOf("22"));
  }
  const manifest = "kubectl apply -f - <<'EOF'\nhelp: |\n  $ lamp on\nwatts: 22\nEOF";
  assert.deepEqual(read("sh", manifest), [{ help: "$ lamp on\n", watts: 22 }, [], []]);
});

test("each request of a curl command with --next has its own body, method and address", () => {
  const text = `curl host/a -d '{"a": 11}' --next -X PUT host/b -d '{"a": 22}' -: host/c`;
  const [second, third] = [text.indexOf("--next"), text.indexOf("-:")];
  assert.deepEqual(
    curlRequests(text).map(({ method, url, span, documents }) => [
      `${method} ${url} ${span.start}-${span.end}`,
      ...documents.map((document) => [document.value.a, document.locate("/a").start]),
    ]),
    [
      [`POST host/a 0-${second}`, [11, text.indexOf("11")]],
      [`PUT host/b ${second}-${third}`, [22, text.indexOf("22")]],
      [`GET host/c ${third}-${text.length}`],
    ],
  );
});

test("a body that printf prints is read, with its values in their places", () => {
  for (const [words, b, unknown] of [
    [String.raw`'{"a": 22,\n"b": "5%%"}\n'`, "5%", []],
    [String.raw`'%s\n' '{"a": 22, "b": "5%\n"}'`, "5%\n", []],
    [`'{"a": %d, "b": "x-%s"}' 22 "$id"`, "x-<variable>", ["/b"]],
  ]) {
    for (const text of [`printf ${words} | curl host/a -d @-`, `curl host/a -d "$(printf ${words})"`]) {
      assert.deepEqual(read("sh", text), [{ a: 22, b }, unknown, []], text);
      assert.equal(readFence(text, "sh").documents[0].locate("/a").start, text.indexOf("22"));
    }
  }
  for (const words of [`'{"a": %x}' 22`, `'{"a": %d}' 022`, `'{"a": %s}'`, `'{"a": %s}' 1 2`])
    assert.match(faultOf("sh", `printf ${words} | curl host/a -d @-`)[1], /no `curl` command/);
});

test("a body that cannot be read is unchecked, although another in its fence can be", async () => {
  const script = [
    `curl host/a -d '{"watts": 9}'`,
    "jq -n '{watts: 9}' | curl host/a -d @-",
    "curl host/a -d @lamp.json",
    `curl host/a -d '{"watts":' -d '9}'`,
    `curl host/a -F 'lamp={"watts": 9}'`,
    "curl host/token -d user=ada -d key=$KEY --next host/a",
  ];
  const block = fenced(script.join("\n"), "sh");
  const written = `cat > lamp.json <<EOF\n{"watts": 9}\nEOF\n${script[2]}\n${script[1]}`;
  const project = new TestProject({
    "schemas/lamp.json": { properties: { watts: { type: "integer" } } },
    "docs/bound.md": `\n${block}`,
    "docs/marked.md": `<!-- schemark:check lamp -->\n${block}`,
    "docs/picked.md": `<!-- schemark:check lamp document=1 -->\n${block}`,
    "docs/written.md": `<!-- schemark:check lamp -->\n${fenced(written, "sh")}`,
    "schemark.config.json": {
      generated: false,
      bindings: [{ docs: "docs/bound.md", schema: "lamp", info: "^sh" }],
    },
  });
  const report = await project.report(["verify"]);
  const inBlock = (doc) =>
    ["4:37", "5:16", "6:16", "7:16"].map((at) => `block-unchecked docs/${doc}.md:${at}`);
  assert.deepEqual(placed(report), []);
  assert.deepEqual(placed(report, "warning"), [
    ...inBlock("bound"),
    ...inBlock("marked"),
    "block-unchecked docs/written.md:7:37",
  ]);
});
