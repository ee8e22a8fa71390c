import assert from "node:assert/strict";
import { test } from "node:test";
import { RENDERERS } from "../../src/markdown/renderers.js";
import { respelled } from "../../src/markdown/respell.js";
import { siteOf } from "../site/support.js";
import { emptyRegion } from "../support/parcel.js";
import { fenced, TestProject } from "../support/project.js";

const CONFIG = "schemark.config.json";
const DOC = "docs/lamps.md";
const PAGE = "generated/reference/lamp.md";
const LAMP = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  title: "Lamp <b> *2*",
  type: "object",
  required: ["fuel"],
  properties: {
    fuel: { type: "string", pattern: "^(oil|gas)$", description: "If a < b.\n\nSay {{name}}." },
    wick: { type: "string", default: "{{< glow >}}" },
    glass: { $ref: "#/$defs/glass" },
    hook: { $ref: "hook.json" },
  },
  $defs: { glass: { title: "2nd.pane", type: "object", properties: { tint: { type: "string" } } } },
};
const SCHEMAS = {
  "schemas/lamp.json": LAMP,
  "schemas/hook.json": { type: "object", properties: { size: {} } },
};
const MARKED = `${emptyRegion("fields lamp")}\nIt is <!-- schemark:value lamp#/properties/wick/default --><!-- schemark:end -->.\n`;

for (const [renderer, inDoc, inPage] of [
  [
    "github",
    ["`^(oil\\|gas)$`", "a \\< b.<br />Say \\{\\{name"],
    ["# Lamp \\<b\\> \\*2\\*\n", "](./hook.md)"],
  ],
  ["docusaurus", ["a \\< b."], ['---\ntitle: "Lamp <b> *2*"\n---\n\nGenerated', "](./hook.md)"]],
  ["mkdocs", ["<code>^(oil&#124;gas)&#36;</code>", "a &#60; b."], ['<a id="2ndpane"></a>\n\n### 2nd.pane']],
  [
    "vitepress",
    ["Say <span v-pre>\\{\\{</span>name", "--><span v-pre>`{{< glow >}}`</span><!--"],
    ['<a id="2ndpane"></a>', "<span v-pre>`"],
  ],
  ["starlight", ["a \\< b."], ['title: "Lamp <b> *2*"', "](../hook/)"]],
  ["hugo", ["b. Say", "-->`{{</* glow */>}}`<!--"], ['title: "Lamp <b> *2*"', "](../hook/)"]],
]) {
  test(`generated Markdown is spelt for ${renderer}, also after a change of renderer and back`, async () => {
    const project = new TestProject({ ...SCHEMAS, [DOC]: MARKED });
    await project.run(["generate"]);
    const forGitHub = project.read(DOC);
    project.write(CONFIG, { renderer });
    assert.equal((await project.run(["generate"])).exit, 0);
    assert.deepEqual(await project.errors(), []);
    for (const text of inDoc) assert.ok(project.read(DOC).includes(text), project.read(DOC));
    for (const text of inPage) assert.ok(project.read(PAGE).includes(text), project.read(PAGE));
    assert.equal(respelled(project.read(PAGE), RENDERERS[renderer]), project.read(PAGE));
    project.write(CONFIG, {});
    assert.equal((await project.run(["generate"])).exit, 0);
    assert.equal(project.read(DOC), forGitHub);
  });
}

test("an escape that only GitHub reads is drift under MkDocs", async () => {
  const schema = { properties: { a: { description: "If a < b." } } };
  const project = new TestProject({ "schemas/a.json": schema, [DOC]: emptyRegion("fields a") });
  project.write(CONFIG, { generated: false });
  await project.run(["generate"]);
  project.write(CONFIG, { generated: false, renderer: "mkdocs" });
  assert.deepEqual(await project.errors(), [`block-drift ${DOC}:5:1`]);
});

test("a title in a layout's own front matter is plain text", async () => {
  const project = new TestProject({
    ...SCHEMAS,
    "templates/layouts/reference.hbs": "---\ntitle: {{json title}}\n---\n",
  });
  await project.run(["generate"]);
  assert.equal(project.read(PAGE), '---\ntitle: "Lamp <b> *2*"\n---\n');
});

for (const [file, text, renderer] of [
  ["website/docusaurus.config.ts", "", "docusaurus"],
  ["mkdocs.yml", "site_name: Lamps\n", "mkdocs"],
  ["docs/.vitepress/config.mts", "", "vitepress"],
  ["astro.config.mjs", 'import starlight from "@astrojs/starlight";', "starlight"],
  ["astro.config.mjs", "export default {};", undefined],
  ["config.toml", 'baseURL = "/"', "hugo"],
  ["test/site/mkdocs.yml", "site_name: Lamps\n", undefined],
]) {
  test(`with ${file}, init names the renderer ${renderer}`, async () => {
    const project = new TestProject({ ...SCHEMAS, [file]: text });
    await project.run(["init"]);
    assert.equal(JSON.parse(project.read(CONFIG)).renderer, renderer);
  });
}

for (const config of [{}, { [CONFIG]: { generated: false } }]) {
  test(`adopt writes no HTML comment for Docusaurus, with ${Object.keys(config).length} config`, async () => {
    const block = fenced({ fuel: "oil", wick: "a", glass: { tint: "red" } });
    const project = new TestProject({
      ...SCHEMAS,
      ...config,
      "docusaurus.config.js": "",
      [DOC]: `A lamp:\n${block}`,
    });
    assert.equal((await project.run(["adopt", "--write"])).exit, 0);
    assert.equal(project.read(DOC), `A lamp:\n\n[//]: # (schemark:check lamp)\n${block}`);
  });
}

test("links to the addresses of another generator's site are followed, and a dead one is still found", async () => {
  const site = await siteOf({
    [CONFIG]: { renderer: "vitepress", docs: ["web/**/*.md"] },
    "web/src/en/guide/02-fees.md": "# Fees\n\n## 1. Oil & gas\n",
    "web/src/en/guide/index.md": "# Guide\n",
    "web/src/public/lamp.svg": "<svg/>",
    "web/src/en/guide/start.md":
      "[a](/guide/fees#_1-oil-gas) [b](/guide/) [c](02-fees.html) [d](../fees/) ![e](/lamp.svg)\n\n[f](/guide/gone)\n",
  });
  assert.deepEqual(
    site.findings.map(({ code, line }) => `${code} ${line}`),
    ["link-broken 3"],
  );
  assert.match(site.article("web/src/en/guide/start"), /href="[^"]*02-fees\/#1-oil--gas"/);
});
