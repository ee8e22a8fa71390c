import { memberOf, stringsIn } from "../../../data/json.js";
import { SWAGGER_2_0 } from "../../dialects/api.js";
import { entriesOf } from "../../walk.js";
import type { FoundEntry } from "../source-kind.js";
import {
  checkSpecificationVersion,
  componentEntries,
  descriptionSource,
  EntryKeys,
  isJsonMediaType,
  specificationVersion,
  withValueFollowed,
} from "./description.js";
import {
  type ApiOperation,
  type BodyFinder,
  type JsonBody,
  mayBeJson,
  operationEntries,
} from "./operations.js";
import { type DescribedValue, type DescriptionReader, textIn } from "./reader.js";

export const swaggerSource = descriptionSource(
  {
    recognises: (content) => specificationVersion(content, "swagger") !== undefined,
    dialectOf: () => SWAGGER_2_0,
  },
  findEntries,
);

function findEntries(reader: DescriptionReader): FoundEntry[] {
  checkSpecificationVersion(reader, "swagger", /^2\.0/, "Swagger 2.0");
  const definitions = componentEntries(reader, reader.object(reader.top, "definitions"));
  const bodyIn = (
    holder: DescribedValue | undefined,
    { value }: ApiOperation,
    key: "consumes" | "produces",
  ): JsonBody[] => {
    const schema = reader.schema(holder, "schema");
    if (schema === undefined) return [];
    const types = stringsIn(memberOf(value.node.value, key) ?? memberOf(reader.top.node.value, key));
    const isJson =
      types.some(isJsonMediaType) || ((types.length === 0 || types.includes("*/*")) && mayBeJson(schema));
    if (!isJson || textIn(schema, "type") === "file") return [];
    const examples = entriesOf(reader.object(holder, "examples")?.node)
      .filter(([type]) => isJsonMediaType(type))
      .map(([, node]) => withValueFollowed(reader, { node }));
    return [{ schema, examples }];
  };
  const bodies: BodyFinder = {
    ofRequest(operation) {
      const parameters = [operation.value, operation.pathItem].flatMap((holder) =>
        reader.list(holder, "parameters"),
      );
      return bodyIn(
        parameters.find((parameter) => textIn(parameter, "in") === "body"),
        operation,
        "consumes",
      );
    },
    ofResponse: (response, operation) => bodyIn(response, operation, "produces"),
    basesOf: () => [textIn(reader.top, "basePath") ?? ""],
  };
  return [...definitions, ...operationEntries(reader, bodies, new EntryKeys(definitions))];
}
