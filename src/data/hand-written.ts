import type { TextFault } from "../findings/finding.js";
import type { DataDocument, DataLanguage, Gaps } from "./document.js";
import { noData } from "./faults.js";
import { parseJson } from "./json/parse.js";
import { isJsonObject, type Json, memberOf } from "./json.js";
import { orderedKeys } from "./order.js";
import { mayHoldPlaceholder } from "./placeholders.js";
import { childPointer, keysOfPointer } from "./pointer.js";
import { documentOf, quickDocument } from "./read.js";
import type { DataNode } from "./tree.js";
import { parseHandWrittenYaml } from "./yaml/omissions.js";

export interface HandWrittenReading {
  /** If there are faults, these hold only what could be read. */
  readonly documents: DataDocument[];
  readonly faults: TextFault[];
}

export interface SelectedPart {
  readonly pointer: string;
  readonly document: DataDocument;
}

/** Reads data as people write it in docs: with comments, omissions, fragments and several documents. */
export function readHandWritten(text: string, language: DataLanguage): HandWrittenReading {
  const quick = mayHoldPlaceholder(text) ? undefined : quickDocument(text, language);
  if (quick !== undefined) return { documents: [quick], faults: [] };
  const { roots, faults } =
    language === "yaml" ? parseHandWrittenYaml(text) : parseJson(text, { language, handWritten: true });
  return {
    documents: roots.map(documentWithGaps),
    faults: roots.length === 0 && faults.length === 0 ? [noData()] : faults,
  };
}

/** The document of a tree, which knows the values and members that the text leaves unknown. */
export function documentWithGaps(root: DataNode): DataDocument {
  return withGaps(documentOf(root), gapsOfTree(root));
}

/** The parts of a document at a pointer in which `*` stands for every key or index. */
export function partsAt(document: DataDocument, pattern: string): SelectedPart[] {
  const { gaps } = document;
  let places: ValueAtPointer[] = [{ pointer: "", value: document.value }];
  for (const step of keysOfPointer(pattern)) {
    places = places.flatMap((place) => {
      // In `{"a": ...}`, `/a/b` may be inside the value that was left out, so that value is selected.
      if (gaps?.unknown.has(place.pointer)) return [place];
      return childrenOf(place, step === "*" ? undefined : [step]);
    });
  }
  return places.map(({ pointer, value }) => {
    const part: DataDocument = { value, locate: (inner, which) => document.locate(pointer + inner, which) };
    return {
      pointer,
      document: gaps === undefined ? part : withGaps(part, gapsBelow({ pointer, value }, gaps)),
    };
  });
}

interface ValueAtPointer {
  readonly pointer: string;
  readonly value: Json;
}

function childrenOf({ pointer, value }: ValueAtPointer, keys = keysOf(value)): ValueAtPointer[] {
  return keys.flatMap((key) => {
    const member = memberOf(value, key);
    return member === undefined ? [] : [{ pointer: childPointer(pointer, key), value: member }];
  });
}

function keysOf(value: Json): string[] {
  if (Array.isArray(value)) return Object.keys(value);
  return isJsonObject(value) ? orderedKeys(value) : [];
}

function withGaps(document: DataDocument, gaps: Gaps): DataDocument {
  return gaps.unknown.size + gaps.open.size === 0 ? document : { ...document, gaps };
}

function gapsOfTree(root: DataNode): Gaps {
  const gaps = { unknown: new Set<string>(), open: new Map<string, number>() };
  const visit = (node: DataNode, pointer: string): void => {
    if (node.unknown) gaps.unknown.add(pointer);
    if (node.gapAt !== undefined) gaps.open.set(pointer, node.gapAt);
    for (const [key, member] of node.members ?? []) visit(member.node, childPointer(pointer, key));
  };
  visit(root, "");
  return gaps;
}

/** Walks the part rather than filtering the gaps, so that many parts with many gaps take linear time. */
function gapsBelow(top: ValueAtPointer, all: Gaps): Gaps {
  const gaps = { unknown: new Set<string>(), open: new Map<string, number>() };
  const visit = (place: ValueAtPointer): void => {
    const inner = place.pointer.slice(top.pointer.length);
    const gapAt = all.open.get(place.pointer);
    if (all.unknown.has(place.pointer)) gaps.unknown.add(inner);
    if (gapAt !== undefined) gaps.open.set(inner, gapAt);
    for (const child of childrenOf(place)) visit(child);
  };
  visit(top);
  return gaps;
}
