import { cached } from "../../basics/collections.js";
import { isWholeSchema } from "../../schema/entries.js";
import type { Shape } from "../../schema/shape.js";
import { shapeOf } from "../../schema/shape-of.js";
import type { SchemaDocument, SchemaNode } from "../../schema/types.js";
import type { EnumMember } from "../../schema/typescript/keywords.js";
import { versionRuleOf } from "../../schema/versions/configured.js";
import { aliasedBy, definitionsIn, keyAsName, titleAsName } from "../definitions.js";
import { frozenVersionOf, schemaStemOf } from "../names.js";
import { identifierFrom } from "./identifiers.js";
import { KEYWORD_TYPES, type Skeleton, StandIns } from "./skeleton.js";

/** One `export interface`, `export type` or `export enum`. */
export interface Declaration {
  readonly shape: Shape;
  /** The file that declares it. */
  readonly document: SchemaDocument;
  /** The names that would suit it, the best first. */
  readonly preferredNames: readonly string[];
  /** "common" holds what the variants of a shape share. */
  readonly role: "root" | "definition" | "variant" | "common" | "nested";
  /** How other skeletons name it. */
  readonly reference: Skeleton;
  comment: readonly string[];
  /** For a variant, what it shares with the others. */
  common?: Declaration;
  body: Skeleton;
  /** Set for an `export enum`, which has no body. */
  enumMembers?: readonly EnumMember[];
  bases: readonly Declaration[];
  readonly uses: Set<Declaration>;
}

export interface MemberLabel {
  readonly name: string;
  readonly comment: readonly string[];
}

type NewDeclaration = Pick<Declaration, "shape" | "document" | "preferredNames" | "role">;

/** Every type that needs a name, in the order met. */
export class Declarations {
  readonly all: Declaration[] = [];
  /** A string is a type that the schema's author wrote. */
  readonly types = new StandIns<Declaration | string>();
  readonly members = new StandIns<MemberLabel>();
  /** The shapes being written out in place, and those that turned out to hold themselves and so need a name. */
  readonly inProgress = new Set<Shape>();
  readonly recursive = new Set<Shape>();
  readonly #byShape = new Map<Shape, Declaration>();
  readonly #literals = new Map<string, Skeleton>();

  /** One object for each literal type, since the library visits a repeated object only once. */
  literal(tsType: string): Skeleton {
    return cached(this.#literals, tsType, () => ({ tsType }));
  }

  /** The declaration of a whole schema or of a definition. */
  of(node: SchemaNode): Declaration {
    const shape = shapeOf(node);
    const known = this.#byShape.get(shape);
    if (known !== undefined) return known;
    const preferredNames = preferredNamesOf(node);
    const role = isWholeSchema(node) ? "root" : "definition";
    const target = aliasedBy(shape);
    // `bill.json` with only `$ref: "#/$defs/bill"` gives one type `Bill`, not two.
    if (
      role === "root" &&
      target &&
      target !== node &&
      (target.document === node.document || node.document.api)
    ) {
      if (preferredNamesOf(target)[0] === preferredNames[0]) return this.of(target);
    }
    return this.named({ shape, document: node.document, preferredNames, role });
  }

  /**
   * Exports `Api` for the description `api.yaml`, unless a real type wants that name. The first release read such a
   * file as one schema, and code may import its type.
   */
  keepNameOf({ root, entries }: SchemaDocument): void {
    if (isWholeSchema(root) || definitionsIn(root).length > 0 || versionRuleOf(root.document)) return;
    const name = identifierFrom(schemaStemOf(root.document));
    const [first] = entries;
    if (!first || this.all.some(({ preferredNames }) => preferredNames.includes(name))) return;
    const declared = { shape: shapeOf(first.node), document: root.document, preferredNames: [name] };
    this.add({ ...declared, role: "nested" }).comment = [
      "@deprecated The file as a whole is no schema. Use the type of one that it holds.",
    ];
  }

  /** The declaration of a shape, added if it has none yet. */
  named(declared: NewDeclaration): Declaration {
    return cached(this.#byShape, declared.shape, () => this.add(declared));
  }

  add(declared: NewDeclaration): Declaration {
    const reference = { tsType: "" };
    const declaration: Declaration = {
      ...declared,
      reference,
      comment: [],
      body: KEYWORD_TYPES.unknown,
      bases: [],
      uses: new Set(),
    };
    reference.tsType = this.types.for(declaration);
    this.all.push(declaration);
    return declaration;
  }
}

function preferredNamesOf(node: SchemaNode): string[] {
  const key = keyAsName(node);
  const title = titleAsName(node) ?? key;
  const isNamedAfterFile =
    !isWholeSchema(node) && identifierFrom(key) === identifierFrom(schemaStemOf(node.document));
  const version = frozenVersionOf(node.document);
  const suffix = version === undefined ? "" : `V${version.replace(/\W/g, "_")}`;
  return (isNamedAfterFile ? [title, key, `${key} definition`] : [title, key]).map(
    (name) => identifierFrom(name) + suffix,
  );
}
