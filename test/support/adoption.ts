import { TestProject } from "./project.js";

const object = (properties, required = [], more = {}) => ({ type: "object", required, properties, ...more });
const text = { type: "string" };
const count = { type: "integer", minimum: 0 };

export const sleeper = {
  bookingRef: "QX41",
  passenger: "Ada",
  fareClass: "standard",
  legs: [{ origin: "Wien", destination: "Roma", coach: 7 }],
};

/** A document with definitions and examples. */
export const booking = object(
  {
    bookingRef: text,
    passenger: text,
    fareClass: { enum: ["standard", "first"] },
    legs: { type: "array", items: { $ref: "#/$defs/leg" } },
    luggage: object({ bicycles: count, oversizeItems: count }),
  },
  ["bookingRef", "passenger", "fareClass", "legs"],
  {
    additionalProperties: false,
    $defs: { leg: object({ origin: text, destination: text, coach: count }, ["origin", "destination"]) },
    examples: [sleeper],
    "x-example-names": ["sleeper"],
  },
);

/** A tool's settings, of which none is required. */
const settings = object({
  name: text,
  version: text,
  maxWorkers: count,
  colour: { type: "boolean" },
  queues: { type: "object", additionalProperties: object({ retryDelay: count, deadLetter: text }) },
});

/** Definitions only, one of them a union. */
const signals = {
  $schema: "http://json-schema.org/draft-07/schema#",
  definitions: {
    signal: { oneOf: [{ $ref: "#/definitions/halt" }, { $ref: "#/definitions/slow" }] },
    halt: object({ kind: { const: "Halt" }, trackSection: text }, ["kind", "trackSection"]),
    slow: object({ kind: { const: "Slow" }, trackSection: text, speedLimit: count }, ["kind", "speedLimit"]),
  },
};

export function railway(doc, files = {}) {
  return new TestProject({
    "schemas/booking.json": booking,
    "schemas/settings.json": settings,
    "schemas/signals.json": signals,
    "docs/page.md": doc,
    ...files,
  });
}

/** The suggested markers, then the codes of the errors that they would bring to light. */
export async function adoption(project, ...flags) {
  const { suggestions, findings } = await project.report(["adopt", ...flags]);
  return [
    ...suggestions.map(({ marker }) => marker.replace("schemark:", "")),
    ...findings
      .filter(({ severity, code }) => severity === "error" && code !== "nothing-checked")
      .map(({ code }) => code),
  ];
}
