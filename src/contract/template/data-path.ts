import { type Json, memberOf } from "../../data/json.js";
import type { FieldSchema } from "./field-schema.js";

/** One `#each`. The same array may be walked by several. */
export interface TemplateLoop {
  readonly path: DataPath;
}

/** A place in the data as a template names it: a loop in the path stands for its current index. */
export interface DataPath {
  readonly steps: readonly (string | TemplateLoop)[];
  readonly schema: FieldSchema;
  /** Set when its parent must have it. */
  readonly isRequired?: boolean;
  /** Set when only other variants of the schema have this place. */
  readonly isForeign?: boolean;
}

/** What must hold of a place for a part of the template to be shown. */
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

/** The name of the nearest property, which placeholders and messages use. */
export function nameOf(path: DataPath): string {
  return path.steps.findLast((step) => typeof step === "string") || "value";
}

/** The same for every mention of a place, whichever loops lead there. */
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
