import assert from "node:assert/strict";
import fs from "node:fs";
import { isBuiltin } from "node:module";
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

/** What a file imports, the types that it declares and the strings in its code. */
function outlineOf(file, text = fs.readFileSync(file, "utf8")) {
  const outline = { file, imports: [], types: [], strings: [] };
  const addImport = ({ text: name }, isTypeOnly) => {
    const target = name.startsWith(".") ? path.posix.join(path.posix.dirname(file), name) : name;
    outline.imports.push({ file, target, isTypeOnly });
  };
  const visit = (node) => {
    if (node.moduleSpecifier)
      addImport(node.moduleSpecifier, (node.importClause ?? node).isTypeOnly === true);
    const isDynamicImport = node.expression?.kind === ts.SyntaxKind.ImportKeyword;
    if (isDynamicImport && ts.isStringLiteral(node.arguments[0])) addImport(node.arguments[0], false);
    if (ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isClassDeclaration(node))
      outline.types.push(node.name.text);
    if (ts.isLiteralExpression(node) || ts.isTemplateLiteralToken(node)) outline.strings.push(node.text);
    ts.forEachChild(node, visit);
  };
  visit(ts.createSourceFile(file, text, ts.ScriptTarget.Latest));
  return outline;
}

const SOURCES = globSync("src/**/*.ts").map((file) => outlineOf(file));

/** Each rule for imports, with a file that breaks it, to show that the rule can fail. */
const IMPORT_RULES = {
  "imports point down": {
    isWrong: ({ file, target }) => target.startsWith("src/") && layerOf(target) < layerOf(file),
    offender: outlineOf("src/data/a.ts", 'const load = () => import("../cli/main.js");'),
  },
  "nothing below project/ imports a Node module": {
    isWrong: ({ file, target }) => isBuiltin(target) && layerOf(file) > layerOf("src/project/"),
    offender: outlineOf("src/data/a.ts", 'export { readFile } from "fs";'),
  },
  "only types come from generated/, so that generate runs without it": {
    isWrong: ({ target, isTypeOnly }) => target.startsWith("generated/") && !isTypeOnly,
    offender: outlineOf("src/a.ts", 'import { type Gate } from "../generated/types/index.js";'),
  },
};

for (const [rule, { isWrong, offender }] of Object.entries(IMPORT_RULES)) {
  test(rule, () => {
    assert.ok(offender.imports.some(isWrong));
    assert.deepEqual(SOURCES.flatMap(({ imports }) => imports).filter(isWrong), []);
  });
}

test("every folder of src/ has its layer", () => {
  assert.ok(SOURCES.length > LAYERS.length);
  assert.deepEqual(
    SOURCES.filter(({ file }) => layerOf(file) === -1).map(({ file }) => file),
    [],
  );
});

test("no two types have one name", () => {
  const filesByName = new Map();
  for (const { file, types } of SOURCES) {
    for (const name of types) filesByName.set(name, [...(filesByName.get(name) ?? []), file]);
  }
  assert.ok(filesByName.has("Finding"));
  assert.deepEqual(
    [...filesByName].filter(([, files]) => files.length > 1),
    [],
  );
});

test("the built-in contracts are listed for their types, and the code knows none by name", () => {
  const names = fs
    .readdirSync("schemas/contracts")
    .map((file) => file.replace(".schema.json", ""))
    .sort();
  const listed = JSON.parse(fs.readFileSync("schemas/schemark/built-in-contracts.schema.json", "utf8"));
  assert.deepEqual(Object.keys(listed.properties), names);
  const namesOne = ({ strings }) => strings.some((text) => names.some((name) => text.includes(name)));
  assert.ok(namesOne(outlineOf("src/a.ts", `const isSpecial = name === "${names[0]}";`)));
  assert.deepEqual(
    SOURCES.filter(namesOne).map(({ file }) => file),
    [],
  );
});
