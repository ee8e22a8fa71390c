import { memoised } from "../../basics/collections.js";
import { curlRequests } from "../../data/code/curl.js";
import type { Source, Span } from "../../findings/source.js";
import type { Fence } from "../../markdown/types.js";
import type { HttpRole } from "../../schema/types.js";
import { blocksOf } from "../marked.js";

export interface NamedRequest {
  readonly method: string;
  readonly url: string;
}

/** What a doc says that a JSON value is the body of. */
export interface SaidBody extends NamedRequest {
  readonly role: HttpRole;
  /** Undefined for a request, and for a response whose status is not given. */
  readonly status?: string | undefined;
  /** Whether its own fence says so. Otherwise it is inferred from the text above. */
  readonly isInFence: boolean;
}

/** Where a value stands in its doc. */
export interface BodyPosition {
  readonly fence: Fence;
  /** In the fence's body. */
  readonly start: number;
  /** The end of the value before it in the fence, or 0. */
  readonly previousEnd: number;
  /** The fence's info string, the sentence before it, and the heading above it: the nearest first. */
  readonly labels: readonly string[];
}

/** At the start of a line, after any markup: `### POST /kilns`, `**GET** /kilns/{id}`. */
const REQUEST_LINE =
  /^[ \t#>*_`|/-]{0,20}(GET|POST|PUT|PATCH|DELETE|OPTIONS|QUERY)[ \t*_`|]{1,20}((?:https?:\/\/|[/{$<])[^\s`*|)]*)/gm;
const STATUS_LINE = /^[ \t#<>/]{0,20}(?:HTTP\/[\d.]+ +|Status: *)?([1-5]\d\d)(?: [A-Z][\w '-]*)?[ \t]*\r?$/gm;
const HEADING = /^#{1,6}[ \t].*$/gm;
const PART_OF_AN_OPERATION =
  /request|response|example|body|payload|param|header|status|error|result|return|\b[1-5]\d\d\b/i;
const STATUS_IN_WORDS = /(?<![\w./-])([2-5]\d\d)(?![\w/-]|\.\d)/;
const SAYS_RESPONSE = /\b(?:respon[sd]|returns?\b|repl(?:y|ies)|answers?\b|results?\b|output|gives\b)/i;
const SAYS_REQUEST = /\b(?:request|body|payload|send)/i;
const SAYS_FAILURE = /\b(?:error|fail|invalid|unauthori|forbidden|not found|reject)/i;
const HEADER_LINE = /^[\w-]+: .*/gm;

interface RequestMention extends NamedRequest {
  readonly span: Span;
  readonly isCurl: boolean;
}

/** The body that a value is, by the request line, `curl` command or status line before it. */
export function bodySaidAt(
  doc: Source,
  { fence, start, previousEnd, labels }: BodyPosition,
): SaidBody | undefined {
  const own = requestsInFence(fence).findLast(({ span }) => span.start < start);
  const request = own ?? requestAbove(doc, fence.opening.start);
  if (request === undefined) return undefined;
  const { method, url } = request;
  if (own && start < own.span.end) return { method, url, role: "request", isInFence: true };
  const between = fence.body.text.slice(Math.max(previousEnd, own?.span.end ?? 0), start);
  const status = [...between.matchAll(STATUS_LINE)].at(-1)?.[1];
  if (status !== undefined) return { method, url, role: "response", status, isInFence: true };
  if (own === undefined) return inWords(request, labels);
  // What follows a request's own body, or a request that has none, is its answer.
  const isAnswer =
    own.isCurl ||
    method === "GET" ||
    previousEnd > own.span.start ||
    SAYS_RESPONSE.test(between.replace(HEADER_LINE, ""));
  return { method, url, role: isAnswer ? "response" : "request", isInFence: !isAnswer };
}

function inWords({ method, url }: NamedRequest, labels: readonly string[]): SaidBody | undefined {
  const common = { method, url, isInFence: false };
  for (const label of labels) {
    const status = STATUS_IN_WORDS.exec(label)?.[1];
    if (status !== undefined) return { ...common, role: "response", status };
    if (SAYS_FAILURE.test(label)) return undefined;
    if (SAYS_RESPONSE.test(label)) return { ...common, role: "response" };
    if (SAYS_REQUEST.test(label)) return { ...common, role: "request" };
  }
  return undefined;
}

/** The last request above a fence, unless a heading about something else stands between them. */
function requestAbove(doc: Source, offset: number): NamedRequest | undefined {
  const { requests, otherHeadings } = outlineOf(doc);
  const last = requests.findLast(({ start }) => start < offset);
  return last && !otherHeadings.some((start) => last.start < start && start < offset)
    ? last.request
    : undefined;
}

const outlineOf = memoised((doc: Source) => {
  const { marked, unmarked } = blocksOf(doc);
  const fences = [...marked.flatMap(({ fence }) => fence ?? []), ...unmarked];
  const isInProse = (offset: number): boolean =>
    !fences.some(({ layout: { inside } }) => inside.start <= offset && offset < inside.end);
  const requests = [
    ...requestLinesIn(doc.text)
      .map((request) => ({ request, start: request.span.start }))
      .filter(({ start }) => isInProse(start)),
    ...fences.flatMap((fence) =>
      requestsInFence(fence).map((request) => ({ request, start: fence.opening.start })),
    ),
  ];
  const otherHeadings = [...doc.text.matchAll(HEADING)]
    .filter(({ 0: heading, index }) => !PART_OF_AN_OPERATION.test(heading) && isInProse(index))
    .map(({ index }) => index);
  return { requests: requests.sort((left, right) => left.start - right.start), otherHeadings };
});

const requestsInFence = memoised(({ body: { text } }: Fence): RequestMention[] => {
  // A command whose address cannot be read still ends the request before it.
  const commands = curlRequests(text).map(({ method, url = "", span }) => ({
    method,
    url,
    span,
    isCurl: true,
  }));
  return [...requestLinesIn(text), ...commands].sort((left, right) => left.span.start - right.span.start);
});

function requestLinesIn(text: string): RequestMention[] {
  return [...text.matchAll(REQUEST_LINE)].map(({ 0: line, 1: method = "", 2: url = "", index }) => ({
    method,
    url,
    span: { start: index, end: index + line.length },
    isCurl: false,
  }));
}
