import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import { test } from "node:test";
import { openProject } from "../../src/project/project.js";
import { vendorSchemas } from "../../src/workflows/vendor/vendor.js";
import { marked } from "../support/parcel.js";
import { pretty, TestProject } from "../support/project.js";

const LOCK = "schemark.lock.json";
const CONFIG = "schemark.config.json";

/** A server on loopback. A page is a schema, a text, or a function that answers by itself. */
async function hostOf(context, pages) {
  const asked = [];
  const server = http.createServer((request, response) => {
    asked.push(request.url);
    const page = pages[request.url];
    if (typeof page === "function") page(response);
    else if (page === undefined) response.writeHead(404).end();
    else response.end(typeof page === "string" ? page : pretty(page));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  const { port } = server.address();
  return { url: `http://127.0.0.1:${port}`, folder: `vendor/127.0.0.1-${port}`, asked };
}

const shopOf = (reference, files = {}) =>
  new TestProject({
    "schemas/till.json": { type: "object", properties: { price: { $ref: reference } } },
    "docs/till.md": marked("check till", '{ "price": { "cents": 5 } }'),
    ...files,
  });

const moneyPages = () => ({
  "/s/money.json": {
    type: "object",
    properties: { cents: { $ref: "count" }, unit: { $ref: "/unit.yaml#/$defs/u" } },
  },
  "/s/count": { type: "integer" },
  "/unit.yaml": "$defs:\n  u: { type: string }\n",
});

test("vendor copies a reference and all that it refers to, and verify then needs no host", async (context) => {
  const { url, folder, asked } = await hostOf(context, moneyPages());
  const config = '{\n  // Ours.\n  "schemas": ["**/*.json"]\n}\n';
  const project = shopOf(`${url}/s/money.json`, { [CONFIG]: config });
  assert.match((await project.report(["verify"])).findings[0].hint, /`schemark vendor`/);
  assert.deepEqual(asked, []);

  const { exit, out } = await project.run(["vendor"]);
  assert.equal(exit, 0);
  assert.deepEqual(out.match(/(?<=Downloading ).*/g), [
    `${url}/s/money.json`,
    `${url}/s/count`,
    `${url}/unit.yaml`,
  ]);
  assert.deepEqual(JSON.parse(project.read(LOCK)).files[0], {
    address: `${url}/s/count`,
    file: `${folder}/s/count.json`,
    sha256: createHash("sha256")
      .update(pretty({ type: "integer" }))
      .digest("hex"),
    private: true,
  });
  assert.match(project.read(CONFIG), /\/\/ Ours\./);
  const { findings, summary } = await project.report(["verify"]);
  assert.deepEqual([findings, summary.checked], [[], 1]);
  assert.equal((await project.run(["vendor"])).out, "Nothing to download.\n");
  assert.equal(asked.length, 3);
  project.replace("docs/till.md", "5", "true");
  assert.deepEqual(await project.errors(), ["data-invalid docs/till.md:3:23"]);
});

test("verify fails if a copy is edited or lost, but not if git converted its line ends", async (context) => {
  const pages = moneyPages();
  const { url, folder } = await hostOf(context, pages);
  const project = shopOf(`${url}/s/money.json`);
  await project.run(["vendor"]);
  const copy = `${folder}/s/count.json`;
  project.write(copy, project.read(copy).replaceAll("\n", "\r\n"));
  assert.deepEqual(await project.errors(), []);
  project.replace(copy, "integer", "number");
  assert.deepEqual(await project.errors(), [`vendor-drift ${copy}:1:1`]);
  assert.deepEqual(await project.errors("docs/till.md"), [`vendor-drift ${copy}:1:1`]);
  assert.equal((await project.run(["vendor"])).exit, 1);

  fs.rmSync(project.path(copy));
  assert.ok((await project.errors()).includes(`vendor-drift ${LOCK}:6:15`));
  pages["/s/count"] = { type: "string" };
  assert.match((await project.run(["vendor"])).err, /count has changed since it was recorded/);
  pages["/s/count"] = { type: "integer" };
  assert.equal((await project.run(["vendor"])).exit, 0);
  assert.deepEqual(await project.errors(), []);
});

test("--update prints the diff, and drops a copy that nothing refers to", async (context) => {
  const pages = moneyPages();
  const { url, folder } = await hostOf(context, pages);
  const project = shopOf(`${url}/s/money.json`);
  await project.run(["vendor"]);
  assert.match((await project.run(["vendor", "--update"])).out, /No copy has changed/);
  pages["/s/money.json"] = { type: "object", properties: { cents: { $ref: "count" } }, required: ["cents"] };
  const { exit, out } = await project.run(["vendor", "--update"]);
  assert.equal(exit, 0);
  assert.match(out, /breaking.*cents/s);
  assert.equal(project.has(`${folder}/unit.yaml`), false);
  assert.equal(JSON.parse(project.read(LOCK)).files.length, 2);
  assert.deepEqual(await project.errors(), []);
});

const redirect = (location) => (response) => response.writeHead(302, { location }).end();

for (const [reason, page] of Object.entries({
  "answers with the HTTP status 404": undefined,
  "is not a schema in JSON or YAML": "<html>Note: sign in</html>",
  "is not a schema in JSON": '{"message": "Not found"}',
  "redirects more than 5 times": redirect("/s/count"),
  "is not an http or https address": redirect("ftp://127.0.0.1/count"),
  "connection broke off": (response) => response.destroy(),
})) {
  test(`a failed download changes nothing: ${reason}`, async (context) => {
    const { url } = await hostOf(context, { ...moneyPages(), "/s/count": page });
    const project = shopOf(`${url}/s/money.json`);
    const before = project.snapshot();
    const { exit, err } = await project.run(["vendor"]);
    assert.equal(exit, 3);
    assert.ok(err.includes(`Cannot download ${url}/s/count: `) && err.includes(reason), err);
    assert.deepEqual(project.snapshot(), before);
  });
}

test("references in a file that has moved start where it is now", async (context) => {
  const { url } = await hostOf(context, { ...moneyPages(), "/latest/money.json": redirect("/s/money.json") });
  const project = shopOf(`${url}/latest/money.json`);
  assert.equal((await project.run(["vendor"])).exit, 0);
  assert.deepEqual(await project.errors(), []);
});

test("an address that gives no safe path is still copied into vendor/", async (context) => {
  for (const path of ["/..%2f..%2fdocs%2fmoney.json", "/money?v=2", "/money/"]) {
    const { url, folder } = await hostOf(context, { [path]: { type: "object" } });
    const project = shopOf(url + path);
    const { written } = await project.report(["vendor"]);
    assert.deepEqual(
      written.map((file) => file.replace(/\w{12}\.json$/, "HASH")),
      [`${folder}/HASH`, LOCK, CONFIG],
    );
    assert.deepEqual(await project.errors(), []);
  }
});

test("nothing is written through a link that leaves vendor/", async (context) => {
  const { url } = await hostOf(context, moneyPages());
  const project = shopOf(`${url}/s/count`);
  fs.symlinkSync(project.path("docs"), project.path("vendor"));
  assert.match((await project.run(["vendor"])).err, /A symbolic link leads .* out of vendor/);
  assert.deepEqual(fs.readdirSync(project.path("docs")), ["till.md"]);
});

test("a schema from a public host may not refer to a private one", async () => {
  const asked = [];
  // No socket is opened: this stands for the whole network.
  const network = {
    resolve: async (host) => [{ address: host === "public.test" ? "203.0.113.7" : "10.0.0.7", family: 4 }],
    async get({ href }) {
      asked.push(href);
      return { status: 200, body: [Buffer.from(pretty({ $ref: "https://inner.test/a.json" }))], close() {} };
    },
  };
  const project = shopOf("https://public.test/money.json");
  await assert.rejects(vendorSchemas(openProject({ cwd: project.dir }), { network }), {
    message: /^Cannot download https:\/\/inner\.test\/a\.json: it is at the private address 10\.0\.0\.7/,
  });
  assert.deepEqual([asked, project.has("vendor")], [["https://public.test/money.json"], false]);
});
