import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { ownSource } from "../../src/project/package-manager.js";
import { adoption, booking, railway, sleeper } from "../support/adoption.js";
import { fenced, placed, pretty, TestProject } from "../support/project.js";

const PAGE = "docs/page.md";
const SCHEMA = "schemas/booking.json";
const trip = {
  bookingRef: "B7",
  passenger: "Lin",
  fareClass: "first",
  legs: [{ origin: "Oslo", destination: "Bodø" }],
};
const LEG = '{ "origin": "Oslo", "destination": "Bodø", "coach": 1 }';
const BAD_LEG = LEG.replace("1", "-1");
const MARKER = "schemark:check booking#/$defs/leg";

test("places are those of the files on disk, before and after writing", async () => {
  const project = railway(`${fenced(LEG)}\n${fenced(BAD_LEG)}`);
  const before = project.snapshot();
  const preview = await project.report(["adopt"]);
  assert.deepEqual(project.snapshot(), before);
  assert.deepEqual([preview.exit, preview.written, preview.summary.checked], [1, [], 2]);
  assert.deepEqual(
    preview.suggestions.map(({ line }) => line),
    [1, 5],
  );
  assert.deepEqual(placed(preview), ["data-invalid docs/page.md:6:53"]);

  const written = await project.report(["adopt", "--write"]);
  assert.deepEqual([written.exit, written.written], [1, [PAGE]]);
  assert.deepEqual(
    written.suggestions.map(({ line }) => line),
    [2, 7],
  );
  assert.deepEqual(placed(written), ["data-invalid docs/page.md:8:53"]);
  assert.deepEqual(written.findings, (await project.report(["verify"])).findings);
});

test("only marker lines are added, in each file's own style, and only once", async () => {
  const quoted = (...lines) => `\ufeff${lines.map((line) => `> ${line}\r\n`).join("")}`;
  const project = railway(quoted("```json", LEG, "```"), { "docs/café.mdx": fenced(LEG) });
  assert.equal((await project.run(["adopt", "--write"])).exit, 0);
  assert.equal(project.read(PAGE), quoted(`<!-- ${MARKER} -->`, "```json", LEG, "```"));
  assert.equal(project.read("docs/café.mdx"), `{/* ${MARKER} */}\n${fenced(LEG)}`);
  const once = project.snapshot();
  assert.deepEqual((await project.report(["adopt", "--write"])).suggestions, []);
  assert.deepEqual(project.snapshot(), once);
});

test("a near copy carries a warning, and one that differs in over a quarter is hand-written", async () => {
  const project = railway(
    fenced({ ...sleeper, passenger: "Bo" }) + fenced({ ...sleeper, passenger: "Bo", bookingRef: "Z" }),
  );
  const [near, far] = (await project.report(["adopt"])).suggestions;
  assert.match(near.warning, /in 1 value, which `schemark generate` will overwrite/);
  assert.deepEqual([far.marker, far.warning], ["schemark:check booking", undefined]);
  assert.match((await project.run(["adopt"])).out, /pick=sleeper\n +warning: This block differs/);
});

test("the text output lists the markers and names the next step", async () => {
  const project = railway(`${fenced(LEG)}\n${fenced({ unrelated: true })}`);
  assert.equal(
    (await project.run(["adopt"])).out,
    `In docs/page.md
  line 1  ${MARKER}

Matched 1 block in 1 doc. Left 1 block alone, with no clear match. Nothing was written.
✓ With these markers, \`schemark verify\` would find nothing wrong in 1 block and 3 schemas.

This project has not installed Schemark. First run: npm install --save-dev schemark@${ownSource()}
Next:
  npx schemark adopt --write   inserts the markers
`,
  );
  assert.match(
    (await project.run(["adopt", "--write"])).out,
    /Marked 1 block.*Next:\n {2}npx schemark verify /s,
  );
});

test("init sends a project to adopt until it has markers", async () => {
  const project = railway(fenced(LEG));
  assert.match((await project.run(["init"])).out, /\n {2}npx schemark adopt /);
  await project.run(["adopt", "--write"]);
  assert.match((await project.run(["init"])).out, /\n {2}npx schemark verify /);
});

test("with no schema it cannot run", async () => {
  const { exit, err } = await new TestProject({ [PAGE]: fenced(LEG) }).run(["adopt", "--write"]);
  assert.equal(exit, 3);
  assert.match(err, /schemark init/);
});

describe("--lift", () => {
  const lift = (project) => adoption(project, "--write", "--lift");

  test("names examples after their headings, and adds each value once", async () => {
    const other = { ...trip, passenger: "Bo" };
    const project = railway(
      `## Going *north*!\n\n${[trip, other, trip, sleeper].map((value) => fenced(value)).join("\n")}`,
    );
    const picks = ["going-north", "going-north-2", "going-north", "sleeper"];
    assert.deepEqual(
      await lift(project),
      picks.map((pick) => `example booking pick=${pick}`),
    );
    assert.deepEqual(JSON.parse(project.read(SCHEMA)), {
      ...booking,
      examples: [sleeper, trip, other],
      "x-example-names": ["sleeper", "going-north", "going-north-2"],
    });
    assert.deepEqual(await project.errors(), []);
  });

  test("after a plain --write gives the same files", async () => {
    const doc = `## North\n\n${[trip, BAD_LEG, { ...trip, passenger: "Bo" }].map((value) => fenced(value)).join("\n")}`;
    const [atOnce, inTwoSteps] = [railway(doc), railway(doc)];
    await lift(atOnce);
    await inTwoSteps.run(["adopt", "--write"]);
    await lift(inTwoSteps);
    assert.deepEqual(inTwoSteps.snapshot(), atOnce.snapshot());
  });

  test("keeps the spelling of a marker that it changes, and spares one with options", async () => {
    const spared = `<!-- schemark:check booking partial -->\n${fenced({ ...trip, passenger: "Bo" })}`;
    const doc = (words) => `[//]: # (schemark:${words})\n\n${fenced(trip)}\n${spared}`;
    const project = railway(doc(`check '${SCHEMA}'`) + fenced(sleeper));
    await lift(project);
    assert.ok(project.read(PAGE).startsWith(doc(`example '${SCHEMA}' pick=example`)));
    assert.deepEqual(await project.errors(), []);
  });

  test("keeps a YAML schema's comments, and gives unnamed examples their indexes as names", async () => {
    const head =
      "# Stops\nproperties:\n  platformName: { type: string } # as signed\nexamples:\n  - platformName: A\n";
    const project = new TestProject({
      "schemas/stop.yaml": head,
      [PAGE]: `# 2024\n\n${fenced("platformName: B", "yaml")}`,
    });
    assert.deepEqual(await lift(project), ["example stop pick=example-2024"]);
    assert.equal(
      project.read("schemas/stop.yaml"),
      `${head}  - platformName: B\nx-example-names:\n  - "0"\n  - example-2024\n`,
    );
  });

  test("takes no block that is wrong, incomplete, wrapped or breaks a rule", async () => {
    const schema = { ...booking, "x-rules": [{ rule: "self.passenger != 'Nobody'" }] };
    const values = [
      BAD_LEG,
      { legs: trip.legs },
      { data: trip },
      { ...trip, passenger: "..." },
      { ...trip, passenger: "Nobody" },
    ];
    const project = railway(values.map((value) => fenced(value)).join("\n"), { [SCHEMA]: schema });
    const found = await lift(project);
    assert.deepEqual(
      found.map((each) => each.split(" ")[0]),
      [...values.map(() => "check"), "data-invalid", "rule-failed"],
    );
    assert.equal(project.read(SCHEMA), `${pretty(schema)}\n`);
  });

  test("adds to the examples that a root gets through its $ref", async () => {
    const stop = { properties: { platformName: {}, coachNumber: {} }, examples: [{ platformName: "A" }] };
    const value = { platformName: "B", coachNumber: 2 };
    const project = new TestProject({
      "schemas/stop.json": { $ref: "#/$defs/stop", $defs: { stop } },
      [PAGE]: fenced(value),
    });
    assert.deepEqual(await lift(project), ["example stop pick=example"]);
    assert.deepEqual(JSON.parse(project.read("schemas/stop.json")).$defs.stop.examples[1], value);
  });

  test("without --write changes nothing, and places a schema's findings in the file as it is", async () => {
    const project = railway(fenced(trip), { [SCHEMA]: { ...booking, requried: [] } });
    const before = project.snapshot();
    const inSchema = (report) => report.findings.filter(({ code }) => code === "unknown-keyword");
    const preview = await project.report(["adopt", "--lift"]);
    assert.equal(preview.suggestions[0].lifted, true);
    assert.equal(inSchema(preview).length, 1);
    assert.deepEqual(inSchema(preview), inSchema(await project.report(["verify"])));
    assert.deepEqual(project.snapshot(), before);
  });

  test("sums up the generated files that it puts out of date", async () => {
    const project = railway(fenced(trip));
    await project.run(["generate"]);
    const { exit, out } = await project.run(["adopt", "--write", "--lift"]);
    assert.equal(exit, 1);
    assert.doesNotMatch(out, /generated-stale/);
    assert.match(out, /That counts \d+ generated files.*npx schemark generate/s);
    assert.equal((await project.run(["generate"])).exit, 0);
    assert.deepEqual(await project.errors(), []);
  });

  test("finishes a run that was killed after writing the schemas", async () => {
    const project = railway(fenced(trip));
    assert.deepEqual((await project.report(["adopt", "--write", "--lift"])).written, [SCHEMA, PAGE]);
    const finished = project.snapshot();
    project.write(PAGE, fenced(trip));
    await lift(project);
    assert.deepEqual(project.snapshot(), finished);
  });
});
