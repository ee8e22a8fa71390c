import { versionWrittenIn } from "../version.js";
import { isPartOfDescription } from "./api/parts.js";
import type { SourceKind } from "./source-kind.js";
import { wrappedIn } from "./wrapped.js";

/** A JSON Schema file is one schema. */
export const jsonSchemaSource: SourceKind = {
  recognises: () => true,
  findEntries: (document) =>
    isPartOfDescription(document) ? [] : [{ node: wrappedIn(document.root) ?? document.root, key: "" }],
  versionOf: versionWrittenIn,
};
