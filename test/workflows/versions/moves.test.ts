import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { commit, committed, git } from "./support.js";

const CONFIG = "schemark.config.json";
const config = (folder = "schemas") => ({ schemas: [`${folder}/**/*.json`], generated: false });
/** On one line, so that git sees no likeness once it is edited. */
const crate = (maximum, version = "1.0.0") =>
  JSON.stringify({
    "x-version": version,
    type: "object",
    properties: { slats: { type: "integer", maximum } },
  });

function move(project, from, to) {
  fs.mkdirSync(path.dirname(project.path(to)), { recursive: true });
  git(project, "mv", from, to);
}

/** Each starts from `app/schemas/crate.json`, and gives the project's folder and the schema's path after the move. */
const MOVES = {
  "the project's folder"(project) {
    move(project, "app", "services/shop");
    return ["services/shop", "schemas/crate.json"];
  },
  "the project, to the top"(project) {
    for (const name of ["schemas", CONFIG]) move(project, `app/${name}`, name);
    return [".", "schemas/crate.json"];
  },
  "the schemas folder"(project) {
    move(project, "app/schemas", "app/spec");
    project.write(`app/${CONFIG}`, config("spec"));
    return ["app", "spec/crate.json"];
  },
  "one schema"(project) {
    move(project, "app/schemas/crate.json", "app/schemas/wood/chest.json");
    return ["app", "schemas/wood/chest.json"];
  },
  "the config"(project) {
    move(project, `app/${CONFIG}`, CONFIG);
    project.write(CONFIG, config("app/schemas"));
    return [".", "app/schemas/crate.json"];
  },
  "the project, its schemas folder and the schema"(project) {
    move(project, "app/schemas/crate.json", "shop/spec/chest.json");
    move(project, `app/${CONFIG}`, `shop/${CONFIG}`);
    project.write(`shop/${CONFIG}`, config("spec"));
    return ["shop", "spec/chest.json"];
  },
};

async function versionFindings(project, cwd, base) {
  const { findings } = await project.report(["verify", "--base", base], { cwd });
  return findings
    .filter(({ code }) => code.startsWith("version-"))
    .map(({ code, file }) => `${code} ${file}`);
}

for (const [what, makeMove] of Object.entries(MOVES)) {
  test(`the gate, diff and bump follow a move of ${what}, staged or committed with the edit`, async () => {
    const project = committed({ [`app/${CONFIG}`]: config(), "app/schemas/crate.json": crate(9) });
    const base = git(project, "rev-parse", "HEAD");
    const [cwd, file] = makeMove(project);
    assert.deepEqual(await versionFindings(project, cwd, base), []);
    project.write(`${cwd}/${file}`, crate(4));
    assert.deepEqual(await versionFindings(project, cwd, base), [`version-not-bumped ${file}`]);
    commit(project);
    const { changes } = await project.report(["diff", "--base", base], { cwd });
    assert.deepEqual(
      changes.map(({ impact, pointer }) => `${impact} ${pointer}`),
      ["breaking /properties/slats/maximum"],
    );
    const { from, to } = await project.report(["bump", file], { cwd });
    assert.deepEqual([from, to], ["1.0.0", "2.0.0"]);
  });
}

test("bump counts from a release that lies several moves back", async () => {
  const project = committed({ [`a/${CONFIG}`]: config(), "a/schemas/crate.json": crate(9) });
  project.write("a/schemas/crate.json", crate(4));
  commit(project);
  move(project, "a", "b");
  commit(project);
  move(project, "b/schemas/crate.json", "b/schemas/chest.json");
  commit(project);
  move(project, "b", "c/d");
  assert.equal((await project.report(["bump", "chest"], { cwd: "c/d" })).to, "2.0.0");
});

test("of two projects with the same file names that move together, each is compared with itself", async () => {
  const files = (name, maximum) => ({
    [`old/${name}/${CONFIG}`]: config(),
    [`old/${name}/schemas/crate.json`]: crate(maximum),
    [`old/${name}/schemas/lid.json`]: { "x-version": "1.0.0", const: name },
  });
  const project = committed({ ...files("big", 9), ...files("small", 4) });
  move(project, "old", "new");
  project.write("new/big/schemas/crate.json", crate(4));
  fs.rmSync(project.path("new/small/schemas/lid.json"));
  assert.deepEqual(await versionFindings(project, "new/big", "HEAD"), [
    "version-not-bumped schemas/crate.json",
  ]);
  assert.deepEqual(await versionFindings(project, "new/small", "HEAD"), [
    "version-unchecked schemas/lid.json",
  ]);
});

test("schemas are followed out of a folder that no config named", async () => {
  const project = committed({ "schemas/crate.json": crate(9) });
  move(project, "schemas", "spec");
  project.write(CONFIG, config("spec"));
  project.write("spec/crate.json", crate(4));
  commit(project);
  assert.deepEqual(await versionFindings(project, ".", "HEAD~"), ["version-not-bumped spec/crate.json"]);
});

test("a copy is new, and so is a schema that only has the name of a deleted sample", async () => {
  const project = committed({
    "a/schemas/crate.json": crate(9),
    "samples/lid.json": { hinged: true },
  });
  fs.rmSync(project.path("samples/lid.json"));
  project.write("b/schemas/crate.json", crate(4));
  project.write("b/schemas/lid.json", { required: ["hinged"] });
  const { changes } = await project.report(["diff", "--base", "HEAD"], { cwd: "b" });
  assert.deepEqual(
    changes.map(({ message }) => message),
    ["crate is new since HEAD.", "lid is new since HEAD."],
  );
});
