import assert from "node:assert/strict";
import { test } from "node:test";
import { LayoutError } from "../../src/generators/layouts.js";
import { between, siteOf, wordsIn } from "./support.js";

const FILES = {
  "README.md": "# Home",
  "docs/step-10.md": "# Ten",
  "docs/step-2.md": "# Two",
  "docs/zoo.md": "---\nsidebar_position: 1\nsidebar_label: First\n---\n# Zoo",
  "docs/sea-freight/boxes.md": "# Boxes",
  "docs/sea-freight/index.md": "# By sea",
  "schemas/bin.json": { title: "Bin" },
};

test("the sidebar follows the folders, and each page links to its neighbours", async () => {
  const { sidebar, page } = await siteOf(FILES);
  assert.deepEqual(sidebar(""), [
    "Home",
    "First",
    "Two",
    "Ten",
    "Sea freight",
    "By sea",
    "Boxes",
    "Schemas",
    "Bin",
  ]);
  assert.match(page("docs/step-2"), /aria-current="page">Two</);
  assert.deepEqual(wordsIn(between(page("docs/step-2"), '"neighbours">', "</footer>")), [
    "Previous",
    "First",
    "Next",
    "Ten",
  ]);
});

test("docs about the schemas share one group with the schemas", async () => {
  const { sidebar } = await siteOf({ ...FILES, "docs/schemas/naming.md": "# Naming" });
  assert.deepEqual(sidebar("").slice(4), ["Schemas", "Naming", "Bin", "Sea freight", "By sea", "Boxes"]);
});

test("the config orders and groups the sidebar; a glob takes what is not named", async () => {
  const nav = [
    { title: "Steps", items: ["docs/*.md", "schemas/bin.json"] },
    "./docs/step-2.md",
    "docs/sea-freight",
    "docs/zo.md",
  ];
  const { sidebar, findings } = await siteOf(FILES, { nav });
  assert.deepEqual(sidebar(""), ["Home", "Steps", "First", "Ten", "Bin", "Two", "By sea", "Boxes"]);
  assert.deepEqual(
    findings.map(({ file, line, column, hint }) => [file, line, column, hint]),
    [["schemark.config.json", 14, 7, 'Did you mean "docs/zoo.md"?']],
  );
});

test("a large site's sidebar shows a page's surroundings, and a page of contents has the rest", async () => {
  const docs = Array.from({ length: 160 }, (_, index) => [`docs/many/${index}.md`, `# P${index}`]);
  const { sidebar, article } = await siteOf({ ...FILES, ...Object.fromEntries(docs) });
  const near = Array.from({ length: 41 }, (_, index) => `P${index + 80}`);
  assert.deepEqual(sidebar("docs/many/100"), [
    "Home",
    "First",
    "Two",
    "Ten",
    "Many",
    ...near,
    "Sea freight",
    "Schemas",
    "All pages",
  ]);
  assert.equal(article("contents").match(/<a /g).length, 167);
});

test("a project can replace a layout and add styles", async () => {
  const { page, files } = await siteOf({
    "README.md": "# A & B",
    "templates/site/footer.hbs": "<footer>{{title}} {{> legal}}</footer>",
    "templates/site/legal.hbs": "by {{site.title}}",
    "templates/site/custom.css": ":root { --accent: teal; }",
    "templates/site/fonts/Depot Sans.woff2": Buffer.from([119, 0]),
  });
  assert.deepEqual([...files.get("_assets/fonts/Depot Sans.woff2")], [119, 0]);
  assert.match(page(""), /<footer>A &amp; B by Depot<\/footer>/);
  assert.ok(files.get("_assets/site.css").endsWith(":root { --accent: teal; }"));
});

test("a missing partial's hint names the site's own folder", async () => {
  await assert.rejects(
    siteOf({ "README.md": "# A", "templates/site/footer.hbs": "{{> legal}}" }),
    ({ finding }) => finding.hint === "Add site/legal.hbs to the templates folder.",
  );
});

test("a broken layout is a finding in its own file", async () => {
  const cases = {
    "\n{{titel}}": 'There is no "titel" here.',
    "\n{{#if title}}": "{{#if}} is never closed.",
    "\n{{> nope}}": 'There is no partial "nope".',
  };
  for (const [layout, message] of Object.entries(cases)) {
    await assert.rejects(siteOf({ "README.md": "# A", "templates/site/footer.hbs": layout }), (error) => {
      assert.ok(error instanceof LayoutError);
      assert.deepEqual(
        [error.finding.file, error.finding.line, error.finding.message],
        ["templates/site/footer.hbs", 2, message],
      );
      return true;
    });
  }
});
