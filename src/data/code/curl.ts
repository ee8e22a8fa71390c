import type { Command, Word } from "unbash";
import type { Span } from "../../findings/source.js";
import { type ShellCommand, shellCommands } from "./shell-commands.js";
import { holdsData, readShellData, type ShellData } from "./shell-data.js";
import { EXPANSION, ShellText } from "./shell-text.js";

/** One request of a `curl` command. It has no documents if it sends nothing, a form or a file. */
export interface CurlRequest extends ShellData {
  /** In upper case. Without `-X` it is `POST` if there is data, and otherwise `GET`. */
  readonly method: string;
  /** Without its quotes, and with variables as they are written: `$API/kilns/7`. */
  readonly url: string | undefined;
  readonly span: Span;
  /** Set if it sends something that may be data, but could not be read. */
  readonly unread?: { readonly span: Span; readonly isFile: boolean } | undefined;
}

/** An option with its value, or an argument that belongs to no option. */
interface CurlArgument {
  readonly option?: string;
  /** The value, or the option itself if it takes none. */
  readonly word?: Word | undefined;
  /** How many characters of the word are the option's name, as in `-XPUT`. */
  readonly skip?: number;
}

const CURL = /(?:^|\/)curl(?:\.exe)?$/;
const WRAPPER = /^(?:sudo|env|exec|command)$/;
const DATA_OPTION = /^(?:-d|--json|--data(?:-raw|-binary|-ascii)?)$/;
const OTHER_BODY_OPTION = /^(?:-F|--form(?:-string)?|--data-urlencode|-T|--upload-file)$/;
/** Nothing, or the fields of a form with no object in them. */
const HOLDS_NO_DATA = /^$|^[\w.-][\w.[\]-]*=(?:\$\{|[^{])*$/;
const NEXT_OPTION = /^(?:--next|-:)$/;
/** In `-sSd`, each letter is an option, up to the first one that takes a value. */
const SHORT_WITH_VALUE = /^-[^-AbcCdDeEFHKmoPQrtTuUwxXyYz]*([AbcCdDeEFHKmoPQrtTuUwxXyYz])/;
const LONG_WITH_VALUE =
  /^(--(?:data[\w-]*|json|request|url|header|user|user-agent|referer|cookie|cookie-jar|form|form-string|output|write-out|upload-file|cacert|capath|cert|key|config|proxy|resolve|unix-socket|oauth2-bearer|aws-sigv4|max-time|connect-timeout|retry))(=|$)/;
const STANDARD_INPUT = /^@(?:-|\/dev\/stdin)$/;
const OPENS_AS_JSON = /^\s*[{[]/;
const CONTENT_TYPE = /^content-type:\s*(\S+)/i;
const OTHER_FORMAT = /^text\/(?!json)|xml|graphql|toml/i;
/** `BODY`, or a text that starts with a variable. */
const STANDS_FOR_A_BODY = /^[\w-]+$|^\s*[<$]/;

/** The `curl` requests of a shell script or a terminal session. */
export function curlRequests(text: string): CurlRequest[] {
  if (!text.includes("curl")) return [];
  return shellCommands(text).flatMap((found) => {
    const words = wordsOf(found.command);
    const start = words.findIndex(({ value }) => CURL.test(value));
    if (start === -1) return [];
    const requests = requestsOf(found, argumentsOf(words.slice(start + 1)));
    // After other words, only a body tells `docker exec api curl …` from `apt install curl`.
    const isCommand = words.slice(0, start).every(({ value }) => WRAPPER.test(value));
    return isCommand || requests.some((each) => holdsData(each) || each.unread) ? requests : [];
  });
}

function wordsOf({ name, args }: Command): Word[] {
  return [name, ...args].filter((word) => word?.type === "Word");
}

function argumentsOf(words: readonly Word[]): CurlArgument[] {
  const found: CurlArgument[] = [];
  for (let index = 0; index < words.length; index++) {
    const word = words[index] as Word;
    const [written, name] = LONG_WITH_VALUE.exec(word.value) ?? SHORT_WITH_VALUE.exec(word.value) ?? [];
    const option = name?.length === 1 ? `-${name}` : name;
    if (written === undefined)
      found.push(word.value.startsWith("-") ? { option: word.value, word } : { word });
    else if (written.length < word.value.length) found.push({ option, word, skip: written.length });
    else found.push({ option, word: words[++index] });
  }
  return found;
}

/** `--next` starts another request, with options of its own. */
function requestsOf(found: ShellCommand, given: readonly CurlArgument[]): CurlRequest[] {
  const { offset, command } = found;
  const starts = [0, ...given.flatMap(({ option = "" }, index) => (NEXT_OPTION.test(option) ? index : []))];
  return starts.map((from, position) => {
    const to = starts[position + 1] ?? given.length;
    const start = (position > 0 && given[from]?.word?.pos) || command.pos;
    const end = given[to]?.word?.pos ?? command.end;
    return requestOf(found, given.slice(from, to), { start: offset + start, end: offset + end });
  });
}

function requestOf(found: ShellCommand, given: readonly CurlArgument[], span: Span): CurlRequest {
  const { script, offset } = found;
  const named = (options: RegExp): CurlArgument[] => given.filter(({ option = "" }) => options.test(option));
  const textOf = (argument?: CurlArgument): string | undefined => argument?.word?.value.slice(argument.skip);
  const data = named(DATA_OPTION);
  const isQuery = named(/^(?:-G|--get)$/).length > 0;
  const sends = !isQuery && data.length + named(/^(?:-F|--form|--data-urlencode)$/).length > 0;
  const method = textOf(named(/^(?:-X|--request)$/).at(-1))?.toUpperCase() ?? (sends ? "POST" : "GET");
  const addresses = named(/^(?:--url)?$/).flatMap((argument) => textOf(argument) ?? []);
  const url = addresses.find((address) => address.includes("/")) ?? addresses[0];
  const request = { method, url, span };
  // curl joins several `-d` with `&`, which makes a form.
  const [only] = data.length === 1 && !isQuery ? data : [];
  const body =
    only?.word && (STANDARD_INPUT.test(textOf(only) ?? "") ? inputOf(found) : outputOf(script, only.word));
  const skip = body && only?.skip && body.text.startsWith("-") ? only.skip : 0;
  const [stated = ""] = named(/^(?:-H|--header)$/).flatMap(
    (each) => CONTENT_TYPE.exec(textOf(each) ?? "")?.[1] ?? [],
  );
  const language = body && languageOf(body.text.slice(skip), only?.option === "--json" ? "json" : stated);
  if (language) return { ...request, ...readShellData(body, language, offset, skip) };
  const sent = [...data, ...named(OTHER_BODY_OPTION)].find((each) => !HOLDS_NO_DATA.test(textOf(each) ?? ""));
  const source = textOf(sent) ?? "";
  const unread = sent?.word && {
    span: { start: offset + sent.word.pos, end: offset + sent.word.end },
    isFile: source.startsWith("@") && !STANDARD_INPUT.test(source),
  };
  return { ...request, documents: [], faults: [], unread };
}

/** The text of a word. For `"$(cat <<EOF … EOF)"`, that of the here-document. */
function outputOf(script: string, word: Word): ShellText {
  const [part, other] = (word.parts ?? []).flatMap((each) =>
    each.type === "DoubleQuoted" ? [...each.parts] : [each],
  );
  const [statement] = part?.type === "CommandExpansion" && !other ? (part.script?.commands ?? []) : [];
  const inner = statement?.command.type === "Command" ? printedBy(script, statement.command) : undefined;
  return inner ?? ShellText.ofWord(script, word);
}

/** What `-d @-` reads. */
function inputOf({ script, command, upstream }: ShellCommand): ShellText | undefined {
  return redirectedInto(script, command) ?? (upstream && printedBy(script, upstream));
}

function redirectedInto(script: string, { redirects }: Command): ShellText | undefined {
  const input = redirects.findLast(({ type }) => type !== "Redirect");
  if (input?.type === "HereDoc") return ShellText.ofHereDocument(script, input);
  return input?.target && ShellText.ofWord(script, input.target);
}

function printedBy(script: string, command: Command): ShellText | undefined {
  const [name, ...rest] = wordsOf(command);
  if (name?.value === "cat") return redirectedInto(script, command);
  if (name?.value === "printf") return ShellText.ofPrintf(script, rest);
  const [word, other] = rest.filter(({ value }) => value !== "-n");
  return name?.value === "echo" && word && !other ? ShellText.ofWord(script, word) : undefined;
}

/** A body is JSON if the request says so or, where it says nothing, if the body starts like JSON. */
function languageOf(text: string, contentType: string): "json" | "yaml" | undefined {
  if (text.trim() === EXPANSION) return "json";
  if (text.startsWith("@") || text.trim() === "") return undefined;
  if (/yaml/i.test(contentType)) return "yaml";
  if (OPENS_AS_JSON.test(text)) return OTHER_FORMAT.test(contentType) ? undefined : "json";
  return /json/i.test(contentType) && !STANDS_FOR_A_BODY.test(text) ? "json" : undefined;
}
