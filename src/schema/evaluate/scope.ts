import type { SchemaNode } from "../types.js";

type DynamicAnchors = ReadonlyMap<string, SchemaNode>;

const NONE: DynamicAnchors = new Map();

/** What `$dynamicRef` resolves against: for each dynamic anchor, the first schema on the way here that has it. */
export class DynamicScope {
  #inner: Map<DynamicAnchors, DynamicScope> | undefined;

  constructor(readonly anchors: DynamicAnchors = NONE) {}

  /** Entering the same anchors twice gives the same object, so scopes can be compared with `===`. */
  entering(anchors: DynamicAnchors): DynamicScope {
    if (anchors.size === 0) return this;
    this.#inner ??= new Map();
    let scope = this.#inner.get(anchors);
    if (!scope) {
      const merged = new Map([...anchors, ...this.anchors]);
      scope = merged.size === this.anchors.size ? this : new DynamicScope(merged);
      this.#inner.set(anchors, scope);
    }
    return scope;
  }
}
