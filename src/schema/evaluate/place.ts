import type { Gaps } from "../../data/document.js";
import type { Json, JsonObject } from "../../data/json.js";
import { isContainer } from "../../data/json.js";
import { childPointer } from "../../data/pointer.js";
import type { SchemaNode } from "../types.js";
import type { SchemaOutcome } from "./outcome.js";

/** What a hand-written value leaves out, with `...` or a placeholder. */
export interface Omissions {
  readonly gaps?: Gaps;
  /** Any object or array may have more members than it shows. */
  readonly partial?: boolean;
}

/** One value inside the data that is being checked, such as `lines[0].price`, with the way to it from the root. */
export class ValuePlace {
  /** The outcome for each schema that a reference led to, so that a second reference to it costs nothing. */
  remembered: Map<SchemaNode, SchemaOutcome> | undefined;
  referencesFollowed = 0;
  #pointer: string | undefined;
  #containers: Map<string | number, ValuePlace> | undefined;

  /** @param isName The value is the name of the member at `key`, as `propertyNames` judges it. */
  private constructor(
    readonly value: Json,
    readonly omissions: Omissions | undefined,
    readonly parent?: ValuePlace,
    readonly key: string | number = "",
    readonly isName = false,
  ) {}

  /** @param name What messages call the value; it is no part of any pointer. */
  static root(value: Json, { gaps, partial }: Omissions = {}, name = ""): ValuePlace {
    const hasGaps = gaps !== undefined && gaps.unknown.size + gaps.open.size > 0;
    return new ValuePlace(value, hasGaps || partial ? { gaps, partial } : undefined, undefined, name);
  }

  get pointer(): string {
    this.#pointer ??= this.parent ? childPointer(this.parent.pointer, this.key) : "";
    return this.#pointer;
  }

  /** It is a placeholder, such as `"<id>"`, and stands for any value, or for any string if `isSomeString`. */
  get isUnknown(): boolean {
    return this.omissions?.gaps?.unknown.has(this.pointer) ?? false;
  }

  /** It is unknown, except that it is a string. */
  get isSomeString(): boolean {
    return this.omissions?.gaps?.strings?.has(this.pointer) ?? false;
  }

  /** It is an object or array that may have more members. */
  get isOpen(): boolean {
    if (!this.omissions || !isContainer(this.value)) return false;
    return this.omissions.partial === true || (this.omissions.gaps?.open.has(this.pointer) ?? false);
  }

  /** Nothing in it or below it was left out. */
  get isExact(): boolean {
    if (!this.omissions) return true;
    return !this.isUnknown && !this.isOpen && this.keys().every((key) => this.child(key).isExact);
  }

  /** In `[1, ..., 9]` this is 1: the true positions of the items from that index on are unknown. */
  get firstGap(): number {
    return this.omissions?.gaps?.open.get(this.pointer) ?? Number.POSITIVE_INFINITY;
  }

  keys(): (string | number)[] {
    if (Array.isArray(this.value)) return [...this.value.keys()];
    return isContainer(this.value) ? Object.keys(this.value) : [];
  }

  /** The member must exist. */
  child(key: string | number): ValuePlace {
    const value = (this.value as JsonObject)[key] as Json;
    if (!isContainer(value)) return new ValuePlace(value, this.omissions, this, key);
    this.#containers ??= new Map();
    const place = this.#containers.get(key) ?? new ValuePlace(value, this.omissions, this, key);
    this.#containers.set(key, place);
    return place;
  }

  nameOf(key: string): ValuePlace {
    return new ValuePlace(key, undefined, this, key, true);
  }
}
