import { curlRequests } from "./code/curl.js";
import { parseScript } from "./code/script.js";
import { syntaxFault } from "./faults.js";
import { documentWithGaps, type HandWrittenReading, readHandWritten } from "./hand-written.js";
import { dataLanguageOf } from "./read.js";
import { parseToml } from "./toml.js";
import type { ParsedData } from "./tree.js";

/** A language other than JSON and YAML in which a fence can hold data. */
export type CodeLanguage = "toml" | "script" | "shell";

export type FenceReading = Pick<HandWrittenReading, "documents" | "faults">;

const CODE_LANGUAGES: Readonly<Record<CodeLanguage, RegExp>> = {
  toml: /^toml$/i,
  script: /^(?:[cm]?[jt]s|[jt]sx|javascript|typescript|node)$/i,
  shell: /^(?:sh|bash|zsh|shell|shellscript|console|terminal|sh(?:ell)?-?session|curl)$/i,
};

/** In TypeScript's own files, `<T>x` is a cast and not an element. */
const WITHOUT_JSX = /^(?:[cm]?ts|typescript)$/i;
const OPENS_AS_JSON = /^\s*(?:\[\s*)*\{\s*"/;

const NOTHING_TO_CHECK: Readonly<Record<CodeLanguage, [message: string, hint: string]>> = {
  toml: ["This block holds no data.", "Write an example in it."],
  script: [
    "This code has no object or array literal to check.",
    "Write the data in it, or remove the marker.",
  ],
  shell: [
    "This block has no `curl` command with a JSON body to check.",
    "Write the body after `-d` or in a here-document, or remove the marker.",
  ],
};

export function codeLanguageOf(fenceLanguage: string): CodeLanguage | undefined {
  return (Object.keys(CODE_LANGUAGES) as CodeLanguage[]).find((name) =>
    CODE_LANGUAGES[name].test(fenceLanguage),
  );
}

/** The data of a fence that is said to hold some. It is a fault if there is none. */
export function readFence(text: string, fenceLanguage: string): FenceReading {
  const language = codeLanguageOf(fenceLanguage);
  // People show JSON in `http` and plain fences too.
  if (language === undefined) return readHandWritten(text, dataLanguageOf(fenceLanguage) ?? "json");
  const none = syntaxFault({ start: 0, end: 0 }, ...NOTHING_TO_CHECK[language]);
  return readCode(text, fenceLanguage) ?? { documents: [], faults: [none] };
}

/** The data in a fence of a `CodeLanguage`. Undefined if it has none, as `npm install` has none. */
export function readCode(text: string, fenceLanguage: string): FenceReading | undefined {
  // JSON is JSON, whichever language its fence is highlighted as.
  const asJson = readHandWritten(text, "json");
  if (asJson.faults.length === 0) return asJson;
  const asCode = text.trim() === "" ? undefined : readAsCode(text, fenceLanguage);
  const isRead = asCode !== undefined && asCode.faults.length === 0;
  return !isRead && OPENS_AS_JSON.test(text) ? asJson : asCode;
}

function readAsCode(text: string, fenceLanguage: string): FenceReading | undefined {
  const language = codeLanguageOf(fenceLanguage);
  if (language === "toml") return readingOf(parseToml(text, { handWritten: true }));
  if (language === "script") {
    const parsed = parseScript(text, { jsx: !WITHOUT_JSX.test(fenceLanguage) });
    return parsed && readingOf(parsed);
  }
  const requests = curlRequests(text);
  const documents = requests.flatMap((request) => request.documents);
  const faults = requests.flatMap((request) => request.faults);
  return documents.length + faults.length === 0 ? undefined : { documents, faults };
}

function readingOf({ roots, faults }: ParsedData): FenceReading {
  return { documents: roots.map(documentWithGaps), faults };
}
