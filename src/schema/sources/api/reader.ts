import { isJsonObject, memberOf } from "../../../data/json.js";
import { childPointer, keysOfPointer } from "../../../data/pointer.js";
import type { SchemaFault } from "../../checks/schema-fault.js";
import { missingResource, nodeAtFragment, unresolvedFault } from "../../load/references.js";
import { fileBeside, hasScheme, splitFragment } from "../../load/uri.js";
import { valueWithType } from "../../report/words.js";
import { textOf } from "../../shape/nodes.js";
import type { SchemaDocument, SchemaNode } from "../../types.js";
import { isSchema, keysOf } from "../../walk.js";

/** A value in a description, seen as if each `$ref` on the way to it were replaced by its target. */
export interface DescribedValue {
  /** Where it is written, perhaps in another file. */
  readonly node: SchemaNode;
  /** Where it would be, without the references. */
  readonly pointer: string;
  /** The first `$ref` on the way to it. */
  readonly via?: SchemaNode | undefined;
}

/** Walks the objects of a description that are not schemas. It notes each one that is malformed, and goes on. */
export class DescriptionReader {
  /** The other files that references led to. */
  readonly parts = new Set<SchemaDocument>();
  readonly top: DescribedValue;
  readonly #faults = new Map<SchemaNode, SchemaFault>();

  constructor(readonly document: SchemaDocument) {
    this.top = { node: document.root, pointer: "" };
  }

  get faults(): SchemaFault[] {
    return [...this.#faults.values()];
  }

  complain(node: SchemaNode, message: string, hint: string, severity?: "warning"): undefined {
    this.#faults.set(node, {
      node,
      fault: { code: "schema-invalid", message, hint, ...(severity && { severity }) },
    });
  }

  /** The member as it is written: a `$ref` in it is not followed. */
  member(holder: DescribedValue | undefined, key: string | number): DescribedValue | undefined {
    const node = holder?.node.child(key);
    return holder && node && { node, pointer: childPointer(holder.pointer, key), via: holder.via };
  }

  /** The object at a path. An empty value, as YAML gives for `paths:` with nothing below it, counts as absent. */
  object(holder: DescribedValue | undefined, ...keys: (string | number)[]): DescribedValue | undefined {
    let found = holder;
    for (const key of keys) {
      found = this.followed(this.member(found, key));
      if (found === undefined || found.node.value === null) return undefined;
      if (!isJsonObject(found.node.value)) return this.#wrongType(found.node, "an object");
    }
    return found;
  }

  /** The members of a map that are objects, with their names. */
  objects(map: DescribedValue | undefined, isWanted = (_name: string) => true): [string, DescribedValue][] {
    return keysOf(map?.node)
      .filter(isWanted)
      .flatMap((name): [string, DescribedValue][] => {
        const found = this.object(map, name);
        return found ? [[name, found]] : [];
      });
  }

  /** The items of a list of objects. */
  list(holder: DescribedValue | undefined, key: string): DescribedValue[] {
    const list = this.followed(this.member(holder, key));
    if (list === undefined || list.node.value === null) return [];
    if (!Array.isArray(list.node.value)) return this.#wrongType(list.node, "a list") ?? [];
    return list.node.value.flatMap((_, index) => this.object(list, index) ?? []);
  }

  /** A schema's own `$ref` is left for the schema to follow. */
  schema(holder: DescribedValue | undefined, key: string): DescribedValue | undefined {
    const found = this.member(holder, key);
    return found === undefined || isSchema(found.node) ? found : this.#wrongType(found.node, "a schema");
  }

  /** Like `followed`, for a value that need not be a reference of the description's: a dead end is no fault. */
  tentatively(start: DescribedValue | undefined): DescribedValue | undefined {
    const scout = new DescriptionReader(this.document);
    const found = scout.followed(start);
    for (const part of scout.parts) this.parts.add(part);
    return found;
  }

  /** Follows a chain of `$ref`s to its end. */
  followed(start: DescribedValue | undefined): DescribedValue | undefined {
    if (start === undefined || textIn(start, "$ref") === undefined) return start;
    const seen = new Set<SchemaNode>();
    let node: SchemaNode | undefined = start.node;
    while (node && typeof memberOf(node.value, "$ref") === "string") {
      const reference = node.child("$ref") as SchemaNode;
      if (seen.has(node))
        return this.complain(
          reference,
          "This reference leads back to itself.",
          "Point it at the object that it stands for.",
        );
      seen.add(node);
      node = this.#targetOf(node, reference);
    }
    return node && { node, pointer: start.pointer, via: start.via ?? start.node };
  }

  /** A schema's reference can also name an `$id`. That needs the entries, which are not known yet. */
  #targetOf(from: SchemaNode, reference: SchemaNode): SchemaNode | undefined {
    const { address, fragment } = splitFragment(reference.value as string);
    const document = address === "" ? from.document : documentAt(address, from);
    if (document && document !== this.document) this.parts.add(document);
    const found = document
      ? nodeAtFragment(document.root, asPointer(fragment))
      : missingResource(from, address, []);
    if (!("reason" in found)) return found;
    this.#faults.set(reference, {
      node: reference,
      fault: unresolvedFault(reference.value as string, found),
    });
    return undefined;
  }

  #wrongType(node: SchemaNode, wanted: string): undefined {
    const name = keysOfPointer(node.pointer).at(-1) ?? node.document.file;
    const message = `"${name}" must be ${wanted}, but it is ${valueWithType(node.value)}.`;
    return this.complain(node, message, "Correct it. Until then, the schemas in it are not checked.");
  }
}

function documentAt(address: string, from: SchemaNode): SchemaDocument | undefined {
  const { registry, file } = from.document;
  return hasScheme(address)
    ? registry.findOutside(address, from)
    : registry.load(fileBeside(file, address), from);
}

function asPointer(fragment: string): string {
  return fragment === "" || fragment.startsWith("/") ? fragment : `/${fragment}`;
}

export function textIn(holder: DescribedValue | undefined, key: string): string | undefined {
  return textOf(memberOf(holder?.node.value, key));
}

export function isNoExtension(name: string): boolean {
  return !name.startsWith("x-");
}
