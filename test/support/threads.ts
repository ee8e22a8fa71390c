import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { fenced, TestProject } from "./project.js";

const kiln = (index, more = {}) => ({
  type: "object",
  // Long enough that six schemas are worth a second thread.
  $comment: "clay ".repeat(6000),
  properties: { heat: { type: "integer" }, next: { $ref: `kiln-${(index + 1) % 6}.schema.json` }, ...more },
  examples: [{ heat: index }],
});

const FILES = {
  "schemark.config.json": { generated: "generated" },
  "docs/kiln.md": `<!-- schemark:check kiln-0 -->\n${fenced({ heat: "high" })}`,
  ...Object.fromEntries(
    [0, 1, 2, 3, 4, 5].map((index) => [`schemas/kiln-${index}.schema.json`, kiln(index)]),
  ),
};

/**
 * Calls the built library. Its main thread is held until the second has done all it can, so that the test does not
 * depend on which is faster. Prints the report, and whether the main thread had to make the types or check the schemas.
 */
const CALL = `
  const [dist, library, name] = process.argv.slice(1);
  const threads = require("node:worker_threads");
  threads.Worker = class extends threads.Worker {
    constructor(script, options) {
      super(script, options);
      while (Atomics.wait(options.workerData.flags, 0, 1, 10) === "timed-out");
    }
  };
  import(library).then((api) => api[name]()).then((report) => {
    const madeExamples = require(dist + "/loader.cjs").loaded.has("src/contract/render/renderer.ts");
    const madeTypes = require(dist + "/loader.cjs").loaded.has("src/generators/types/modules.ts");
    const checkedSchemas = require(dist + "/loader.cjs").loaded.has("src/schema/checks/unknown-keywords.ts");
    const soughtErrors = require(dist + "/loader.cjs").loaded.has("src/schema/checks/subschema.ts");
    console.log(JSON.stringify({ report, checkedSchemas, soughtErrors, madeTypes, madeExamples }));
  });`;

/** Holds the code built in `dist` to the source, which always runs on one thread. */
export async function compareThreads(dist) {
  const [one, two] = [new TestProject(FILES), new TestProject(FILES)];
  let last = {};
  const compare = async (name, changes = {}) => {
    for (const [file, content] of Object.entries(changes))
      for (const each of [one, two]) each.write(file, content);
    const args = ["-e", CALL, dist, pathToFileURL(`${dist}/index.mjs`).href, name];
    const built = JSON.parse(execFileSync(process.execPath, args, { cwd: two.dir, encoding: "utf8" }));
    last = built;
    const { findings, summary, written } = await one.report([name]);
    assert.deepEqual(
      [built.report.findings, built.report.summary, built.report.written],
      [findings, summary, written],
    );
    assert.deepEqual(two.snapshot(), one.snapshot());
    return { codes: [...new Set(findings.map(({ code }) => code))].sort(), madeTypes: built.madeTypes };
  };

  assert.deepEqual(await compare("generate"), { codes: ["data-invalid"], madeTypes: false });
  assert.ok(two.has("generated/types/kiln-5.ts"));
  assert.ok(two.has("generated/examples/kiln-5.0.json"));
  assert.equal(last.madeExamples, false);

  const drifted = {
    "schemas/kiln-2.schema.json": kiln(2, { glaze: {} }),
    "schemas/odd.schema.json": { type: 7 },
  };
  assert.deepEqual(await compare("verify", drifted), {
    codes: ["data-invalid", "generated-stale", "schema-invalid"],
    madeTypes: false,
  });

  const withoutFolder = { "schemark.config.json": { generated: false } };
  assert.deepEqual((await compare("verify", withoutFolder)).codes, ["data-invalid", "schema-invalid"]);
  assert.equal(last.checkedSchemas, false);
  assert.equal(last.soughtErrors, false);

  // The doc's schema now leads to the faulty one, so it is not sound, and only its sound parts check the block.
  const leadsToFault = { "schemas/kiln-3.schema.json": kiln(3, { odd: { $ref: "odd.schema.json" } }) };
  assert.deepEqual((await compare("verify", leadsToFault)).codes, ["data-invalid", "schema-invalid"]);
  assert.equal(last.soughtErrors, true);

  // Whether a doc shows this example decides its severity, so the main thread has to check it.
  await compare("verify", { "schemas/odd.schema.json": { items: { type: "string", examples: [1] } } });
  assert.equal(last.checkedSchemas, true);
  for (const each of [one, two]) each.write("schemark.config.json", FILES["schemark.config.json"]);

  // A folder where a layout belongs is a fault that the second thread meets, and leaves to the main one.
  const { codes, madeTypes } = await compare("verify", { "templates/layouts/types-file.hbs/note.txt": "" });
  assert.ok(codes.includes("file-unreadable"));
  assert.ok(madeTypes);
}

/** What a second thread does in place of its work. `claimAll` takes every job, so that the main thread waits for it. */
const FAILURES = {
  "never begins": "setInterval(() => {}, 1000);",
  throws: 'claimAll(); throw new Error("cracked");',
  exits: "claimAll(); process.exit(1);",
  "ends without an answer": "claimAll();",
};

const CLAIM_ALL = `
  const { flags } = require("node:worker_threads").workerData;
  const claimAll = () => flags.fill(1, 1);`;

/** Calls the built library with such a thread. If that is to claim the jobs, the main thread is held until it has. */
const CALL_WITH_FAILURE = `
  const [library, name, failure] = process.argv.slice(1);
  const threads = require("node:worker_threads");
  let started = 0;
  threads.Worker = class extends threads.Worker {
    constructor(script, options) {
      super(${JSON.stringify(CLAIM_ALL)} + failure, { ...options, eval: true });
      const { flags } = options.workerData;
      if (failure.includes("claimAll")) while (Atomics.wait(flags, flags.length - 1, 0, 10) === "timed-out");
      started++;
    }
  };
  import(library).then((api) => api[name]()).then((report) => console.log(JSON.stringify({ report, started })));`;

/** Holds the built code to the source when its second thread fails, at each kind of job. */
export async function compareWithFailingThread(dist) {
  const library = pathToFileURL(`${dist}/index.mjs`).href;
  const withoutFolder = {
    "schemark.config.json": { generated: false },
    "schemas/odd.schema.json": { type: 7 },
  };
  const runs = [
    { name: "generate", files: FILES, codes: ["data-invalid"] },
    { name: "verify", files: { ...FILES, ...withoutFolder }, codes: ["data-invalid", "schema-invalid"] },
  ];
  const outcomeOf = ({ findings, summary, written }, project) => [
    findings,
    summary,
    written,
    project.snapshot(),
  ];
  for (const { name, files, codes } of runs) {
    const one = new TestProject(files);
    const expected = await one.report([name]);
    assert.deepEqual(expected.findings.map(({ code }) => code).sort(), codes);
    for (const [what, failure] of Object.entries(FAILURES)) {
      const two = new TestProject(files);
      const args = ["-e", CALL_WITH_FAILURE, library, name, failure];
      // The limit only keeps a run that waits for ever from stopping all the tests.
      const options = { cwd: two.dir, encoding: "utf8", timeout: 300_000 } as const;
      const { report, started } = JSON.parse(execFileSync(process.execPath, args, options));
      assert.equal(started, 1);
      assert.deepEqual(
        outcomeOf(report, two),
        outcomeOf(expected, one),
        `${name}, with a thread that ${what}`,
      );
    }
  }
}
