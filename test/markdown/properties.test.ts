import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { applyEdits } from "../../src/findings/edit.js";
import { markdownDifference } from "../../src/markdown/compare.js";
import { insertMarker } from "../../src/markdown/insert-marker.js";
import { replaceFenceBody, replaceRegionBody } from "../../src/markdown/splice.js";
import { seeded } from "../support/fuzz.js";
import { find, ourFences, remarkFences } from "./support.js";

const joined = (parts, maxLength) =>
  fc.array(fc.constantFrom(...parts), { maxLength, size: "max" }).map((list) => list.join(""));
const lineEnd = fc.constantFrom("\n", "\r\n", "\r");

test("the finder agrees with remark on CommonMark", () => {
  // No list here starts past 1 and none is empty, since remark strays from CommonMark on where those may start.
  const prefix = joined([" ", "  ", "   ", "    ", "\t", "> ", ">", "- ", "-\t", "1. ", "1)  ", "[^n]: "], 3);
  const content = fc.constantFrom(
    ...[
      "```",
      "```",
      "```json",
      "````",
      "~~~",
      "~~~ `a`",
      "``` a`b",
      "words",
      "a `b`",
      "# title",
      "***",
      "===",
    ],
    ...["| a | b |", "|---|---|", "<!-- a -->", "<!--", "-->", "<pre>", "a</pre>"],
  );
  const line = fc.oneof(
    { weight: 4, arbitrary: fc.tuple(prefix, content).map((parts) => parts.join("")) },
    { weight: 1, arbitrary: fc.constant("") },
  );
  const comparable = (fences) => fences.map(({ start, text }) => [start, text.trimEnd()]);
  const property = fc.property(fc.array(line, { maxLength: 12, size: "max" }), lineEnd, (list, end) => {
    // One footnote at most: remark asks no further indentation of one that stands inside another.
    const text = (list.join(end) + end).replace(/(?<=\[\^n\]: .*)\[\^n\]: /gs, "");
    assert.deepEqual(comparable(ourFences(text)), comparable(remarkFences(text)));
  });
  fc.assert(property, seeded(3, 400));
});

/** What starts a container's first line, and each later one. */
const CONTAINERS = [
  ["> ", "> "],
  [">", "> "],
  ["- ", "  "],
  ["-\t", "\t"],
  ["12. ", "    "],
  ["[^note]: ", "    "],
];
// A tab's width depends on its column, so only the outermost container has one.
const nesting = fc
  .array(fc.constantFrom(...CONTAINERS), { maxLength: 3 })
  .filter((list) => list.slice(1).every(([, later]) => later !== "\t"));
const body = joined(
  ["a", " ", "\t", "\n", "\n", "```", "````js", "~~~", "> ", "- ", "$&", "<!-- schemark:end -->"],
  12,
);

function nested(containers, blockLines, end) {
  const prefix = (index) => containers.map((container) => container[Math.min(index, 1)]).join("");
  return ["Before.", "", ...blockLines.map((line, index) => prefix(index) + line), "", "After."].join(end);
}

test("a fence holds exactly the body that it was given, and nothing around it changes", () => {
  const property = fc.property(
    nesting,
    lineEnd,
    fc.boolean(),
    body,
    body,
    (containers, end, mdx, ...bodies) => {
      let text = nested(containers, ["<!-- schemark:example a -->", "```md title", "```"], end);
      const around = (doc) => {
        const { inside } = find(doc, mdx).marked[0].fence.layout;
        return (doc.slice(0, inside.start) + doc.slice(inside.end)).replace(/`+/g, "`");
      };
      const original = around(text);
      for (const wanted of bodies) {
        text = applyEdits(text, replaceFenceBody(text, find(text, mdx).marked[0].fence, wanted));
        const { marked, unmarked, faults } = find(text, mdx);
        assert.deepEqual([marked.length, unmarked, faults, around(text)], [1, [], [], original]);
        assert.equal(marked[0].fence.body.text, wanted);
        assert.deepEqual(replaceFenceBody(text, marked[0].fence, wanted), []);
      }
    },
  );
  fc.assert(property, seeded(5, 1000));
});

test("so does a region", () => {
  const blocks = [
    "Words.",
    "- a\n  - b",
    "| a |\n| - |",
    "```\n<!-- schemark:end -->\n\n\tx\n```",
    "> quoted",
    "### Title",
  ];
  const content = fc.array(fc.constantFrom(...blocks), { maxLength: 3 }).map((list) => list.join("\n\n"));
  const spelling = fc.constantFrom("<!-- schemark:% -->", "{/* schemark:% */}", "[//]: # (schemark:%)");
  const property = fc.property(
    nesting,
    lineEnd,
    spelling,
    content,
    content,
    (containers, end, form, ...bodies) => {
      let text = nested(containers, [form.replace("%", "fields a"), form.replace("%", "end")], end);
      const { between } = find(text).marked[0].region.layout;
      const [head, tail] = [text.slice(0, between.start), text.slice(between.end)];
      for (const wanted of bodies) {
        text = applyEdits(text, replaceRegionBody(text, find(text).marked[0].region, wanted));
        const { marked, unmarked, faults } = find(text);
        assert.deepEqual(
          [marked.map(({ region }) => region.body.text), unmarked, faults],
          [[wanted], [], []],
        );
        assert.ok(text.startsWith(head) && text.endsWith(tail));
      }
    },
  );
  fc.assert(property, seeded(7, 500));
});

const noise = joined(
  [
    ...[
      "\n",
      "\n",
      "\n\n",
      "\r",
      "\r\n",
      " ",
      "    ",
      "\t",
      "> ",
      "- ",
      "1. ",
      "```",
      "~~~",
      "`",
      "\\",
      "|",
      "-|-",
      "---",
      "*",
      "#",
      "a",
      '"',
      "😀",
    ],
    ...[
      "<!--",
      "-->",
      "{/*",
      "*/}",
      "[//]: # (",
      ")",
      "<a>",
      "</a>",
      "<pre>",
      "!!! note",
      ":::",
      "schemark:",
      "[^a]:",
      "json\n",
    ],
    ...["example a", "fields a", "value a", "end"].map((words) => `<!-- schemark:${words} -->`),
  ],
  40,
);

test("a marker can be put on any closed fence without changing how the doc is read", () => {
  const property = fc.property(noise, fc.boolean(), (text, mdx) => {
    const before = find(text, mdx);
    const fence = before.unmarked.find(
      ({ layout }) =>
        layout.closing && !/^\s*(```|~~~)/m.test(text.slice(layout.inside.start, layout.inside.end)),
    );
    if (fence === undefined || before.faults.length > 0) return;
    const after = find(applyEdits(text, [insertMarker(text, fence, "check new", { mdx })]), mdx);
    if (after.faults.some((fault) => /still open/.test(fault.message))) return;
    assert.equal(
      after.marked.find(({ marker }) => marker.target.text === "new").fence.body.text,
      fence.body.text,
    );
    assert.equal(after.unmarked.length, before.unmarked.length - 1);
  });
  fc.assert(property, seeded(9, 3000));
});

test("no text causes a crash or a span outside itself", () => {
  const assertInside = (text, { start, end }) => assert.ok(0 <= start && start <= end && end <= text.length);
  const finding = fc.property(noise, fc.boolean(), (text, mdx) => {
    const { marked, unmarked, faults } = find(text, mdx);
    for (const { span } of [...faults, ...marked.map(({ marker }) => marker)]) assertInside(text, span);
    for (const { body } of [...unmarked, ...marked.map(({ fence, region }) => fence ?? region)]) {
      assertInside(text, body.spanInDoc({ start: 0, end: body.text.length }));
    }
  });
  fc.assert(finding, seeded(13, 3000));
  const comparing = fc.property(noise, noise, noise, (shared, left, right) => {
    const difference = markdownDifference(shared + left, shared + right);
    if (difference) assertInside(shared + right, difference.span);
  });
  fc.assert(comparing, seeded(17, 150));
});

test("the short way to read a plain marker gives what the long way does", () => {
  const words = joined(
    ["example", "check", "end", "chek", " ", " ", "a/b#/$c", "pick", "=", "-", ":", ",", "1"],
    8,
  );
  const prefix = fc.constantFrom("", "  ", "> ", "- ");
  fc.assert(
    fc.property(prefix, words, (start, written) => {
      // Only a prefix in lower case takes the short way.
      const read = (name) => {
        const { marked, faults } = find(`${start}<!-- ${name}:${written} -->\n\n\`\`\`json\n\`\`\`\n`);
        return { markers: marked.map(({ marker }) => marker), faults };
      };
      assert.deepEqual(read("schemark"), read("Schemark"));
    }),
    seeded(19, 300),
  );
});
