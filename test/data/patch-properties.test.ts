import assert from "node:assert/strict";
import { test } from "node:test";
import fc from "fast-check";
import { Document, visit } from "yaml";
import { differences } from "../../src/data/compare.js";
import { jsonEquals, setMember } from "../../src/data/json.js";
import { entriesOf } from "../../src/data/order.js";
import { patchData } from "../../src/data/patch.js";
import { childPointer, keysOfPointer, pointerOf, valueAt } from "../../src/data/pointer.js";
import { printJson } from "../../src/data/print.js";
import { readData } from "../../src/data/read.js";
import { mutated, SEEDED, values } from "./arbitraries.js";

const isContainer = (value) => typeof value === "object" && value !== null;

/** JSON with a layout, comments and commas chosen by `dice`. Each comment names the pointer of its value. */
function untidyJson(value, dice, pointer = "", indent = "") {
  if (!isContainer(value)) return printJson(value);
  const pick = (...choices) => dice(fc.constantFrom, ...choices);
  const inner = indent + pick("  ", "\t");
  const isInline = pick(false, true);
  const entries = entriesOf(value);
  const members = entries.map(({ key, value: member }, index) => {
    const own = childPointer(pointer, key ?? index);
    const comma = index < entries.length - 1 ? pick(",", " ,") : pick("", ",");
    const body =
      (key === undefined ? "" : JSON.stringify(key) + pick(": ", ":")) + untidyJson(member, dice, own, inner);
    if (isInline) return pick("", " ", " /* c */ ") + body + comma;
    return `${pick("", "\n", `\n${inner}// above`)}\n${inner}${body}${comma}${pick("", ` // ${label(own)}`)}`;
  });
  const [opener, closer] = Array.isArray(value) ? "[]" : "{}";
  return opener + members.join("") + (isInline ? "" : `\n${indent}`) + closer;
}

function untidyYaml(value, dice) {
  const pick = (...choices) => dice(fc.constantFrom, ...choices);
  const document = new Document(value, { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node) {
      node.flow = pick(false, false, true);
    },
    Scalar(key, node) {
      if (typeof node.value === "string") node.type = pick(undefined, "QUOTE_SINGLE", "QUOTE_DOUBLE");
      if (
        key !== "key" &&
        /^\w/.test(node.value) &&
        node.type === undefined &&
        typeof node.value === "string"
      ) {
        node.type = pick(undefined, "BLOCK_LITERAL", "BLOCK_FOLDED");
      }
    },
  });
  for (const pointer of scalarPointers(value)) {
    const node = document.getIn(keysOfPointer(pointer), true);
    if (node && pick(false, true)) node.comment = ` ${label(pointer)}`;
  }
  return document.toString({
    indent: pick(2, 4),
    indentSeq: pick(true, false),
    nullStr: pick("null", "~", ""),
  });
}

const label = (pointer) => `at-${Buffer.from(pointer).toString("hex")}-`;

function scalarPointers(value, pointer = "") {
  if (!isContainer(value)) return [pointer];
  return entriesOf(value).flatMap((entry, index) =>
    scalarPointers(entry.value, childPointer(pointer, entry.key ?? index)),
  );
}

for (const [language, write, banner] of [
  ["jsonc", untidyJson, "// banner\n"],
  ["yaml", untidyYaml, "# banner\n"],
]) {
  const holds = (check) =>
    fc.assert(
      fc.property(values, fc.gen(), fc.constantFrom("\n", "\r\n"), (value, dice, lineEnd) => {
        const text = (banner + write(value, dice)).replaceAll("\n", lineEnd);
        const { document } = readData(text, language);
        fc.pre(document !== undefined && jsonEquals(document.value, value));
        check({ text, value, document, dice, lineEnd });
      }),
      SEEDED,
    );

  test(`${language}: an equal value changes nothing`, () => {
    holds(({ text, value }) => assert.equal(patchData(text, language, value), text));
  });

  test(`${language}: any change is made in place, and keeps line ends and every comment`, () => {
    holds(({ text, value, dice, lineEnd }) => {
      const wanted = mutated(value, dice);
      const patched = patchData(text, language, wanted);
      const shown = `${text}\n=====\n${printJson(wanted)}\n=====\n${patched}`;
      assert.ok(jsonEquals(readData(patched, language).document?.value, wanted), shown);
      assert.ok(patched.startsWith(banner.trim()), shown);
      assert.doesNotMatch(patched.replaceAll(lineEnd, ""), /[\r\n]/);
      const commentsOf = (data) => (data.match(/at-\w*-|\/\/ above|\/\* c \*\//g) ?? []).sort();
      assert.deepEqual(commentsOf(patched), commentsOf(text), shown);
    });
  });

  test(`${language}: changing one scalar alters only its token`, () => {
    holds(({ text, value, document, dice }) => {
      const pointers = scalarPointers(value).filter((pointer) => pointer !== "");
      if (pointers.length === 0) return;
      const pointer = dice(fc.constantFrom, ...pointers);
      const keys = keysOfPointer(pointer);
      const wanted = readData(text, language).document.value;
      setMember(valueAt(wanted, pointerOf(keys.slice(0, -1))), keys.at(-1), 987_654.5);
      const { start, end } = document.locate(pointer);
      fc.pre(valueAt(value, pointer) !== null || /^(null|~)$/.test(text.slice(start, end)));
      const headerComment = /^[|>]\S*( #.*)/.exec(text.slice(start, end))?.[1] ?? "";
      assert.equal(differences(wanted, value).length, 1);
      assert.equal(
        patchData(text, language, wanted),
        `${text.slice(0, start)}987654.5${headerComment}${text.slice(end)}`,
      );
    });
  });
}
