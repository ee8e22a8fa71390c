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
  readonly parent?: DataPath;
}

/** The test of an `#if` or an `{{else}}`: a value must be present, absent or an empty array. */
export interface PathCondition {
  readonly path: DataPath;
  readonly state: "present" | "absent" | "empty";
  /** From `(eq path value)`. "Present" then means "has this value", and "absent" means "does not have it". */
  readonly equals?: Json | undefined;
}

export type DataKey = string | number;
export type LoopIndexes = ReadonlyMap<TemplateLoop, number>;

export function memberPath(parent: DataPath, key: string | TemplateLoop, schema: FieldSchema): DataPath {
  const isRequired = typeof key !== "string" || parent.schema.properties.get(key)?.required === true;
  return { steps: [...parent.steps, key], schema, isRequired, parent };
}

/** Whether the nearest `x-remarks`, on the value or on what holds it, is `refuse`. */
export function refusesRemarks({ schema, parent }: DataPath): boolean {
  const own = schema.keyword("x-remarks");
  return own === undefined ? parent !== undefined && refusesRemarks(parent) : own === "refuse";
}

/** The value that a failed `eq` test leaves, if there is only one: `false` for a required boolean and `true`. */
export function onlyOtherValue({ path, equals }: Omit<PathCondition, "state">): Json | undefined {
  const others = path.isRequired ? path.schema.values?.filter((value) => value !== equals) : undefined;
  return others?.length === 1 ? others[0] : undefined;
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
