import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { globSync } from "tinyglobby";
import ts from "typescript";

/** Top to bottom, as the manual's table has them, so that the page cannot drift from the code. */
const LAYERS = fs
  .readFileSync("docs/architecture.md", "utf8")
  .split("## Layers")[1]
  .split("\n## ")[0]
  .split("\n")
  .filter((line) => line.startsWith("| `"))
  .map((row) => Array.from(row.split("|")[1].matchAll(/`([^`/]+)\/?`/g), ([, folder]) => folder));

const layerOf = (file) => LAYERS.findIndex((folders) => folders.includes(file.split("/")[1]));

const SOURCES = globSync("src/**/*.ts").map((file) => ({ file, text: fs.readFileSync(file, "utf8") }));

const IMPORTS = SOURCES.flatMap(({ file, text }) =>
  ts.preProcessFile(text).importedFiles.map(({ fileName, pos }) => ({
    file,
    target: fileName.startsWith(".") ? path.posix.join(path.posix.dirname(file), fileName) : fileName,
    isTypeOnly: /^(import|export) type /.test(
      text.slice(Math.max(text.lastIndexOf("import ", pos), text.lastIndexOf("export ", pos)), pos),
    ),
  })),
);

const offenders = (isWrong) => IMPORTS.filter(isWrong).map(({ file, target }) => `${file} imports ${target}`);

test("every folder of src/ has its layer", () => {
  assert.ok(IMPORTS.length > SOURCES.length);
  assert.deepEqual(
    SOURCES.filter(({ file }) => layerOf(file) === -1).map(({ file }) => file),
    [],
  );
});

test("imports point down", () => {
  assert.deepEqual(
    offenders(({ file, target }) => target.startsWith("src/") && layerOf(target) < layerOf(file)),
    [],
  );
});

test("nothing below project/ imports a Node module", () => {
  assert.deepEqual(
    offenders(({ file, target }) => target.startsWith("node:") && layerOf(file) > layerOf("src/project/")),
    [],
  );
});

test("only types come from generated/, so that generate runs without it", () => {
  assert.deepEqual(
    offenders(({ target, isTypeOnly }) => target.startsWith("generated/") && !isTypeOnly),
    [],
  );
});

test("the built-in contracts are listed for their types, and the source knows none by name", () => {
  const names = fs
    .readdirSync("schemas/contracts")
    .map((file) => file.replace(".schema.json", ""))
    .sort();
  const listed = JSON.parse(fs.readFileSync("schemas/schemark/built-in-contracts.schema.json", "utf8"));
  assert.deepEqual(Object.keys(listed.properties), names);
  assert.deepEqual(
    SOURCES.filter(({ text }) => names.some((name) => text.includes(name))).map(({ file }) => file),
    [],
  );
});

test("every finding code is raised somewhere, and named in a test", () => {
  const { oneOf } = JSON.parse(fs.readFileSync("schemas/schemark/finding-code.schema.json", "utf8"));
  const tests = globSync("test/**/*.ts").map((file) => fs.readFileSync(file, "utf8"));
  const isUsed = (code) =>
    SOURCES.some(({ text }) => text.includes(`"${code}"`)) && tests.some((text) => text.includes(code));
  assert.deepEqual(
    oneOf.map((entry) => entry.const).filter((code) => !isUsed(code)),
    [],
  );
});
