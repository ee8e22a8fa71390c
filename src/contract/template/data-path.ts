import { type Json, memberOf } from "../../data/json.js";
import type { FieldSchema } from "./field-schema.js";

/** One `#each` block. Several may loop over the same array. */
export interface TemplateLoop {
  readonly path: DataPath;
}

/**
 * Where a value is in the data. `{{name}}` inside `{{#each checks}}` has the steps `"checks"`, that loop,
 * `"name"`. A loop stands for the index of its current item.
 */
export interface DataPath {
  readonly steps: readonly (string | TemplateLoop)[];
  readonly schema: FieldSchema;
  /** Set when its parent object requires it. */
  readonly isRequired?: boolean;
  /** Set when only other variants have this property. That happens when variants share a template. */
  readonly isForeign?: boolean;
}

/** The test of an `#if` or an `{{else}}`: a value must be present, absent or an empty array. */
export interface PathCondition {
  readonly path: DataPath;
  readonly state: "present" | "absent" | "empty";
}

export type DataKey = string | number;
export type LoopIndexes = ReadonlyMap<TemplateLoop, number>;

export function memberPath(parent: DataPath, key: string | TemplateLoop, schema: FieldSchema): DataPath {
  const isRequired = typeof key !== "string" || parent.schema.properties.get(key)?.required === true;
  return { steps: [...parent.steps, key], schema, isRequired };
}

export function itemPath(loop: TemplateLoop): DataPath {
  return memberPath(loop.path, loop, loop.path.schema.items);
}

export function keysAt(path: DataPath, indexes: LoopIndexes): DataKey[] {
  return path.steps.map((step) => (typeof step === "string" ? step : (indexes.get(step) ?? 0)));
}

export function valueAtPath(root: Json | undefined, path: DataPath, indexes: LoopIndexes): Json | undefined {
  let value = root;
  for (const step of path.steps) {
    if (typeof step === "string") value = memberOf(value, step);
    else value = Array.isArray(value) ? value[indexes.get(step) ?? 0] : undefined;
  }
  return value;
}

/** The last property name of a path: `checks[].name` → `name`. */
export function nameOf(path: DataPath): string {
  return path.steps.findLast((step) => typeof step === "string") || "value";
}

/** A key that is equal for two paths to the same data, even through different loops. */
export function identityOf(steps: DataPath["steps"]): string {
  return JSON.stringify(steps.map((step) => (typeof step === "string" ? step : 0)));
}

/** `checks[].name` */
export function describePath(steps: DataPath["steps"]): string {
  return steps
    .map((step) => (typeof step === "string" ? `.${step}` : "[]"))
    .join("")
    .replace(/^\./, "");
}
