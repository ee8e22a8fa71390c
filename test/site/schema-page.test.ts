import assert from "node:assert/strict";
import { test } from "node:test";
import { Judge } from "../../src/site/playground/judge.js";
import { PARCEL_TEMPLATE, parcelSchema, SCHEMA, sent } from "../support/parcel.js";
import { pretty } from "../support/project.js";
import { between, siteOf, wordsIn } from "./support.js";

const fieldOf = (html, id) => wordsIn(between(html, `<div class="field" id="${id}">`, "</div>")).join(" ");
const pageFor = async (schema) => (await siteOf({ "schemas/a.json": schema })).article("schemas/a");

const routed = () => ({
  ...parcelSchema(),
  "x-rules": [{ id: "light", rule: "self.grams < 900", message: "the parcel must be light" }],
  "x-routes": [
    { when: "self.state == 'lost'", next: "search" },
    { when: "true", next: "wait" },
  ],
});

test("a schema's page has every part, and its file can be downloaded unchanged", async () => {
  const { page, article, files } = await siteOf({
    [SCHEMA]: routed(),
    "templates/parcel.md.hbs": PARCEL_TEMPLATE,
  });
  assert.equal(
    wordsIn(between(page("schemas/parcel"), 'data-part="outline">', "</nav>")).join(" "),
    "On this page Properties Rules Routes Examples sent lost Definitions stop Playground Template TypeScript",
  );
  const html = article("schemas/parcel");
  assert.equal(
    fieldOf(html, "property-state"),
    "state string required sent On its way. lost Not seen for a week.",
  );
  assert.equal(fieldOf(html, "stop.day"), "day integer required At least 1");
  const words = html.replace(/<[^>]*>/g, "");
  for (const part of [
    "The parcel must be light",
    "Otherwisewait",
    "code: PX-7",
    "**Code:** PX-7",
    "interface Parcel",
    "Used by stops",
  ])
    assert.ok(words.includes(part), part);
  assert.equal(files.get(SCHEMA), `${pretty(routed())}\n`);
});

test("conditions are put in words, with what each says of a property", async () => {
  const under = (kind, description) => ({
    if: { properties: { kind: { const: kind } }, required: ["kind"] },
    then: { properties: { code: { type: "string", description } }, required: ["code"] },
  });
  const html = await pageFor({
    type: "object",
    properties: { kind: { enum: ["air", "sea", "road"], examples: ["air"] } },
    allOf: [under("air", "A flight."), under("sea", "A vessel.")],
  });
  assert.match(fieldOf(html, "property-kind"), /For example &quot;air&quot;$/);
  const cases = html.split('<details class="case" open>').slice(1);
  assert.deepEqual(
    cases.map((one) => wordsIn(one.split("</details>")[0]).join(" ")),
    [
      "When kind is air Needs code code string required A flight. Link to this case",
      "When kind is sea Needs code code string required A vessel. Link to this case",
    ],
  );
});

test("a nested object's cases stay in its rows", async () => {
  const under = (kind, description) => ({
    if: { properties: { kind: { const: kind } }, required: ["kind"] },
    then: { properties: { code: { description } }, required: ["code"] },
  });
  const leg = {
    properties: { code: { type: "string" } },
    allOf: [under("air", "A flight."), under("sea", "A vessel.")],
  };
  assert.match(
    fieldOf(await pageFor({ properties: { leg } }), "property-leg.code"),
    /When kind is air A flight\. When kind is sea A vessel\. Required when kind is air or sea/,
  );
});

test("every use of a definition is a link, through `allOf` too", async () => {
  const base = { $ref: "#/$defs/base" };
  const users = Array.from({ length: 10 }, (_, at) => [`n${at}`, { allOf: [base], required: ["id"] }]);
  const html = await pageFor({ $defs: { base: { type: "object" }, ...Object.fromEntries(users) } });
  const uses = between(html, '<p class="used-by">', "</details>");
  assert.deepEqual(
    uses.match(/(?<=href="#)\w+/g),
    users.map(([name]) => name),
  );
  assert.match(uses, /<summary>and 2 more/);
});

test("nested properties form a tree", async () => {
  const item = { type: "object", properties: { sku: { type: "string", examples: ["A1"] } } };
  const html = await pageFor({
    type: "object",
    properties: { lines: { type: "array", items: item }, after: {} },
  });
  assert.equal(
    wordsIn(between(html, "<details open>", "</details>")).join(" "),
    "1 nested property lines[]. sku string For example &quot;A1&quot;",
  );
});

test("recursive and shared definitions are shown once and linked", async () => {
  const { article } = await siteOf({
    "schemas/tree.json": {
      type: "object",
      properties: {
        kids: { type: "array", items: { $ref: "#" } },
        size: { $ref: "common.json#/$defs/size" },
      },
    },
    "schemas/common.json": { $defs: { size: { type: "object", properties: { cm: { type: "number" } } } } },
  });
  assert.match(article("schemas/tree"), /array of <a href="#tree">/);
  assert.match(article("schemas/tree"), /<a href="\/schemas\/common\/#size">/);
  assert.doesNotMatch(article("schemas/tree"), /id="size/);
  assert.doesNotMatch(article("schemas/common"), /playground/);
});

test("a root that only refers to a definition shows it at the top, and links to it lead there", async () => {
  const crate = {
    type: "object",
    description: "Made of wood.",
    properties: { inner: { $ref: "#/$defs/crate" }, label: { $ref: "#/$defs/label" } },
    examples: [{ label: "second" }],
  };
  const links = ["#/$defs/crate", "#/$defs/crate/properties/label", "#crate"];
  const { page, article, placed } = await siteOf({
    "schemas/a.json": {
      description: "What we ship.",
      $ref: "#/$defs/load",
      examples: [{ label: "first" }],
      $defs: { load: { $ref: "#/$defs/crate" }, crate, label: { type: "string" } },
    },
    "docs/b.md": links.map((fragment) => `[x](../schemas/a.json${fragment})`).join("\n"),
  });
  assert.equal(
    wordsIn(between(page("schemas/a"), 'data-part="outline">', "</nav>")).join(" "),
    "On this page Properties Examples Example 1 Example 2 Definitions label Playground Template TypeScript",
  );
  const html = article("schemas/a");
  assert.deepEqual(wordsIn(between(html, '"lead">', "</div>")), ["What we ship.", "Made of wood."]);
  assert.match(between(html, 'id="property-inner"', "</div>"), /<a href="#a">crate</);
  assert.deepEqual(article("docs/b").match(/#[\w-]+/g), ["#a", "#property-label", "#a"]);
  assert.deepEqual(placed, []);
});

test("a definition to which the root adds a limit keeps its own place", async () => {
  const html = await pageFor({ $ref: "#/$defs/code", maxLength: 4, $defs: { code: { type: "string" } } });
  assert.match(html, /<h3 id="code">/);
});

test("odd names and clashing anchors still give one id each", async () => {
  const names = ["", "a b", "a-b", "A-B", "a.b", "__proto__", '"><x', "日本"];
  const html = await pageFor({
    title: "Examples",
    type: "object",
    properties: Object.fromEntries(names.map((name) => [name, { $ref: "#/$defs/Properties" }])),
    $defs: { Properties: { type: "object" }, playground: true },
    examples: [{}],
  });
  assert.equal(html.match(/class="field"/g).length, names.length);
  assert.doesNotMatch(html, /<x/);
});

test("a schema's text is shown as text, but a description's Markdown is honoured", async () => {
  const markup = "<i onclick=x>{{y}}</i>";
  const { page, placed } = await siteOf({
    "schemas/a.json": {
      title: markup,
      description: `${markup} **bold** [run](javascript:x) [dead](gone.md)`,
      properties: { [markup]: { enum: [markup], "x-enum-descriptions": [markup], default: markup } },
      "x-rules": [{ id: markup, rule: `"${markup}" != ""`, message: markup }],
      examples: [{ [markup]: markup }],
      "x-example-names": [markup],
    },
  });
  assert.doesNotMatch(page("schemas/a"), /<i |href="javascript/);
  assert.match(page("schemas/a"), /<strong>bold<\/strong>/);
  assert.deepEqual(placed, ["link-broken schemas/a.json:3:78"]);
});

async function judgeFor(project, name) {
  const { files } = await siteOf(project);
  const kit = JSON.parse(files.get(`_assets/playground/${name}.json`));
  const judge = new Judge(
    kit,
    new Map(kit.schemas.map(({ file, href }) => [file, files.get(href.slice(1))])),
  );
  return { kit, judge: (text, context = "") => judge.judge({ text, context }) };
}

test("the playground has all that it needs to turn data into Markdown and back", async () => {
  const [head, table] = PARCEL_TEMPLATE.split("### Stops");
  const { $defs, ...schema } = routed();
  schema.properties.stops.items.$ref = "../vendor/stop.yaml";
  const { kit, judge } = await judgeFor(
    {
      [SCHEMA]: schema,
      "vendor/stop.yaml": $defs.stop,
      "templates/parcel.md.hbs": `${head}{{> stops}}`,
      "templates/stops.hbs": `### Stops${table}`,
    },
    "parcel",
  );
  const there = judge(pretty(sent));
  assert.deepEqual(
    [there.form, there.ok, there.next, there.otherForm.trim()],
    ["JSON", true, "wait", kit.samples[0].markdown],
  );
  const back = judge(`[agent] Here it is.\n\n${there.otherForm}`);
  assert.deepEqual([back.form, back.next, JSON.parse(back.otherForm)], ["Markdown", "wait", sent]);
  assert.equal(judge("schema: parcel/2.1.0\ncode: X\nstate: lost\ngrams: 1\nstops: []").next, "search");

  const faults = (text) => judge(text).findings.map(({ code, line, column }) => `${code} ${line}:${column}`);
  assert.deepEqual(faults(pretty({ ...sent, grams: 0 })), ["data-invalid 5:12"]);
  assert.deepEqual(faults('{"a": 1,\n}'), ["data-syntax 1:8"]);
  assert.deepEqual(faults(there.otherForm.replace("sent", "snet")), ["data-invalid 4:12"]);
});

test("the playground takes a context where a rule reads one", async () => {
  const { kit, judge } = await judgeFor(
    { "schemas/a.json": { type: "integer", "x-rules": [{ rule: "self < context.most" }] } },
    "a",
  );
  assert.equal(kit.usesContext, true);
  assert.deepEqual(
    ["most: 9", "most: 2", "{"].map((context) => judge("5", context).ok),
    [true, false, false],
  );
});

test("a use by the items of a list is named as its path is written", async () => {
  const $defs = {
    label: { type: "string" },
    labels: { type: "array", items: { properties: { main: { $ref: "#/$defs/label" } } } },
  };
  const { article } = await siteOf({ "schemas/crate.json": { $defs } });
  assert.ok(wordsIn(article("schemas/crate")).includes("labels[].main"));
});

test("a route of a branch is shown with its place", async () => {
  const html = await pageFor({ anyOf: [{ "x-variant": "lost", "x-routes": routed()["x-routes"] }] });
  const rows = between(html, "<th>Next step</th>", "</tbody>")
    .replace(/<[^>]*>/g, "")
    .trim()
    .split("\n");
  assert.match(rows.at(-2), /^In variant lost, if self.state .*lost.*search$/);
  assert.equal(rows.at(-1), "In variant lostwait");
});
