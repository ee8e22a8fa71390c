import { type Json, memberOf } from "../data/json.js";
import type { Form } from "./form.js";

/** One `#each`. The same array may be walked by several. */
export interface Loop {
  readonly place: Place;
}

/** A place in the data as a template names it: a loop in the path stands for its current index. */
export interface Place {
  readonly path: readonly (string | Loop)[];
  readonly form: Form;
  /** Set when its parent must have it. */
  readonly isRequired?: boolean;
  /** Set when only other variants of the schema have this place. */
  readonly isForeign?: boolean;
}

/** What must hold of a place for a part of the template to be shown. */
export interface Guard {
  readonly place: Place;
  readonly state: "present" | "absent" | "empty";
}

export type Key = string | number;
export type Indexes = ReadonlyMap<Loop, number>;

export function memberPlace(parent: Place, key: string | Loop, form: Form): Place {
  const isRequired = typeof key !== "string" || parent.form.fields.get(key)?.required === true;
  return { path: [...parent.path, key], form, isRequired };
}

export function itemPlace(loop: Loop): Place {
  return memberPlace(loop.place, loop, loop.place.form.items);
}

export function keysAt(place: Place, indexes: Indexes): Key[] {
  return place.path.map((step) => (typeof step === "string" ? step : (indexes.get(step) ?? 0)));
}

export function valueAtPlace(root: Json | undefined, place: Place, indexes: Indexes): Json | undefined {
  let value = root;
  for (const step of place.path) {
    if (typeof step === "string") value = memberOf(value, step);
    else value = Array.isArray(value) ? value[indexes.get(step) ?? 0] : undefined;
  }
  return value;
}

/** The name of the nearest property, which placeholders and messages use. */
export function nameOf(place: Place): string {
  return place.path.findLast((step) => typeof step === "string") || "value";
}

/** The same for every mention of a place, whichever loops lead there. */
export function identityOf(path: Place["path"]): string {
  return JSON.stringify(path.map((step) => (typeof step === "string" ? step : 0)));
}

/** `checks[].name` */
export function describePath(path: Place["path"]): string {
  return path
    .map((step) => (typeof step === "string" ? `.${step}` : "[]"))
    .join("")
    .replace(/^\./, "");
}
