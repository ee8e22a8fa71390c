import { versionWrittenIn } from "../version.js";
import type { SourceKind } from "./source-kind.js";

/** A JSON Schema file is one schema. */
export const jsonSchemaSource: SourceKind = {
  recognises: () => true,
  findEntries: ({ root }) => [{ node: root, key: "" }],
  versionOf: versionWrittenIn,
};
