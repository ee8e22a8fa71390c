import { appendTo } from "../../basics/collections.js";
import type { Json, JsonObject } from "../../data/json.js";
import { constraintsOf } from "../../schema/load/dialect.js";
import type { SchemaNode } from "../../schema/types.js";
import { subschemasUnder } from "../../schema/walk.js";
import { type ChoiceCase, choicesOf, type SchemaChoice } from "./choices.js";
import type { Universe } from "./universe.js";

export interface ViewContents {
  /** Schemas that hold. References and `allOf` are followed, so layout makes no difference. */
  readonly parts: readonly SchemaNode[];
  /** The unions and conditions of the parts that have not been decided. */
  readonly choices: readonly SchemaChoice[];
  /** Schemas that do not hold. */
  readonly excluded: readonly SchemaNode[];
  /**
   * Schemas that may hold too, because a branch of an enclosing object also describes this value. No proof relies
   * on them: they only show that a property is declared somewhere, and so is not new.
   */
  readonly shadows: readonly SchemaNode[];
}

/** A keyword and its value in one of a view's schemas. */
export interface Statement {
  readonly part: SchemaNode;
  readonly keyword: string;
  readonly value: Json;
}

/** What is known of the value at one place in a document. */
export class View implements ViewContents {
  readonly parts: readonly SchemaNode[];
  readonly choices: readonly SchemaChoice[];
  readonly excluded: readonly SchemaNode[];
  readonly shadows: readonly SchemaNode[];
  #statements: Map<string, Statement[]> | undefined;

  constructor(
    readonly universe: Universe,
    readonly id: number,
    contents: ViewContents,
  ) {
    this.parts = contents.parts;
    this.choices = contents.choices;
    this.excluded = contents.excluded;
    this.shadows = contents.shadows;
  }

  stated(keyword: string): readonly Statement[] {
    this.#statements ??= statementsIn(this.parts);
    return this.#statements.get(keyword) ?? [];
  }

  with(changes: Partial<ViewContents>): View {
    const { parts, choices, excluded, shadows } = this;
    return this.universe.view({ parts, choices, excluded, shadows, ...changes });
  }

  /** Narrowed to the values that pass `holds` and none of `fails`. */
  and(holds: readonly SchemaNode[], fails: readonly SchemaNode[] = []): View {
    if (holds.length + fails.length === 0) return this;
    const all = new Set([...this.parts, ...holds.flatMap((node) => this.universe.conjunctsOf(node))]);
    const parts = [...all];
    const added = parts.slice(this.parts.length);
    const negated = added.flatMap((part) => appliedUnder(part, "not"));
    return this.with({
      parts,
      choices: [...this.choices, ...added.flatMap(choicesOf)],
      excluded: [...new Set([...this.excluded, ...negated, ...fails])],
    });
  }

  where(schema: JsonObject | false): View {
    return this.and([this.universe.literal(schema)]);
  }

  /** Narrowed to one case of a choice, which is then decided. */
  choose(choice: SchemaChoice, { holds, fails }: ChoiceCase): View {
    return this.with({ choices: this.choices.filter((open) => open !== choice) }).and(holds, fails);
  }

  accepts(value: Json): boolean {
    const passes = (node: SchemaNode): boolean => this.universe.accepts(node, value);
    return this.parts.every(passes) && !this.excluded.some(passes);
  }
}

/** The subschemas of a keyword, if it is in force. */
export function appliedUnder(part: SchemaNode, keyword: string): SchemaNode[] {
  return constraintsOf(part)[keyword] === undefined ? [] : subschemasUnder(part, keyword);
}

function statementsIn(parts: readonly SchemaNode[]): Map<string, Statement[]> {
  const statements = new Map<string, Statement[]>();
  for (const part of parts) {
    for (const [keyword, value] of Object.entries(constraintsOf(part))) {
      appendTo(statements, keyword, { part, keyword, value });
    }
  }
  return statements;
}

/** Where a statement is written. */
export function placeOf({ part, keyword }: Statement): SchemaNode {
  return part.child(keyword) ?? part;
}
