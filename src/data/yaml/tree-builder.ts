import {
  type Alias,
  type Document,
  isAlias,
  isMap,
  isScalar,
  type Pair,
  type ParsedNode,
  type Scalar,
  type YAMLSeq,
} from "yaml";
import type { TextFault } from "../../findings/finding.js";
import { MAX_DEPTH } from "../../findings/limits.js";
import type { Span } from "../../findings/source.js";
import { shortened } from "../../findings/wording.js";
import {
  duplicateKey,
  limitFault,
  numberOutOfRange,
  ReadingStopped,
  syntaxFault,
  tooDeep,
} from "../faults.js";
import { isJsonObject, type Json } from "../json.js";
import { numberOf } from "../numbers.js";
import { isEllipsis, isPlaceholder } from "../placeholders.js";
import { addMember, type ContainerNode, type DataNode, finished, markGap, newContainer } from "../tree.js";
import { isOwnTag, MERGE_TAG } from "./tags.js";
import { numberIn11 } from "./version-1-1.js";

type ParsedPair = Pair<ParsedNode, ParsedNode | null>;

/** How many values the aliases of one text may add. A long string counts as several. */
const ALIAS_BUDGET = 100_000;
const CHARACTERS_PER_VALUE = 100;
const LAST_BREAK = /\r?\n[ \t]*$/;
const NOT_FINITE = /^[-+]?\.(?:inf|nan)$/i;

function isMergeKey(key: ParsedNode | null): boolean {
  return isScalar(key) && (key.tag === MERGE_TAG || (key.source === "<<" && key.type === "PLAIN"));
}

/** Turns the library's nodes into ours, with aliases and merge keys resolved and only JSON's values left. */
export class TreeBuilder {
  /** An anchor whose value is still being read has no node yet. */
  readonly #anchors = new Map<string, DataNode | undefined>();
  #faults: TextFault[] = [];
  #budget = ALIAS_BUDGET;
  #isVersion11 = false;

  constructor(
    private readonly text: string,
    private readonly handWritten: boolean,
  ) {}

  build({ contents, directives }: Document.Parsed): { root: DataNode; faults: TextFault[] } {
    this.#isVersion11 = directives.yaml.version === "1.1";
    this.#anchors.clear();
    this.#faults = [];
    return { root: this.#node(contents, 0, 0), faults: this.#faults };
  }

  /** @param offset Where a value that is not written at all would stand. */
  #node(node: ParsedNode | null, depth: number, offset: number): DataNode {
    if (node === null) return { value: null, span: { start: offset, end: offset } };
    if (isAlias(node)) return this.#alias(node, depth);
    if (node.anchor !== undefined) this.#anchors.set(node.anchor, undefined);
    const plain = isScalar(node) ? this.#scalar(node) : this.#collection(node, depth + 1);
    const built = isOwnTag(node.tag) ? { value: "...", span: plain.span, unknown: true } : plain;
    if (node.anchor !== undefined) this.#anchors.set(node.anchor, built);
    return built;
  }

  /** Without the line breaks that the library counts as part of a block. */
  #spanOf({ range }: { range?: readonly number[] | null }, fallback = 0): Span {
    const start = Math.min(range?.[0] ?? fallback, this.text.length);
    let end = Math.max(start, Math.min(range?.[1] ?? fallback, this.text.length));
    while (end > start && " \t\r\n".includes(this.text[end - 1] as string)) end--;
    return { start, end };
  }

  /** The blank lines that end a `|+` block are part of its value. */
  #scalarSpan(scalar: Scalar.Parsed): Span {
    const span = this.#spanOf(scalar);
    if (!scalar.type?.startsWith("BLOCK") || !scalar.source.endsWith("\n\n")) return span;
    const written = this.text.slice(span.start, scalar.range[1]);
    return { start: span.start, end: span.start + written.replace(LAST_BREAK, "").length };
  }

  #refuse(fault: TextFault): DataNode {
    this.#faults.push(fault);
    return { value: null, span: fault.span, unknown: true };
  }

  #scalar(scalar: Scalar.Parsed): DataNode {
    const span = this.#scalarSpan(scalar);
    const { source } = scalar;
    if (typeof scalar.value !== "number") {
      const value = scalar.value as Json;
      const unknown = this.handWritten && typeof value === "string" && isPlaceholder(value);
      return { value, span, unknown, form: scalar.type?.startsWith("BLOCK") ? "block" : undefined };
    }
    if (NOT_FINITE.test(source)) {
      const hint = "Use a finite number, or put it in quotes to make it a string.";
      return this.#refuse(syntaxFault(span, `${source} is not a number that JSON can hold.`, hint));
    }
    const spelling = (this.#isVersion11 && numberIn11(source)) || source;
    const value = numberOf(spelling);
    return value === undefined ? this.#refuse(numberOutOfRange(span, source)) : { value, span, spelling };
  }

  #collection(collection: Exclude<ParsedNode, Alias | Scalar>, depth: number): DataNode {
    const span = this.#spanOf(collection);
    if (depth > MAX_DEPTH) throw new ReadingStopped(tooDeep(span));
    const container = newContainer(isMap(collection) ? {} : [], span);
    if (isMap(collection)) for (const pair of collection.items) this.#addPair(container, pair, depth);
    else this.#addItems(container, collection, depth);
    if (!collection.flow) {
      container.form = "block";
      // The library's range takes in the comments that follow a block.
      const last = [...container.members.values()].findLast((member) => !member.inherited);
      container.span = { start: span.start, end: Math.max(span.start, last?.node.span.end ?? span.end) };
    }
    return finished(container);
  }

  #addItems(array: ContainerNode, sequence: YAMLSeq.Parsed, depth: number): void {
    const tokens = sequence.srcToken?.type === "block-seq" ? sequence.srcToken.items : [];
    const dashes = tokens.flatMap((item) => item.start.filter((token) => token.type === "seq-item-ind"));
    for (const [index, item] of sequence.items.entries()) {
      const node = this.#node(item, depth, array.span.start);
      if (node.unknown && typeof node.value === "string" && isEllipsis(node.value)) markGap(array);
      const isBareEllipsis = node.unknown && isEllipsis(this.text.slice(node.span.start, node.span.end));
      if (!isBareEllipsis) addMember(array, { node, start: dashes[index]?.offset ?? node.span.start });
    }
  }

  #addPair(object: ContainerNode, pair: ParsedPair, depth: number): void {
    const keySpan = this.#spanOf(pair.key ?? {}, object.span.start);
    const key = this.#key(pair.key, keySpan, depth);
    const node = this.#node(pair.value, depth, keySpan.end);
    if (key === undefined || (this.handWritten && isEllipsis(key))) markGap(object);
    else if (isMergeKey(pair.key)) this.#merge(object, node);
    else if (object.members.has(key) && !object.members.get(key)?.inherited) {
      this.#faults.push(duplicateKey(keySpan, key));
    } else {
      // An inherited member gives up its place, so that own members stay in the text's order.
      object.members.delete(key);
      addMember(object, { node, start: keySpan.start, keySpan }, key);
    }
  }

  /** A key such as `404`, `1.10` or `true` is its text. */
  #key(key: ParsedNode | null, span: Span, depth: number): string | undefined {
    if (isScalar(key)) {
      if (key.anchor !== undefined) this.#node(key, depth, span.start);
      return key.source;
    }
    const { value, spelling } = this.#node(key, depth, span.start);
    if (typeof value !== "object") return spelling ?? String(value);
    const hint = "If this is text, such as {{ a template }}, put it in quotes.";
    this.#refuse(syntaxFault(span, "A key must be text, not a list or a mapping.", hint));
    return undefined;
  }

  #merge(object: ContainerNode, merged: DataNode): void {
    const sources = Array.isArray(merged.value) ? [...(merged.members?.values() ?? [])] : [{ node: merged }];
    for (const { node } of sources) {
      if (node.unknown || node.gapAt !== undefined) markGap(object);
      if (!node.unknown && !isJsonObject(node.value)) {
        const hint = 'Give it an alias of a mapping, or write "<<" in quotes to make it an ordinary key.';
        this.#refuse(syntaxFault(node.span, "The merge key << takes only mappings.", hint));
        return;
      }
      for (const [key, member] of node.members ?? []) {
        if (!object.members.has(key)) addMember(object, { ...member, inherited: true }, key);
      }
    }
  }

  #alias(alias: Alias.Parsed, depth: number): DataNode {
    const span = this.#spanOf(alias);
    const anchored = this.#anchors.get(alias.source);
    if (anchored !== undefined) return { ...this.#copy(anchored, depth, span), span, form: "alias" };
    const name = shortened(alias.source, 40);
    if (this.#anchors.has(alias.source)) {
      const message = `The alias *${name} stands inside its own anchor, so the data never ends.`;
      return this.#refuse(limitFault(span, message, "Write the value out in place of the alias."));
    }
    const hint = `Define &${name} first or, if this is text, put it in quotes.`;
    return this.#refuse(syntaxFault(span, `The alias *${name} has no anchor before it.`, hint));
  }

  /** An alias gets a copy, so that each object stands at one JSON Pointer only. */
  #copy(node: DataNode, depth: number, alias: Span): DataNode {
    this.#spend(typeof node.value === "string" ? node.value : "", alias);
    if (node.members === undefined) return { ...node };
    if (depth >= MAX_DEPTH) throw new ReadingStopped(tooDeep(alias));
    const copy = { ...node, ...newContainer(Array.isArray(node.value) ? [] : {}, node.span) };
    for (const [key, member] of node.members) {
      this.#budget -= key.length / CHARACTERS_PER_VALUE;
      addMember(copy, { ...member, node: this.#copy(member.node, depth + 1, alias) }, key);
    }
    return finished(copy);
  }

  #spend(characters: string, alias: Span): void {
    this.#budget -= 1 + characters.length / CHARACTERS_PER_VALUE;
    if (this.#budget >= 0) return;
    const message = "The aliases up to this one multiply into too much data.";
    throw new ReadingStopped(limitFault(alias, message, "Use fewer aliases of values that hold aliases."));
  }
}
