import { cached, memoised, reachableFrom } from "../../basics/collections.js";
import { canonical } from "../../data/canonical.js";
import type { Json, JsonObject } from "../../data/json.js";
import { isDeadEnd } from "../../schema/checks/soundness.js";
import { evaluate } from "../../schema/evaluate/evaluate.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import { Registry } from "../../schema/registry.js";
import { rulesOf } from "../../schema/rules.js";
import type { SchemaNode } from "../../schema/types.js";
import { keysOf } from "../../schema/walk.js";
import { Patterns } from "../strings/patterns.js";
import { type Both, both, type SideName } from "../types.js";
import { WorkCounter } from "../work.js";
import { hasDeadReference } from "./dead-references.js";
import { EvaluatedMembers } from "./evaluation.js";
import { Fingerprints } from "./fingerprint.js";
import { Reach } from "./reach.js";
import { Sameness } from "./sameness.js";
import { Versions } from "./versions.js";
import { appliedUnder, View, type ViewContents } from "./view.js";

/** The context of one comparison: the two versions, and the caches that all steps share. */
export class Universe {
  readonly reaches: Both<Reach>;
  readonly versions: Versions;
  /** Tests whether two schemas have the same constraints. */
  readonly alike = new Sameness(this, "constraints");
  /** Tests whether they have the same annotations too. */
  readonly identical = new Sameness(this, "everything");
  readonly evaluation = new EvaluatedMembers(this);
  readonly fingerprints = new Fingerprints(this);
  readonly patterns: Patterns;
  /** Set once a value has been tried on a schema and got to a dead reference, so that the answer was a guess. */
  hasMetDeadReference = false;
  readonly #scratch = new Registry();
  readonly #literals = new Map<string, SchemaNode>();
  readonly #ids = new Map<object, number>();
  readonly #views = new Map<string, View>();
  readonly #anything: View;

  readonly #viewOfNode = memoised((node: SchemaNode): View => this.#anything.and([node]));

  constructor(
    readonly roots: Both<SchemaNode>,
    readonly work = new WorkCounter(),
  ) {
    this.reaches = both((side) => new Reach(roots[side]));
    work.allowFor(this.reaches.before.nodes.length + this.reaches.after.nodes.length);
    this.versions = new Versions(this.reaches);
    this.patterns = new Patterns(work);
    this.#anything = this.view({ parts: [], choices: [], excluded: [], shadows: [] });
  }

  /** Whether either version has a dynamic reference. A subschema cannot then be validated apart from its root. */
  get isDynamic(): boolean {
    return this.reaches.before.isDynamic || this.reaches.after.isDynamic;
  }

  /** The values that pass all of these schemas. */
  of(nodes: readonly SchemaNode[], shadows: readonly SchemaNode[] = []): View {
    const [only] = nodes;
    const view = only && nodes.length === 1 ? this.#viewOfNode(only) : this.#anything.and(nodes);
    return shadows.length === 0 ? view : view.with({ shadows });
  }

  /** Equal contents give the same View object, so results can be cached by view. */
  view(contents: ViewContents): View {
    const { parts, choices, excluded, shadows } = contents;
    this.work.count();
    this.work.countItems(parts.length + excluded.length + shadows.length);
    const key = [parts, choices, excluded, shadows].map((list) => this.#keyOf(list)).join("|");
    return cached(this.#views, key, () => new View(this, this.#views.size, contents));
  }

  /** A node for a schema that the comparison makes up, such as `{ "type": "string" }`. */
  literal(schema: JsonObject | false): SchemaNode {
    return cached(this.#literals, canonical(schema), () => this.#scratch.add(schema).root);
  }

  /** Undefined for a literal. */
  sideOf(node: SchemaNode): SideName | undefined {
    const { registry } = node.document;
    if (registry === this.roots.before.document.registry) return "before";
    return registry === this.roots.after.document.registry ? "after" : undefined;
  }

  targetsOf(node: SchemaNode): SchemaNode[] {
    return this.#reachOf(node).targetsOf(node);
  }

  /** What a node refers to, and the subschemas that it applies. */
  below(node: SchemaNode): SchemaNode[] {
    return this.#reachOf(node).below(node);
  }

  /** A schema and all that must hold with it. Bare references are left out, so all uses of a definition share a view. */
  readonly conjunctsOf = memoised((node: SchemaNode): SchemaNode[] => {
    const { $ref, $dynamicRef, $recursiveRef, allOf } = constraintsOf(node);
    if (($ref ?? $dynamicRef ?? $recursiveRef ?? allOf) === undefined) return [node];
    const parts = reachableFrom(node, (part) => [...this.targetsOf(part), ...appliedUnder(part, "allOf")]);
    return parts.filter((part) => keysOf(part).join() !== "$ref" || hasDeadReference(part));
  });

  /** The target of a schema that has no constraint but `$ref`. Any other schema is returned as it is. */
  throughReference(node: SchemaNode): SchemaNode {
    const isReference = Object.keys(constraintsOf(node)).join() === "$ref" && rulesOf(node).length === 0;
    return (isReference && node.referenced()) || node;
  }

  leadsToRules(node: SchemaNode): boolean {
    return this.#reachOf(node).leadsToRules(node);
  }

  /** Whether a schema of either side accepts a value that is written with the old version. Runs no rules. */
  accepts(node: SchemaNode, value: Json): boolean {
    if (this.#isValid(node, value)) return true;
    const renumbered = this.sideOf(node) === "after" ? this.versions.withVersionOf("after", value) : value;
    return renumbered !== value && this.#isValid(node, renumbered);
  }

  #isValid(node: SchemaNode, value: Json): boolean {
    this.work.count();
    const { outcome, fault } = evaluate(node, value);
    if (fault && isDeadEnd(fault)) this.hasMetDeadReference = true;
    return outcome?.verdict === "valid";
  }

  #reachOf(node: SchemaNode): Reach {
    return this.reaches[this.sideOf(node) ?? "before"];
  }

  #keyOf(items: readonly object[]): string {
    if (items.length === 0) return "";
    const ids = items.map((item) => cached(this.#ids, item, () => this.#ids.size));
    return ids.sort((left, right) => left - right).join();
  }
}
