import fc from "fast-check";
import { emptyFence, emptyRegion, lost, marked, PARCEL_TEMPLATE, parcelSchema, sent } from "./parcel.js";
import { fenced, pretty } from "./project.js";

const weight = (limits) => pretty({ type: "integer", ...limits });
const crate = (more = {}) =>
  pretty({
    type: "object",
    properties: { grams: { $ref: "weight.json" }, label: { $ref: "../common/label.json" } },
    examples: [{ grams: 5 }, { grams: 6 }],
    ...more,
  });
const parcel = (more) => pretty({ ...parcelSchema(), ...more });
const DRAFT_04 = "http://json-schema.org/draft-04/schema#";

const DOC_TEXTS = [
  "Only prose.\n",
  marked("example parcel", sent),
  marked("example parcel pick=lost", lost),
  marked("example crate", { grams: 5 }),
  marked("check crate", { grams: 50, label: "fragile" }),
  marked("check weight", "50"),
  marked("check https://example.com/weight", "50"),
  marked("check crat", {}),
  fenced(sent),
  fenced({ schema: "crate/1.0.0", grams: 5 }),
  fenced({ grams: 50 }, "json crate"),
  fenced("## PARCEL\n\n**Code:** PX-7", "markdown"),
  emptyFence("template parcel", "markdown"),
  emptyFence("template builtin:gsd-checkpoint", "markdown"),
  emptyRegion("fields crate"),
  emptyRegion("enum parcel#/properties/state"),
  emptyRegion("include crate template=crate.hbs"),
  "<!-- schemark:exampel parcel -->\n",
];

/** The texts that each file may have. The first is sound. */
const TEXTS = {
  "schemas/parcel.schema.json": [
    parcel(),
    parcel({ examples: [{ ...sent, grams: 640 }, lost] }),
    parcel({ required: ["schema", "code", "state", "grams", "stops", "owner"] }),
    parcel({ description: "Sent by post.", requried: [] }),
    "{ broken",
  ],
  "schemas/crate.json": [
    crate(),
    crate({ $schema: DRAFT_04 }),
    crate({ properties: { schema: { const: "crate/1.0.0" }, grams: { maximum: 3 } } }),
    crate({ properties: { grams: { $ref: "https://example.com/weight" } } }),
    crate({ $id: "https://example.com/weight" }),
  ],
  "schemas/weight.json": [
    weight(),
    weight({ maximum: 10 }),
    weight({ $id: "https://example.com/weight" }),
    weight({ exclusiveMaximum: 100 }),
    weight({ type: "intger" }),
  ],
  "common/label.json": [pretty({ type: "string" }), pretty({ maxLength: 3 }), pretty({ type: 1 })],
  "schemas/old/crate.json": [pretty({ type: "object" })],
  "templates/parcel.md.hbs": [
    PARCEL_TEMPLATE,
    PARCEL_TEMPLATE.replace("Grams:", "Weight:"),
    PARCEL_TEMPLATE.replace("{{code}}", "{{cod}}"),
    "## PARCEL\0",
  ],
  "templates/crate.hbs": ["A crate.\n", "A box.\n", "{{#if}}"],
  "templates/layouts/enum.hbs": ["Some values.\n", "{{nope}}\n"],
  "docs/a.md": DOC_TEXTS.slice(1),
  "docs/b.md": DOC_TEXTS,
  "docs/more/c.md": DOC_TEXTS,
  "guide/d.md": DOC_TEXTS,
  "generated/types/weight.ts": ["export type Weight = string;\n"],
  "generated/reference/crate.md": ["# Crate\n"],
  "schemark.config.json": [
    {},
    { generated: false },
    { generated: "generated", bindings: [{ docs: "docs/**", schema: "crate", info: "crate" }] },
    { docs: ["docs/*.md", "guide/*.md", "gone/*.md"], severity: { "block-unchecked": "warning" } },
    { generated: false, severity: { "schema-invalid": "warning", "template-invalid": "warning" } },
  ].map(pretty),
};

const LATER_FILES = /^generated|^guide|\/old\/|layouts/;

/** A project with no errors, which has drifted nowhere yet. */
export const soundFiles = () =>
  Object.fromEntries(
    Object.entries(TEXTS).flatMap(([file, [text]]) => (LATER_FILES.test(file) ? [] : [[file, text]])),
  );

const textOf = (file) =>
  file.endsWith(".md") && !file.startsWith("generated")
    ? fc.subarray(DOC_TEXTS, { minLength: 1, maxLength: 2 }).map((texts) => texts.join("\n"))
    : fc.constantFrom(...TEXTS[file]);

/** A new text for a file, or null to delete it. */
export const fileChange = fc
  .constantFrom(...Object.keys(TEXTS))
  .chain((file) => fc.record({ file: fc.constant(file), text: fc.option(textOf(file), { freq: 7 }) }));

/** The three docs, with any blocks in them. */
export const someDocs = fc.record(
  Object.fromEntries(["docs/a.md", "docs/b.md", "docs/more/c.md"].map((file) => [file, textOf(file)])),
);
