import { printJson } from "../../data/print.js";
import type { Choice, Narrowing, Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { aliasedBy, hasMembers, isScalar } from "../definitions.js";
import type { Field } from "./model.js";
import { itemNarrowings, narrowingsInWords, rowsOnlyUnder, underNarrowings } from "./narrowings.js";
import { type Row, rowsOf, sharedConstraints } from "./rows.js";
import { either, typeWords, valuesOfMap } from "./type-words.js";
import { objectBranches } from "./variants.js";

/** A name with one of these would read as a path of several names. */
const NEEDS_QUOTES = /^$|[.[\]*]/;

/** Below this depth a definition is only named: its paths would be too long to read. */
const DEEPEST_OPENING = 4;

/**
 * The properties of a shape and of the objects written inside it. A `$ref` is shown by name, without its
 * properties.
 * @param opensNamed Whether to list the properties of `X` when the shape itself is a list or a union of `$ref:
 * X`.
 */
export function fieldsOf(shape: Shape, opensNamed: boolean): Field[] {
  const lister = new FieldLister(() => false);
  lister.list(shape, "", 0, opensNamed);
  return lister.fields;
}

/** The same, but also lists the properties of definitions in the same file, once each, at their shallowest use. */
export function fieldsThroughDefinitions(shape: Shape): Field[] {
  const files = new Set(shape.nodes.map((node) => node.document));
  // Each pass opens one level more, so a definition is met where it is shallowest before anywhere else.
  const depths = new Map<SchemaNode, number>();
  for (let deepest = 1; ; deepest++) {
    const lister = new FieldLister(
      (definition, depth) => files.has(definition.document) && depth <= (depths.get(definition) ?? deepest),
    );
    lister.list(shape, "", 0, true);
    if (deepest === DEEPEST_OPENING) return lister.fields;
    for (const node of lister.shown) if (node !== undefined && !depths.has(node)) depths.set(node, deepest);
  }
}

/** The values that a shape, its items or its members allow. */
export function choicesIn(shape: Shape): readonly Choice[] {
  if (shape.choices !== undefined) return shape.choices;
  const inner = [shape.items, valuesOfMap(shape), ...shape.branches.flatMap(({ own }) => [own, own.items])];
  return distinctChoices(inner.flatMap((member) => (typeof member === "object" && member.choices) || []));
}

function distinctChoices(choices: readonly Choice[]): Choice[] {
  const byValue = new Map<string, Choice>();
  for (const choice of choices) {
    const key = printJson(choice.value);
    if (byValue.get(key)?.description === undefined) byValue.set(key, choice);
  }
  return [...byValue.values()];
}

class FieldLister {
  readonly fields: Field[] = [];
  /** A shape with a `$ref` is listed only once, since it may be recursive or used many times. */
  readonly #opened = new Set<Shape>();
  /** The shapes being listed. With `then: {$ref: …}`, one can hold itself and have no `definition`. */
  readonly #above = new Set<Shape>();
  /** The target, and the definitions, whose properties have rows. */
  readonly shown = new Set<SchemaNode | undefined>();

  constructor(private readonly mayOpen: (definition: SchemaNode, depth: number) => boolean) {}

  /** @param outer What conditions further up ask of this shape. */
  list(
    shape: Shape | boolean,
    path: string,
    depth: number,
    opensNamed: boolean,
    outer: readonly Narrowing[] = [],
  ): void {
    if (typeof shape === "boolean" || isScalar(shape) || this.#opened.has(shape)) return;
    const definition = aliasedBy(shape);
    if (!opensNamed && definition !== undefined && !this.#canOpen(definition, depth)) return;
    const isRecursive = this.#above.has(shape);
    if (isRecursive || shape.definition !== undefined) this.#opened.add(shape);
    if (isRecursive) return;
    this.shown.add(definition).add(shape.nodes[0]);
    this.#above.add(shape);
    this.#listInside(shape, path, depth, opensNamed, outer);
    this.#above.delete(shape);
  }

  #listInside(
    shape: Shape,
    path: string,
    depth: number,
    opensNamed: boolean,
    outer: readonly Narrowing[],
  ): void {
    const opensVariants = this.#claimVariants(shape, opensNamed, depth);
    const opensInner = opensNamed && !hasMembers(shape);
    const below = (name: string): string => (path === "" ? name : `${path}.${name}`);

    const rows = rowsOf(shape, opensVariants).map((row) => underNarrowings(row, outer));
    for (const row of [...rows, ...rowsOnlyUnder(outer, rows)]) {
      this.#add(row, below(keyInPath(row.name)), depth);
    }
    for (const { pattern, shape: member } of shape.patternProperties) {
      this.#add(unnamedRow(`/${pattern}/`, member), below(`/${pattern}/`), depth);
    }
    const others = shape.additionalProperties;
    if (path !== "" && valuesOfMap(shape) !== undefined) this.list(others, below("*"), depth, false);
    else if (typeof others !== "boolean") this.#add(unnamedRow("*", others), below("*"), depth);

    for (const [index, item] of shape.prefixItems.entries())
      this.list(item, `${path}[${index}]`, depth, opensInner);
    this.list(shape.items, `${path}[]`, depth, opensInner, itemNarrowings(outer));
    for (const { own } of shape.branches) {
      // The properties of a branch are rows already; those of its items and its own branches are not.
      const hasRows = (opensVariants || aliasedBy(own) === undefined) && objectBranches(own).length > 0;
      if (own.properties.length === 0 && shape.properties.length === 0 && !hasRows)
        this.list(own, path, depth, opensInner);
    }
  }

  #canOpen(definition: SchemaNode, depth: number): boolean {
    return this.mayOpen(definition, depth) && !this.shown.has(definition);
  }

  /**
   * Whether to list the properties of variants that are definitions. They share rows, so it is all of them or
   * none.
   */
  #claimVariants(shape: Shape, opensNamed: boolean, depth: number): boolean {
    const named = shape.branches.flatMap(({ own }) => (own.properties.length > 0 && aliasedBy(own)) || []);
    const opens = opensNamed || (named.length > 0 && named.every((node) => this.#canOpen(node, depth)));
    for (const node of opens ? named : []) this.shown.add(node);
    return opens;
  }

  #add(row: Row, path: string, depth: number): void {
    const { name, shapes, required, requiredWhen, notes, narrowings } = row;
    const [shape] = shapes as [Shape];
    const choices = distinctChoices(shapes.flatMap(choicesIn));
    const definition = aliasedBy(shape);
    const hasRowsBelow = definition === undefined || this.#canOpen(definition, depth + 1);
    this.fields.push({
      path,
      name,
      depth,
      type: either(shapes.map((one) => typeWords(one))),
      required,
      requiredWhen,
      constraints: [...sharedConstraints(shapes), ...notes, ...narrowingsInWords(row, hasRowsBelow)],
      meanings: choices.filter((choice) => choice.description !== undefined),
      description: descriptionOf(shape),
      deprecated: shape.keyword("deprecated") === true,
    });
    for (const one of new Set(shapes)) this.list(one, path, depth + 1, false, narrowings);
  }
}

function keyInPath(name: string): string {
  return NEEDS_QUOTES.test(name) ? JSON.stringify(name) : name;
}

function unnamedRow(name: string, shape: Shape): Row {
  return { name, shapes: [shape], required: false, requiredWhen: [], notes: [], narrowings: [] };
}

function descriptionOf(shape: Shape): string | undefined {
  const definition = aliasedBy(shape);
  const isTitleOwn = definition === undefined || shapeOf(definition).title !== shape.title;
  const items = typeof shape.items === "boolean" ? undefined : shape.items.description;
  // A property that several conditions declare has no schema of its own, only theirs.
  const conditional = shape.nodes.length === 0 ? sharedDescription(shape) : undefined;
  return (
    shape.description ??
    conditional ??
    (isTitleOwn ? shape.title : undefined) ??
    (items && `Each item: ${items}`)
  );
}

function sharedDescription({ branches }: Shape): string | undefined {
  const descriptions = new Set(branches.flatMap(({ own }) => own.description ?? []));
  return descriptions.size === 1 ? [...descriptions][0] : undefined;
}
