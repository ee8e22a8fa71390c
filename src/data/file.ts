import { blanked, lineEndAt, lineStartAt } from "../basics/lines.js";
import type { DataLanguage } from "./document.js";
import { noData } from "./faults.js";
import { documentWithGaps } from "./hand-written.js";
import { type DataReading, dataLanguageOf, readData, readDataStream, type StreamReading } from "./read.js";
import { parseToml } from "./toml.js";
import type { ParsedData } from "./tree.js";
import { parseYaml } from "./yaml/parse.js";

/** A language in which a whole file can be data. */
export type FileLanguage = DataLanguage | "toml";

/** YAML would accept some broken JSON, so a text that starts like JSON is read as JSON. */
const OPENS_AS_JSON = /^\s*[{["]/;
const COPY_ME = /\.(?:example|sample|dist)$/i;

/** By the extension, which in `kiln.yaml.example` is the last but one. Undefined if that says nothing. */
export function languageOfName(file: string): FileLanguage | undefined {
  const extension = /\.([^./]+)$/.exec(file.replace(COPY_ME, ""))?.[1] ?? "";
  return extension.toLowerCase() === "toml" ? "toml" : dataLanguageOf(extension);
}

export function languageOfText(text: string): DataLanguage {
  return OPENS_AS_JSON.test(text) ? "json" : "yaml";
}

/** Like `readData`, with TOML. */
export function readFileValue(text: string, language: FileLanguage): DataReading {
  if (language !== "toml") return readData(text, language);
  const { documents, faults } = readFileStream(text, language);
  return documents[0] === undefined ? { faults } : { document: documents[0] };
}

/** Like `readDataStream`, with TOML. */
export function readFileStream(text: string, language: FileLanguage): StreamReading {
  return language === "toml" ? streamOf(parseToml(text)) : readDataStream(text, language);
}

/** The documents of a sample file. It is read strictly, except that a YAML value with a tag of its own is unknown. */
export function readSample(text: string, language: FileLanguage): StreamReading {
  if (language !== "yaml") return readFileStream(text, language);
  const reading = streamOf(parseYaml(text, { ownTags: true }));
  return reading.documents.length + reading.faults.length > 0
    ? reading
    : { documents: [], faults: [noData()] };
}

/** The front matter that ends at `end`: YAML between `---`, or TOML between `+++`. An empty one has no document. */
export function readFrontMatter(text: string, end: number): StreamReading {
  const start = lineEndAt(text, 0);
  const closer = lineStartAt(text, text.slice(0, end).trimEnd().length);
  const inside = blanked(text.slice(0, start)) + text.slice(start, closer);
  return streamOf(text.startsWith("+++") ? parseToml(inside) : parseYaml(inside, { ownTags: true }));
}

function streamOf({ roots, faults, flawed }: ParsedData): StreamReading {
  return { documents: roots.filter((root) => !flawed?.has(root)).map(documentWithGaps), faults };
}
