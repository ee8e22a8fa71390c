import assert from "node:assert/strict";
import { test } from "node:test";
import { openProject } from "../../../src/project/project.js";
import { buildPages } from "../../../src/site/build.js";
import { Judge } from "../../../src/site/playground/judge.js";
import { siteInputOf } from "../../../src/workflows/site/input.js";
import { followGuide } from "../../support/guide.js";
import { fenced, placed, TestProject } from "../../support/project.js";
import { commit } from "../../workflows/versions/support.js";
import { API, json, loan, loanPaths, marked, openApi, projectWith, ref } from "./support.js";

const GENERATED = { "schemark.config.json": { severity: { "nothing-checked": "off" } } };
const markersIn = (project) =>
  [...project.read("docs/a.md").matchAll(/schemark:(.*) -->/g)].map(([, words]) => words);

test("the OpenAPI guide does what it says", async () => {
  const project = await followGuide("docs/guides/openapi.md");
  assert.match(
    project.read("docs/loans.md"),
    /check openapi#createLoan\.request .*check openapi#createLoan\.201 /s,
  );
  assert.match(project.read("openapi.yaml"), /version: 2\.0\.0/);
});

test("a component's example may be a request, and a request's example may not be a response", async () => {
  const paths = loanPaths();
  paths["/loans"].post.requestBody = json(ref("Loan"), { example: { id: "a", days: 1 } });
  const project = projectWith(openApi({ Loan: { ...loan(), example: { pin: "1", days: 1 } } }, { paths }));
  assert.deepEqual(await project.errors(), [`schema-example-invalid ${API}:17:26`]);
});

test("types and pages are named for components and operations", async () => {
  const description = openApi({ Loan: { title: "A loan", ...loan() }, Tool: { $ref: "parts/Tool.json" } });
  description.paths["/tools"] = { $ref: "parts/tools.json" };
  const project = projectWith(description, {
    "schemark.config.json": { ...GENERATED["schemark.config.json"], schemas: [API] },
    "schemas/parts/Tool.json": { type: "object", properties: { name: { type: "string", nullable: true } } },
    "schemas/parts/tools.json": {
      get: { responses: { 200: json({ type: "array", items: { $ref: "Tool.json" } }) } },
    },
  });
  assert.deepEqual(placed(await project.report(["generate"])), []);
  const types = project.read("generated/types/api.ts");
  assert.match(types, /interface Loan \{\s+(?:\/\*\*.*?\*\/\s+)?(?:readonly )?id: string;/s);
  assert.match(types, /type CreateLoanRequest = LoanInput;.*type CreateLoan201Response = LoanOutput;/s);
  assert.match(types, /interface LoanInput \{[^}]*id\?: string;[^}]*pin: string;/s);
  assert.match(types, /@deprecated[^\n]*\nexport type Api = unknown;/);
  assert.match(project.read("generated/types/index.ts"), /\bApi,/);
  assert.match(types, /type GetTools200Response = Tool\[\];/);
  assert.match(project.read("generated/types/Tool.ts"), /interface Tool \{\s+name\?: string \| null;/);
  assert.match(
    project.read("generated/reference/api.md"),
    /\[`createLoan\.201`\]\(\.\/api\/createLoan\.201\.md\).*`POST \/loans`/,
  );
});

test("generate serves the sound entries of a faulty description, and drops nothing", async () => {
  const schemas = (days, note) => ({ Days: { type: "integer", example: days }, Note: note });
  const project = projectWith(openApi(schemas(1, { type: "string" }), {}), {
    ...GENERATED,
    "docs/a.md": marked("example api#Days"),
  });
  await project.report(["generate"]);
  const types = project.read("generated/types/api.ts");
  project.write(API, openApi(schemas(2, { type: "text" }), {}));
  assert.deepEqual(placed(await project.report(["generate"])), [`schema-invalid ${API}:14:17`]);
  assert.match(project.read("docs/a.md"), /^2$/m);
  assert.equal(project.read("generated/types/api.ts"), types);
  assert.ok(project.has("generated/reference/api/Note.md"));
});

test("init finds a description once, and not among test data", async () => {
  const description = {
    asyncapi: "3.0.0",
    channels: { a: { messages: { Days: { payload: { type: "integer" } } } } },
  };
  const project = new TestProject({
    "events.json": description,
    "public/events.json": description,
    "test/api.json": openApi(),
    "README.md": "# A\n",
  });
  await project.run(["init"]);
  assert.deepEqual(JSON.parse(project.read("schemark.config.json")).schemas, ["events.json"]);
});

test("adopt binds by method, path and status, whatever the keys", async () => {
  const reason = { type: "object", required: ["reason"], properties: { reason: { type: "string" } } };
  const paths = {
    ...loanPaths(),
    "/loans/{id}": {
      put: { operationId: "renew", requestBody: json(ref("Loan")), responses: { "4XX": json(reason) } },
    },
    "/loans/last": { put: { operationId: "renewLast", requestBody: json(ref("Loan")) } },
  };
  const doc = [
    fenced(`curl -X PUT "$API/desk/loans/7?x=1" \\\n  -d '{"length": 3}'`, "sh"),
    fenced('HTTP/1.1 409 Conflict\n\n{ "why": "taken" }', "http"),
    fenced('PUT /v2/loans/last HTTP/1.1\n\n{ "pin": "1", "days": 3 }', "http"),
    "## POST /loans\n\n### Response\n",
    fenced({ id: "a", days: 3 }),
    "## Settings\n\nThe response:\n",
    fenced({ colour: "red" }),
    fenced(`curl https://x.example/members/1/loans -d '{"colour": 3}'`, "sh"),
  ];
  const project = projectWith(openApi(undefined, { servers: [{ url: "https://{host}/desk" }], paths }), {
    "docs/a.md": doc.join("\n"),
  });
  await project.run(["adopt", "--write"]);
  assert.deepEqual(markersIn(project), [
    "check api#renew.request",
    "check api#renew.4XX",
    "check api#renewLast.request",
    "check api#createLoan.201",
  ]);
});

test("requests are compared backward and responses forward, and the gate speaks once", async () => {
  const described = (wish, state, more = {}) => {
    const post = {
      operationId: "ask",
      requestBody: json(ref("Wish")),
      responses: { 200: json(ref("State")) },
    };
    return openApi(
      { Wish: { enum: wish }, State: { enum: state }, Spare: { type: "string" }, ...more },
      { paths: { "/a": { post } } },
    );
  };
  const project = projectWith(described([1, 2], [1, 2]));
  commit(project);
  const verdictOf = async (description) => {
    project.write(API, description);
    const { verdict } = await project.report(["diff", "api", "--base", "HEAD"]);
    return [verdict, await project.errors("--base", "HEAD")];
  };
  const once = [`version-not-bumped ${API}:5:16`];
  assert.deepEqual(await verdictOf(described([1, 2, 3], [1])), ["compatible", once]);
  assert.deepEqual(await verdictOf(described([1], [1, 2])), ["breaking", once]);
  assert.deepEqual(await verdictOf(described([1, 2], [1, 2, 3])), ["breaking", once]);
  assert.deepEqual(await verdictOf(described([1, 2], [1, 2], { New: {} })), ["compatible", once]);
  assert.equal((await project.report(["bump", "api", "--base", "HEAD"])).to, "1.1.0");
  assert.deepEqual(await verdictOf(described([1, 2], [1, 2], { Spare: undefined })), ["breaking", once]);
  assert.equal((await project.report(["bump", "api"])).to, "2.0.0");
  assert.deepEqual(await project.errors("--base", "HEAD"), []);
});

test("diff compares two descriptions entry by entry", async () => {
  const project = projectWith(openApi({ A: { type: "string" }, B: {} }, {}), {
    "next/api.json": openApi({ C: {}, A: { type: "string", nullable: true } }, {}),
  });
  const { schemas } = await project.report(["diff", API, "next/api.json"]);
  assert.deepEqual(
    schemas.map(({ schema, verdict }) => `${schema.split("#")[1]} ${verdict}`),
    ["C compatible", "A compatible", "B breaking"],
  );
});

test("the playground judges in the description's dialect, also for a component in its own file", async () => {
  const project = projectWith(openApi({ Loan: loan(), Note: { $ref: "note.json" } }), {
    "schemas/note.json": { type: "string", nullable: true },
  });
  const { files } = await buildPages(siteInputOf(openProject({ cwd: project.dir }), () => {}));
  const accepts = (name, text) => {
    const kit = JSON.parse(
      files.get([...files.keys()].find((file) => file.endsWith(`playground/${name}.json`))),
    );
    const texts = new Map(kit.schemas.map(({ file }) => [file, project.read(file)]));
    return new Judge(kit, texts).judge({ text, context: "" }).ok;
  };
  const body = '{ "pin": "1", "days": 2 }';
  assert.deepEqual(
    [accepts("api/createLoan.request", body), accepts("api/createLoan.201", body), accepts("note", "null")],
    [true, false, true],
  );
});
