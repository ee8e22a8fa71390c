import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { globSync } from "tinyglobby";
import { buildBytecode } from "../scripts/build/bytecode.js";
import { toLazyModule } from "../scripts/build/lazy-module.js";
import { INSTALLED_PACKAGES } from "../scripts/build/libraries.js";
import { buildForNode } from "../scripts/build/modules.js";
import { compareThreads, compareWithFailingThread } from "./support/threads.js";

/** Runs a module whose imports name keys of `modules`, and notes which of them it loads. */
async function runLazily(source, modules) {
  const loaded = [];
  const load = (id) => {
    if (!loaded.includes(id)) loaded.push(id);
    return modules[id];
  };
  const ids = Object.keys(modules);
  const slots = ids.map((id) => new Proxy({}, { get: (_, name) => load(id)[name] }));
  const { code } = await toLazyModule(source, (id) => ids.indexOf(id));
  return { loaded, exports: new Function("$m", code)(slots) };
}

test("an import loads at its first use, and a local of the same name is left alone", async () => {
  const { exports, loaded } = await runLazily(
    `import oven, {\n  heat as warm\n} from "built:oven";\nimport { glaze } from "built:glaze";
function fire(glaze) { return { oven, warm, glaze }; }\nexport {\n  fire as default,\n  glaze\n};\n`,
    { oven: { default: "kiln", heat: 900 }, glaze: { glaze: "tin" } },
  );
  assert.deepEqual(loaded, []);
  assert.deepEqual(exports.default("salt"), { oven: "kiln", warm: 900, glaze: "salt" });
  assert.deepEqual(loaded, ["oven"]);
  assert.equal(exports.glaze, "tin");
  assert.deepEqual(loaded, ["oven", "glaze"]);
});

test("code inside a string is not rewritten", async () => {
  const sample = '\nimport { a } from "./a.js";\nexport {\n  a\n};\n';
  const { exports } = await runLazily(`var sample = \`${sample}\`;\nexport {\n  sample\n};\n`, {});
  assert.equal(exports.sample, sample);
});

test("no module exports a variable that changes, since importers would keep its first value", () => {
  const exportsVariable = (file) => /^export (let|var) /m.test(fs.readFileSync(file, "utf8"));
  assert.deepEqual(globSync("src/**/*.ts").filter(exportsVariable), []);
});

test("a library that is bundled is not installed too: it belongs in devDependencies", () => {
  const { dependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));
  const withCode = Object.keys(dependencies).filter((name) => !name.startsWith("@types/"));
  assert.deepEqual(withCode, INSTALLED_PACKAGES);
});

const POT = {
  $schema: "https://json-schema.org/draft/2020-12/schema",
  type: "object",
  properties: {
    name: { type: "string", minLength: 1, pattern: "^[a-z]+$" },
    fired: { type: "string", format: "date" },
  },
  examples: [{ name: "jug", fired: "2024-05-01" }],
};

const POTTERY = {
  "schemark.config.json": "{}",
  "schemas/pot.schema.json": JSON.stringify(POT),
  "docs/pot.md": `<!-- schemark:example pot -->\n\`\`\`json\n${JSON.stringify(POT.examples[0], null, 2)}\n\`\`\`\n`,
};

const LIGHT_LIBRARIES = /^\.\/(ajv-formats\+|picomatch\.|tinyglobby\.|chunk-)/;
const NOT_FOR_ONE_DOC = /^src\/(site|diff|generators\/(types|reference)|schema\/cel|contract\/read)\//;
const OF_THE_SITE = /^src\/site\/|\/site-|shiki|hype|hast|remark-mdx/;

test("the built code", async (t) => {
  // Inside the repository, since the built code looks for its package.json above itself.
  const dist = fs.mkdtempSync(path.resolve("node_modules/.built-"));
  const project = fs.mkdtempSync(path.join(os.tmpdir(), "schemark-"));
  t.after(() => {
    for (const folder of [dist, project]) fs.rmSync(folder, { recursive: true });
  });
  await buildForNode(dist);
  fs.renameSync(`${dist}/index.js`, `${dist}/index.mjs`);
  for (const [file, text] of Object.entries(POTTERY)) {
    fs.mkdirSync(path.dirname(path.join(project, file)), { recursive: true });
    fs.writeFileSync(path.join(project, file), text);
  }

  /** The ids that a fresh process has loaded once the script has run. It throws unless the process exits with 0. */
  const loadedBy = (script) => {
    const code = `const { load, loaded } = require(${JSON.stringify(`${dist}/loader.cjs`)});
      process.on("exit", () => require("node:fs").writeFileSync("loaded.txt", [...loaded.keys()].join(" ")));
      ${script}`;
    execFileSync(process.execPath, ["-e", code], { cwd: project, encoding: "utf8" });
    return fs.readFileSync(path.join(project, "loaded.txt"), "utf8").split(" ");
  };
  const loadedByCommand = (...args) => loadedBy(`load("src/cli/main.ts").main(${JSON.stringify(args)});`);
  const isHeavyLibrary = (id) => id.startsWith("./") && !LIGHT_LIBRARIES.test(id);

  await t.test("every module loads, so no two need each other at their top level", () => {
    const [index] = fs.readFileSync(`${dist}/modules.pack`, "utf8").split("\n", 1);
    const libraries = fs.readdirSync(`${dist}/libraries`).map((file) => `./${file}`);
    const ids = [...Object.keys(JSON.parse(index).ranges), ...libraries];
    const loaded = loadedBy(`for (const id of ${JSON.stringify(ids)}) load(id);`);
    assert.deepEqual(
      ids.filter((id) => !loaded.includes(id)),
      [],
    );
  });

  await t.test("generate loads the libraries that it needs, and nothing of the site", () => {
    const loaded = loadedByCommand("generate");
    assert.ok(loaded.filter(isHeavyLibrary).includes("./json-schema-to-typescript.cjs"));
    assert.ok(loaded.some((id) => NOT_FOR_ONE_DOC.test(id)));
    assert.deepEqual(
      loaded.filter((id) => OF_THE_SITE.test(id)),
      [],
    );
  });

  await t.test("a check of one JSON example loads no heavy library, and no code of other jobs", () => {
    const loaded = loadedByCommand("verify", "docs/pot.md");
    assert.ok(loaded.includes("src/schema/keywords/formats.ts"));
    assert.deepEqual(
      loaded.filter((id) => isHeavyLibrary(id) || NOT_FOR_ONE_DOC.test(id)),
      [],
    );
  });

  const cores = { skip: os.availableParallelism() < 2 && "This machine has one core." };
  await t.test("a second thread gives the results of one", cores, () => compareThreads(dist));
  await t.test("a second thread that dies or never begins leaves the result whole", cores, () =>
    compareWithFailingThread(dist),
  );

  await t.test("a small run and a whole one take the bytecode of the build", () => {
    const takesBytecode = (...args) => {
      const code = `const { load, scripts } = require(${JSON.stringify(`${dist}/loader.cjs`)});
        load("src/cli/main.ts").main(${JSON.stringify(args)})
          .then(() => console.log(scripts.get("src/workflows/inspect/check-docs.ts").script.cachedDataRejected));`;
      const { NODE_V8_COVERAGE: _, ...env } = process.env;
      return execFileSync(process.execPath, ["-e", code], { cwd: project, env, encoding: "utf8" }).endsWith(
        "false\n",
      );
    };
    assert.equal(takesBytecode("verify"), false);
    buildBytecode(dist);
    assert.deepEqual([takesBytecode("verify", "docs/pot.md"), takesBytecode("verify")], [true, true]);

    const pack = fs.readFileSync(`${dist}/modules.pack`, "utf8");
    fs.writeFileSync(`${dist}/modules.pack`, pack.replaceAll("Checked ", "CHECKED "));
    const printed = () =>
      execFileSync(process.execPath, [`${dist}/cli.cjs`, "verify", "docs/pot.md"], {
        cwd: project,
        encoding: "utf8",
      });
    assert.match(printed(), /CHECKED /, "a patched module runs as patched");
    for (const file of fs.readdirSync(`${dist}/bytecode`)) fs.writeFileSync(`${dist}/bytecode/${file}`, "");
    assert.match(printed(), /CHECKED /, "damaged bytecode is passed over");
  });

  await t.test("an import of the library loads no other library", () => {
    const loaded = loadedBy(`import(${JSON.stringify(pathToFileURL(`${dist}/index.mjs`))});`);
    assert.ok(loaded.includes("src/index.ts"));
    assert.deepEqual(
      loaded.filter((id) => id.startsWith("./") || OF_THE_SITE.test(id)),
      [],
    );
  });
});
