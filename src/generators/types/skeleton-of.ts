import { isJsonObject, type Json, type JsonType } from "../../data/json.js";
import type { Branch, Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaNode } from "../../schema/types.js";
import { aliasedBy, hasMembers, isScalar, keyAsName, titleAsName } from "../definitions.js";
import { commentOn } from "./comments.js";
import { allowsUnlisted, isAlwaysDescribed, propertiesOfInnerCases } from "./conditions.js";
import { arrayType, hidesIndexOf, indexBeside, indexShapes, needsNoName } from "./containers.js";
import type { Declaration, Declarations } from "./declarations.js";
import { identifierFrom, quoted } from "./identifiers.js";
import { basesOf, canExtend, isInherited } from "./inheritance.js";
import { EVERY_TYPE, typesBesideReference, typesToAccept } from "./json-types.js";
import { authorsEnumOf, authorsTypeOf } from "./overrides.js";
import { ANY_OF_TYPE, exactTuple, intersection, KEYWORD_TYPES, type Skeleton, union } from "./skeleton.js";

/** Every object inherits these, so TypeScript refuses `{}` for `{toString?: string}` unless a function is allowed too. */
const INHERITED_METHOD =
  /^(constructor|toString|toLocaleString|valueOf|hasOwnProperty|isPrototypeOf|propertyIsEnumerable)$/;

interface ObjectMember {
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
    const name = owner.preferredNames[0] as string;
    if (role === "common") {
      owner.body = this.#object(shape, name, []);
      return;
    }
    if (role !== "variant") owner.comment = commentOn(shape, name);
    const definition = role === "variant" ? undefined : aliasedBy(shape);
    if (authorsTypeOf(shape) !== undefined) {
      owner.body = this.#inPlace(shape, name);
    } else if (this.tooNarrow.has(shape)) {
      owner.body = KEYWORD_TYPES.unknown;
    } else if (definition !== undefined) {
      owner.body = this.#alias(shape, definition, name);
    } else if (authorsEnumOf(shape) !== undefined) {
      owner.enumMembers = authorsEnumOf(shape);
    } else if (shape.branches.some((branch) => branch.variant !== undefined)) {
      owner.body = this.#variants(shape, name);
    } else if (isPlainObject(shape)) {
      owner.bases = owner.common === undefined ? this.#basesOf(shape) : [owner.common];
      for (const base of owner.bases) this.#use(base);
      owner.body = this.#object(shape, name, owner.bases);
    } else {
      owner.body = this.#inPlace(shape, name);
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
    if (shape !== true && authorsTypeOf(shape) !== undefined) return this.#inPlace(shape, path);
    if (shape === true || this.tooNarrow.has(shape)) return KEYWORD_TYPES.unknown;
    const definition = aliasedBy(shape);
    if (definition !== undefined) return this.#alias(shape, definition, path);
    const [node] = shape.nodes;
    const isEnum = authorsEnumOf(shape) !== undefined;
    if (node === undefined || (isScalar(shape) && !isEnum)) return this.#inPlace(shape, path);
    const title = isEnum || shape.properties.length > 0 ? titleAsName(node) : undefined;
    const { inProgress, recursive } = this.declarations;
    // A name ends recursion. Through `then: {$ref: …}`, a shape can hold itself and have no `definition`.
    if (inProgress.has(shape)) recursive.add(shape);
    if (!isEnum && title === undefined && shape.definition === undefined && !recursive.has(shape)) {
      inProgress.add(shape);
      const type = this.#inPlace(shape, path);
      inProgress.delete(shape);
      return type;
    }
    // json-schema-to-typescript names an enum after its property, and its users' code has that name.
    const ownName = title ?? (isEnum ? keyAsName(node) : undefined);
    const preferredNames = (ownName === undefined ? [path] : [ownName, path]).map(identifierFrom);
    return this.#use(
      this.declarations.named({ shape, document: node.document, preferredNames, role: "nested" }),
    );
  }

  #alias(shape: Shape, definition: SchemaNode, path: string): Skeleton {
    const declaration = this.declarations.of(definition);
    // `{$ref: X, type: "string"}` is a string, even if X is `{minLength: 1}` and so accepts anything.
    const addsType = typesToAccept(shapeOf(definition)) === undefined && typesToAccept(shape) !== undefined;
    if (addsType && isScalar(shape)) return this.#inPlace(shape, path);
    const others = typesBesideReference(shape).map((type) => ANY_OF_TYPE[type]);
    return union([this.#use(declaration), ...others]);
  }

  /** A shape's type written out, without a name. */
  #inPlace(shape: Shape, path: string): Skeleton {
    const given = authorsTypeOf(shape);
    if (given !== undefined) return this.declarations.literal(this.declarations.types.for(given));
    if (shape.choices !== undefined) return union(shape.choices.map(({ value }) => this.#literal(value)));
    const { branches } = shape;
    if (branches.length > 0 && !hasMembers(shape)) {
      return union(branches.map((branch) => this.#branch(shape, branch, path)));
    }
    // Without `type`, `{additionalProperties: X}` is a map of X, or any value that is not an object.
    const types =
      typesToAccept(shape) ?? (shape.types !== undefined && hasMembers(shape) ? EVERY_TYPE : undefined);
    if (types === undefined) return KEYWORD_TYPES.unknown;
    return union(types.map((type) => this.#ofType(shape, type, path)));
  }

  #branch(parent: Shape, { own, whole }: Branch, path: string): Skeleton {
    const saysAll = typesToAccept(own)?.join() === typesToAccept(whole)?.join() && parent.items === true;
    return saysAll && parent.prefixItems.length === 0 ? this.#type(own, path) : this.#inPlace(whole, path);
  }

  #ofType(shape: Shape, type: JsonType, path: string): Skeleton {
    const { branches } = shape;
    if (type === "array") return this.#array(shape, path);
    if (type !== "object") return ANY_OF_TYPE[type];
    const object = this.#object(shape, path, []);
    if (branches.length === 0) return object;
    const either = union(branches.map(({ own }) => this.#objectBranch(shape, own, path)));
    // No branch is left in the type to allow the properties that only the branches declare.
    const isTooClosed = either === KEYWORD_TYPES.unknown && allowsUnlisted(shape);
    return isTooClosed ? { ...object, additionalProperties: either } : intersection([object, either]);
  }

  /** What a branch asks of an object: `{minLength: 1}` asks nothing, and `{type: "string"}` allows none. */
  #objectBranch(parent: Shape, branch: Shape, path: string): Skeleton {
    if (branch.types?.includes("object")) {
      return hidesIndexOf(parent, branch) ? this.#unknownFor(branch, path) : this.#type(branch, path);
    }
    return branch.keyword("type") === undefined ? KEYWORD_TYPES.unknown : KEYWORD_TYPES.never;
  }

  #variants(shape: Shape, name: string): Skeleton {
    const { document } = this.owner;
    const sharesMembers = hasMembers(shape);
    const canShare =
      sharesMembers && shape.branches.every(({ whole }) => isPlainObject(whole) && canExtend(whole, shape));
    const common = canShare
      ? this.declarations.add({ shape, document, preferredNames: [`${name}Base`], role: "common" })
      : undefined;
    if (common !== undefined) common.comment = ["What the variants have in common."];
    return union(
      shape.branches.map(({ own, whole, variant }, index) => {
        if (!sharesMembers && aliasedBy(own) !== undefined) return this.#type(own, name);
        const preferred = identifierFrom(`${name} ${variant ?? `variant ${index + 1}`}`);
        const declaration = this.declarations.named({
          shape: whole,
          document,
          preferredNames: [preferred],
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
      .map((property): ObjectMember => {
        const { name, required } = property;
        const type = isAlwaysDescribed(property, shape)
          ? this.#type(property.shape, `${path} ${name}`)
          : this.#unknownFor(property.shape, `${path} ${name}`);
        const comment = commentOn(property.shape, name, property);
        const mayBeMethod = !required && INHERITED_METHOD.test(name);
        return { name, required, comment, type: mayBeMethod ? union([type, { tsType: "Function" }]) : type };
      });
    if (bases.length === 0) fields.push(...this.#membersOfInnerCases(shape));
    const index = union(indexShapes(shape).map((member) => this.#type(member, `${path} value`)));
    const others = indexBeside(
      fields.map(({ type }) => type),
      index,
    );
    const refused = shape.forbidden
      .filter(
        (name) => (others !== KEYWORD_TYPES.never || inherited.has(name)) && !INHERITED_METHOD.test(name),
      )
      .map((name): ObjectMember => ({ name, required: false, comment: [], type: KEYWORD_TYPES.never }));
    const isIndexInherited = bases.some((base) => base.shape.additionalProperties === true);
    // The type `{}` accepts almost anything, so an empty closed object is `{[key: string]: never}`.
    const isEmpty = shape.properties.length === 0 && shape.branches.length === 0 && bases.length === 0;
    const needsIndex = !isIndexInherited && (others !== KEYWORD_TYPES.never || isEmpty);
    return this.#record([...fields, ...refused], needsIndex && others);
  }

  #membersOfInnerCases(object: Shape): ObjectMember[] {
    const members = [...propertiesOfInnerCases(object)].filter(([name]) => !INHERITED_METHOD.test(name));
    return members.map(([name, shapes]) => ({
      name,
      required: false,
      comment: commentOn(shapes[0] as Shape, name),
      // A new named type could take the name of one that a project already imports.
      type: union(shapes.map((one) => (needsNoName(one) ? this.#type(one, name) : KEYWORD_TYPES.unknown))),
    }));
  }

  /** Declares the named types inside a shape, for callers to cast to, and gives `unknown` in its place. */
  #unknownFor(shape: Shape, path: string): Skeleton {
    // With `uses` of its own, so that the file imports nothing that it does not use.
    const owner = { ...this.owner, uses: new Set<Declaration>() };
    new SkeletonBuilder(this.declarations, owner, this.tooNarrow).#type(shape, path);
    return KEYWORD_TYPES.unknown;
  }

  #record(fields: readonly ObjectMember[], others: Skeleton | false): Skeleton {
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
    return arrayType(shape, leading, this.#type(shape.items, `${path} item`));
  }

  #literal(value: Json): Skeleton {
    if (Array.isArray(value)) return exactTuple(value.map((item) => this.#literal(item)));
    if (isJsonObject(value)) {
      const fields = Object.entries(value).map(
        ([name, member]): ObjectMember => ({
          name,
          required: true,
          comment: [],
          type: this.#literal(member),
        }),
      );
      return this.#record(fields, fields.length === 0 && KEYWORD_TYPES.never);
    }
    if (typeof value === "number" && !Number.isFinite(value)) return KEYWORD_TYPES.number;
    return this.declarations.literal(typeof value === "string" ? quoted(value) : String(value));
  }
}

function isPlainObject(shape: Shape): boolean {
  return (
    typesToAccept(shape)?.join() === "object" && shape.branches.length === 0 && shape.choices === undefined
  );
}
