import { memoised, reachableFrom } from "../../basics/collections.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { referencesOf } from "../../schema/load/references.js";
import { anchorsAround, dynamicAnchorOf } from "../../schema/load/resources.js";
import { splitFragment } from "../../schema/load/uri.js";
import { rulesOf } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { allSubschemas, subschemasUnder } from "../../schema/walk.js";

/** The subschemas of the keywords in force, which leaves out definitions. */
const appliedSubschemasOf = memoised((node: SchemaNode): SchemaNode[] =>
  Object.keys(constraintsOf(node)).flatMap((keyword) => subschemasUnder(node, keyword)),
);

/** What one version of a schema reaches from its root. */
export class Reach {
  /** Every subschema that can apply to a document. */
  readonly nodes: readonly SchemaNode[];
  readonly #hasRules: boolean;
  /** A dynamic reference whose target depends on the path to it, so that it cannot be followed here. */
  readonly ambiguousReference: SchemaNode | undefined;
  readonly #dynamic = new Map<SchemaNode, string>();

  constructor(readonly root: SchemaNode) {
    this.nodes = reachableFrom(root, (node) => this.below(node));
    this.#hasRules = allSubschemas(root)
      .concat(this.nodes)
      .some((node) => rulesOf(node).length > 0);
    this.ambiguousReference = [...this.#dynamic].find(([, name]) => this.#isContested(name))?.[0];
  }

  /** The root, and every schema that a dynamic reference could lead to. */
  get anchored(): SchemaNode[] {
    return [this.root, ...new Set(this.nodes.flatMap((node) => [...anchorsAround(node).dynamic.values()]))];
  }

  get isDynamic(): boolean {
    return this.#dynamic.size > 0;
  }

  /** Where a node's references lead. The root is the outermost scope, so its dynamic anchors always win. */
  readonly targetsOf = memoised((node: SchemaNode): SchemaNode[] =>
    referencesOf(node).flatMap(({ keyword, text, node: target }) => {
      if (!target) return [];
      const name = splitFragment(text).fragment;
      if (keyword === "$ref" || dynamicAnchorOf(target) !== name) return target;
      this.#dynamic.set(node, name);
      return anchorsAround(this.root).dynamic.get(name) ?? target;
    }),
  );

  readonly leadsToRules = memoised(
    (node: SchemaNode): boolean =>
      this.#hasRules &&
      reachableFrom(node, (next) => this.below(next)).some((next) => rulesOf(next).length > 0),
  );

  below(node: SchemaNode): SchemaNode[] {
    return [...this.targetsOf(node), ...appliedSubschemasOf(node)];
  }

  /** Whether several schemas define this dynamic anchor, and the root does not. Its target then depends on the path. */
  #isContested(name: string): boolean {
    if (anchorsAround(this.root).dynamic.has(name)) return false;
    return new Set(this.nodes.flatMap((node) => anchorsAround(node).dynamic.get(name) ?? [])).size > 1;
  }
}
