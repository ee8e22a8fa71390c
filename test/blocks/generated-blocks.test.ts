import assert from "node:assert/strict";
import { test } from "node:test";
import { format } from "prettier";
import {
  DOC,
  depot,
  emptyFence,
  emptyRegion,
  PARCEL_TEMPLATE,
  parcelSchema,
  SCHEMA,
} from "../support/parcel.js";

const FILES = {
  [SCHEMA]: {
    ...parcelSchema(),
    "x-rules": [
      {
        id: "light",
        rule: "self.grams < 900 || self.state == 'sent'",
        message: "heavy parcels do not get lost",
      },
    ],
    "x-routes": [{ when: "true", next: "deliver" }],
  },
  "templates/parts/title.hbs": "The {{schema.title}} schema has *{{examples.length}}* examples.\n",
};

const inline = (target, text = "") =>
  `It is <!-- schemark:value ${target} -->${text}<!-- schemark:end --> now.\n`;

const KINDS = [
  ["template", emptyFence("template parcel", "markdown"), "sent | lost", "template-drift"],
  ["types", emptyFence("types parcel", "ts"), "interface Parcel", "block-drift"],
  ["fields", emptyRegion("fields parcel"), "Printed on the label.", "block-drift"],
  ["enum", emptyRegion("enum parcel#/properties/state"), "Not seen for a week.", "block-drift"],
  ["example-list", emptyRegion("example-list parcel"), "PX-9", "block-drift"],
  ["rules", emptyRegion("rules parcel"), "heavy parcels", "block-drift"],
  ["include", emptyRegion("include parcel template=parts/title.hbs"), "The Parcel schema", "block-drift"],
  ["value", inline("parcel#/properties/schema/const"), "parcel/2.1.0", "block-drift"],
];

for (const [kind, doc, text, code] of KINDS) {
  test(`${kind}: an empty block is filled, and an edit is found on its line and mended`, async () => {
    const project = depot(doc, FILES);
    assert.deepEqual(
      (await project.errors()).map((error) => error.split(" ")[0]),
      [code],
    );
    assert.equal((await project.run(["generate"])).exit, 0);
    const filled = project.read(DOC);
    assert.deepEqual(await project.errors(), []);

    project.replace(DOC, text, `x${text}`);
    const line = filled.slice(0, filled.indexOf(text)).split("\n").length;
    assert.match((await project.errors()).join(), new RegExp(`^${code} ${DOC}:${line}:\\d+$`));
    await project.run(["generate"]);
    assert.equal(project.read(DOC), filled);
  });
}

const EVERY_KIND = [
  ...KINDS.map(([, doc]) => doc),
  ...["json", "jsonc", "yaml", "markdown"].map((info) => emptyFence("example parcel", info)),
].join("\n");

for (const [name, options, templates] of [
  ["its defaults", {}, {}],
  ["narrow lines and no semicolons", { printWidth: 40, semi: false, singleQuote: true, useTabs: true }, {}],
  ["wrapped prose", { printWidth: 40, proseWrap: "always", embeddedLanguageFormatting: "off" }, {}],
  ["a template of the project's", {}, { "templates/parcel.md.hbs": PARCEL_TEMPLATE }],
]) {
  test(`generate, then Prettier with ${name}, then verify passes`, async () => {
    const project = depot(
      EVERY_KIND.replace(/^It is .*\n/m, (line) => (options.proseWrap ? "" : line)),
      { ...FILES, ...templates },
    );
    await project.run(["generate"]);
    const formatted = await format(project.read(DOC), { parser: "markdown", ...options });
    assert.notEqual(formatted, project.read(DOC));
    project.write(DOC, formatted);
    assert.deepEqual(await project.errors(), []);
    assert.deepEqual((await project.report(["generate"])).written, []);
  });
}

test("value keeps an author's backticks, and adds them where Markdown would restyle the value", async () => {
  const schema = { title: "New", pattern: "^a*b|c*$", properties: {} };
  const table = (text) =>
    `| Pattern |\n|---|\n| is <!-- schemark:value v#/pattern -->${text}<!-- schemark:end --> |\n`;
  const project = depot([inline("v#/title", "`Old`"), inline("v#/pattern"), table("")].join("\n"), {
    "schemas/v.json": schema,
  });
  await project.run(["generate"]);
  assert.equal(
    project.read(DOC),
    [inline("v#/title", "`New`"), inline("v#/pattern", "`^a*b|c*$`"), table("`^a*b\\|c*$`")].join("\n"),
  );
  assert.deepEqual(await project.errors(), []);
  project.write(DOC, inline("v#/properties"));
  assert.deepEqual(await project.errors(), [`target-unknown ${DOC}:1:27`]);
});

test("a project's layout replaces the packaged one, and a broken one is reported in its own file", async () => {
  const project = depot(emptyRegion("fields parcel"), {
    "templates/layouts/fields.hbs": "See the schema.\n",
  });
  await project.run(["generate"]);
  assert.match(project.read(DOC), /See the schema\./);
  project.write("templates/layouts/fields.hbs", "Fields:\n{{#each}\n");
  const before = project.snapshot();
  const { exit, findings } = await project.report(["generate"]);
  assert.deepEqual(
    [exit, findings.map(({ code, file, line }) => [code, file, line])],
    [1, [["template-invalid", "templates/layouts/fields.hbs", 2]]],
  );
  assert.deepEqual(project.snapshot(), before);
});

test("an include whose output would break the doc's markers writes nothing", async () => {
  const project = depot(emptyRegion("include parcel template=bad.hbs"), {
    "templates/bad.hbs": "<!-- schemark:end -->\n",
  });
  const before = project.snapshot();
  assert.equal((await project.run(["generate"])).exit, 1);
  assert.deepEqual(project.snapshot(), before);
});
