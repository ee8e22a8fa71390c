import assert from "node:assert/strict";
import fs from "node:fs";
import http from "node:http";
import { before, test } from "node:test";
import { buildSiteScripts } from "../../scripts/build/browser.js";
import { openProject } from "../../src/project/project.js";
import { SiteFolder } from "../../src/project/site-folder.js";
import { previewSite } from "../../src/workflows/site.js";
import { DOC, depot, marked, sent } from "../support/parcel.js";
import { placed } from "../support/project.js";

const GOOD = `# Parcels\n\n${marked("example parcel", sent)}`;
const DRIFTED = GOOD.replace("500", "501");

before(buildSiteScripts);

test("site replaces its own folder, and keeps what deploys it", async () => {
  const project = depot(GOOD, { "docs/old.md": "# Old" });
  assert.match((await project.run(["site"])).out, /Built 3 pages in site, with 1 warning\.\n$/);
  for (const file of ["index.html", "docs/old/index.html", "_assets/page.js", "_assets/search/pagefind.js"])
    assert.ok(project.has(`site/${file}`), file);
  project.write("site/CNAME", "docs.example.com");
  project.write("site/.git/HEAD", "ref");
  fs.rmSync(project.path("docs/old.md"));
  assert.equal((await project.run(["site"])).exit, 0);
  assert.deepEqual(
    ["docs/old", "CNAME", ".git/HEAD"].map((file) => project.has(`site/${file}`)),
    [false, true, true],
  );
  assert.deepEqual(fs.readdirSync(project.dir).sort(), ["docs", "schemas", "site"]);
});

test("drift, a broken layout or a dead link made an error leaves the old site as it is", async () => {
  const cases = {
    "example-drift": { [DOC]: DRIFTED },
    "template-invalid": { "templates/site/page.hbs": "{{#if" },
    "link-broken": {
      "README.md": "[x](gone.md)",
      "schemark.config.json": { severity: { "link-broken": "error" } },
    },
    "nothing-checked": {
      [DOC]: "# Parcels",
      "schemark.config.json": { severity: { "nothing-checked": "error" } },
    },
  };
  for (const [code, files] of Object.entries(cases)) {
    const project = depot(GOOD, { "site/.schemark-site": "", "site/index.html": "old", ...files });
    const before = project.snapshot();
    const report = await project.report(["site"]);
    assert.deepEqual([report.exit, placed(report).map((finding) => finding.split(" ")[0])], [1, [code]]);
    assert.deepEqual(project.snapshot(), before);
  }
});

test("a project that checks nothing gets a site once it turns that finding off", async () => {
  const project = depot("# Parcels", { "schemark.config.json": { severity: { "nothing-checked": "off" } } });
  assert.equal((await project.run(["site", "--out", "../built/www"], { cwd: "docs" })).exit, 0);
  assert.ok(project.has("built/www/index.html"));
});

test("schemas and docs with no marker get a site and a warning, and request templates get no page", async () => {
  const project = depot("# Parcels", {
    "schemark.config.json": { docs: ["docs/**/*.md", ".github/**/*.md"] },
    ".github/PULL_REQUEST_TEMPLATE.md": "# What changed",
    ".github/ISSUE_TEMPLATE/bug.md": "# What broke",
    "docs/pull_request_template.md": "# What changed",
  });
  const { exit, findings } = await project.report(["site"]);
  assert.deepEqual(
    [exit, findings.map(({ severity, code }) => `${severity} ${code}`)],
    [0, ["warning nothing-checked"]],
  );
  const written = fs.readdirSync(project.path("site"), { recursive: true });
  assert.deepEqual(
    written.filter((name) => /template/i.test(name)),
    [],
  );
  assert.ok(project.has("site/docs/parcels/index.html"));
});

test("the copies in a site are never read as docs or schemas, wherever it was written", async () => {
  const project = depot(GOOD, {
    "schemark.config.json": { docs: ["**/*.md"], schemas: ["**/*.schema.json"] },
  });
  const { summary } = await project.report(["verify"]);
  assert.equal((await project.run(["site", "--out", "docs/built/www"])).exit, 0);
  assert.ok(project.has(`docs/built/www/${DOC}`));
  assert.deepEqual((await project.report(["verify"])).summary, summary);
});

test("a layout with a misspelt name is a warning, and one that this site has no use for is not", async () => {
  const layouts = { "templates/site/foter.hbs": "Ours", "templates/site/cards.hbs": "Ours" };
  const { exit, findings } = await depot(GOOD, { "README.md": "# Home", ...layouts }).report(["site"]);
  assert.deepEqual(
    [exit, findings.filter(({ code }) => code === "template-invalid").map(({ file, hint }) => [file, hint])],
    [0, [["templates/site/foter.hbs", "To replace a layout, name it site/footer.hbs."]]],
  );
});

test("no folder or file of the user's is replaced", async () => {
  const project = depot(GOOD, { "notes.txt": "mine", ".schemark-site": "" });
  fs.symlinkSync("docs", project.path("alias"));
  const before = project.snapshot();
  for (const out of ["docs", "alias", ".", "..", "notes.txt", "notes.txt/below"]) {
    const { exit, err } = await project.run(["site", "--out", out]);
    assert.equal(exit, 3, out);
    assert.match(err, /Choose another folder/);
  }
  assert.deepEqual(project.snapshot(), before);
});

test("a write that fails leaves the old site and nothing else", () => {
  const project = depot(GOOD, { "site/.schemark-site": "", "site/index.html": "old" });
  const before = project.snapshot();
  const folder = new SiteFolder(openProject({ cwd: project.dir }), "site");
  const clash = new Map(["index.html", "a", "a/b"].map((name) => [name, "new"]));
  assert.throws(
    () => folder.replaceWith(clash),
    /Cannot write the site to site: a file stands where a folder should be/,
  );
  assert.deepEqual(project.snapshot(), before);
});

test("bad options cannot run, and a preview of drifted docs does not start", async () => {
  const exitOf = async (doc, ...args) => (await depot(doc).run(["site", ...args])).exit;
  assert.equal(await exitOf(GOOD, "--base", "a?b"), 3);
  assert.equal(await exitOf(GOOD, "--port", "80"), 3);
  assert.equal(await exitOf(GOOD, "--serve", "--port", "x"), 3);
  assert.equal(await exitOf(DRIFTED, "--serve"), 1);
});

test("the preview serves only the site, follows changes, and keeps the last good build", async (t) => {
  const project = depot(GOOD, { "private.txt": "mine" });
  let onBuild = () => {};
  const options = { cwd: project.dir, base: "/b/", port: 0, onProgress() {}, onFailure: assert.ifError };
  const preview = await previewSite({ ...options, onBuild: (outcome) => setImmediate(onBuild, outcome) });
  t.after(() => preview.close());
  const { hostname, port } = new URL(preview.url);
  assert.equal(hostname, "127.0.0.1");
  const answer = (path, more = {}) =>
    new Promise((resolve) =>
      http.get({ hostname, port, path, ...more }, (response) =>
        resolve(`${response.resume().statusCode} ${response.headers.location ?? ""}`.trim()),
      ),
    );

  assert.deepEqual(await Promise.all(["/b/", "/", "/b/docs/parcels"].map((path) => answer(path))), [
    "200",
    "302 /b/",
    "302 /b/docs/parcels/",
  ]);
  for (const path of [
    "/b/../private.txt",
    "/b/%2e%2e/private.txt",
    "/b/private.txt",
    "/docs/parcels/",
    "/b/%",
  ])
    assert.equal(await answer(path), "404", path);
  assert.equal(await answer("/b/", { headers: { host: "example.com" } }), "403");
  await assert.rejects(previewSite({ ...options, port: Number(port), onBuild() {} }), /it is in use/);

  const afterWriting = async (text, ok) => {
    await new Promise((resolve) => {
      onBuild = ({ report }) => report.ok === ok && resolve();
      project.write(DOC, text);
    });
    return (await fetch(`${preview.url}docs/parcels/`)).text();
  };
  assert.match(await afterWriting(`${GOOD}\nNewer.`, true), /Newer\./);
  assert.match(await afterWriting(DRIFTED, false), /Newer\./);
  assert.equal(project.has("site"), false);
});
