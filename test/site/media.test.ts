import assert from "node:assert/strict";
import { test } from "node:test";
import { commandsIn } from "../../src/site/html/commands.js";
import { rejoined, searchWordsIn, splitAtNames } from "../../src/site/search-words.js";
import { png } from "../support/png.js";
import { siteOf } from "./support.js";

test("an image gets its size, in the author's scale, and one of unknown size loads at once", async () => {
  const tags = ["", 'width="100"', 'height="10px"', 'width="50%"'].map((size) => `<img src="a.png" ${size}>`);
  const site = await siteOf({
    "README.md": `# Map\n\n${tags.join(" ")} ![](b.svg) ![](torn.png)`,
    "a.png": png(400, 40),
    "b.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 30 20"/>',
    "torn.png": png(4, 4).subarray(0, 10),
  });
  const attribute = (tag, name) => new RegExp(` ${name}="([^"]*)"`).exec(tag)?.[1] ?? "-";
  assert.deepEqual(
    site
      .article("")
      .match(/<img[^>]*>/g)
      .map((tag) => ["width", "height", "loading"].map((name) => attribute(tag, name)).join(" ")),
    ["400 40 lazy", "100 10 lazy", "100 10 lazy", "50% - -", "30 20 lazy", "- - -"],
  );
});

test("only the commands of a terminal session are copied", () => {
  const cases = [
    ["console", "# first\n$ ship \\\n  --fast\n> shipping\nann@dock:~$ ls\na.txt", "ship \\\n  --fast\nls"],
    ["sh", "$ cat <<EOF\na: 1\nEOF\ndone", "cat <<EOF\na: 1\nEOF"],
    ["console", "# apt install ship\nDone", "apt install ship"],
    ["console", "only output", undefined],
    ["sh", "# a comment\nship", undefined],
    ["php", "$ = 1", undefined],
  ];
  for (const [language, text, commands] of cases) assert.equal(commandsIn(text, language), commands);
});

test("pages and queries are split before each name, and markup is left whole", () => {
  const html = '<h2 title="a > b" id="run.url">run._schemaURL &#x3C; 1.2</h2>';
  assert.equal(splitAtNames(html), html.replace("._s", "._\u2063 s"));
  assert.equal(rejoined(splitAtNames(html)), html);
  assert.deepEqual(searchWordsIn('"run._schemaURL": #/$defs/max_age 1.2'), [
    "run",
    "schemaURL",
    "$defs",
    "max_age",
    "1.2",
  ]);
});
