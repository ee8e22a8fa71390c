import type { SchemaNode } from "../types.js";

type DynamicAnchors = ReadonlyMap<string, SchemaNode>;

const NONE: DynamicAnchors = new Map();

/** The outermost schema that has claimed each dynamic anchor on the way here. */
export class DynamicScope {
  #inner: Map<DynamicAnchors, DynamicScope> | undefined;

  constructor(readonly anchors: DynamicAnchors = NONE) {}

  /** The same steps give the same object, so that scopes compare with `===`. */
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
