import { governing } from "../../schema/shape/children.js";
import type { Narrowing, Shape } from "../../schema/shape.js";
import { mergedShapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { casesOf, casesUnder, declaredBy, isLinked, type ListedCase } from "../cases.js";
import { aliasedBy, hasMembers, isScalar } from "../definitions.js";
import { fieldOfRow, together } from "./field-of-row.js";
import type { Field } from "./model.js";
import { itemNarrowings } from "./narrowings.js";
import { type Row, type RowCases, rowsOf } from "./rows.js";
import { valuesOfMap } from "./type-words.js";

/** A name with one of these would read as a path of several names. */
const NEEDS_QUOTES = /^$|[.[\]*]/;

/** Below this depth a definition is only named: its paths would be too long to read. */
const DEEPEST_OPENING = 4;

/** Where a value stands in the list, and what the objects above it ask of it. */
interface FieldSite {
  readonly path: string;
  readonly depth: number;
  /** What they ask in some cases. */
  readonly narrowings: readonly Narrowing[];
  /** What they always ask, when the list is of one case. */
  readonly around: readonly Shape[];
}

const TOP: FieldSite = { path: "", depth: 0, narrowings: [], around: [] };

/**
 * The properties of a shape and of the objects written inside it. A `$ref` is shown by name, without its
 * properties.
 * @param opensNamed Whether to list the properties of `X` when the shape itself is a list or a union of `$ref:
 * X`.
 */
export function fieldsOf(shape: Shape, opensNamed: boolean): Field[] {
  const lister = new FieldLister(() => false);
  lister.list(shape, TOP, opensNamed);
  return lister.fields;
}

/**
 * The properties of a shape with only some of its cases.
 * @param around Shapes that the object must fit too. They add to its rows, but get none of their own.
 */
export function fieldsAmong(shape: Shape, cases: RowCases, around: readonly Shape[]): Field[] {
  const lister = new FieldLister(() => false);
  lister.listMembers(shape, cases, { path: "", depth: 0, narrowings: [], around }, false);
  return lister.fields;
}

/** Like `fieldsOf`, but also lists the properties of definitions in the same file, once each, at their shallowest use. */
export function fieldsThroughDefinitions(shape: Shape): Field[] {
  const files = new Set(shape.nodes.map((node) => node.document));
  // Each pass opens one level more, so a definition is met where it is shallowest before anywhere else.
  const depths = new Map<SchemaNode, number>();
  for (let deepest = 1; ; deepest++) {
    const lister = new FieldLister(
      (definition, depth) => files.has(definition.document) && depth <= (depths.get(definition) ?? deepest),
    );
    lister.list(shape, TOP, true);
    if (deepest === DEEPEST_OPENING) return lister.fields;
    for (const node of lister.shown) if (node !== undefined && !depths.has(node)) depths.set(node, deepest);
  }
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

  list(shape: Shape | boolean, site: FieldSite, opensNamed: boolean): void {
    if (shape === true && site.narrowings.length > 0) this.list(mergedShapeOf([]), site, opensNamed);
    if (typeof shape === "boolean" || isScalar(shape) || this.#opened.has(shape)) return;
    const definition = aliasedBy(shape);
    if (!opensNamed && definition !== undefined && !this.#canOpen(definition, site.depth)) {
      this.#listNarrowings(shape, site);
      return;
    }
    const isRecursive = this.#above.has(shape) && (shape.nodes.length > 0 || site.depth > DEEPEST_OPENING);
    if (shape.nodes.length > 0 && (isRecursive || shape.definition !== undefined)) this.#opened.add(shape);
    if (isRecursive) return;
    this.shown.add(definition).add(shape.nodes[0]);
    this.#above.add(shape);
    const opensVariants = this.#claimVariants(shape, opensNamed, site.depth);
    const own = casesOf(shape);
    const linked = new Set(opensVariants ? [] : own.filter(isLinked));
    const all = [...own, ...site.narrowings.flatMap(casesUnder)];
    this.listMembers(
      shape,
      { all, isApart: (one) => linked.has(one) },
      site,
      opensNamed && !hasMembers(shape),
    );
    this.#above.delete(shape);
  }

  /** A definition's own section cannot show what the cases at one of its uses ask of its properties. */
  #listNarrowings(definition: Shape, site: FieldSite): void {
    const narrowings = site.narrowings.filter(
      ({ shape }) => shape.definition === undefined && declaredBy(shape).size > 0,
    );
    this.list(true, { ...site, narrowings, around: [definition, ...site.around] }, false);
  }

  listMembers(shape: Shape, cases: RowCases, site: FieldSite, opensItems: boolean): void {
    const { path } = site;
    const below = (name: string): FieldSite => ({
      ...TOP,
      depth: site.depth,
      path: path === "" ? name : `${path}.${name}`,
    });
    for (const row of rowsOf(shape, cases)) {
      const required = row.required || site.around.some((one) => isRequiredBy(one, row.name));
      const around = site.around.flatMap((one) => shapeOfMember(one, row.name) ?? []);
      this.#add({ ...row, required }, { ...below(keyInPath(row.name)), around });
    }

    const shown = cases.all.filter((one) => !cases.isApart(one));
    const isMap = path !== "" && valuesOfMap(shape) !== undefined;
    if (isMap) this.list(shape.additionalProperties, below("*"), false);
    for (const { own, condition } of [{ own: shape, condition: "" }, ...shown]) {
      const notes = condition === "" ? [] : [`applies ${condition}`];
      for (const [name, member] of unnamedMembers(own))
        if (!(isMap && own === shape)) this.#add(unnamedRow(name, member, notes), below(name));
    }

    this.#listItems(shape, shown, site, opensItems);
  }

  #listItems(shape: Shape, shown: readonly ListedCase[], site: FieldSite, opensItems: boolean): void {
    const { path } = site;
    const isOnlyObject = shape.items === true && shape.prefixItems.length + shape.branches.length === 0;
    if (isOnlyObject && shown.length === 0) return;
    for (const [index, item] of shape.prefixItems.entries())
      this.list(item, { ...TOP, depth: site.depth, path: `${path}[${index}]` }, opensItems);
    const narrowings = itemNarrowings(shown.map(({ condition, own }) => ({ condition, shape: own })));
    const around = site.around.flatMap(({ items }) => (typeof items === "boolean" ? [] : items));
    // Items that only a case describes may hold that case again.
    if (shape.items !== true || !path.endsWith("[][]"))
      this.list(shape.items, { depth: site.depth, path: `${path}[]`, narrowings, around }, opensItems);
    // A branch that is a list or a map is no case, but what it holds has rows.
    const listed = new Set(casesOf(shape).map(({ own }) => own));
    for (const { own } of shape.branches)
      if (!listed.has(own)) this.list(own, { ...site, narrowings: [] }, opensItems);
  }

  #canOpen(definition: SchemaNode, depth: number): boolean {
    return this.mayOpen(definition, depth) && !this.shown.has(definition);
  }

  /**
   * Whether to list the properties of variants that are definitions. They share rows, so it is all of them or
   * none.
   */
  #claimVariants(shape: Shape, opensNamed: boolean, depth: number): boolean {
    const named = casesOf(shape).flatMap(
      ({ parent, branch }) => (parent === undefined && branch?.definition) || [],
    );
    const opens = opensNamed || (named.length > 0 && named.every((node) => this.#canOpen(node, depth)));
    for (const node of opens ? named : []) this.shown.add(node);
    return opens;
  }

  #add(row: Row, { path, depth, around }: FieldSite): void {
    const shapes = row.shapes.map((one) => together(one, around));
    const definition = aliasedBy(shapes[0] as Shape);
    const hasRowsBelow = definition === undefined || this.#canOpen(definition, depth + 1);
    this.fields.push({ path, depth, ...fieldOfRow({ ...row, shapes }, hasRowsBelow) });
    const below = { path, depth: depth + 1, narrowings: row.narrowings, around };
    for (const one of new Set(row.shapes)) this.list(one, below, false);
  }
}

/** What an object always asks of a property, by its name, a pattern or `additionalProperties`. */
function shapeOfMember({ nodes }: Shape, name: string): Shape | undefined {
  const schemas = nodes.flatMap((node) => governing(node, name));
  return schemas.length === 0 ? undefined : mergedShapeOf(schemas);
}

function isRequiredBy({ properties }: Shape, name: string): boolean {
  return properties.some((property) => property.required && property.name === name);
}

/** `/pattern/` for the names that match, and `*` for any other. */
function unnamedMembers({ patternProperties, additionalProperties: others }: Shape): [string, Shape][] {
  const members = patternProperties.map(({ pattern, shape }): [string, Shape] => [`/${pattern}/`, shape]);
  return typeof others === "boolean" ? members : [...members, ["*", others]];
}

function keyInPath(name: string): string {
  return NEEDS_QUOTES.test(name) ? JSON.stringify(name) : name;
}

function unnamedRow(name: string, shape: Shape, notes: readonly string[]): Row {
  return { name, shapes: [shape], required: false, requiredWhen: [], notes, narrowings: [] };
}
