import { appendTo } from "../../basics/collections.js";
import { Lifter } from "../../blocks/adopt/lift.js";
import type { Finding } from "../../findings/finding.js";
import { countsOf, createReport, type Report, withSeverities } from "../../findings/report.js";
import type { Source } from "../../findings/source.js";
import { byCodeUnit } from "../../findings/wording.js";
import { headingAbove } from "../../markdown/heading.js";
import type { MarkdownRenderer } from "../../markdown/renderers.js";
import { reportProgress } from "../../project/progress.js";
import type { Project } from "../../project/project.js";
import { surveyFiles } from "../../project/survey.js";
import { type FileChange, writeChanges } from "../../project/write.js";
import { likelyRenderer } from "../init/find-renderer.js";
import { type InspectionRun, startRun } from "../inspect/run.js";
import { withSecondThread } from "../inspect/second-thread/start.js";
import { configChanges } from "../new/extend-config.js";
import { verifyProject } from "../verify.js";
import { withFirstConfig } from "./first-config.js";
import { liftableChecks } from "./liftable.js";
import { type AnyMatch, type MarkedDoc, markDoc, startOf } from "./marking.js";
import { indexSchemas, type Match, matchFences } from "./match.js";
import { type ListingMatch, listingSuggestion, matchListings } from "./match-listings.js";
import { belowMarkers, placeOnDisk } from "./move-findings.js";
import { type SamplesSuggestion, suggestSamples, withSamples } from "./samples.js";
import { type Suggestion, suggestionOf } from "./suggestion.js";

export interface AdoptOptions {
  readonly write?: boolean | undefined;
  /** Make each complete, valid block an example of its schema. */
  readonly lift?: boolean | undefined;
}

/** What `verify` would report with the suggestions applied. Lines are those of the files as they are on disk. */
export interface AdoptReport extends Report {
  suggestions: Suggestion[];
  sampleSuggestions: SamplesSuggestion[];
  /** Whether `--write` creates or extends the config. */
  savesConfig: boolean;
  written: string[];
}

export async function adoptProject(opened: Project, options: AdoptOptions = {}): Promise<AdoptReport> {
  reportProgress("Reading the schemas");
  const { files } = surveyFiles(opened.disk);
  const project = opened.config.file ? opened : withFirstConfig(opened, files);
  const work = (): Promise<AdoptReport> => adopt(opened, startRun(project, true), files, options);
  // Lifting changes the schemas, so nothing can be worked out ahead.
  return options.lift ? work() : withSecondThread(project, project.keepsGenerated, work);
}

/** @param opened The project with its config as it is on disk. That of the run may have a first config. */
async function adopt(
  opened: Project,
  run: InspectionRun,
  files: readonly string[],
  options: AdoptOptions,
): Promise<AdoptReport> {
  const schemas = indexSchemas(run);
  const samples = suggestSamples(run, schemas, files);
  const project = withSamples(run.project, samples);
  const { matches, findings: ofMatching } = matchFences(run, schemas);
  const lifts = options.lift === true;
  const candidates = lifts ? inDocOrder([...matches, ...liftableChecks(run)]) : matches;
  const listings = matchListings(run);
  const { docs, schemaTexts } = planAdoption(run, candidates, listings.matches, lifts);
  // Schemas are written first. If the run is killed, the blocks already equal their examples, so the next run
  // marks them.
  const changes: FileChange[] = [
    ...[...schemaTexts].map(([source, after]) => changeOf(source, after)),
    ...docs.map(({ before, after }) => changeOf(before, after.text)),
  ];

  const texts = new Map(changes.map(({ file, after = "" }) => [file, after]));
  // After a timeout the loaded schemas may be half prepared, and their time is used up.
  const keepsSchemas = schemaTexts.size === 0 && !run.limit.hasStopped;
  const adopted = project.withTexts(texts, keepsSchemas ? run.project.loaded : undefined);
  const verified = await verifyProject(adopted);
  // A first config is of no use while there is nothing to check.
  const hasWork = verified.summary.checked + docs.length + samples.length > 0;
  const ofConfig = hasWork ? configChanges(opened.config, project.config) : [];
  changes.unshift(...ofConfig);
  const refusals = options.write ? writeChanges(project.disk, changes) : [];
  const isWritten = options.write === true && refusals.length === 0;
  const advised = verified.findings.map(withOwnAdvice);
  const placed = isWritten ? advised : advised.map(placeOnDisk(project, adopted, docs, schemaTexts));
  const stopped = withSeverities([...ofMatching, ...listings.findings], project.config.severity);
  return {
    ...createReport(
      [...placed, ...(isWritten ? belowMarkers(stopped, docs) : stopped), ...refusals],
      countsOf(verified),
    ),
    suggestions: docs.flatMap(({ before, insertions }) =>
      insertions.map((one) => {
        const [file, line] = [before.file as string, isWritten ? one.lineAfter : one.lineBefore];
        return "listing" in one ? listingSuggestion(one, file, line) : suggestionOf(one.proposal, file, line);
      }),
    ),
    sampleSuggestions: samples,
    savesConfig: ofConfig.length > 0,
    written: isWritten ? changes.map(({ file }) => file) : [],
  };
}

function planAdoption(
  { project, catalog, limit }: InspectionRun,
  matches: readonly Match[],
  listings: readonly ListingMatch[],
  lifts: boolean,
): { docs: MarkedDoc[]; schemaTexts: Map<Source, string> } {
  const renderer = likelyRenderer(project);
  const lifter = new Lifter(catalog);
  const lift = (match: Match): Match => ({
    ...match,
    proposal: lifter.lift(match.proposal, headingAbove(match.doc.text, match.fence)),
  });
  // Only a block that can be marked may be lifted.
  const markable = (): Match[] =>
    markDocs(matches, renderer).flatMap(({ insertions }) => insertions.filter((one) => "fence" in one));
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
  return { docs: markDocs(inDocOrder([...needed, ...listings]), renderer), schemaTexts: lifter.texts() };
}

function inDocOrder<One extends AnyMatch>(matches: One[]): One[] {
  return matches.sort(
    (left, right) => byCodeUnit(left.doc.file ?? "", right.doc.file ?? "") || startOf(left) - startOf(right),
  );
}

function markDocs(matches: readonly AnyMatch[], renderer: MarkdownRenderer): MarkedDoc[] {
  const byDoc = new Map<Source, AnyMatch[]>();
  for (const match of matches) appendTo(byDoc, match.doc, match);
  return [...byDoc]
    .map(([doc, own]) => markDoc(doc, own, renderer))
    .filter(({ insertions }) => insertions.length > 0);
}

function changeOf({ file, text }: Source, after: string): FileChange {
  return { file: file as string, before: text, after };
}

/** The usual hint is to run `adopt`, which would send the user round in a circle. */
function withOwnAdvice(finding: Finding): Finding {
  if (finding.code !== "nothing-checked" || !finding.hint.includes("schemark adopt")) return finding;
  return {
    ...finding,
    hint: "Put `<!-- schemark:check NAME -->` above a block that shows the data of a schema.",
  };
}
