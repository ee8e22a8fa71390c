import assert from "node:assert/strict";
import { test } from "node:test";
import { openProject } from "../../src/project/project.js";
import { plainDialect } from "../../src/schema/dialects/dialect.js";
import { SOURCE_KINDS } from "../../src/schema/sources/index.js";
import { resolveTarget, targetOf } from "../../src/schema/target.js";
import { buildPages } from "../../src/site/build.js";
import { Judge } from "../../src/site/playground/judge.js";
import { siteInputOf } from "../../src/workflows/site/input.js";
import { registryOf } from "../schema/support.js";
import { fenced, placed, TestProject } from "../support/project.js";
import { committed } from "./versions/support.js";

/** A made-up kind of source with several schemas in a list, to show that all features go through entries. */
const toolboxSource = {
  recognises: (content) => typeof content?.toolbox === "string",
  dialectOf: () => plainDialect("07"),
  findEntries: ({ root }) =>
    root.value.tools.map(({ name, alias }, index) => ({
      node: root.child("tools", index, "schema"),
      key: name,
      ownNames: alias ? [alias] : [],
    })),
  versionOf: ({ document: { root } }) => ({ text: root.value.toolbox, node: root.child("toolbox") }),
};

function withToolboxes(name, body) {
  test(name, async () => {
    SOURCE_KINDS.unshift(toolboxSource);
    try {
      await body();
    } finally {
      SOURCE_KINDS.shift();
    }
  });
}

const FILE = "schemas/shed.json";
const NOT_GENERATED = {
  "schemark.config.json": { generated: false, severity: { "example-unshown": "off" } },
};
const saw = (teeth = { type: "integer" }) => ({
  name: "Saw",
  alias: "Saw@v1",
  schema: {
    type: "object",
    required: ["teeth", "kerf", "bladeLength"],
    properties: { teeth, kerf: { type: "number" }, bladeLength: { type: "integer" } },
    examples: [{ teeth: 40, kerf: 1.5, bladeLength: 300 }],
  },
});
const bench = {
  name: "Bench",
  schema: { type: "object", properties: { saw: { $ref: "#/tools/0/schema" } } },
};
const clamp = { name: "Clamp", schema: { type: "object", properties: { reach: { type: "integer" } } } };
const shed = (...tools) => ({ toolbox: "1.0.0", tools });

withToolboxes("an entry has a name, a dialect and a version, and targets lead to it and back", () => {
  const registry = registryOf({ [FILE]: shed(saw(), clamp) });
  assert.deepEqual(
    registry.load(FILE).entries.map(({ name, dialect, version }) => [name, dialect.draft, version.text]),
    [
      ["Saw@v1", "07", "1.0.0"],
      ["shed#Clamp", "07", "1.0.0"],
    ],
  );
  const shortest = (target) => targetOf(resolveTarget(registry, target).node);
  assert.equal(shortest("shed#Saw/properties/kerf"), "Saw@v1#/properties/kerf");
  assert.equal(shortest("Saw@v1#/properties/kerf"), "Saw@v1#/properties/kerf");
  assert.equal(shortest(`${FILE}#/tools/1/schema/properties/reach`), "shed#Clamp/properties/reach");
  assert.match(resolveTarget(registry, "shed").fault.message, /holds schemas, but is not one itself/);
  assert.equal(resolveTarget(registry, "shed#Clam").fault.hint, 'Did you mean "Clamp"?');
});

withToolboxes("markers, example checks and adopt work on each entry", async () => {
  const project = new TestProject({
    ...NOT_GENERATED,
    [FILE]: shed(saw(), clamp),
    "docs/a.md": `<!-- schemark:check shed#Clamp -->\n${fenced({ reach: "far" })}`,
    "docs/b.md": fenced({ teeth: 12, kerf: 2, bladeLength: 450 }),
  });
  assert.deepEqual(await project.errors(), ["data-invalid docs/a.md:4:12"]);
  await project.run(["adopt", "--write"]);
  assert.match(project.read("docs/b.md"), /schemark:check Saw@v1 /);
  project.write(FILE, shed(saw({ type: "string" }), clamp));
  assert.ok((await project.errors()).includes(`schema-example-invalid ${FILE}:27:22`));
});

withToolboxes("each entry gets a type, a page, a template and a playground", async () => {
  const project = new TestProject({
    [FILE]: shed(saw(), bench),
    "templates/shed.Saw.md.hbs": "# Saw\n\nTeeth: {{teeth}}\nKerf: {{kerf}}\nBlade: {{bladeLength}}\n",
    "docs/a.md": `<!-- schemark:example shed#Saw -->\n${fenced("")}`,
  });
  assert.deepEqual(placed(await project.report(["generate"])), []);
  assert.match(
    project.read("generated/types/shed.ts"),
    /interface Saw \{.*interface Bench \{\s+saw\?: Saw;/s,
  );
  assert.match(project.read("generated/reference/shed/Bench.md"), /\[Saw\]\(\.\/Saw\.md\)/);
  assert.match(project.read("generated/examples/shed/Saw.0.md"), /Teeth: 40/);

  const { files } = await buildPages(siteInputOf(openProject({ cwd: project.dir }), () => {}));
  assert.match(files.get("schemas/shed/Bench/index.html"), /href="\/schemas\/shed\/Saw\/"/);
  const kit = JSON.parse(
    files.get([...files.keys()].find((file) => file.endsWith("playground/shed/Bench.json"))),
  );
  const judge = new Judge(kit, new Map([[FILE, project.read(FILE)]]));
  assert.equal(judge.judge({ text: '{ "saw": 1 }', context: "" }).ok, false);
});

withToolboxes("diff, the gate and bump match entries by key, wherever they stand in the file", async () => {
  const project = committed({ ...NOT_GENERATED, [FILE]: shed(saw(), clamp, bench), "docs/a.md": "# A\n" });
  project.write(FILE, shed(clamp, saw({ type: "integer", minimum: 2 })));
  const { changes } = await project.report(["diff", "--base", "HEAD"]);
  assert.deepEqual(
    changes.map(({ schema, impact }) => `${schema} ${impact}`),
    ["Saw@v1 breaking", "shed#Bench breaking"],
  );
  assert.equal((await project.report(["diff", "shed#Bench", "--base", "HEAD"])).verdict, "breaking");
  assert.ok((await project.errors("--base", "HEAD")).includes(`version-not-bumped ${FILE}:2:14`));
  await project.report(["bump", "shed#Saw"]);
  assert.equal(JSON.parse(project.read(FILE)).toolbox, "2.0.0");
});
