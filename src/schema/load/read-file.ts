import type { DataDocument } from "../../data/document.js";
import { dataLanguageOfFile, readData } from "../../data/read.js";
import type { TextFault } from "../../findings/finding.js";
import { readCrdFile } from "../crd/read.js";

export interface SchemaFileReading {
  readonly document?: DataDocument | undefined;
  readonly faults?: readonly TextFault[] | undefined;
}

/** The content of a schema's file. Only a file of CRDs may have several documents, of which some may have faults. */
export function readSchemaFile(text: string, file: string): SchemaFileReading {
  const language = dataLanguageOfFile(file);
  return (language === "yaml" ? readCrdFile(text) : undefined) ?? readData(text, language);
}
