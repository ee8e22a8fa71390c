import assert from "node:assert/strict";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { test } from "node:test";
import { openProject } from "../../src/project/project.js";
import { generateProject } from "../../src/workflows/generate.js";
import { verifyProject } from "../../src/workflows/verify.js";
import { depot, marked, sent } from "../support/parcel.js";
import { placed } from "../support/project.js";

const SOUND = marked("check parcel", sent);
const NOBODY = 65534;

/** Permissions do not bind root, so root does the work as another user. */
function withoutPrivileges(work) {
  const isRoot = process.geteuid() === 0;
  if (isRoot) process.seteuid(NOBODY);
  try {
    return work();
  } finally {
    if (isRoot) process.seteuid(0);
  }
}

test("a folder that cannot be read is an error, unless the config leaves it out", {
  skip: process.platform === "win32",
}, async (context) => {
  const locked = ["docs/private", "docs/skipped", "schemas/private", "templates/private"];
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "schemark-locked-")));
  fs.cpSync(depot(SOUND, { "schemark.config.json": { docs: ["docs/**/*.md", "!docs/skipped"] } }).dir, root, {
    recursive: true,
  });
  fs.chmodSync(root, 0o755);
  for (const folder of locked) fs.mkdirSync(path.join(root, folder), { recursive: true });
  for (const folder of locked) fs.chmodSync(path.join(root, folder), 0);
  context.after(() => {
    for (const folder of locked) fs.chmodSync(path.join(root, folder), 0o755);
    fs.rmSync(root, { recursive: true });
  });

  // A project remembers what it has listed and read, so only that part needs the other user.
  const project = openProject({ cwd: root });
  withoutPrivileges(() => {
    const templates = project.templates.names().map((name) => `templates/${name}`);
    for (const file of [...project.docFiles, ...project.schemas.files, ...templates])
      project.store.read(file);
  });
  const report = await verifyProject(project);
  assert.deepEqual(
    placed(report),
    ["docs", "schemas", "templates"].map((folder) => `file-unreadable ${folder}/private:1:1`),
  );
  assert.equal(report.findings[0].message, "The folder cannot be read: permission is denied.");
  assert.deepEqual((await generateProject(project)).written, []);
});

test("a doc, schema or template under a name in Latin-1 is an error", {
  skip: process.platform !== "linux",
}, async () => {
  const project = depot(SOUND);
  const inLatin1 = (file) => Buffer.concat([Buffer.from(`${project.dir}/`), Buffer.from(file, "latin1")]);
  for (const folder of ["docs/été", "docs/imágenes", "templates"]) fs.mkdirSync(inLatin1(folder));
  for (const file of [
    "docs/café.md",
    "docs/été/a.md",
    "docs/imágenes/a.png",
    "schemas/reçu.json",
    "templates/reçu.md.hbs",
  ])
    fs.writeFileSync(inLatin1(file), "{}");
  const report = await project.report(["verify"]);
  const files = ["docs/caf?.md", "docs/?t?/a.md", "schemas/re?u.json", "templates/re?u.md.hbs"];
  assert.deepEqual(
    placed(report),
    files.map((file) => `file-unreadable ${file.replaceAll("?", "\uFFFD")}:1:1`),
  );
  for (const { message } of report.findings) assert.match(message, /name .* is not UTF-8/);
});
