import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { followGuide } from "../support/guide.js";

const EMITTING = "docs/guides/zod-and-pydantic.md";

/** What the guide's script wrote with Pydantic 2.13. The tests do not need Python. */
const FROM_PYDANTIC = {
  additionalProperties: false,
  properties: {
    room: { title: "Room", type: "string" },
    nights: { default: 1, minimum: 1, title: "Nights", type: "integer" },
  },
  required: ["room"],
  title: "Booking",
  type: "object",
};

const notChosen = () => {};

test("the guide for an operator works as it is written", async () => {
  const project = await followGuide("docs/guides/operator.md");
  assert.match(project.read("generated/types/hives.ts"), /export interface Hive \{/);
});

test("the guide for emitted schemas works with Zod", async () => {
  function runScript(project) {
    const link = project.path("node_modules");
    fs.symlinkSync(path.resolve("node_modules"), link, "junction");
    execFileSync(process.execPath, ["emit-schemas.mjs"], { cwd: project.dir });
    fs.rmSync(link);
  }
  const project = await followGuide(EMITTING, {
    "node emit-schemas.mjs": runScript,
    "python emit_schemas.py": notChosen,
  });
  assert.deepEqual(JSON.parse(project.read("schemas/booking.json")).required, ["room"]);
});

test("the guide for emitted schemas works with what Pydantic writes", async () => {
  const project = await followGuide(EMITTING, {
    "node emit-schemas.mjs": notChosen,
    "python emit_schemas.py": (folder) => folder.write("schemas/booking.json", FROM_PYDANTIC),
  });
  assert.match(project.read("README.md"), /schemark:check booking/);
});
