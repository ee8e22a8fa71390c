import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { seeded } from "../support/fuzz.js";
import { DOC, depot, marked, sent } from "../support/parcel.js";
import { fenced } from "../support/project.js";

const prefixed = (text, prefix) => text.replace(/^(?=.)/gm, prefix);

const wrapper = fc.constantFrom(
  (block) => block,
  (block) => `- Item\n\n${prefixed(block, "  ")}`,
  (block) => `10. Step\n\n${prefixed(block, "    ")}`,
  (block) => prefixed(block, "> "),
  (block) => `<details>\n<summary>More</summary>\n${block}</details>\n`,
  (block) => `!!! tip "Look"\n\n${prefixed(block, "    ")}`,
);

const prose = fc.constantFrom(
  "# Tïtle 🙂\n",
  "Trailing spaces  \nand a $& sign.\n",
  "* star\n+ plus\n",
  "|a|b|\n|-|-|\n",
  fenced("{ not: json", "text"),
  "Setext\n===\n",
  "`<!-- schemark:end -->`\n",
);

/** Each piece is a text as it stands and as it should be. Only a drifted number differs between the two. */
const piece = fc.oneof(
  prose.map((text) => [text, text]),
  fc
    .tuple(wrapper, fc.integer({ min: 499, max: 501 }))
    .map(([wrap, grams]) =>
      [grams, 500].map((value) => wrap(marked("example parcel", { ...sent, grams: value }))),
    ),
  fc
    .tuple(wrapper, fc.integer({ min: 1, max: 3 }))
    .map(([wrap, day]) =>
      [day, 1].map((value) =>
        wrap(marked("example parcel at=/stops/0", `day:   ${value} # first\ntown: "Ghent"`, "yaml")),
      ),
    ),
);

const saving = fc.constantFrom(
  (text) => Buffer.from(text),
  (text) => Buffer.from(text.trimEnd()),
  (text) => Buffer.from(`\uFEFF${text.replaceAll("\n", "\r\n")}`),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le"),
  (text) => Buffer.from(`\uFEFF${text}`, "utf16le").swap16(),
);

test("generate changes no byte but the drifted values, and a second run changes none", async () => {
  const project = depot("", { "schemark.config.json": { generated: false } });
  const property = fc.asyncProperty(fc.array(piece, { maxLength: 6 }), saving, async (pieces, save) => {
    const [drifted, mended] = [0, 1].map((side) =>
      save(pieces.map((texts) => texts[side]).join("\nThen:\n\n")),
    );
    project.write(DOC, drifted);
    assert.equal((await project.run(["generate"])).exit, 0);
    assert.equal(project.snapshot()[DOC], mended.toString("latin1"));
    assert.deepEqual((await project.report(["generate"])).written, []);
  });
  await fc.assert(property, seeded(11, 80));
});
