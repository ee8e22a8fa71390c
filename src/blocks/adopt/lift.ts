import { type Json, type JsonObject, jsonEquals, memberOf, setMember } from "../../data/json.js";
import { orderedKeys, rememberKeyOrder } from "../../data/order.js";
import { patchData } from "../../data/patch.js";
import { keysOfPointer } from "../../data/pointer.js";
import { dataLanguageOfFile } from "../../data/read.js";
import type { Source } from "../../findings/source.js";
import { dialectKeyword } from "../../schema/dialects/dialect.js";
import { isWholeSchema } from "../../schema/entries.js";
import { examplesOf, ownExamplesOf } from "../../schema/examples.js";
import { identityOf } from "../../schema/identity.js";
import { nextStep } from "../../schema/routes.js";
import type { Example, SchemaDocument, SchemaNode } from "../../schema/types.js";
import type { Catalog } from "../types.js";
import type { Proposal } from "./proposal.js";

const NAME_PART = /[\p{L}\p{N}]+/gu;
const ONLY_DIGITS = /^\d*$/;
const MOST_NAME_PARTS = 8;
const LONGEST_NAME = 60;

type LiftedExample = Pick<Example, "index" | "name" | "value">;

/** Gathers blocks that become examples of their schemas. */
export class Lifter {
  /** For each subschema that gains examples: those it has, then the new ones. */
  readonly #examples = new Map<SchemaNode, LiftedExample[]>();

  constructor(private readonly catalog: Catalog) {}

  /** The proposal with its block as an example, or as it was if the block cannot be one. */
  lift(proposal: Proposal, heading: string | undefined): Proposal {
    const { node, validValue, marking } = proposal;
    if (validValue === undefined || (marking.kind === "example" && marking.differing === 0)) return proposal;
    // Examples of its own would hide those that a node gets through its `$ref`.
    const holder = examplesOf(node)[0]?.node.parent?.parent ?? node;
    if (!this.#canHold(holder, validValue)) return proposal;
    const examples = this.#examples.get(holder) ?? ownExamplesOf(holder);
    let example = examples.find(({ value }) => jsonEquals(value, validValue));
    const isLifted = example === undefined;
    if (example === undefined) {
      example = { index: examples.length, name: freeName(heading, examples), value: validValue };
      this.#examples.set(holder, examples);
      examples.push(example);
    }
    return { ...proposal, marking: { kind: "example", example, differing: 0, isLifted } };
  }

  /** Each schema file that gains examples, with its new text. */
  texts(): Map<Source, string> {
    const values = new Map<SchemaDocument, Json>();
    for (const [{ document, pointer }, examples] of this.#examples) {
      const change = (holder: Json): Json => withExamples(holder, examples);
      values.set(
        document,
        changedAt(values.get(document) ?? document.root.value, keysOfPointer(pointer), change),
      );
    }
    return new Map(
      [...values].flatMap(([{ text, file }, value]): [Source, string][] =>
        text ? [[text.source, patchData(text.source.text, dataLanguageOfFile(file), value, file)]] : [],
      ),
    );
  }

  #canHold(holder: SchemaNode, value: Json): boolean {
    const { file, registry } = holder.document;
    // An API description has its own places for examples, and `examples` on a schema is not valid in all of them.
    if (dialectKeyword(holder, "example")) return false;
    if (!registry.declares(file) || !Array.isArray(memberOf(holder.value, "examples") ?? [])) return false;
    // A schema's identity may be read from a value that all its examples share, so a new example must have it too.
    const identity = isWholeSchema(holder) ? identityOf(holder) : undefined;
    if (identity && !identity.place && memberOf(value, identity.property) !== identity.value) return false;
    const step = nextStep(holder, value);
    if (step?.fault && !step.needsContext) return false;
    const codec = this.catalog.codecOf(holder);
    return codec !== undefined && (!codec.hasOwnTemplate || codec.render(value).text !== undefined);
  }
}

/** A name that needs no quotes in a marker, suits a file, and cannot be taken for an index. */
function freeName(heading: string | undefined, examples: readonly LiftedExample[]): string {
  const parts = heading?.normalize().toLowerCase().match(NAME_PART) ?? [];
  const slug = [...parts.slice(0, MOST_NAME_PARTS).join("-")].slice(0, LONGEST_NAME).join("");
  const base = ONLY_DIGITS.test(slug) ? ["example", slug].filter(Boolean).join("-") : slug;
  const taken = new Set(examples.map(({ name }) => name?.toLowerCase()));
  let name = base;
  for (let count = 2; taken.has(name); count++) name = `${base}-${count}`;
  return name;
}

function withExamples(holder: Json, examples: readonly LiftedExample[]): Json {
  const values = examples.map(({ value }) => value);
  // An example that had no name keeps its index as one, so its markers and generated files stay as they are.
  const names = examples.map(({ name, index }) => name ?? String(index));
  return withMember(withMember(holder, "examples", values), "x-example-names", names);
}

function changedAt(value: Json, [key, ...rest]: readonly string[], change: (value: Json) => Json): Json {
  if (key === undefined) return change(value);
  return withMember(value, key, changedAt(memberOf(value, key) as Json, rest, change));
}

function withMember(container: Json, key: string, member: Json): Json {
  if (Array.isArray(container)) return container.with(Number(key), member);
  const copy = { ...(container as JsonObject) };
  setMember(copy, key, member);
  rememberKeyOrder(copy, orderedKeys(container as JsonObject));
  return copy;
}
