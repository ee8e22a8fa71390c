import { memberOf } from "../../../data/json.js";
import { ASYNCAPI, OPENAPI_3_0 } from "../../dialects/api.js";
import type { SchemaDialect } from "../../dialects/dialect.js";
import type { SchemaNode, WrittenExample } from "../../types.js";
import type { FoundEntry } from "../source-kind.js";
import {
  checkSpecificationVersion,
  componentEntries,
  descriptionSource,
  EntryKeys,
  entryNodeOf,
  keyFrom,
  nameFromPath,
  specificationVersion,
} from "./description.js";
import { type DescribedValue, type DescriptionReader, isNoExtension, textIn } from "./reader.js";

const JSON_SCHEMA_FORMAT = /^application\/(?:vnd\.aai\.asyncapi|schema\+|vnd\.oai\.openapi)/i;
const OPENAPI_FORMAT = /^application\/vnd\.oai\.openapi/i;

/** A payload in OpenAPI's format takes that format along to the schemas that it refers to. */
const OPENAPI_PAYLOAD: SchemaDialect = {
  ...OPENAPI_3_0,
  readTarget: (target) => target.readAs(OPENAPI_PAYLOAD),
};

interface ApiMessage {
  /** The names that would suit it, the best first. */
  readonly names: readonly string[];
  readonly value: DescribedValue;
}

interface FormattedSchema {
  readonly schema: DescribedValue | undefined;
  readonly format: string | undefined;
}

export const asyncApiSource = descriptionSource(
  {
    recognises: (content) => specificationVersion(content, "asyncapi") !== undefined,
    dialectOf: () => ASYNCAPI,
  },
  findEntries,
);

function findEntries(reader: DescriptionReader): FoundEntry[] {
  checkSpecificationVersion(reader, "asyncapi", /^[23]\./, "AsyncAPI 2 and 3");
  const messages = messagesIn(reader).map((message) => ({ ...message, ...payloadOf(reader, message.value) }));
  // In version 2, only the message says that the schema it refers to is Avro, or in some other language.
  const foreign = new Set(
    messages.flatMap(({ schema, format }) => (isOurs(format) ? [] : reader.tentatively(schema)?.node)),
  );
  const map = reader.object(reader.top, "components", "schemas");
  const components = componentEntries(reader, map, (name) => {
    const written = reader.member(map, name);
    if (foreign.has(reader.tentatively(written)?.node)) return undefined;
    const { schema, format } = unwrapped(reader, written, undefined);
    return isOurs(format)
      ? schema && inFormat(schema === written ? reader.schema(map, name) : schema, format)
      : undefined;
  });
  const keys = new EntryKeys(components);
  const byKey = new Map(components.map((entry) => [entry.key, entry]));
  const payloads = messages.flatMap(({ names, value, schema, format }): FoundEntry[] => {
    if (schema === undefined || !isOurs(format)) return [];
    const examples = examplesOf(reader, value);
    const [name = ""] = names;
    const namesake = byKey.get(name);
    // A message that only wraps the schema of the same name is that schema.
    if (namesake && !OPENAPI_FORMAT.test(format ?? "") && isReferenceTo(schema.node, name))
      return [{ ...namesake, examples }];
    const key = keys.claim(...(namesake ? [`${name}.payload`] : names));
    const node = entryNodeOf(schema);
    return [
      {
        node: OPENAPI_FORMAT.test(format ?? "") ? node.readAs(OPENAPI_PAYLOAD) : node,
        key,
        label: key,
        examples,
      },
    ];
  });
  return [...components, ...payloads];
}

function inFormat(
  schema: DescribedValue | undefined,
  format: string | undefined,
): DescribedValue | undefined {
  return schema && OPENAPI_FORMAT.test(format ?? "")
    ? { ...schema, node: schema.node.readAs(OPENAPI_PAYLOAD) }
    : schema;
}

function isOurs(format: string | undefined): boolean {
  return format === undefined || JSON_SCHEMA_FORMAT.test(format);
}

function isReferenceTo({ value }: SchemaNode, component: string): boolean {
  return memberOf(value, "$ref") === `#/components/schemas/${component}`;
}

/** Each message once. One under `components` is called what it is called there. */
function messagesIn(reader: DescriptionReader): ApiMessage[] {
  const components = reader.object(reader.top, "components");
  const channels = [reader.top, components].flatMap((holder) =>
    reader.objects(reader.object(holder, "channels"), isNoExtension),
  );
  const all = [
    ...reader
      .objects(reader.object(components, "messages"))
      .map(([name, value]) => ({ names: [name], value })),
    ...channels.flatMap(([channel, value]) => [
      ...messagesOfVersion3(reader, channel, value),
      ...messagesOfVersion2(reader, channel, value),
    ]),
  ];
  const byNode = new Map<SchemaNode, ApiMessage>();
  for (const { names, value } of all)
    if (!byNode.has(value.node)) byNode.set(value.node, { names: names.map(keyFrom), value });
  return [...byNode.values()];
}

function messagesOfVersion3(reader: DescriptionReader, name: string, channel: DescribedValue): ApiMessage[] {
  return reader
    .objects(reader.object(channel, "messages"))
    .map(([id, value]) => ({ names: [id, `${name}.${id}`], value }));
}

function messagesOfVersion2(reader: DescriptionReader, name: string, channel: DescribedValue): ApiMessage[] {
  return ["publish", "subscribe"].flatMap((action) => {
    const operation = reader.object(channel, action);
    const message = reader.object(operation, "message");
    if (message === undefined) return [];
    return (message.node.child("oneOf") ? reader.list(message, "oneOf") : [message]).map((value) => {
      const names = [
        textIn(value, "messageId"),
        textIn(value, "name"),
        textIn(operation, "operationId"),
        nameFromPath(action, name),
      ];
      return { names: names.filter((each) => each !== undefined), value };
    });
  });
}

/** A message's own field or, failing that, the last trait's. */
function holderOf(
  reader: DescriptionReader,
  message: DescribedValue,
  key: string,
): DescribedValue | undefined {
  return [...reader.list(message, "traits"), message].findLast(({ node }) => node.child(key));
}

function payloadOf(reader: DescriptionReader, message: DescribedValue): FormattedSchema {
  const format = textIn(holderOf(reader, message, "schemaFormat"), "schemaFormat");
  if (!isOurs(format)) return { schema: reader.member(message, "payload"), format };
  return unwrapped(reader, reader.schema(message, "payload"), format);
}

/** Version 3 may wrap a schema, as `{ schemaFormat, schema }`. A reference may lead to such a wrapper. */
function unwrapped(
  reader: DescriptionReader,
  schema: DescribedValue | undefined,
  format: string | undefined,
): FormattedSchema {
  const wrapper = reader.tentatively(schema);
  const isWrapper =
    wrapper?.node.child("schema") && !wrapper.node.child("type") && !wrapper.node.child("properties");
  if (!isWrapper) return { schema, format };
  const named = textIn(wrapper, "schemaFormat");
  return { schema: isOurs(named) ? reader.schema(wrapper, "schema") : undefined, format: named };
}

function examplesOf(reader: DescriptionReader, message: DescribedValue): WrittenExample[] {
  return reader.list(holderOf(reader, message, "examples"), "examples").flatMap((example) => {
    const [node, name] = [example.node.child("payload"), textIn(example, "name")];
    return node ? [{ node, ...(name !== undefined && { name }) }] : [];
  });
}
