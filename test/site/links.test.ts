import assert from "node:assert/strict";
import { test } from "node:test";
import { normalBase } from "../../src/site/addresses.js";
import { parcelSchema, SCHEMA } from "../support/parcel.js";
import { siteOf } from "./support.js";

const FILES = {
  [SCHEMA]: parcelSchema(),
  "README.md": "# Home",
  "docs/ports/README.md": '# Ports\n\n## Dry docks\n\n<a name="Old"></a>',
  "docs/rates/sea.md": "# Sea",
  "docs/map of ports.png": Buffer.from([137, 80, 0]),
  "docs/plan.svg": "<svg/>",
  "src/run.html": "<script>1</script>",
  "docs/samples/run.html": "<script>1</script>",
  LICENSE: "Use it.",
  "vendor/LICENSE-MIT.md": "Use it too.",
  "manuals/crane.pdf": "%PDF",
  ".github/logo.png": "PNG",
  ".env": "KEY=1",
  "docs/.env": "KEY=1",
  "config/live.json": "KEY=1",
  "backups/all.zip": "KEY=1",
  ".private/pay.pdf": "KEY=1",
};

async function follow(links, site = {}) {
  const built = await siteOf(
    { ...FILES, "docs/a.md": `# A\n\n${links.join("\n\n")}` },
    { base: "/b/", ...site },
  );
  const addresses = Array.from(built.article("docs/a").matchAll(/(?:href|src)="([^"]*)"/g), ([, url]) => url);
  return { ...built, addresses };
}

test("links between docs work however they are written", async () => {
  const cases = {
    "../README.md": "/b/",
    "/": "/b/",
    "ports/README.md#dry-docks": "/b/docs/ports/#dry-docks",
    "ports/#Dry-Docks": "/b/docs/ports/#dry-docks",
    "/docs/PORTS/readme.md?plain=1#Old": "/b/docs/ports/#Old",
    "./rates/sea": "/b/docs/rates/sea/",
    rates: "/b/docs/rates/sea/",
    "#a": "#a",
    "https://example.com/x.md": "https://example.com/x.md",
  };
  const { addresses, placed } = await follow(Object.keys(cases).map((url) => `[x](${url})`));
  assert.deepEqual(addresses, Object.values(cases));
  assert.deepEqual(placed, []);
});

test("a link to a schema, to a pointer in it or to its generated reference leads to its page", async () => {
  const urls = ["", "#/$defs/stop", "#/$defs/stop/properties/day", "#/properties/code"].map(
    (end) => `../${SCHEMA}${end}`,
  );
  const { addresses } = await follow(
    [...urls, "../generated/reference/parcel.md#stop"].map((url) => `[x](${url})`),
  );
  const anchors = ["", "#stop", "#stop.day", "#property-code", "#stop"];
  assert.deepEqual(
    addresses,
    anchors.map((anchor) => `/b/schemas/parcel/${anchor}`),
  );
});

test("a dead link, anchor or image is a warning at its place, and stays as text", async () => {
  const { placed, findings, addresses } = await follow([
    "See [x](gone.md).",
    ":::note\n  A [y](ports/#dry-dock)\n:::",
    "!!! note\n\n    ![z](gone.png) [w](#nope)",
    "[out](../../../../../../etc/hostname)",
  ]);
  assert.deepEqual(placed.map((finding) => finding.split(".md:")[1]).sort(), [
    "11:20",
    "11:5",
    "13:1",
    "3:5",
    "6:5",
  ]);
  assert.equal(findings[1].hint, 'Did you mean "dry-docks"?');
  assert.deepEqual(addresses, ["/b/docs/ports/"]);
});

test("images are copied, and those on other hosts become links", async () => {
  const { addresses, files, article } = await follow([
    "![map](map%20of%20ports.png)",
    "![far](https://example.com/a.png)",
    "[![badge](//example.com/b.svg)](https://example.com/ci)",
    '<picture><source srcset="https://example.com/c.png 2x, plan.svg"></picture>',
  ]);
  assert.deepEqual(addresses, [
    "/b/docs/map-of-ports.png",
    "https://example.com/a.png",
    "https://example.com/ci",
  ]);
  assert.deepEqual([...files.get("docs/map-of-ports.png")], [137, 80, 0]);
  assert.equal(article("docs/a").match(/<img/g).length, 1);
  assert.match(article("docs/a"), /srcset="\/b\/docs\/plan.svg"/);
});

test("files that are meant for readers are published, where they cannot run", async () => {
  const cases = {
    "samples/run.html": "/b/docs/samples/run.html.txt",
    "plan.svg": "/b/docs/plan.svg.html",
    "../LICENSE": "/b/LICENSE.txt",
    "../vendor/LICENSE-MIT.md": "/b/vendor/LICENSE-MIT.md.txt",
    "../manuals/crane.pdf": "/b/manuals/crane.pdf",
    "../.github/logo.png": "/b/github/logo.png",
  };
  const { addresses, placed } = await follow(Object.keys(cases).map((url) => `[x](${url})`));
  assert.deepEqual([addresses, placed], [Object.values(cases), []]);
});

test("files whose names would collide are numbered before their extensions", async () => {
  const names = ["a b.png", "a-b.png", "a%b.png"];
  const { article, files } = await siteOf({
    ...Object.fromEntries(names.map((name) => [`docs/${name}`, name])),
    "docs/a.md": names.map((name) => `![x](${encodeURI(name)})`).join("\n"),
    "docs/sea freight.md": "# One",
    "docs/sea-freight.md": "# Two",
  });
  const paths = article("docs/a").match(/(?<=src="\/)[^"]*/g);
  assert.deepEqual(paths, ["docs/a-b.png", "docs/a-b-2.png", "docs/a-b-3.png"]);
  assert.deepEqual(
    paths.map((path) => String(Buffer.from(files.get(path)))),
    names,
  );
  assert.equal(files.get("docs/sea-freight-2.md"), "# Two");
});

test("a link publishes no hidden file, and no data or archive from outside the docs", async () => {
  const urls = ["/.env", ".env", "/config/live.json", "/backups/all.zip", "/.private/pay.pdf", "/src"];
  const { addresses, files, placed } = await follow(urls.map((url) => `[x](${url})`));
  assert.deepEqual(addresses, []);
  assert.deepEqual(
    placed,
    [3, 5, 7, 9, 11, 13].map((line) => `link-broken docs/a.md:${line}:1`),
  );
  assert.ok(![...files.values()].some((content) => String(content).includes("KEY=1")));
});

test("with a repository, links to its other files lead there", async () => {
  const { addresses } = await follow(["[a](../src/run.html#L1)", "[d](../src)"], {
    repository: "https://example.com/depot/",
  });
  assert.deepEqual(addresses, [
    "https://example.com/depot/blob/HEAD/src/run.html#L1",
    "https://example.com/depot/blob/HEAD/src",
  ]);
});

test("the repository and the description come from package.json", async () => {
  for (const repository of [
    "acme/depot.js",
    { url: "git+https://token@github.com/acme/depot.js.git" },
    "git@github.com:acme/depot.js.git",
  ]) {
    const { page } = await siteOf({
      "README.md": "# Home",
      "package.json": { repository, description: "Boxes." },
    });
    assert.match(page(""), /href="https:\/\/github.com\/acme\/depot.js\/blob\/HEAD\/README.md"/);
    assert.match(page(""), /name="description" content="Boxes."/);
  }
});

test("a base may be written in any usual way", async () => {
  const written = ["", "/", "//", "docs", "/a//b", "https://example.com/a b/", "/a%20b"];
  assert.deepEqual(written.map(normalBase), ["/", "/", "/", "/docs/", "/a/b/", "/a%20b/", "/a%20b/"]);
  assert.throws(() => normalBase("/a/../b"), /cannot be the site's base/);
  assert.deepEqual((await follow(["[x](../README.md)"], { base: 'ü "x"' })).addresses, [
    "/%C3%BC%20%22x%22/",
  ]);
});
