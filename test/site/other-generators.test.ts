import assert from "node:assert/strict";
import { test } from "node:test";
import { siteOf, wordsIn } from "./support.js";

const read = async (...lines) => {
  const site = await siteOf({ "README.md": ["# Fees", "", ...lines].join("\n"), "docs/tolls.md": "# Tolls" });
  return { html: site.article(""), words: wordsIn(site.article("")).slice(1), placed: site.placed };
};
const omittedAt = (...places) => places.map((place) => `content-omitted README.md:${place}`);

test("the tabs of Docusaurus in a .md file show their labels and their Markdown", async () => {
  const { words, html, placed } = await read(
    "import Tabs from '@theme/Tabs';",
    "",
    "<Tabs",
    "  values={[{ label: 'a > b' }]}>",
    '  <TabItem value="sea" label="By sea">',
    "    It is *slow*.",
    "",
    "    ```",
    "    ship <Crate />",
    "    ```",
    "  </TabItem>",
    "</Tabs>",
    "",
    "[Gone](gone.md)",
  );
  assert.deepEqual(words, ["By sea", "It is", "slow", ".", "ship &lt;Crate /&gt;", "Gone"]);
  assert.match(html, /<pre/);
  assert.deepEqual(placed, [...omittedAt("5:1", "7:3"), "link-broken README.md:16:1"]);
});

test("Hugo's and Liquid's tags are left out with a warning, and their links work", async () => {
  const { words, html, placed } = await read(
    '{{% alert title="_Mind_" %}}',
    "Pay first.",
    "{{% /alert %}}",
    "",
    "From {{ site.town }}{% include stamp.html %}.",
    "",
    '[One]({{< ref "docs/tolls.md" >}}) [Two]({% link docs/tolls.md %})',
  );
  assert.deepEqual(words, ["Mind", "Pay first.", "From .", "One", "Two"]);
  assert.equal(html.match(/href="\/docs\/tolls\/"/g).length, 2);
  assert.deepEqual(placed, omittedAt("3:1", "7:6", "7:21"));
});

test("a tag in code, in a comment or under `raw` is only text", async () => {
  const { words, placed } = await read(
    "Write `{% raw %}` or `{% if a %}` for {{name}}. <!-- {% if b %} -->",
    "",
    "    {% if c %}",
    "",
    "{% raw %}{% if d %}{% endraw %} {% if e %}",
  );
  assert.deepEqual(words, [
    "Write",
    "{% raw %}",
    "or",
    "{% if a %}",
    "for {{name}}.",
    "{% if c %}",
    "{% if d %}",
  ]);
  assert.deepEqual(placed, omittedAt("7:33"));
});

test("an admonition is shown after a comment that holds a fence", async () => {
  for (const comment of [
    "<!--\n```json\n-->",
    "<!-- old:\n```json\n{}\n```\n-->",
    "Text <!--\n```\n{}\n```\n-->",
  ]) {
    for (const admonition of ["!!! tip\n    Pay first.", ":::tip\nPay first.\n:::"]) {
      for (const gap of ["\n", "\n\n"]) {
        const { html, words } = await read(comment + gap + admonition);
        assert.match(html, /alert-tip/, comment + gap + admonition);
        assert.deepEqual(words.slice(-2), ["Tip", "Pay first."]);
      }
    }
  }
});
