import type { Finding } from "../../findings/finding.js";
import { counted } from "../../findings/wording.js";
import { codeSpanContent, codeSpansIn } from "../../markdown/syntax/code-spans.js";
import type { PlaygroundResult } from "../playground/types.js";
import { make } from "./dom.js";

const MOST_FINDINGS_LISTED = 50;
const CONTEXT_HINT = "Give a context in the box above.";

export function summaryOf({ ok, form, findings, variant, next }: PlaygroundResult): Node[] {
  const countOf = (wanted: Finding["severity"]): number =>
    findings.filter(({ severity }) => severity === wanted).length;
  const fact = (label: string, value: string | undefined): Node[] =>
    value === undefined ? [] : [make("span", {}, `${label} `, make("code", {}, value))];
  const headline = ok ? `Valid ${form}` : `${counted(countOf("error"), "error")} in this ${form}`;
  const lesser = (["warning", "note"] as const).flatMap((severity) =>
    countOf(severity) === 0 ? [] : make("span", {}, counted(countOf(severity), severity)),
  );
  return [make("strong", {}, headline), ...lesser, ...fact("Variant", variant), ...fact("Next step", next)];
}

export function findingItems(findings: readonly Finding[], onSelect: (finding: Finding) => void): Node[] {
  const items = findings.slice(0, MOST_FINDINGS_LISTED).map((finding) => itemOf(finding, onSelect));
  if (items.length === findings.length) return items;
  return [...items, make("li", {}, `These are the first ${items.length} of ${findings.length} findings.`)];
}

export function asksForContext({ hint }: Finding): boolean {
  return hint.includes("--context");
}

function itemOf(finding: Finding, onSelect: (finding: Finding) => void): HTMLElement {
  const { line, column, severity, code, message, hint } = finding;
  const place = make("button", { type: "button", hidden: line === undefined }, `Line ${line}:${column}`);
  place.addEventListener("click", () => onSelect(finding));
  const head = make("p", { className: "finding-head" }, place, make("span", {}, `${severity} · ${code}`));
  const remedy = withCode(asksForContext(finding) ? CONTEXT_HINT : hint);
  return make(
    "li",
    { className: severity },
    head,
    make("p", {}, ...withCode(message)),
    make("p", { className: "finding-hint" }, ...remedy),
  );
}

function withCode(sentence: string): (Node | string)[] {
  const pieces: (Node | string)[] = [];
  let done = 0;
  for (const { start, end } of codeSpansIn(sentence, "literal")) {
    pieces.push(sentence.slice(done, start), make("code", {}, codeSpanContent(sentence.slice(start, end))));
    done = end;
  }
  return [...pieces, sentence.slice(done)];
}
