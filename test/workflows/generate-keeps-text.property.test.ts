import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { seeded } from "../support/fuzz.js";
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
  "schemark.config.json": { generated: false },
  [SCHEMA]: { ...parcelSchema(), "x-routes": [{ when: "true", next: "deliver" }] },
  "templates/parcel.md.hbs": PARCEL_TEMPLATE,
  "templates/keys.hbs":
    "### Keys of {{schema.title}}\n\n{{#each schema.properties}}\n- {{code @key}}\n{{/each}}\n",
};

// In what the author adds, each `@` becomes a word of its own, which must still be there after `generate`.
const PROSE = "@ wrote this, by hand.";
const IN_MARKDOWN = { lines: [PROSE, `\n${PROSE}\n`, "<!-- @ -->"], endings: [" <!-- @ -->"] };
const IN_REGION = { ...IN_MARKDOWN, lines: [...IN_MARKDOWN.lines, "\n## @\n", "> @", "~~~sh\n@\n~~~"] };
const IN_TYPES = { lines: [PROSE, `  ${PROSE}`, "// @", "/* @ */"], endings: [" // @"] };
const IN_JSON = {
  lines: [PROSE, "// @", "/* @\n@ */", "# @", "... @", '"extra": [1, /* @ */ 2], // @'],
  endings: [" // @", " /* @ */"],
  last: ['{ "second": "@" }'],
};
const IN_YAML = {
  lines: [PROSE, "# @", "    # @", "extra: &@ 1", "more:\n  - 1 # @\n  - [2, # @\n    3]"],
  endings: [" # @"],
  last: ["---\nsecond: @"],
};

const BLOCKS = [
  ...["json", "jsonc", "json5"].map((info) => [emptyFence("example parcel", info), IN_JSON]),
  ...["parcel", "parcel at=/stops"].map((target) => [emptyFence(`example ${target}`, "yaml"), IN_YAML]),
  [emptyFence("example parcel", "markdown"), IN_MARKDOWN],
  [emptyFence("template parcel", "markdown"), IN_MARKDOWN],
  [emptyFence("types parcel", "ts"), IN_TYPES],
  [emptyFence("check parcel"), IN_JSON],
  [emptyFence("ignore"), IN_JSON],
  ...[
    "fields parcel",
    "enum parcel#/properties/state",
    "rules parcel",
    "example-list parcel",
    "include parcel template=keys.hbs",
  ].map((marker) => [emptyRegion(marker), IN_REGION]),
  ["It weighs <!-- schemark:value parcel#/properties/grams/minimum --><!-- schemark:end --> or more.\n"],
];

const prefixed = (text, prefix) => text.replace(/^(?!$(?![\s\S]))/gm, prefix);
const WRAPPERS = [
  (text) => text,
  (text) => `- Item\n\n${prefixed(text, "  ")}`,
  (text) => prefixed(text, "> "),
  (text) => `1. Step\n\n${prefixed(text, "   > ")}`,
];

/** Changes of a line that make the block drift, or break its syntax. */
const SLIPS = [
  (line) => line.replace(/\d+/, "77"),
  (line) => line.replace(/"?Ghent"?/, "[1, 2]"),
  (line) => line.replace(/,$/, ""),
  (line) => line.replace("day", "night"),
  (line) => line.replace("[", ""),
];

/** A generated block as an author might leave it. */
function edited([block, additions], pick) {
  if (additions === undefined) return block.replace("-->1", `-->2${pick([" or @", "<!-- @ -->"])}`);
  const lines = block.trimEnd().split("\n");
  const head = lines.splice(0, lines[1].startsWith("```") ? 2 : 1);
  const closer = lines.pop();
  const body = lines.flatMap((original) => {
    const line = pick([false, false, true]) ? pick(SLIPS)(original) : original;
    const isPlain = /^[^*`]*$|^\*\*/.test(line) && line !== "";
    if (pick([...Array(12).fill(true), false])) return line;
    return isPlain && pick([true, false]) ? line + pick(additions.endings) : [line, pick(additions.lines)];
  });
  const added = pick(additions.lines);
  const inside = pick([body, body, body, [...body, added], [...body, ...(additions.last ?? [])], [added]]);
  return [...head, ...inside, closer, ""].join("\n");
}

/** Loses the end of one block, and perhaps also the marker of the next, so that one block takes in both. */
const MISHAPS = [
  ...Array(6).fill((doc) => doc),
  (doc) => doc.replace("<!-- schemark:end -->\n", "\n"),
  (doc) => doc.replace("schemark:end", "schemark:edn"),
  (doc) => doc.replace(/```\n/, "\n"),
  (doc) => doc.replace(/<!-- schemark:end -->(.*?)<!-- schemark:\w.*?-->/s, "$1"),
  (doc) => doc.replace(/<!-- schemark:end -->(.*?)<!-- schemark:/s, "$1<!-- docs:"),
];

test("no run of generate loses a comment or a line of prose, whatever is in a marked block", async () => {
  const project = depot("", FILES);
  const filled = [];
  for (const [block, additions] of BLOCKS) {
    project.write(DOC, block);
    await project.run(["generate"]);
    filled.push([project.read(DOC), additions]);
  }
  let rewrites = 0;
  const property = fc.asyncProperty(fc.gen(), async (dice) => {
    const pick = (choices) => choices[dice(fc.nat, choices.length - 1)];
    const wrap = pick(WRAPPERS);
    const blocks = Array.from({ length: pick([1, 2, 3]) }, () => edited(pick(filled), pick));
    let count = 0;
    const doc = wrap(pick(MISHAPS)(blocks.join(`\n${PROSE}\n\n`)))
      .replaceAll("@", () => `mine${count++}x`)
      .replaceAll("\n", pick(["\n", "\r\n"]));
    project.write(DOC, doc);
    const { exit } = await project.run(["generate"]);
    const after = project.read(DOC);
    rewrites += Number(after !== doc);
    const ownWords = (text) => (text.match(/mine\d+x/g) ?? []).sort();
    assert.deepEqual(ownWords(after), ownWords(doc), `${doc}\n=====\n${after}`);
    if (exit === 0)
      assert.deepEqual(
        (await project.errors()).filter((error) => /-drift|-syntax/.test(error)),
        [],
      );
  });
  // Shrinking would run the command thousands of times, and the docs are short as they are.
  await fc.assert(property, { ...seeded(23, 150), endOnFailure: true });
  assert.ok(rewrites > 15, `Only ${rewrites} docs were rewritten.`);
});
