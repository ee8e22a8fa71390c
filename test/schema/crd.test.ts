import assert from "node:assert/strict";
import { test } from "node:test";
import { Source } from "../../src/findings/source.js";
import { checkSchema } from "../../src/schema/check.js";
import { Registry } from "../../src/schema/registry.js";
import { resolveTarget } from "../../src/schema/target.js";
import { validate } from "../../src/schema/validate.js";
import { crd, object, stream, version } from "../support/crd.js";

const FILE = "crds.yaml";
const [text, count] = [{ type: "string" }, { type: "integer" }];
const ruled = (schema, ...rules) => ({ ...schema, "x-kubernetes-validations": rules });
const hive = (spec = object({ frames: count })) => crd("Hive", version("v1", spec));

const registryOf = (yaml) => new Registry({ files: [FILE], read: () => new Source(yaml, FILE) });
const namesIn = (yaml) =>
  registryOf(yaml)
    .load(FILE)
    .entries.map(({ name }) => name);
const findingsIn = (yaml) =>
  checkSchema(registryOf(yaml), FILE).map(({ code, line }) => `${code} ${yaml.split("\n")[line - 1].trim()}`);
const faultsOf = (schema, spec) => validate(resolveTarget(registryOf(hive(schema)), "Hive").node, { spec });

/** The schema of `spec`, values that it accepts, and a value that it refuses with the pointer of the fault. */
const CASES = {
  "an unknown field": [object({ a: text }), [{ a: "x" }], { b: 1 }, "/b"],
  "an object with no properties": [{ type: "object" }, [{}], { b: 1 }, "/b"],
  "preserved fields, but not below a listed one": [
    object({ a: object({}) }, { "x-kubernetes-preserve-unknown-fields": true }),
    [{ b: { c: 1 } }],
    { a: { c: 1 } },
    "/a/c",
  ],
  "a map": [{ type: "object", additionalProperties: text }, [{ b: "x" }], { b: 1 }, "/b"],
  "branches, which refuse no field and see defaults": [
    object(
      { a: { ...text, default: "x" }, b: text, c: text },
      { anyOf: [{ properties: { b: {} }, required: ["a", "b"] }] },
    ),
    [{ b: "x", c: "x" }],
    { c: "x" },
    "",
  ],
  "a default that decides between branches": [
    object(
      { a: { ...text, default: "x" }, b: text },
      {
        oneOf: [
          { properties: { a: { enum: ["x"] } }, required: ["b"] },
          { properties: { a: { enum: ["y"] } } },
        ],
      },
    ),
    [{ b: "x" }, { a: "y" }],
    {},
    "",
  ],
  "a default for a required field": [
    object({ a: { ...text, default: "x" }, b: text }, { required: ["a", "b"] }),
    [{ b: "x" }],
    {},
    "",
  ],
  "int-or-string": [{ "x-kubernetes-int-or-string": true, nullable: true }, [1, "x", null], 1.5, ""],
  nullable: [object({ a: { ...text, nullable: true }, b: text }), [{ a: null }], { b: null }, "/b"],
  "an exclusive limit": [{ ...count, minimum: 1, exclusiveMinimum: true }, [2], 1, ""],
  "an embedded resource": [
    object({}, { "x-kubernetes-embedded-resource": true }),
    [{ apiVersion: "v1", kind: "Pod", metadata: { name: "a" } }],
    { apiVersion: "v1" },
    "",
  ],
  "a set": [{ type: "array", items: text, "x-kubernetes-list-type": "set" }, [["a", "b"]], ["a", "a"], "/1"],
  "a list with keys": [
    {
      type: "array",
      items: object({ a: text, b: text }),
      "x-kubernetes-list-type": "map",
      "x-kubernetes-list-map-keys": ["a"],
    },
    [[{ a: "x" }, { a: "y" }]],
    [{ a: "x" }, { a: "x", b: "y" }],
    "",
  ],
  "a pattern in Go's syntax": [{ ...text, pattern: "^(?i)[[:alpha:]]+\\z" }, ["aB"], "a1", ""],
  "a rule with escaped names": [
    ruled(object({ "a-b": count, namespace: count }), { rule: "self.a__dash__b < self.__namespace__" }),
    [{ "a-b": 1, namespace: 2 }],
    { "a-b": 2, namespace: 2 },
    "",
  ],
  "a rule that reads nested defaults": [
    ruled(object({ a: count, b: object({ c: { ...count, default: 5 } }, { default: {} }) }), {
      rule: "self.a < self.b.c",
      fieldPath: ".a",
    }),
    [{ a: 4 }],
    { a: 5 },
    "/a",
  ],
  "a rule on a duration": [
    ruled({ ...text, format: "duration" }, { rule: "self < duration('1h')" }),
    ["59m"],
    "1h30m",
    "",
  ],
  "a rule on a number": [ruled({ type: "number" }, { rule: "self * 1.5 < 4.0" }), [2], 3, ""],
};

for (const [name, [schema, accepted, refused, pointer]] of Object.entries(CASES)) {
  test(`the CRD dialect: ${name}`, () => {
    assert.deepEqual(findingsIn(hive(schema)), []);
    assert.deepEqual(
      accepted.flatMap((value) => faultsOf(schema, value)),
      [],
    );
    assert.deepEqual(
      faultsOf(schema, refused).map((fault) => fault.pointer),
      [`/spec${pointer}`],
    );
  });
}

test("messageExpression gives the message, unless it fails", () => {
  const messageWith = (messageExpression) =>
    faultsOf(ruled(count, { rule: "self < 3", message: "plain", messageExpression }), 4)[0].message;
  assert.equal(messageWith("'got ' + string(self)"), "The rule `self < 3` fails: got 4.");
  assert.equal(messageWith("self.nothing"), "The rule `self < 3` fails: plain.");
});

test("rules that need a cluster give one note, and the others still run", () => {
  const schema = ruled(text, { rule: "self == oldSelf" }, { rule: "isIP(self)" }, { rule: "self != 'x'" });
  assert.deepEqual(findingsIn(hive(schema)), ["rule-skipped - rule: self == oldSelf"]);
  assert.deepEqual(
    faultsOf(schema, "x").map(({ code }) => code),
    ["rule-failed", "rule-skipped"],
  );
});

test("each version is an entry, in a file that has other kinds too", () => {
  const yaml = stream(
    "apiVersion: v1\nkind: Namespace",
    crd("Hive", version("v1beta1", text), version("v1", count)),
    crd("Shed", version("v1", text)),
  );
  assert.deepEqual(namesIn(yaml), ["Hive@v1beta1", "Hive", "Shed"]);
  const registry = registryOf(yaml);
  for (const target of ["Hive", "Hive@v1", "Hive.farm.example.com", "crds#Hive"])
    assert.equal(resolveTarget(registry, target).node.pointer, "/1/spec/versions/1/schema/openAPIV3Schema");
});

test("a malformed CRD is reported at its line, and the others still work", () => {
  const shed = crd("Shed", version("v1", ruled(text, { rule: "self != ''" })));
  for (const [from, to, line] of [
    ["kind: Shed", "kind: 7", "kind: 7"],
    ["served: true", "served: maybe", "served: maybe"],
    ["storage: true", "storage: false", "- name: v1"],
    ["type: string", "type: text", "type: text"],
    ["self != ''", "self !=", "- rule: self !="],
    ["served: true", "served: true: false", "served: true: false"],
  ]) {
    const yaml = stream(shed.replace(from, to), hive());
    assert.deepEqual(findingsIn(yaml), [`schema-invalid ${line}`]);
    assert.ok(namesIn(yaml).includes("Hive"));
  }
});

test("a chart's CRD is read past its template actions, unless they shape its schema", () => {
  const labels =
    'metadata:\n  labels:\n    app: {{ .Chart.Name }}-crds\n    {{- include "labels" . | nindent 4 }}\n';
  const described = hive(object({ frames: { ...count, description: "Use {{ .Frames }} here." } }));
  const chart = `{{- if .Values.crds }}\n${described.replace("metadata:\n", labels)}{{- end }}\n`;
  assert.deepEqual(findingsIn(chart), []);
  const target = "Hive#/properties/spec/properties/frames/description";
  assert.equal(resolveTarget(registryOf(chart), target).node.value, "Use {{ .Frames }} here.");
  const [finding] = checkSchema(registryOf(chart.replace("type: integer", "type: {{ .Values.type }}")), FILE);
  assert.match(finding.hint, /does not run Helm/);
});

test("the older format has one schema for all versions, and keeps unknown fields", () => {
  const yaml = `apiVersion: apiextensions.k8s.io/v1beta1
kind: CustomResourceDefinition
spec:
  group: farm.example.com
  names: { kind: Hive }
  version: v2
  validation: { openAPIV3Schema: { properties: { frames: { type: integer } } } }`;
  assert.deepEqual(findingsIn(yaml), []);
  const faults = validate(resolveTarget(registryOf(yaml), "Hive@v2").node, { frames: "x", other: 1 });
  assert.deepEqual(
    faults.map(({ pointer }) => pointer),
    ["/frames"],
  );
});
