import path from "node:path";
import { memoised } from "../../basics/collections.js";
import { blocksOf } from "../../blocks/marked.js";
import { type Finding, findingIn } from "../../findings/finding.js";
import { CONFIG_FILE, type Config } from "../../project/config.js";
import { exclusionMatcher, globMatcher } from "../../project/globs.js";
import { withoutOwnOutput } from "../../project/listing.js";
import type { Project } from "../../project/project.js";
import { sourceIn } from "../../project/store.js";

const matchersOf = memoised(({ docs }: Config) => ({
  isMatched: globMatcher(docs),
  isExcluded: exclusionMatcher(docs),
}));

export function matchesDocGlobs({ config }: Project, file: string): boolean {
  return matchersOf(config).isMatched(file);
}

/** Starts the search for docs that the globs miss, and returns the function that gives a warning for each. */
export async function startOutsideSearch(project: Project): Promise<() => Promise<Finding[]>> {
  if (project.config.severity["doc-unlisted"] === "off") return async () => [];
  const { mayHoldMarkers, startMarkerSearch } = await import("../../project/marker-search.js");
  const search = startMarkerSearch(project.disk);
  return async () => {
    const docs = new Set(project.docFiles);
    const saved = await search((files) =>
      withoutOwnOutput(
        files.filter((file) => !docs.has(file) && isMissedByGlobs(project, file)),
        project,
      ),
    );
    const unsaved = project.store.unsavedFiles?.filter(mayHoldMarkers) ?? [];
    return unlistedDocs(project, [...new Set([...saved, ...unsaved])]);
  };
}

/** A warning for each of these files that has markers, although a plain `verify` does not read it. */
export function unlistedDocs(project: Project, files: readonly string[]): Finding[] {
  const missed = files.filter((file) => isMissedByGlobs(project, file) && !isInOtherProject(project, file));
  const findings = withoutOwnOutput(missed, project).flatMap((file) => warningFor(project, file) ?? []);
  if (findings.length === 0) return [];
  // A doc that is checked through a link to it is not missed.
  const checked = new Set(project.docFiles.map((file) => project.disk.realPathOf(file)));
  return findings.filter(({ file = "" }) => !checked.has(project.disk.realPathOf(file)));
}

function isMissedByGlobs({ config }: Project, file: string): boolean {
  const { isMatched, isExcluded } = matchersOf(config);
  return !isMatched(file) && !isExcluded(file);
}

/** A folder with a config of its own, such as a package in a monorepo, checks its own docs. */
function isInOtherProject({ store }: Project, file: string): boolean {
  for (let folder = path.posix.dirname(file); folder !== "."; folder = path.posix.dirname(folder)) {
    if (sourceIn(store, `${folder}/${CONFIG_FILE}`) !== undefined) return true;
    if (folder === "/") break;
  }
  return false;
}

function warningFor({ store }: Project, file: string): Finding | undefined {
  const doc = sourceIn(store, file);
  const first = doc && blocksOf(doc).marked.find(({ marker }) => marker.kind.text !== "ignore");
  if (doc === undefined || first === undefined) return undefined;
  return findingIn(doc, {
    code: "doc-unlisted",
    span: first.marker.span,
    message: 'This doc has markers, but no glob under "docs" in the config matches it.',
    hint: `Add "${file}" to "docs", so that every run checks it. To leave it out on purpose, add "!${file}".`,
  });
}
