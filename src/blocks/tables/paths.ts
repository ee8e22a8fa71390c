import { keysOfPointer } from "../../data/pointer.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { type ObjectFields, type SchemaField, type SchemaValue, schemaValueOf } from "./fields.js";

/** One property on the way to the one that a row names. */
export interface PathSegment {
  readonly owner: ObjectFields;
  /** The owner's path from the target, with a dot after each key: `shelf.` */
  readonly ownerPath: string;
  /** What the row writes before this name: `shelf.` */
  readonly prefix: string;
  readonly key: string;
  /** Undefined if the owner has no such property. Only the last segment can lack it. */
  readonly field: SchemaField | undefined;
}

export interface FieldLookup {
  readonly segments: readonly PathSegment[];
  /** The property that the whole name leads to. */
  readonly field?: SchemaField | undefined;
  /** True if the name is certainly wrong. Without `field` and this, the schema does not say. */
  readonly isUnknown?: boolean;
  /** True for the full path of a property that lies outside the target. */
  readonly isOutside?: boolean;
}

/** A name such as `<id>`, `{name}` or `*`, which stands for any key. */
const ANY_KEY = /^(?:\*|<[^<>]*>|\{[^{}]*\}|\[[^[\]]+\])$/;
const HAS_WILDCARD = /[*<{…]/;
const KEY_END = /[.[]|$/g;
/** What leads from one key to the next: `.`, `[].` or `[0].` */
const STEP = /^(?:\.?\[(?:\d*|\*|[in])\])*(?:\.|$)/;
const ROOT_SIGN = /^(?:\$?\.|\[\]\.?)/;
const LONGEST_PATH = 500;

/** Finds what the names of a table mean in its target. */
export class TargetPaths {
  readonly value: SchemaValue;
  /** The keys that lead to the target in its file. A row may repeat the last of them: `shelf.width`. */
  readonly #ownKeys: readonly string[];

  /** @param inlined A property whose own properties the table lists as if they were the target's. */
  constructor(
    private readonly node: SchemaNode,
    readonly inlined?: string,
  ) {
    this.value = schemaValueOf(shapeOf(node));
    this.#ownKeys = keysOfPointer(node.pointer);
  }

  /** @param parent What the row above names, for a row that is indented under it. */
  find(name: string, parent?: FieldLookup): FieldLookup {
    if (name.length > LONGEST_PATH) return { segments: [] };
    const outer = parent?.segments.at(-1);
    if (parent === undefined || outer === undefined) return this.#fromTarget(name);
    if (parent.field === undefined) return { segments: [] };
    const inner = walk(parent.field.value.object, `${outer.ownerPath}${outer.key}.`, name, 0);
    const whole = inner.field === undefined && name.includes(".") ? this.#fromTarget(name) : undefined;
    return whole?.field ? whole : { ...inner, segments: [...parent.segments, ...inner.segments] };
  }

  #fromTarget(name: string): FieldLookup {
    const { object } = this.value;
    const direct = walk(object, "", name, 0);
    if (direct.segments[0]?.field !== undefined) return direct;
    const skipped = this.#ownPrefixLength(name);
    if (skipped === name.length) return { segments: [] };
    if (this.#leadsAside(name, skipped)) return { segments: [], isOutside: true };
    const field = this.inlined === undefined ? undefined : object.byName.get(this.inlined);
    if (field === undefined) return skipped === 0 ? direct : walk(object, "", name, skipped);
    const inner = walk(field.value.object, `${field.name}.`, name, skipped);
    const outer = { owner: object, ownerPath: "", prefix: "", key: field.name, field };
    return { ...inner, segments: [outer, ...inner.segments] };
  }

  /** Whether `kiln.door.width` turns off to another property of the kiln, if the target is its `shelf`. */
  #leadsAside(name: string, skipped: number): boolean {
    const last = name
      .slice(0, skipped)
      .split(/[.[]/)
      .findLast((key) => this.#ownKeys.includes(key));
    const next = name.slice(skipped, keyEnds(name, skipped)[0]);
    for (let outer = this.node.parent; last !== undefined && outer; outer = outer.parent) {
      if (!outer.pointer.endsWith(`/${last}`)) continue;
      const inner = outer.child("items") ?? outer;
      return inner !== this.node && (inner.child("properties") ?? inner).child(next) !== undefined;
    }
    return false;
  }

  /** The length of `kiln.shelf.` in `kiln.shelf.width`, if the target is `shelf`. */
  #ownPrefixLength(name: string): number {
    let length = ROOT_SIGN.exec(name)?.[0].length ?? 0;
    let position = 0;
    for (const end of keyEnds(name, length)) {
      position = this.#ownKeys.indexOf(name.slice(length, end), position) + 1;
      const step = STEP.exec(name.slice(end))?.[0];
      if (position === 0 || step === undefined) break;
      length = end + step.length;
    }
    return length;
  }
}

function walk(owner: ObjectFields, ownerPath: string, name: string, start: number): FieldLookup {
  const prefix = name.slice(0, start);
  const whole = owner.byName.get(name.slice(start));
  if (whole) return { segments: [{ owner, ownerPath, prefix, key: whole.name, field: whole }], field: whole };

  // A key may hold dots itself, as `os.version` does, so the longest that exists is taken.
  const ends = keyEnds(name, start);
  const end = ends.findLast((one) => owner.byName.has(name.slice(start, one))) ?? ends[0] ?? name.length;
  const key = name.slice(start, end);
  const field = owner.byName.get(key);
  const segment = { owner, ownerPath, prefix, key, field };
  const step = STEP.exec(name.slice(end))?.[0];
  const next = end + (step?.length ?? 0);
  const goesOn = step !== undefined && next < name.length;
  if (field === undefined) {
    if (ANY_KEY.test(key) && goesOn) return walk(owner.others.object, `${ownerPath}*.`, name, next);
    return { segments: [segment], isUnknown: !HAS_WILDCARD.test(key) && !owner.mayHave(key) };
  }
  if (!goesOn) return step === undefined ? { segments: [segment] } : { segments: [segment], field };
  const inner = walk(field.value.object, `${ownerPath}${key}.`, name, next);
  return { ...inner, segments: [segment, ...inner.segments] };
}

/** Each offset after `start` at which a key could end. */
function keyEnds(name: string, start: number): number[] {
  return Array.from(name.matchAll(KEY_END), ({ index }) => index).filter((index) => index > start);
}
