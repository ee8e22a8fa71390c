import { isJsonObject, type Json, type JsonObject, memberOf, setMember } from "../data/json.js";
import type { Fault } from "../findings/finding.js";
import { OWN_KEYWORDS } from "../schema/checks/own-keywords-schema.js";
import { examplesOf } from "../schema/examples.js";
import type { Shape } from "../schema/shape.js";
import { shapeOf } from "../schema/shape-of.js";
import type { SchemaNode } from "../schema/types.js";
import { KEYWORDS } from "../schema/vocabulary.js";
import { allSubschemas } from "../schema/walk.js";
import type { Layouts } from "./layouts.js";

/** The output of the user's own Handlebars file at `path` in the templates folder. */
export function included(node: SchemaNode, path: string, layouts: Layouts): string | Fault {
  const examples = examplesOf(node);
  const context = {
    schema: node.value,
    examples: examples.map((example) => example.value),
    namedExamples: examples.map(({ name, index, value }) => ({ name: name ?? String(index), value })),
  };
  const value = sampleOfData(shapeOf(node), new Map());
  const possible = { schema: sampleOfSchema(node), examples: [value], namedExamples: [{ name: "", value }] };
  return (
    layouts.include(path, context, [context, possible]) ?? {
      code: "target-unknown",
      message: `The templates folder has no file "${path}".`,
      hint: "Give `template=` the path of a Handlebars file, from the templates folder.",
    }
  );
}

/** The schema with every keyword that it lacks added, so that a template may ask for any of them. */
function sampleOfSchema(root: SchemaNode): unknown {
  const subschemas = new Set<Json>(allSubschemas(root).map((node) => node.value));
  const names = new Set([...KEYWORDS.keys(), ...Object.keys(OWN_KEYWORDS)]);
  for (const schema of subschemas) {
    if (isJsonObject(schema)) for (const key of Object.keys(schema)) names.add(key);
  }
  const anyKeyword = Object.fromEntries(Array.from(names, (name) => [name, undefined]));
  const widened = (value: Json): unknown => {
    if (Array.isArray(value)) return value.map(widened);
    if (!isJsonObject(value)) return value;
    const members = Object.fromEntries(Object.entries(value).map(([key, member]) => [key, widened(member)]));
    return subschemas.has(value) ? { ...anyKeyword, ...members } : members;
  };
  return widened(root.value);
}

/**
 * A sample with every property that a shape declares, to check a template's paths. Undefined where any value is
 * allowed.
 */
function sampleOfData(shape: Shape | boolean, samples: Map<Shape, Json>): Json | undefined {
  if (typeof shape === "boolean" || shape.types === undefined) return undefined;
  const known = samples.get(shape);
  if (known !== undefined) return known;
  if (!shape.types.includes("object")) {
    const items: Json[] = [];
    samples.set(shape, shape.types.includes("array") ? items : "");
    items.push(sampleOfData(shape.items, samples) as Json);
    return samples.get(shape);
  }
  const properties = [shape, ...shape.cases].flatMap((one) => one.properties);
  if (properties.length === 0) return undefined;
  const sample: JsonObject = {};
  samples.set(shape, sample);
  for (const { name, shape: member } of properties) {
    if (memberOf(sample, name) === undefined) setMember(sample, name, sampleOfData(member, samples) as Json);
  }
  return sample;
}
