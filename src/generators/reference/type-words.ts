import type { JsonType } from "../../data/json.js";
import type { Shape } from "../../schema/shape.js";
import type { SchemaNode } from "../../schema/types.js";
import { casesOf } from "../cases.js";
import { aliasedBy, hasMembers, keyAsName, titleAsName } from "../definitions.js";
import type { TypePart, TypeWords } from "./model.js";

/** Deeper nesting is cut to its outer words, such as "array of array". */
const DEEPEST_WORDING = 4;

export function nameOfDefinition(node: SchemaNode): string {
  return titleAsName(node) ?? keyAsName(node);
}

function linkTo(definition: SchemaNode): TypePart {
  return { text: nameOfDefinition(definition), definition };
}

/**
 * A shape's type in words: "array of Line". A definition is a link, with its type unless it is an object: "Id
 * (string)".
 */
export function typeWords(shape: Shape | boolean, depth = 0): TypeWords {
  if (typeof shape === "boolean") return [{ text: shape ? "any" : "nothing" }];
  const definition = aliasedBy(shape);
  if (definition === undefined) return formWords(shape, depth);
  const types = shape.types?.join(" or ");
  return !types || types === "object" ? [linkTo(definition)] : [linkTo(definition), { text: ` (${types})` }];
}

function formWords(shape: Shape, depth: number): TypeWords {
  const { types, branches } = shape;
  if (depth >= DEEPEST_WORDING) return [{ text: types?.join(" or ") ?? "any" }];
  if (branches.length > 0 && !hasMembers(shape) && shape.items === true) {
    const possible = branches.filter(({ whole }) => whole.types?.length !== 0);
    if (possible.length === 0) return typeWords(false);
    return either(
      possible.map(({ own, whole }) =>
        own.types?.join() === whole.types?.join() ? typeWords(own, depth + 1) : formWords(whole, depth + 1),
      ),
    );
  }
  if (types === undefined || types.length === 0) return typeWords(types === undefined);
  return either(types.map((type) => wordsFor(shape, type, depth)));
}

function wordsFor(shape: Shape, type: JsonType, depth: number): TypeWords {
  if (type === "array" && shape.prefixItems.length > 0) {
    const items = shape.prefixItems.map((item) => typeWords(item, depth + 1));
    const isOpen = shape.items !== false && Number(shape.keyword("maxItems") ?? Infinity) > items.length;
    const restType = shape.items === true ? [] : typeWords(shape.items, depth + 1);
    const rest = isOpen ? [[{ text: "…" }, ...restType]] : [];
    return [{ text: "array (" }, ...joined([...items, ...rest], ", "), { text: ")" }];
  }
  if (type === "array" && typeof shape.items !== "boolean") return container("array", shape.items, depth);
  const values = type === "object" ? valuesOfMap(shape) : undefined;
  if (values !== undefined) return container("map", values, depth);
  // The properties of these variants have no rows, so the type is the reader's only way to them.
  const variants = type === "object" ? casesOf(shape).filter(({ parent }) => parent === undefined) : [];
  const links = variants.flatMap(({ branch }) => (branch?.definition ? [[linkTo(branch.definition)]] : []));
  return links.length === 0 ? [{ text: type }] : [{ text: "object (" }, ...either(links), { text: ")" }];
}

/** The shape of every value of an object that declares no names. */
export function valuesOfMap(shape: Shape): Shape | undefined {
  const { additionalProperties: others } = shape;
  const isMap = shape.properties.length === 0 && shape.patternProperties.length === 0;
  return isMap && typeof others !== "boolean" ? others : undefined;
}

function container(noun: string, member: Shape, depth: number): TypeWords {
  const words = typeWords(member, depth + 1);
  const isAmbiguous = words.some((part) => part.text === OR);
  return isAmbiguous
    ? [{ text: `${noun} of (` }, ...words, { text: ")" }]
    : [{ text: `${noun} of ` }, ...words];
}

const OR = " or ";

export function either(alternatives: readonly TypeWords[]): TypeWords {
  if (alternatives.length === 1) return alternatives[0] as TypeWords;
  const distinct = new Map(alternatives.map((words) => [words.map(identityOf).join(""), words]));
  return joined([...distinct.values()], OR);
}

function identityOf({ text, definition }: TypePart): string {
  return definition === undefined ? text : `${definition.document.file}#${definition.pointer}`;
}

function joined(list: readonly TypeWords[], separator: string): TypeWords {
  return list.flatMap((words, index) => (index === 0 ? words : [{ text: separator }, ...words]));
}
