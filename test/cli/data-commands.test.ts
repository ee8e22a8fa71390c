import assert from "node:assert/strict";
import { test } from "node:test";
import { depot, lost, PARCEL_TEMPLATE, parcelSchema, SCHEMA, sent } from "../support/parcel.js";
import { placed, pretty } from "../support/project.js";

const project = depot("", {
  [SCHEMA]: {
    ...parcelSchema(),
    "x-rules": [
      {
        id: "limit",
        rule: "self.grams <= context.limit",
        message: "the parcel is over the limit",
        pointer: "/grams",
      },
    ],
    "x-routes": [
      { when: "self.state == 'lost'", next: "refund" },
      { when: "true", next: "wait" },
    ],
  },
  "schemas/broken.json": { type: "text" },
  "templates/parcel.md.hbs": PARCEL_TEMPLATE,
  "data/many.jsonl": [sent, { ...lost, grams: 0 }, "{"]
    .map((value) => (typeof value === "string" ? value : JSON.stringify(value)))
    .join("\n"),
  "data/limit.yaml": "limit: 100\n",
});
const REPLY =
  "## PARCEL\n\n**Code:** PX-9\n**State:** lost\n**Grams:** 20\n\n### Stops\n\n| Town | Day |\n|---|---|\n";
const run = (args, input) => project.run(args.split(" "), { input });
const report = (args, input) => project.report(args.split(" "), { input });

test("validate reads JSON, YAML and JSON Lines, and places every fault", async () => {
  assert.equal((await run("validate parcel", pretty(sent))).exit, 0);
  assert.equal((await run("validate parcel#/$defs/stop -", "town: Mons\nday: 2\n")).exit, 0);
  const many = await report("validate parcel data/many.jsonl");
  assert.deepEqual(
    [many.exit, placed(many)],
    [2, ["data-invalid data/many.jsonl:2:63", "data-syntax data/many.jsonl:3:1"]],
  );
  for (const input of ["", '{ "code": "A", }'])
    assert.equal((await report("validate parcel", input)).findings[0].code, "data-syntax");
});

test("a rule that needs a context is skipped without one, which --strict refuses", async () => {
  const outcome = async (flags) =>
    (await report(`validate parcel${flags}`, pretty(sent))).findings.map(
      ({ code, severity }) => `${code} ${severity}`,
    );
  assert.deepEqual(await outcome(""), ["rule-skipped note"]);
  assert.deepEqual(await outcome(" --strict"), ["rule-skipped error"]);
  assert.deepEqual(await outcome(" --context data/limit.yaml"), ["rule-failed error"]);
});

test("render prints Markdown, or nothing and the findings on standard error", async () => {
  assert.equal((await run("render parcel", pretty(lost))).out, REPLY);
  const { exit, out, err } = await run("render parcel", pretty({ ...lost, grams: 0 }));
  assert.deepEqual([exit, out], [2, ""]);
  assert.match(err, /<stdin>:5:12/);
});

test("parse prints the data, one value, or a report", async () => {
  assert.deepEqual(JSON.parse((await run("parse parcel", REPLY)).out), lost);
  assert.equal((await run("parse parcel --get /code", REPLY)).out, "PX-9\n");
  assert.equal((await run("parse parcel --get /stops", REPLY)).out, "[]\n");
  assert.equal((await run("parse parcel --get /colour", REPLY)).exit, 3);
  const { data, next } = await report("parse parcel", REPLY);
  assert.deepEqual([data, next], [lost, "refund"]);
});

test("a bad return exits 2 with no data, and feedback tells its author", async () => {
  const bad = REPLY.replace("lost", "mislaid");
  const parsed = await report("parse parcel", bad);
  assert.deepEqual([parsed.exit, parsed.data, placed(parsed)], [2, undefined, ["data-invalid <stdin>:4:12"]]);
  for (const command of ["parse", "route"])
    assert.match(
      (await run(`${command} parcel --format feedback`, bad)).out,
      /mislaid[\s\S]*\{sent \| lost\}/,
    );
});

test("route takes JSON, YAML or a return", async () => {
  const yaml = "schema: parcel/2.1.0\ncode: A\nstate: sent\ngrams: 1\nstops: []\n";
  for (const [input, next] of [
    [pretty(lost), "refund\n"],
    [yaml, "wait\n"],
    [REPLY, "refund\n"],
  ])
    assert.equal((await run("route parcel", input)).out, next);
  assert.equal((await report("route parcel", "Status: all went well")).findings[0].code, "return-missing");
  assert.match((await run("route parcel#/$defs/stop", "{}")).err, /has no routes/);
});

test("route follows the routes of a branch, and fails if it finds no next step", async () => {
  const isLost = { properties: { state: { const: "lost" } } };
  const routes = [{ when: "context.insured", next: "refund" }];
  const branching = depot("", {
    [SCHEMA]: { ...parcelSchema(), if: isLost, then: { "x-routes": routes } },
    "templates/parcel.md.hbs": PARCEL_TEMPLATE,
    "context.json": { insured: true },
  });
  for (const input of [pretty(lost), REPLY]) {
    const { out } = await branching.run(["route", "parcel", "--context", "context.json"], { input });
    assert.equal(out, "refund\n");
  }
  for (const input of [pretty(sent), REPLY.replace("lost", "sent"), REPLY]) {
    const { findings } = await branching.report(["route", "parcel"], { input });
    assert.deepEqual(
      findings.map(({ code, line, column }) => [code, line, column]),
      [["route-missing", 1, 1]],
    );
  }
});

test("an unknown target or file exits 3, and a broken schema 1", async () => {
  for (const [args, exit, message] of [
    ["validate parcle", 3, /Did you mean "parcel"/],
    ["validate parcel gone.json", 3, /gone\.json: it does not exist/],
    ["template parcel --variant short", 3, /no variant "short"/],
    ["render broken", 1, /schemas\/broken\.json:2:11/],
  ]) {
    const result = await run(args, "{}");
    assert.deepEqual([result.exit, result.out], [exit, ""], args);
    assert.match(result.err, message);
  }
});

test("a built-in answers to its bare name unless the project has taken it", async () => {
  assert.match((await run("template gsd-security-audit")).out, /## SECURED[\s\S]*## ESCALATE/);
});
