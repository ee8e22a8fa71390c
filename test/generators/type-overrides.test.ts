import assert from "node:assert/strict";
import { test } from "node:test";
import { asTypeExpression } from "../../src/schema/typescript/type-expression.js";
import { placed, TestProject } from "../support/project.js";
import { closed, compilerErrors, count, object, ref, text } from "./support.js";

test("a type of any usual form is taken as it is written", () => {
  const types = [
    "Date",
    "Map<string, Array<number>>",
    'import("./money.js").Money | null',
    "readonly [name: string, ...number[]]",
    "{ [key: string]: 'a' | -1.5; size?: keyof Box; open(): void }",
    "(event: Event, ...rest: unknown[]) => void",
    "(A | B)[]",
    'Box["lid"]',
    "`box-$" + "{number}`",
  ];
  assert.deepEqual(types.map(asTypeExpression), types);
  assert.equal(asTypeExpression("A |\n  B"), "A | B");
});

test("text that is more or less than one type is refused", () => {
  const texts = [
    "",
    "Map<",
    "string; run()",
    "string\nrun()",
    "string\u2028run",
    "string } run(); interface X {",
    "string, other: number",
    "string // rest",
    "string /* a */",
    '"a\\\\"; run(); ""',
    "`$" + "{run()}`",
    "import(run())",
    "(".repeat(5000),
  ];
  assert.deepEqual(texts.filter(asTypeExpression), []);
});

test("tsType and tsEnumNames shape types that compile, and the index exports an enum as a value", async () => {
  const project = new TestProject({
    "schemas/lamp.json": closed(
      {
        made: { ...text, tsType: "Date" },
        hooks: { type: "array", items: { tsType: "() => void" } },
        power: { ...count, enum: [1, 2], tsEnumNames: ["Low", "Very high"] },
        shade: ref("shade"),
        tall: { allOf: [ref("base"), object({ id: { ...text, tsType: "Date" } })] },
      },
      { $defs: { shade: { enum: ["r"], tsEnumNames: ["Red"] }, base: object({ id: text }) } },
    ),
  });
  assert.equal((await project.run(["generate"])).exit, 0);
  const types = project.read("generated/types/lamp.ts");
  assert.match(
    types,
    /made\?: Date;\n {2}hooks\?: \(\(\) => void\)\[\];\n {2}power\?: Power;\n {2}shade\?: Shade;/,
  );
  assert.match(types, /export enum Power \{\n {2}Low = 1,\n {2}"Very high" = 2,\n\}/);
  const use =
    'import { type Lamp, Shade } from "./index.js";\nexport const lamp: Lamp = { shade: Shade.Red };';
  const files = { "/lamp.ts": types, "/index.ts": project.read("generated/types/index.ts"), "/use.ts": use };
  assert.deepEqual([...compilerErrors(new Map(Object.entries(files)))], []);
});

test("a keyword that cannot be followed is a warning, and the schema's own type stays", async () => {
  const project = new TestProject({
    "schemas/lamp.yaml": `properties:
  a: { type: string, tsType: "string; run()" }
  b: { enum: [1, 2], tsEnumNames: [One] }
  c: { enum: [1, null], tsEnumNames: [One, None] }
  d: { enum: [1, 2], tsEnumNames: [One, One] }
`,
  });
  assert.deepEqual(
    placed(await project.report(["generate"]), "warning"),
    ["2:30", "3:35", "4:38", "5:35"].map((at) => `unknown-keyword schemas/lamp.yaml:${at}`),
  );
  assert.match(project.read("generated/types/lamp.ts"), /a\?: string;\n {2}b\?: 1 \| 2;/);
});
