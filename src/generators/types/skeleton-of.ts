import { isJsonObject, type Json, type JsonType } from "../../data/json.js";
import type { Branch, Shape } from "../../schema/shape.js";
import { aliasedBy, hasMembers, isScalar, titleAsName } from "../definitions.js";
import { commentOn } from "./comments.js";
import type { Declaration, Declarations } from "./declarations.js";
import { identifierFrom, quoted } from "./identifiers.js";
import { basesOf, canExtend, isInherited } from "./inheritance.js";
import { holdsObject, intersection, KEYWORD_TYPES, type Skeleton, union } from "./skeleton.js";

/** Optional tuple members are spelt as one tuple per length; past this, as a plain array. */
const MOST_OPTIONAL_ITEMS = 8;
/** Every object inherits these, so TypeScript holds an object that lacks one to the inherited method. */
const INHERITED_METHOD =
  /^(constructor|toString|toLocaleString|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable)$/;

const MATCHES_ANY_NAME = /^(\^?\.(\*|\+|\{[01],\})\$?|\.?)$/;

interface Field {
  readonly name: string;
  readonly type: Skeleton;
  readonly required: boolean;
  readonly comment: readonly string[];
}

/** Works out one declaration's body, and declares the types that it needs. */
export class SkeletonBuilder {
  /** @param tooNarrow The shapes to leave as `unknown`. */
  constructor(
    private readonly declarations: Declarations,
    private readonly owner: Declaration,
    private readonly tooNarrow: ReadonlySet<Shape>,
  ) {}

  build(): void {
    const { owner } = this;
    const { shape, role } = owner;
    const name = owner.wishes[0] as string;
    if (role === "common") {
      owner.body = this.#object(shape, name, []);
      return;
    }
    if (role !== "variant") owner.comment = commentOn(shape, name);
    const definition = role === "variant" ? undefined : aliasedBy(shape);
    if (this.tooNarrow.has(shape)) {
      owner.body = KEYWORD_TYPES.unknown;
    } else if (definition !== undefined) {
      owner.body = this.#use(this.declarations.of(definition));
    } else if (shape.branches.some((branch) => branch.variant !== undefined)) {
      owner.body = this.#variants(shape, name);
    } else if (isPlainObject(shape)) {
      owner.bases = owner.common === undefined ? this.#basesOf(shape) : [owner.common];
      for (const base of owner.bases) this.#use(base);
      owner.body = this.#object(shape, name, owner.bases);
    } else {
      owner.body = this.#form(shape, name);
    }
  }

  #use(declaration: Declaration): Skeleton {
    this.owner.uses.add(declaration);
    return declaration.reference;
  }

  #basesOf(shape: Shape): Declaration[] {
    return basesOf(shape).map((base) => this.declarations.of(base));
  }

  /** @param path Words for a name, should the type need one. */
  #type(shape: Shape | boolean, path: string): Skeleton {
    if (shape === false) return KEYWORD_TYPES.never;
    if (shape === true || this.tooNarrow.has(shape)) return KEYWORD_TYPES.unknown;
    const definition = aliasedBy(shape);
    if (definition !== undefined) return this.#use(this.declarations.of(definition));
    const [node] = shape.nodes;
    if (node === undefined || isScalar(shape)) return this.#form(shape, path);
    const title = shape.properties.length > 0 ? titleAsName(node) : undefined;
    // Every cycle passes through a reference, so naming what builds on one also ends recursion.
    if (title === undefined && shape.definition === undefined) return this.#form(shape, path);
    const wishes = (title === undefined ? [path] : [title, path]).map(identifierFrom);
    return this.#use(this.declarations.named({ shape, document: node.document, wishes, role: "nested" }));
  }

  #form(shape: Shape, path: string): Skeleton {
    if (shape.choices !== undefined) return union(shape.choices.map(({ value }) => this.#literal(value)));
    const { branches } = shape;
    if (branches.length > 0 && !hasMembers(shape)) {
      return union(branches.map((branch) => this.#branch(shape, branch, path)));
    }
    if (shape.types === undefined) return KEYWORD_TYPES.unknown;
    return union(shape.types.map((type) => this.#ofType(shape, type, path, branches)));
  }

  #branch(parent: Shape, { own, whole }: Branch, path: string): Skeleton {
    const saysAll = own.types?.join() === whole.types?.join() && parent.items === true;
    return saysAll && parent.prefixItems.length === 0 ? this.#type(own, path) : this.#form(whole, path);
  }

  #ofType(shape: Shape, type: JsonType, path: string, branches: readonly Branch[]): Skeleton {
    if (type === "array") return this.#array(shape, path);
    if (type !== "object") return KEYWORD_TYPES[type === "integer" ? "number" : type];
    const object = this.#object(shape, path, []);
    if (branches.length === 0) return object;
    const alternatives = branches.map(({ own }) =>
      own.types?.includes("object") ? this.#type(own, path) : this.#unlessRuledOut(own),
    );
    return intersection([object, union(alternatives)]);
  }

  /** A branch that is not about objects adds nothing to one, or admits none. */
  #unlessRuledOut(branch: Shape): Skeleton {
    return branch.keyword("type") === undefined ? KEYWORD_TYPES.unknown : KEYWORD_TYPES.never;
  }

  #variants(shape: Shape, name: string): Skeleton {
    const { document } = this.owner;
    const sharesMembers = hasMembers(shape);
    const canShare =
      sharesMembers && shape.branches.every(({ whole }) => isPlainObject(whole) && canExtend(whole, shape));
    const common = canShare
      ? this.declarations.add({ shape, document, wishes: [`${name}Base`], role: "common" })
      : undefined;
    if (common !== undefined) common.comment = ["What the variants have in common."];
    return union(
      shape.branches.map(({ own, whole, variant }, index) => {
        if (!sharesMembers && aliasedBy(own) !== undefined) return this.#type(own, name);
        const wish = identifierFrom(`${name} ${variant ?? `variant ${index + 1}`}`);
        const declaration = this.declarations.named({
          shape: whole,
          document,
          wishes: [wish],
          role: "variant",
        });
        declaration.common = common;
        declaration.comment = own.description === undefined ? [] : [own.description.trim()];
        return this.#use(declaration);
      }),
    );
  }

  #object(shape: Shape, path: string, bases: readonly Declaration[]): Skeleton {
    const inherited = new Map(bases.flatMap((base) => base.shape.properties).map((one) => [one.name, one]));
    const fields = shape.properties
      .filter((property) => !isInherited(property, inherited.get(property.name)))
      .map((property): Field => {
        const { name, required } = property;
        const type = this.#type(property.shape, `${path} ${name}`);
        const comment = commentOn(property.shape, name, property);
        const mayBeMethod = !required && INHERITED_METHOD.test(name);
        return { name, required, comment, type: mayBeMethod ? union([type, { tsType: "Function" }]) : type };
      });
    const others = this.#indexBeside(fields, this.#otherMembers(shape, path));
    const refused = shape.forbidden
      .filter(
        (name) => (others !== KEYWORD_TYPES.never || inherited.has(name)) && !INHERITED_METHOD.test(name),
      )
      .map((name): Field => ({ name, required: false, comment: [], type: KEYWORD_TYPES.never }));
    const isIndexInherited = bases.some((base) => base.shape.additionalProperties === true);
    // `{}` would accept any value, so an object with no members at all says so.
    const isEmpty = shape.properties.length === 0 && shape.branches.length === 0 && bases.length === 0;
    const needsIndex = !isIndexInherited && (others !== KEYWORD_TYPES.never || isEmpty);
    return this.#record([...fields, ...refused], needsIndex && others);
  }

  /** An index signature repeats the type of every property, which is too much for a nested object. */
  #indexBeside(fields: readonly Field[], others: Skeleton): Skeleton {
    const isTyped = others !== KEYWORD_TYPES.never && others !== KEYWORD_TYPES.unknown;
    return isTyped && fields.some((field) => holdsObject(field.type)) ? KEYWORD_TYPES.unknown : others;
  }

  #otherMembers(shape: Shape, path: string): Skeleton {
    const { additionalProperties, patternProperties } = shape;
    // Under `unevaluatedProperties`, a branch may declare what its parent does not.
    const isLeftToBranches = shape.branches.length > 0 && shape.keyword("additionalProperties") === undefined;
    if (isLeftToBranches && (additionalProperties !== false || patternProperties.length > 0)) {
      return KEYWORD_TYPES.unknown;
    }
    const coversAll = patternProperties.some(({ pattern }) => MATCHES_ANY_NAME.test(pattern));
    if (additionalProperties === true && !coversAll) return KEYWORD_TYPES.unknown;
    const shapes = [...patternProperties.map((pattern) => pattern.shape), !coversAll && additionalProperties];
    return union(shapes.map((member) => this.#type(member, `${path} value`)));
  }

  #record(fields: readonly Field[], others: Skeleton | false): Skeleton {
    const properties: Record<string, Skeleton> = {};
    const required: string[] = [];
    for (const field of fields) {
      const key = this.declarations.members.for(field);
      properties[key] = field.type;
      if (field.required) required.push(key);
    }
    return { type: "object", properties, required, additionalProperties: others };
  }

  #array(shape: Shape, path: string): Skeleton {
    const leading = shape.prefixItems.map((item) => this.#type(item, `${path} item`));
    const rest = this.#type(shape.items, `${path} item`);
    const minItems = Math.min(Number(shape.keyword("minItems") ?? 0), leading.length);
    if (leading.length === 0 || leading.length - minItems > MOST_OPTIONAL_ITEMS) {
      return { type: "array", items: union([...leading, rest]) };
    }
    const hasRest =
      rest !== KEYWORD_TYPES.never && Number(shape.keyword("maxItems") ?? Infinity) > leading.length;
    return { type: "array", items: leading, minItems, additionalItems: hasRest && rest };
  }

  #literal(value: Json): Skeleton {
    if (Array.isArray(value)) {
      const items = value.map((item) => this.#literal(item));
      return items.length === 0 ? { tsType: "[]" } : { type: "array", items, minItems: items.length };
    }
    if (isJsonObject(value)) {
      const fields = Object.entries(value).map(
        ([name, member]): Field => ({ name, required: true, comment: [], type: this.#literal(member) }),
      );
      return this.#record(fields, fields.length === 0 && KEYWORD_TYPES.never);
    }
    if (typeof value === "number" && !Number.isFinite(value)) return KEYWORD_TYPES.number;
    return this.declarations.literal(typeof value === "string" ? quoted(value) : String(value));
  }
}

function isPlainObject(shape: Shape): boolean {
  return shape.types?.join() === "object" && shape.branches.length === 0 && shape.choices === undefined;
}
