import { type Json, jsonEquals, memberOf } from "../../../data/json.js";
import { laterOpenApi, OPENAPI_3_0 } from "../../dialects/api.js";
import type { SchemaDialect } from "../../dialects/dialect.js";
import { draftNamedBy, LATEST_DRAFT } from "../../drafts.js";
import type { FoundEntry } from "../source-kind.js";
import {
  checkSpecificationVersion,
  componentEntries,
  descriptionSource,
  EntryKeys,
  isJsonMediaType,
  keyFrom,
  mediaExamples,
  specificationVersion,
} from "./description.js";
import { type BodyFinder, type JsonBody, mayBeJson, operationEntries } from "./operations.js";
import { type DescribedValue, type DescriptionReader, textIn } from "./reader.js";

export const openApiSource = descriptionSource(
  { recognises: (content) => specificationVersion(content, "openapi") !== undefined, dialectOf },
  findEntries,
);

function dialectOf(content: Json): SchemaDialect {
  const version = specificationVersion(content, "openapi") as string;
  if (version.startsWith("3.0")) return OPENAPI_3_0;
  const draft = draftNamedBy(String(memberOf(content, "jsonSchemaDialect"))) ?? LATEST_DRAFT;
  return laterOpenApi(version.startsWith("3.1") ? "3.1" : "3.2", draft);
}

function findEntries(reader: DescriptionReader): FoundEntry[] {
  checkSpecificationVersion(reader, "openapi", /^3\.[012](?!\d)/, "OpenAPI 3.0, 3.1 and 3.2");
  const components = componentEntries(reader, reader.object(reader.top, "components", "schemas"));
  const bodies: BodyFinder = {
    ofRequest: ({ value }) => jsonBodiesIn(reader, reader.object(value, "requestBody")),
    ofResponse: (response) => jsonBodiesIn(reader, response),
    basesOf: ({ value, pathItem }) =>
      [value, pathItem, reader.top]
        .flatMap((holder) => reader.list(holder, "servers"))
        .flatMap((server) => textIn(server, "url") ?? []),
  };
  return [...components, ...operationEntries(reader, bodies, new EntryKeys(components))];
}

/** Plain JSON comes first. Another JSON type counts only if it says something else. */
function jsonBodiesIn(reader: DescriptionReader, holder: DescribedValue | undefined): JsonBody[] {
  const content = reader.object(holder, "content");
  const json = reader.objects(content, isJsonMediaType);
  const candidates = json.length > 0 ? json : reader.objects(content, (type) => type.endsWith("/*"));
  const [first, ...others] = candidates
    .flatMap(([type, media]) => {
      const schema = reader.schema(media, "schema");
      const isJson = schema && (json.length > 0 || (/^(?:\*|application)\//.test(type) && mayBeJson(schema)));
      return isJson ? [{ type, media, schema }] : [];
    })
    .sort(
      (left, right) => Number(right.type === "application/json") - Number(left.type === "application/json"),
    );
  if (first === undefined) return [];
  return [
    { schema: first.schema, examples: mediaExamples(reader, first.media) },
    ...others
      .filter(({ media }) => !jsonEquals(media.node.value, first.media.node.value))
      .map(({ type, media, schema }) => ({
        schema,
        examples: mediaExamples(reader, media),
        subtype: keyFrom(type.replace(/^[^/]*\/|;.*/g, "")),
      })),
  ];
}
