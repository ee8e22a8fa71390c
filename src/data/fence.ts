import type { TextFault } from "../findings/finding.js";
import { curlRequests } from "./code/curl.js";
import { hereDocuments } from "./code/here-documents.js";
import { parseScript } from "./code/script.js";
import { holdsData } from "./code/shell-data.js";
import { syntaxFault, unreadBody } from "./faults.js";
import { guessLanguage, isPlainLanguage, opensAsJson } from "./guess-language.js";
import { documentWithGaps, type HandWrittenReading, readHandWritten } from "./hand-written.js";
import { dataLanguageOf } from "./read.js";
import { parseToml } from "./toml.js";
import type { ParsedData } from "./tree.js";

/** A language other than JSON and YAML in which a fence can hold data. */
export type CodeLanguage = "toml" | "script" | "shell";

export interface FenceReading extends HandWrittenReading {
  /** The language that it was read as, if its label names another or none. */
  readonly guessed?: string | undefined;
  /** A warning for each body of a request that is not among the documents. */
  readonly unchecked?: readonly TextFault[];
}

const CODE_LANGUAGES: Readonly<Record<CodeLanguage, RegExp>> = {
  toml: /^toml$/i,
  script: /^(?:[cm]?[jt]s|[jt]sx|javascript|typescript|node)$/i,
  shell: /^(?:sh|bash|zsh|shell|shellscript|console|terminal|sh(?:ell)?-?session|curl)$/i,
};

/** In TypeScript's own files, `<T>x` is a cast and not an element. */
const WITHOUT_JSX = /^(?:[cm]?ts|typescript)$/i;

const NOTHING_TO_CHECK: Readonly<Record<CodeLanguage, [message: string, hint: string]>> = {
  toml: ["This block holds no data.", "Write an example in it."],
  script: [
    "This code has no object or array literal to check.",
    "Write the data in it, or remove the marker.",
  ],
  shell: [
    "This block has no `curl` command with a JSON body to check, and no here-document of JSON or YAML.",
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
  if (language === undefined) return readUnlessCode(text, fenceLanguage);
  const none = syntaxFault({ start: 0, end: 0 }, ...NOTHING_TO_CHECK[language]);
  return readCode(text, fenceLanguage) ?? { documents: [], faults: [none] };
}

/** People show JSON in a fence of any language, and YAML or a command in a plain one. */
function readUnlessCode(text: string, fenceLanguage: string): FenceReading {
  const language = dataLanguageOf(fenceLanguage);
  const reading = readHandWritten(text, language ?? "json");
  const [fault] = reading.faults;
  if (fault === undefined) return reading;
  const guessed = guessLanguage(text, fenceLanguage);
  if (guessed === "yaml") return { ...readHandWritten(text, guessed), guessed };
  const asCode = guessed && readAsCode(text, guessed);
  if (asCode) return { ...asCode, guessed };
  const isMeantAsJson = language !== undefined || isPlainLanguage(fenceLanguage) || opensAsJson(text);
  if (isMeantAsJson) return reading;
  const message = `Schemark cannot read data from a \`${fenceLanguage}\` block.`;
  const hint =
    "It reads JSON, YAML, TOML, JavaScript, TypeScript and shell commands. Use one, or remove the marker.";
  return { documents: [], faults: [syntaxFault({ start: 0, end: 0 }, message, hint)] };
}

/** The data in a fence of a `CodeLanguage`. Undefined if it has none, as `npm install` has none. */
export function readCode(text: string, fenceLanguage: string): FenceReading | undefined {
  // JSON is JSON, whichever language its fence is highlighted as.
  const asJson = readHandWritten(text, "json");
  if (asJson.faults.length === 0) return asJson;
  const asCode = text.trim() === "" ? undefined : readAsCode(text, fenceLanguage);
  const isRead = asCode !== undefined && asCode.faults.length === 0;
  return !isRead && opensAsJson(text) ? asJson : asCode;
}

function readAsCode(text: string, fenceLanguage: string): FenceReading | undefined {
  const language = codeLanguageOf(fenceLanguage);
  if (language === "toml") return readingOf(parseToml(text, { handWritten: true }));
  if (language === "script") {
    const parsed = parseScript(text, { jsx: !WITHOUT_JSX.test(fenceLanguage) });
    return parsed && readingOf(parsed);
  }
  const requests = curlRequests(text);
  // A script that sends a request may write other files on its way.
  const bodies = requests.filter(holdsData);
  const found = bodies.length > 0 ? bodies : hereDocuments(text);
  const documents = found.flatMap((each) => each.documents);
  const faults = found.flatMap((each) => each.faults);
  // Where the here-documents are read, a file that is sent is taken to be one of them.
  const unchecked = requests.flatMap(({ unread }) =>
    unread && (bodies.length > 0 || !unread.isFile) ? unreadBody(unread.span) : [],
  );
  return documents.length + faults.length === 0 ? undefined : { documents, faults, unchecked };
}

function readingOf({ roots, faults }: ParsedData): FenceReading {
  return { documents: roots.map(documentWithGaps), faults };
}
