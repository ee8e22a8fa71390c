import { blocksOf } from "../../../blocks/marked.js";
import { type Finding, findingIn } from "../../../findings/finding.js";
import type { Source, Span } from "../../../findings/source.js";
import type { Project } from "../../../project/project.js";
import { sourceIn } from "../../../project/store.js";
import { namePattern, versionPattern } from "../../../schema/version.js";
import { templateFilesOf } from "../base-comparison.js";
import { isVersion, withoutPrefix } from "../numbering.js";
import type { Renaming } from "./renaming.js";

const LONE_NUMBER = /^\d+$/;
/** The end of another thing's name, as in `invoice/1.0.0`, `left-pad@1.0.0` or `order.paid.1.0.0`. */
const ANOTHER_NAME = /(?:\w[/@]|[a-z]{2}\.)v?$/;

/** Lists where the old version still stands after a bump. It may be history or an oversight, so nothing is changed. */
export function mentionsLeft(project: Project, renaming: Renaming): Finding[] {
  const { documents, identities, ids, earlier, version } = renaming;
  const names = namePattern([...identities.keys(), ...ids.keys()].filter((name) => !isVersion(name)));
  // A bare version is reported only if it is more than one number (`2` could be anything) and the file names the
  // schema.
  const versions = versionPattern(
    earlier.filter((each) => each !== version && !LONE_NUMBER.test(withoutPrefix(each))),
  );
  const raised = [...documents].map(({ file }) => file);
  const topics = [...documents].map(({ file, registry }) => registry.families.nameOf(file).toLowerCase());
  const docs = new Set(project.docFiles);

  return [...docs, ...project.schemas.files, ...templateFilesOf(project)].flatMap((file) => {
    const source = sourceIn(project.store, file);
    if (source === undefined) return [];
    const { text } = source;
    const isOnTopic = docs.has(file)
      ? mentionsAny(`${file}\n${text}`.toLowerCase(), topics)
      : raised.includes(file);
    const named = spansOf(text, names);
    const bare = (isOnTopic ? spansOf(text, versions) : []).filter(
      ({ start }) => !ANOTHER_NAME.test(text.slice(Math.max(0, start - 4), start)),
    );
    const found = [...named, ...outside(bare, named)];
    const inProse = docs.has(file) && found.length > 0 ? outside(found, spansNotToEdit(source)) : found;
    return inProse.map((span) =>
      findingIn(source, {
        code: "version-mentioned",
        span,
        message: `${text.slice(span.start, span.end)} is still mentioned here.`,
      }),
    );
  });
}

function mentionsAny(text: string, topics: readonly string[]): boolean {
  return topics.some((topic) => text.includes(topic));
}

function spansOf(text: string, pattern: RegExp): Span[] {
  return Array.from(text.matchAll(pattern), ({ 0: found, index }) => ({
    start: index,
    end: index + found.length,
  }));
}

/** The blocks that are not searched: a generated one follows its schema, and an ignored one is old on purpose. */
function spansNotToEdit(doc: Source): Span[] {
  return blocksOf(doc)
    .marked.filter(({ marker }) => marker.kind.text !== "check")
    .map(({ fence, region, listing }) => (fence ?? region ?? listing).body)
    .map((body) => body.spanInDoc({ start: 0, end: body.text.length }));
}

/** The spans that start in none of `covers`, which do not overlap each other. */
function outside(spans: readonly Span[], covers: readonly Span[]): Span[] {
  const byStart = (left: Span, right: Span): number => left.start - right.start;
  const ordered = covers.toSorted(byStart);
  let next = 0;
  return spans.toSorted(byStart).filter(({ start }) => {
    while ((ordered[next]?.end ?? Number.POSITIVE_INFINITY) <= start) next++;
    return start < (ordered[next]?.start ?? Number.POSITIVE_INFINITY);
  });
}
