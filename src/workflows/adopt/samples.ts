import type { SamplesEntry } from "../../../generated/types/schemark-config.js";
import { appendTo } from "../../basics/collections.js";
import type { Schemas } from "../../blocks/adopt/match-data.js";
import { type LooseFile, readLooseFile } from "../../blocks/adopt/samples/match-sample.js";
import {
  proposeSamples,
  SampleMatcher,
  type SampleProposal,
} from "../../blocks/adopt/samples/match-samples.js";
import { mayBeSample } from "../../blocks/adopt/samples/paths.js";
import type { JsonObject } from "../../data/json.js";
import { patchData } from "../../data/patch.js";
import { Source } from "../../findings/source.js";
import { CONFIG_FILE, configFrom } from "../../project/config.js";
import { exclusionMatcher } from "../../project/globs.js";
import { withoutOwnOutput } from "../../project/listing.js";
import { Project } from "../../project/project.js";
import { sourceIn } from "../../project/store.js";
import { newConfigText } from "../init/survey-project.js";
import type { InspectionRun } from "../inspect/run.js";
import { generatedSetting } from "./first-config.js";
import { SampleGlobs } from "./sample-globs.js";

/** A larger file is a data set or a dump, and would slow every run. */
const LONGEST_SAMPLE = 1_000_000;

export interface SamplesSuggestion {
  /** What to add to the config's `samples`. */
  entry: SamplesEntry;
  files: string[];
}

/** The entries for those of a repository's files that hold a schema's data, and that nothing checks yet. */
export function suggestSamples(
  { project, limit }: InspectionRun,
  schemas: Schemas,
  files: readonly string[],
): SamplesSuggestion[] {
  const sizeOf = ({ source }: LooseFile): number => source.text.length + project.schemas.weight;
  const loose = limit
    .map(looseSources(project, files), { run: (source) => readLooseFile(source) ?? [], stopped: () => [] })
    .flat();
  if (loose.length === 0) return [];
  const matcher = new SampleMatcher(project.schemas.wholeSchemas(), schemas);
  const alone = limit.map(loose, {
    step: "Matching sample",
    run: (each) => matcher.alone(each),
    stopped: () => undefined,
    sizeOf,
  });
  const rest = loose.filter((_, index) => alone[index] === undefined);
  const joined = limit.map(rest, {
    run: (each) => matcher.byNeighbours(each),
    stopped: () => undefined,
    sizeOf,
  });
  return entriesFor(proposeSamples([...alone, ...joined].filter((match) => match !== undefined)), files);
}

/** The project with more entries under `samples`. The rest of its config stays as it is written. */
export function withSamples(project: Project, suggestions: readonly SamplesSuggestion[]): Project {
  if (suggestions.length === 0) return project;
  const { config, disk, store, loaded } = project;
  const samples = [...config.samples, ...suggestions.map(({ entry }) => entry)] as unknown as JsonObject[];
  const { source, data } = config.file ?? {};
  const text = source
    ? patchData(source.text, "jsonc", { ...(data?.value as JsonObject), samples }, source.file)
    : newConfigText({ ...generatedSetting(project), samples });
  const extended = configFrom(config.root, new Source(text, source?.file ?? CONFIG_FILE));
  // The loaded schemas know their version rules by identity.
  return new Project({ ...extended, versions: config.versions }, disk, store, loaded);
}

function looseSources(project: Project, files: readonly string[]): Source[] {
  const { config, store } = project;
  const taken = new Set([config.file?.source.file, ...project.schemas.allFiles, ...project.sampleFiles]);
  // A `!` glob is how a user says that a file is no sample.
  const isDeclined = exclusionMatcher(config.samples.flatMap((entry) => entry.files));
  const candidates = files.filter((file) => mayBeSample(file) && !taken.has(file) && !isDeclined(file));
  return withoutOwnOutput(candidates, project)
    .flatMap((file) => sourceIn(store, file) ?? [])
    .filter(({ text }) => text.length <= LONGEST_SAMPLE);
}

function entriesFor(proposals: readonly SampleProposal[], allFiles: readonly string[]): SamplesSuggestion[] {
  const groups = new Map<string, SampleProposal[]>();
  for (const each of proposals)
    appendTo(groups, JSON.stringify([each.schema, each.within, each.invalid, each.partial]), each);
  const sampleGlobs = new SampleGlobs(proposals.length > 0 ? allFiles : []);
  return Array.from(groups.values(), (group) => {
    const { schema, within, invalid, partial } = group[0] as SampleProposal;
    const files = group.map(({ file }) => file).sort();
    const [glob, ...more] = sampleGlobs.covering(files) as [string, ...string[]];
    const entry: SamplesEntry = {
      files: more.length === 0 ? glob : [glob, ...more],
      ...(schema !== undefined && { schema }),
      ...(within !== "" && { within }),
      ...(partial && { partial }),
      ...(invalid && { invalid }),
    };
    return { entry, files };
  });
}
