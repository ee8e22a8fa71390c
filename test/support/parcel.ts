import { fenced, TestProject } from "./project.js";

export const SCHEMA = "schemas/parcel.schema.json";
export const DOC = "docs/parcels.md";

export const sent = {
  schema: "parcel/2.1.0",
  code: "PX-7",
  state: "sent",
  grams: 500,
  stops: [{ town: "Ghent", day: 1 }],
};
export const lost = { schema: "parcel/2.1.0", code: "PX-9", state: "lost", grams: 20, stops: [] };

export const parcelSchema = () => ({
  $schema: "https://json-schema.org/draft/2020-12/schema",
  $id: "https://example.com/parcel/2.1.0",
  title: "Parcel",
  type: "object",
  additionalProperties: false,
  required: ["schema", "code", "state", "grams", "stops"],
  properties: {
    schema: { const: "parcel/2.1.0" },
    code: { description: "Printed on the label.", type: "string" },
    state: {
      enum: ["sent", "lost"],
      "x-enum-descriptions": { sent: "On its way.", lost: "Not seen for a week." },
    },
    grams: { type: "integer", minimum: 1 },
    stops: { type: "array", items: { $ref: "#/$defs/stop" } },
  },
  $defs: {
    stop: {
      type: "object",
      additionalProperties: false,
      required: ["town", "day"],
      properties: { town: { type: "string" }, day: { type: "integer", minimum: 1 } },
    },
  },
  examples: structuredClone([sent, lost]),
  "x-example-names": ["sent", "lost"],
});

export const PARCEL_TEMPLATE = `## PARCEL

**Code:** {{code}}
**State:** {{state}}
**Grams:** {{grams}}

### Stops

| Town | Day |
|---|---|
{{#each stops}}
| {{town}} | {{day}} |
{{/each}}
`;

export const marked = (marker, body, info) => `<!-- schemark:${marker} -->\n${fenced(body, info)}`;
export const emptyFence = (marker, info = "json") => `<!-- schemark:${marker} -->\n\`\`\`${info}\n\`\`\`\n`;
export const emptyRegion = (marker) => `<!-- schemark:${marker} -->\n<!-- schemark:end -->\n`;

/** A project with the parcel schema and one doc. */
export const depot = (doc, files = {}) => new TestProject({ [SCHEMA]: parcelSchema(), [DOC]: doc, ...files });
