import applicator2019 from "ajv/dist/refs/json-schema-2019-09/meta/applicator.json" with { type: "json" };
import content2019 from "ajv/dist/refs/json-schema-2019-09/meta/content.json" with { type: "json" };
import core2019 from "ajv/dist/refs/json-schema-2019-09/meta/core.json" with { type: "json" };
import format2019 from "ajv/dist/refs/json-schema-2019-09/meta/format.json" with { type: "json" };
import metaData2019 from "ajv/dist/refs/json-schema-2019-09/meta/meta-data.json" with { type: "json" };
import validation2019 from "ajv/dist/refs/json-schema-2019-09/meta/validation.json" with { type: "json" };
import draft2019 from "ajv/dist/refs/json-schema-2019-09/schema.json" with { type: "json" };
import applicator2020 from "ajv/dist/refs/json-schema-2020-12/meta/applicator.json" with { type: "json" };
import content2020 from "ajv/dist/refs/json-schema-2020-12/meta/content.json" with { type: "json" };
import core2020 from "ajv/dist/refs/json-schema-2020-12/meta/core.json" with { type: "json" };
import format2020 from "ajv/dist/refs/json-schema-2020-12/meta/format-annotation.json" with { type: "json" };
import metaData2020 from "ajv/dist/refs/json-schema-2020-12/meta/meta-data.json" with { type: "json" };
import unevaluated2020 from "ajv/dist/refs/json-schema-2020-12/meta/unevaluated.json" with { type: "json" };
import validation2020 from "ajv/dist/refs/json-schema-2020-12/meta/validation.json" with { type: "json" };
import draft2020 from "ajv/dist/refs/json-schema-2020-12/schema.json" with { type: "json" };
import draft06 from "ajv/dist/refs/json-schema-draft-06.json" with { type: "json" };
import draft07 from "ajv/dist/refs/json-schema-draft-07.json" with { type: "json" };
import draft04 from "ajv-draft-04/dist/refs/json-schema-draft-04.json" with { type: "json" };
import type { JsonObject } from "../../data/json.js";
import { draftNamedBy } from "../drafts.js";
import type { Draft } from "../types.js";

/** A function for each draft, so that a run loads only the files of the drafts that it meets. */
const META_SCHEMAS: Readonly<Record<Draft, () => readonly unknown[]>> = {
  "04": () => [draft04],
  "06": () => [draft06],
  "07": () => [draft07],
  "2019-09": () => [
    draft2019,
    core2019,
    applicator2019,
    validation2019,
    metaData2019,
    format2019,
    content2019,
  ],
  "2020-12": () => [
    draft2020,
    core2020,
    applicator2020,
    unevaluated2020,
    validation2020,
    metaData2020,
    format2020,
    content2020,
  ],
};

/** A draft's meta-schema, followed by those of its vocabularies. */
export function metaSchemasOf(draft: Draft): readonly JsonObject[] {
  return META_SCHEMAS[draft]() as readonly JsonObject[];
}

export function metaSchemaAt(uri: string): JsonObject | undefined {
  const draft = draftNamedBy(uri);
  if (draft) return metaSchemasOf(draft)[0];
  return (Object.keys(META_SCHEMAS) as Draft[]).flatMap(metaSchemasOf).find((schema) => schema.$id === uri);
}
