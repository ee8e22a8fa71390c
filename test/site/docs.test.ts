import assert from "node:assert/strict";
import { test } from "node:test";
import { between, siteOf, wordsIn } from "./support.js";

const articleOf = async (markdown) => (await siteOf({ "README.md": markdown })).article("");

test("a doc keeps its path, a folder's README takes the folder's, and the root's is the home page", async () => {
  const { files } = await siteOf({
    "README.md": "# Home",
    "docs/ports/README.md": "# Ports",
    "docs/ports.md": "# A namesake",
    "docs/Grüße 100%.md": "# Greetings",
  });
  assert.deepEqual([...files.keys()].filter((name) => name.endsWith(".html")).sort(), [
    "404.html",
    "docs/Grüße-100/index.html",
    "docs/ports-2/index.html",
    "docs/ports/index.html",
    "index.html",
  ]);
  assert.equal(files.get("docs/ports/README.md"), "# Ports");
  assert.equal(files.get(".nojekyll"), "");
});

test("without a README the home page is the docs' own index, or else a list of the pages", async () => {
  const indexed = await siteOf({ "docs/index.md": "# Start", "docs/a.md": "# A" });
  assert.deepEqual(wordsIn(indexed.article("")), ["Start"]);
  const listed = await siteOf({ "docs/a.md": "# A\n\nAbout a." });
  assert.deepEqual(wordsIn(listed.article("")), ["Depot", "A", "About a."]);
});

test("a page always has a title: its heading, its front matter's or its file's", async () => {
  const { article } = await siteOf({
    "docs/a.md": "---\ntitle: From the top\n---\n\nText.\n\n## Part",
    "docs/02-sea_freight.md": "Text.",
    "docs/c.md": "## Opens low\n\nText.",
    "docs/empty.md": "",
  });
  const titles = ["a", "02-sea_freight", "c", "empty"].map(
    (name) => wordsIn(between(article(`docs/${name}`), "<h1", "</h1>").replace(/^[^>]*>/, ""))[0],
  );
  assert.deepEqual(titles, ["From the top", "Sea freight", "Opens low", "Empty"]);
});

test("headings get GitHub's anchors, or their own, and the outline lists two levels", async () => {
  const { page } = await siteOf({
    "README.md": "# T\n\n## Fees & `vat`\n\n### Late {#overdue}\n\n#### Deep\n\n## Fees & `vat`",
  });
  const outline = between(page(""), 'data-part="outline">', "</nav>");
  assert.deepEqual(outline.match(/#[\w-]+/g), ["#fees--vat", "#overdue", "#fees--vat-1"]);
});

test("a heading's own id may be spelt as Docusaurus or MkDocs spell it, in MDX too", async () => {
  for (const file of ["docs/a.md", "docs/a.mdx"]) {
    const { article, placed } = await siteOf({
      [file]:
        "# T\n\n## [Fees](gone.md) {#one}\n\n## Late { #two }\n\n## Due {: #three .wide }\n\n```\n## Code {#four}\n```",
    });
    assert.deepEqual(article("docs/a").match(/(?<=<h2 id=")\w+/g), ["one", "two", "three"]);
    assert.deepEqual(wordsIn(article("docs/a")), ["T", "Fees", "Late", "Due", "## Code {#four}"]);
    assert.deepEqual(placed, [`link-broken ${file}:3:4`]);
  }
});

test("a BOM and CRLF give the same page", async () => {
  const text = "---\ntitle: T\n---\n\n!!! tip\n\n    One.\n\n```json\n[1,\n 2]\n```\n";
  assert.equal(await articleOf(`\uFEFF${text.replaceAll("\n", "\r\n")}`), await articleOf(text));
});

test("the alerts of GitHub, MkDocs and Docusaurus look alike", async () => {
  const expected =
    '<div class="alert alert-warning" role="note"><p class="alert-title">Warning</p><p>Wet <em>paint</em>.</p></div><p>After.</p>';
  for (const alert of [
    "> [!WARNING]\n> Wet *paint*.\n",
    "!!! warning\n\n    Wet *paint*.",
    ":::warning\nWet *paint*.\n:::",
    ':::warning[Warning]{icon="brush"}\nWet *paint*.\n:::',
  ]) {
    assert.equal(
      (await articleOf(`# T\n\n${alert}\nAfter.`)).replaceAll("\n", "").split("</h1>")[1],
      expected,
    );
  }
});

test("the site and verify agree on where fences and comments end", async () => {
  const text = "# T\n\n<!--\n```\n:::note\n-->\n\n- ```\n  a\n\n!!! tip\n    Shown.\n\nAfter.\n";
  const article = (await siteOf({ "docs/a.md": text })).article("docs/a");
  assert.deepEqual(wordsIn(article), ["T", "a", "Tip", "Shown.", "After."]);
  assert.match(article, /<\/div>\s*<p>After\.<\/p>$/);
});

test("an admonition keeps its title and its fences, and one inside a fence is only text", async () => {
  const html = await articleOf(
    '# T\n\n!!! danger "Mind the gap"\n\n    ```\n    :::note\n      x\n    ```\n',
  );
  assert.match(html, /alert-caution.*Mind the gap/);
  assert.match(html, /<code>:::note\n {2}x<\/code>/);
});

test("code is coloured and titled; an unknown language is plain text", async () => {
  assert.match(
    await articleOf('```JSON,title="a b.json"\n{"a": 1}\n```'),
    /code-title">a b\.json<.*class="t-constant"> ?1</,
  );
  for (const language of ["klingon", "constructor", ""])
    assert.match(await articleOf(`\`\`\`${language}\n<b> 1\n\`\`\``), /<code>&lt;b&gt; 1<\/code>/);
});

test("a fence right under an HTML tag is still code", async () => {
  assert.match(
    await articleOf("<details><summary>More</summary>\n```\na\n\nb\n```\n</details>"),
    /<details>.*<code>a\n\nb<\/code>.*<\/details>/s,
  );
});

test("tables, task lists and footnotes work", async () => {
  const html = await articleOf("| | b |\n|-|-|\n|1|2|\n\n- [x] done\n\nSee.[^1]\n\n[^1]: Here.");
  assert.match(html, /<div class="table" tabindex="0"><table>/);
  assert.match(html, /aria-label="Done"/);
  assert.match(html, /href="#fn-1"/);
});

test("nothing in a doc runs, restyles the page or shadows the document's members", async () => {
  const html = await articleOf(
    [
      "# T",
      "<script>alert(1)</script><style>body{display:none}</style>",
      '<p onclick="alert(2)" style="color:red" data-part="search">Kept</p><iframe src="x"></iframe>',
      '<a href=" JaVa\tScript:alert(3)">one</a> [two](javascript:alert(4)) [three](data:text/html,alert)',
      '<svg onload="alert(5)"></svg><form name="querySelector"></form><img name="body" src="data:image/png;base64,AA" onerror="alert(6)">',
    ].join("\n\n"),
  );
  assert.doesNotMatch(html, /alert|style|display|iframe|name=|data-part|<a /);
  assert.deepEqual(wordsIn(html), ["T", "Kept", "one", "two", "three"]);
});

test("MDX loses its components and expressions, with a warning for each, and keeps their text", async () => {
  const { article, placed } = await siteOf({
    "docs/a.mdx":
      'import Tabs from "x";\n\n# T\n\n{/* a remark */}\n\n<Tabs label="By sea">\n  Inside, <kbd onClick={go}>K</kbd> {1 + 1}\n</Tabs>\n',
  });
  assert.deepEqual(wordsIn(article("docs/a")), ["T", "By sea", "Inside,", "K"]);
  assert.match(article("docs/a"), /<kbd>K<\/kbd>/);
  assert.deepEqual(placed.sort(), ["content-omitted docs/a.mdx:7:1", "content-omitted docs/a.mdx:8:37"]);
});

test("MDX that does not parse is read as Markdown", async () => {
  const { article, placed } = await siteOf({
    "docs/a.mdx": "# T\n\n<!-- old -->\n\nimport A from 'a';\n\nText.",
  });
  assert.deepEqual(wordsIn(article("docs/a")), ["T", "Text."]);
  assert.deepEqual(placed, ["content-omitted docs/a.mdx:3:2"]);
});

test("a doc that is too deep to parse is shown as text, with a warning", async () => {
  for (const text of [`${">".repeat(5000)} deep`, "<div>".repeat(300), "<div>\n\n".repeat(3000)]) {
    const { article, findings } = await siteOf({ "README.md": text });
    assert.deepEqual(
      findings.map(({ code, severity }) => [code, severity]),
      [["limit-exceeded", "warning"]],
    );
    assert.match(article(""), /<pre/);
  }
});

test("llms.txt lists each page's Markdown", async () => {
  const { files } = await siteOf(
    {
      "README.md": "# Home [1]\n\nAll about *it*.",
      "schemas/bin.json": { description: "Holds\n[_things_](../README.md)." },
    },
    { base: "/depot/" },
  );
  assert.equal(
    files.get("llms.txt"),
    "# Depot\n\n> All about it.\n\n## Docs\n\n- [Home \\[1\\]](/depot/README.md): All about it.\n\n## Schemas\n\n- [bin](/depot/schemas/bin.md): Holds things.\n",
  );
  assert.match(files.get("schemas/bin.md"), /^# bin$/m);
});

test("a page's description ends with a sentence, or else with a word", async () => {
  const descriptionOf = async (text) =>
    between((await siteOf({ "README.md": `# T\n\n${text}` })).page(""), 'name="description" content="', '"');
  assert.equal(await descriptionOf(`One. Two. ${"word ".repeat(40)}`), "One. Two.");
  assert.equal(await descriptionOf("longer ".repeat(40)), `${"longer ".repeat(22).trim()}…`);
});
