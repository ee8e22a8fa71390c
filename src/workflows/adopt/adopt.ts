import { appendTo } from "../../basics/collections.js";
import { Lifter } from "../../blocks/adopt/lift.js";
import { markerWords, type Proposal } from "../../blocks/adopt/proposal.js";
import { type Finding, findingIn } from "../../findings/finding.js";
import { createReport, type Report, withSeverities } from "../../findings/report.js";
import type { Source } from "../../findings/source.js";
import { byCodeUnit, counted } from "../../findings/wording.js";
import { headingAbove } from "../../markdown/heading.js";
import type { Project } from "../../project/project.js";
import { type FileChange, writeChanges } from "../../project/write.js";
import { targetOf } from "../../schema/target.js";
import { type Run, startRun } from "../inspect/run.js";
import { verifyProject } from "../verify.js";
import { liftableChecks } from "./liftable.js";
import { type MarkedDoc, markDoc, withoutMarkers } from "./marking.js";
import { type Match, matchFences } from "./match.js";

export interface AdoptOptions {
  readonly write?: boolean | undefined;
  /** Make each complete, valid block an example of its schema. */
  readonly lift?: boolean | undefined;
  readonly onProgress?: (step: string) => void;
}

export interface Suggestion {
  file: string;
  /** That of the opening fence. */
  line: number;
  /** The marker without the comment around it. */
  marker: string;
  target: string;
  confidence: number;
  /** Set when `generate` will overwrite some of the block, or it fails a newer version of its schema. */
  warning?: string;
  /** Set when the block is added to its schema's examples. */
  lifted?: true;
}

/** What `verify` would report with the suggestions in place, at the places that the files on disk have. */
export interface AdoptReport extends Report {
  suggestions: Suggestion[];
  written: string[];
}

export async function adoptProject(project: Project, options: AdoptOptions = {}): Promise<AdoptReport> {
  const run = startRun(project, true);
  const { matches, findings: ofMatching } = matchFences(run, options.onProgress);
  const lifts = options.lift === true;
  const { docs, schemaTexts } = planAdoption(
    run,
    lifts ? inDocOrder([...matches, ...liftableChecks(run)]) : matches,
    lifts,
  );
  // Schemas go first: a run that is killed leaves blocks that equal their examples, which the next run marks.
  const changes = [
    ...[...schemaTexts].map(([source, after]) => changeOf(source, after)),
    ...docs.map(({ before, after }) => changeOf(before, after.text)),
  ];

  options.onProgress?.("Checking the blocks");
  const adopted = project.withTexts(new Map(changes.map(({ file, after }) => [file, after])));
  const { findings, summary } = await verifyProject(adopted);
  const refusals = options.write ? writeChanges(project.disk, changes) : [];
  const isWritten = options.write === true && refusals.length === 0;
  const advised = findings.map(withOwnAdvice);
  const placed = isWritten ? advised : advised.map(onDisk(project, adopted, docs, schemaTexts));
  const { errors: _errors, warnings: _warnings, ...counts } = summary;
  const stopped = withSeverities(ofMatching, project.config.severity);
  return {
    ...createReport([...placed, ...(isWritten ? belowMarkers(stopped, docs) : stopped), ...refusals], counts),
    suggestions: docs.flatMap(({ before, insertions }) =>
      insertions.map(({ proposal, lineBefore, lineAfter }) =>
        suggestionOf(proposal, before.file as string, isWritten ? lineAfter : lineBefore),
      ),
    ),
    written: isWritten ? changes.map(({ file }) => file) : [],
  };
}

function planAdoption(
  { catalog, limit }: Run,
  matches: readonly Match[],
  lifts: boolean,
): { docs: MarkedDoc[]; schemaTexts: Map<Source, string> } {
  const lifter = new Lifter(catalog);
  const lift = (match: Match): Match => ({
    ...match,
    proposal: lifter.lift(match.proposal, headingAbove(match.doc.text, match.fence)),
  });
  // Only a block that can be marked may be lifted.
  const markable = (): Match[] => markDocs(matches).flatMap(({ insertions }) => insertions);
  const settled = lifts
    ? limit.map(markable(), {
        run: lift,
        stopped: (match) => match,
        sizeOf: ({ fence }) => fence.body.text.length,
      })
    : matches;
  const needed = settled.filter(
    ({ proposal }) => !proposal.isOnlyForLifting || proposal.marking.kind === "example",
  );
  return { docs: markDocs(needed), schemaTexts: lifter.texts() };
}

function inDocOrder(matches: Match[]): Match[] {
  return matches.sort(
    (left, right) =>
      byCodeUnit(left.doc.file ?? "", right.doc.file ?? "") ||
      left.fence.opening.start - right.fence.opening.start,
  );
}

function markDocs(matches: readonly Match[]): MarkedDoc[] {
  const byDoc = new Map<Source, Match[]>();
  for (const match of matches) appendTo(byDoc, match.doc, match);
  return [...byDoc].map(([doc, own]) => markDoc(doc, own)).filter(({ insertions }) => insertions.length > 0);
}

function changeOf({ file, text }: Source, after: string): FileChange & { after: string } {
  return { file: file as string, before: text, after };
}

function suggestionOf(proposal: Proposal, file: string, line: number): Suggestion {
  const { node, confidence, marking, failedSuccessor } = proposal;
  const suggestion = {
    file,
    line,
    marker: `schemark:${markerWords(proposal)}`,
    target: targetOf(node),
    confidence,
  };
  if (marking.kind === "check") {
    if (failedSuccessor === undefined) return suggestion;
    const warning = `This block fails the newer ${targetOf(failedSuccessor)}. If the page is about that version, make it the target.`;
    return { ...suggestion, warning };
  }
  if (marking.isLifted) return { ...suggestion, lifted: true };
  if (marking.differing === 0) return suggestion;
  const warning = `This block differs from the example in ${counted(marking.differing, "value")}, which \`schemark generate\` will overwrite. Use \`check\` if it differs on purpose.`;
  return { ...suggestion, warning };
}

/** `verify` would send the user back here. */
function withOwnAdvice(finding: Finding): Finding {
  if (finding.code !== "nothing-checked" || !finding.hint.includes("schemark adopt")) return finding;
  return {
    ...finding,
    hint: "Put `<!-- schemark:check NAME -->` above a block that shows the data of a schema.",
  };
}

/** Takes findings in the adopted project back to the files as they are. */
function onDisk(
  project: Project,
  adopted: Project,
  docs: readonly MarkedDoc[],
  schemaTexts: ReadonlyMap<Source, string>,
): (finding: Finding) => Finding {
  const docByFile = new Map(docs.map((doc) => [doc.before.file, doc]));
  const lifted = new Set([...schemaTexts.keys()].map(({ file }) => file));
  return (finding) => {
    const doc = docByFile.get(finding.file);
    if (doc !== undefined) return withoutMarkers(finding, doc);
    return lifted.has(finding.file) ? withoutLifted(finding, project, adopted) : finding;
  };
}

function withoutLifted(finding: Finding, project: Project, adopted: Project): Finding {
  const { file = "", pointer } = finding;
  const [before, after] = [project, adopted].map(({ schemas }) => schemas.registry.load(file)?.text);
  if (pointer === undefined || before === undefined || after === undefined) return finding;
  const key = after.source.positionAt(after.data.locate(pointer, "key").start);
  const part = key.line === finding.line && key.column === finding.column ? "key" : "value";
  return findingIn(before.source, { ...finding, span: before.data.locate(pointer, part) });
}

/** Moves findings in the docs as they were to their lines among the new markers. */
function belowMarkers(findings: readonly Finding[], docs: readonly MarkedDoc[]): Finding[] {
  return findings.map((finding) => {
    const { file, line = 1, endLine = line } = finding;
    const insertions = docs.find(({ before }) => before.file === file)?.insertions;
    const above = insertions?.findLast(({ lineBefore }) => lineBefore <= line);
    const shift = above ? above.lineAfter - above.lineBefore : 0;
    return { ...finding, line: line + shift, endLine: endLine + shift };
  });
}
