import type { Json, JsonObject } from "../../data/json.js";
import { Registry } from "../../schema/registry.js";
import type { SchemaNode } from "../../schema/types.js";
import { isValid } from "../../schema/validate.js";
import { Patterns } from "../strings/patterns.js";
import { type Both, both, SIDES, type SideName } from "../types.js";
import { Reach } from "./reach.js";
import { Sameness } from "./sameness.js";
import { textOf } from "./values.js";
import { Versions } from "./versions.js";
import { type Contents, View } from "./view.js";

/** Two versions of a schema, and all that is remembered while they are compared. */
export class Universe {
  readonly reaches: Both<Reach>;
  readonly versions: Versions;
  readonly alike = new Sameness(this, "constraints");
  readonly identical = new Sameness(this, "everything");
  readonly patterns = new Patterns();
  readonly #scratch = new Registry();
  readonly #literals = new Map<string, SchemaNode>();
  readonly #ids = new Map<object, number>();
  readonly #views = new Map<string, View>();
  readonly #anything = this.view({ parts: [], choices: [], excluded: [], shadows: [] });

  constructor(readonly roots: Both<SchemaNode>) {
    this.reaches = both((side) => new Reach(roots[side]));
    this.versions = new Versions(this.reaches);
  }

  /** The values that pass all of these schemas. */
  of(nodes: readonly SchemaNode[], shadows: readonly SchemaNode[] = []): View {
    const start = shadows.length === 0 ? this.#anything : this.#anything.with({ shadows });
    return start.and(nodes);
  }

  /** There is one view for equal contents, so that what is worked out for it is worked out once. */
  view(contents: Contents): View {
    const { parts, choices, excluded, shadows } = contents;
    const key = [parts, choices, excluded, shadows].map((list) => this.#keyOf(list)).join("|");
    const view = this.#views.get(key) ?? new View(this, this.#views.size, contents);
    this.#views.set(key, view);
    return view;
  }

  /** A schema that is written in neither version. */
  literal(schema: JsonObject | false): SchemaNode {
    const text = textOf(schema);
    const node = this.#literals.get(text) ?? this.#scratch.add(schema).root;
    this.#literals.set(text, node);
    return node;
  }

  /** Undefined for a literal. */
  sideOf(node: SchemaNode): SideName | undefined {
    const { registry } = node.document;
    return SIDES.find((side) => this.roots[side].document.registry === registry);
  }

  targetsOf(node: SchemaNode): SchemaNode[] {
    return this.#reachOf(node).targetsOf(node);
  }

  leadsToRules(node: SchemaNode): boolean {
    return this.#reachOf(node).leadsToRules(node);
  }

  /** Whether a schema of either side accepts a value that is written with the old version. Runs no rules. */
  accepts(node: SchemaNode, value: Json): boolean {
    if (isValid(node, value)) return true;
    const renumbered = this.sideOf(node) === "after" ? this.versions.as("after", value) : value;
    return renumbered !== value && isValid(node, renumbered);
  }

  #reachOf(node: SchemaNode): Reach {
    return this.reaches[this.sideOf(node) ?? "before"];
  }

  #keyOf(items: readonly object[]): string {
    const ids = items.map((item) => {
      if (!this.#ids.has(item)) this.#ids.set(item, this.#ids.size);
      return this.#ids.get(item) as number;
    });
    return ids.sort((left, right) => left - right).join();
  }
}
