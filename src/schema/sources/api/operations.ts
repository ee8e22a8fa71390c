import { memberOf } from "../../../data/json.js";
import { readAsPartOf } from "../../dialects/roles.js";
import type { HttpRole, SchemaNode, WrittenExample } from "../../types.js";
import type { FoundEntry } from "../source-kind.js";
import { EntryKeys, entryNodeOf, keyFrom, nameFromPath } from "./description.js";
import { type DescribedValue, type DescriptionReader, isNoExtension, textIn } from "./reader.js";

const METHODS = new Set(["get", "put", "post", "delete", "options", "head", "patch", "trace", "query"]);

export interface ApiOperation {
  readonly method: string;
  /** For a webhook or a callback, its name. */
  readonly path: string;
  /** The API sends this request, and its user answers. */
  readonly isCallback: boolean;
  readonly pathItem: DescribedValue;
  readonly value: DescribedValue;
}

export interface JsonBody {
  readonly schema: DescribedValue;
  readonly examples: readonly WrittenExample[];
  /** Tells it from the first, if there are several: `problem+json`. */
  readonly subtype?: string;
}

/** Where a version of the specification keeps bodies. */
export interface BodyFinder {
  ofRequest(operation: ApiOperation): JsonBody[];
  ofResponse(response: DescribedValue, operation: ApiOperation): JsonBody[];
  /** What may stand before a path: `/v1`, or a whole URL. */
  basesOf(operation: ApiOperation): string[];
}

/** An entry for each JSON body of each operation: `createKiln.request`, `createKiln.201`. */
export function operationEntries(
  reader: DescriptionReader,
  bodies: BodyFinder,
  keys: EntryKeys,
): FoundEntry[] {
  const names = new EntryKeys();
  return operationsIn(reader).flatMap((operation) => {
    const name = nameOf(operation, names, reader);
    const { method, path, isCallback } = operation;
    const bases = bodies.basesOf(operation);
    const entriesOf = (role: HttpRole, found: readonly JsonBody[], status?: string): FoundEntry[] =>
      found.map(({ schema, examples, subtype }) => ({
        node: readAsPartOf(role, entryNodeOf(schema)),
        key: keys.claim([name, status ?? role, subtype].filter(Boolean).join(".")),
        label: [name, status, subtype, role].filter(Boolean).join(" "),
        examples,
        http: { role, method: method.toUpperCase(), path, bases, status, isCallback },
      }));
    const responses = reader.objects(reader.object(operation.value, "responses"), isNoExtension);
    return [
      ...entriesOf("request", bodies.ofRequest(operation)),
      ...responses.flatMap(([status, response]) =>
        entriesOf("response", bodies.ofResponse(response, operation), keyFrom(status)),
      ),
    ];
  });
}

function nameOf({ method, path, value }: ApiOperation, names: EntryKeys, reader: DescriptionReader): string {
  const id = textIn(value, "operationId");
  const fromPath = nameFromPath(method.toLowerCase(), path);
  if (id === undefined) return names.claim(fromPath);
  const isRepeated = names.has(keyFrom(id));
  const name = names.claim(keyFrom(id), fromPath);
  // A path item that two paths refer to has its id twice, through no fault of its author.
  if (isRepeated && value.via === undefined) {
    const message = `Another operation has the id "${id}", so this one is called "${name}".`;
    reader.complain(
      value.node.child("operationId") as SchemaNode,
      message,
      "Give each operation its own id.",
      "warning",
    );
  }
  return name;
}

function operationsIn(reader: DescriptionReader): ApiOperation[] {
  const found: ApiOperation[] = [];
  const seenCallbacks = new Set<SchemaNode>();
  const visit = (path: string, pathItem: DescribedValue, isCallback: boolean): void => {
    const operations = [
      ...reader.objects(pathItem, (name) => METHODS.has(name)),
      ...reader.objects(reader.object(pathItem, "additionalOperations")),
    ];
    for (const [method, value] of operations) {
      found.push({ method, path, isCallback, pathItem, value });
      for (const [name, callback] of reader.objects(reader.object(value, "callbacks"))) {
        if (seenCallbacks.has(callback.node)) continue;
        seenCallbacks.add(callback.node);
        for (const [, item] of reader.objects(callback, isNoExtension)) visit(name, item, !isCallback);
      }
    }
  };
  for (const [path, item] of reader.objects(reader.object(reader.top, "paths"), isNoExtension))
    visit(path, item, false);
  for (const key of ["webhooks", "x-webhooks"])
    for (const [name, item] of reader.objects(reader.object(reader.top, key))) visit(name, item, true);
  return found;
}

/** A body of any media type is taken for JSON, unless it is a string or a file. */
export function mayBeJson({ node }: DescribedValue): boolean {
  const type = memberOf(node.value, "type");
  return type !== "string" && type !== "file";
}
