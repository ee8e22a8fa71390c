import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { format } from "prettier";
import { applyEdits } from "../../src/findings/edit.js";
import { headingAbove } from "../../src/markdown/heading.js";
import { insertMarker } from "../../src/markdown/insert-marker.js";
import { replaceFenceBody, replaceRegionBody } from "../../src/markdown/splice.js";
import { find } from "./support.js";

describe("replaceFenceBody", () => {
  for (const [name, before, body, after] of [
    ["fills an empty fence", "```js title=a\n```", "a\n\nb", "```js title=a\na\n\nb\n```"],
    ["empties a fence", "```\na\n```\n", "", "```\n```\n"],
    ["keeps each line's own end", "```\r\na\nb\rc\r\n```\n", "a\nx\nc", "```\r\na\nx\rc\r\n```\n"],
    [
      "keeps the bytes of lines that move",
      "> ```\n>a\n>b\r\n>c\n> ```",
      "x\nb\ny\nz",
      "> ```\n> x\n>b\r\n> y\n> z\n> ```",
    ],
    ["gives a blank line in a quote its mark", "> ```\n> ```", "a\n\n b", "> ```\n> a\n>\n>  b\n> ```"],
    ["does not let a tight quote eat a space", ">```\n>```", " a", ">```\n>  a\n>```"],
    ["indents under a bullet", "10. ```\n    ```", "a", "10. ```\n    a\n    ```"],
    ["indents with the fence's tab", "- a\n\n\t```\n\t```", " a", "- a\n\n\t```\n\t a\n\t```"],
    ["indents under a footnote's label", "[^long]: ```\n    ```", "a", "[^long]: ```\n    a\n    ```"],
    ["lengthens for a fence inside", "```md\n```", "```js\n```", "````md\n```js\n```\n````"],
    ["lengthens for an opener alone", "~~~\n~~~~~~", "~~~~ a", "~~~~~\n~~~~ a\n~~~~~~"],
    ["does not lengthen without need", "```\n```", "~~~\n    ```\na ```", "```\n~~~\n    ```\na ```\n```"],
    ["does not expand patterns", "```\n```", "$& $1", "```\n$& $1\n```"],
  ]) {
    test(name, () =>
      assert.equal(applyEdits(before, replaceFenceBody(before, find(before).unmarked[0], body)), after),
    );
  }

  test("gives no edit for the same text", () => {
    const text = ">```\n>a\r\n> ```";
    assert.deepEqual(replaceFenceBody(text, find(text).unmarked[0], "a"), []);
  });
});

describe("replaceRegionBody", () => {
  const TABLE = "| a   |\n| --- |\n| b   |";
  const [OPEN, END] = ["<!-- schemark:fields a -->", "<!-- schemark:end -->"];
  const fill = (text, body, mdx) =>
    applyEdits(text, replaceRegionBody(text, find(text, mdx).marked[0].region, body));

  for (const [name, text, parser] of [
    ["HTML comments", `${OPEN}\n${END}\n`, "markdown"],
    ["markers on one line", `${OPEN}${END}\n`, "markdown"],
    ["link comments", '[//]: # "schemark:fields a"\n[//]: # "schemark:end"\n', "markdown"],
    ["MDX comments", "{/* schemark:fields a */}\n{/* schemark:end */}\n", "mdx"],
    ["a quoted list item", `> - ${OPEN}\n>   old\n>   ${END}\n`, "markdown"],
  ]) {
    test(`writes between ${name} what Prettier leaves alone`, async () => {
      const filled = fill(text, TABLE, parser === "mdx");
      assert.equal(find(filled, parser === "mdx").marked[0].region.body.text, TABLE);
      assert.equal(await format(filled, { parser }), filled);
    });
  }

  test("keeps the doc's line ends and an admonition's indent", () => {
    const text = `!!! note\r\n    ${OPEN}\r\n    ${END}`;
    assert.equal(fill(text, "a\n\nb"), `!!! note\r\n    ${OPEN}\r\n\r\n    a\r\n\r\n    b\r\n\r\n    ${END}`);
  });

  test("follows a deep indent in MDX, but not where it would make code", () => {
    const text = `<a>\n    ${OPEN}\n    ${END}\n</a>`;
    assert.equal(fill(text, "x", true), `<a>\n    ${OPEN}\n\n    x\n\n    ${END}\n</a>`);
    assert.equal(fill(text, "x", false), `<a>\n    ${OPEN}\n\nx\n\n${END}\n</a>`);
  });

  test("an inline value cannot split its cell", () => {
    const row = (value) => `a|b\n-|-\nc|<!-- schemark:value a -->${value}${END}`;
    assert.equal(fill(row("1"), "x | y\nz"), row("x \\| y z"));
  });
});

describe("insertMarker", () => {
  const MARKER = "<!-- schemark:check a -->";
  const mark = (text, words = "check a", mdx = false) =>
    applyEdits(text, [insertMarker(text, find(text, mdx).unmarked[0], words, { mdx })]);

  for (const [name, before, after] of [
    ["under a paragraph", "Words:\r\n```\r\n```", `Words:\r\n${MARKER}\r\n\`\`\`\r\n\`\`\``],
    ["in a tight list", "- a\n  ```\n  ```\n- b", `- a\n  ${MARKER}\n  \`\`\`\n  \`\`\`\n- b`],
    ["after a bullet", "> 1. ```\n>    ```", `> 1. ${MARKER}\n>    \`\`\`\n>    \`\`\``],
    [
      "above prettier-ignore",
      "<!-- prettier-ignore -->\n~~~\n~~~",
      `${MARKER}\n<!-- prettier-ignore -->\n~~~\n~~~`,
    ],
  ]) {
    test(name, () => {
      assert.equal(mark(before), after);
      assert.equal(find(after).marked.length, 1);
    });
  }

  test("uses MDX's comment there, and a link comment for words that would end it", () => {
    assert.equal(mark("~~~\n~~~", "check a", true), "{/* schemark:check a */}\n~~~\n~~~");
    const marked = mark("Words.\n~~~\n~~~", "check a within=/*/(b)", true);
    assert.equal(marked, "Words.\n\n[//]: # (schemark:check a within=/*/\\(b\\))\n~~~\n~~~");
    assert.equal(find(marked, true).marked[0].marker.options[0].value.text, "/*/(b)");
  });
});

test("headingAbove gives the nearest heading as plain text", () => {
  const text =
    "~~~\n# no\n~~~\n\n## A *paid* [`order`](x) {#id} ##\n\nWords.\n\n~~~\n~~~\n\nMore.\n\nLater\n---\n\nWords.\n\n~~~\n~~~";
  assert.deepEqual(
    find(text).unmarked.map((fence) => headingAbove(text, fence)),
    [undefined, "A paid order", "Later"],
  );
});
