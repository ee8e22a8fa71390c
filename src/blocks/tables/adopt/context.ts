import { memoised, partitionPoint } from "../../../basics/collections.js";
import { memberOf } from "../../../data/json.js";
import { keysOfPointer } from "../../../data/pointer.js";
import type { Source } from "../../../findings/source.js";
import { insideFence, scanBlocks } from "../../../markdown/scan.js";
import type { Listing } from "../../../markdown/types.js";
import {
  entryAround,
  entryWithKey,
  isWholeSchema,
  pointerInSchema,
  wholeSchemaAround,
} from "../../../schema/entries.js";
import { shortName } from "../../../schema/target.js";
import type { SchemaEntry, SchemaNode } from "../../../schema/types.js";
import { type Hints, hintsIn, hintsOfNode, nameAgreement } from "../../adopt/hints.js";
import { folderPrefixOf } from "../../adopt/samples/paths.js";
import { rowsOf } from "../listing.js";
import { branchesAround, siblingsOf, tagsOf } from "./branches.js";

const HEADING = /^(#{1,6})[ \t]+(.{1,200})/gm;
/** A line in bold serves as a heading. */
const BOLD_LINE = /^(\*\*|__)([^*\n]{1,60})\1:?$/;
const LINK_TARGET = /\]\([^()]*\)|\{#.*\}|<[^<>]*>/g;
const LINKED_FILE = /\]\((?:[^()\s]*\/)?([^()\s/]+\.(?:json|ya?ml))\)/g;
const PRERELEASE = /^\d+(?:alpha|beta)/;
const LONGEST_CAPTION = 50;
const LONGEST_LEAD = 2000;
const LONGEST_INTRODUCTION = 300;
/** Words of a heading that would suit any table. */
const GENERAL_WORDS = new Set(
  `field propertie property object option definition attribute parameter body detail overview summary reference
  description required optional available supported table structure of and to for in`.split(/\s+/),
);
const NAME_OF_DOC = /([^/]+?)(?:\/(?:_?index|readme))?\.\w+$/i;
const ANNOUNCES_A_SELECTION =
  /\b(?:some|common(?:ly)?|most|main|important|relevant|notable|additional|new|selected|excerpt|such as|for example|e\.g)\b/i;
/** A heading, a sentence that ends in a colon, or one that points at what comes next. */
const LEADS_IN = /[^.\s]\s*$|\b(?:following|below|here|these|table|list(?:s|ed)?)\b/i;
const OUTSIDE_THE_BODY =
  /\b(?:query[- ]?(?:string|param)|(?:path|ur[il]|filter|sort) param|(?:http|request|response) header)|^headers?$/im;

/** The text around a table or list. */
export interface ListingContext {
  readonly heading: Hints;
  /** The paragraph right above. */
  readonly introduction: Hints;
  /** The doc's path and the headings further out. */
  readonly page: Hints;
  readonly folder: string;
  /** The letters of the doc's name, without the ending of a plural. */
  readonly name: string;
  /** The letters of the doc's name and of each heading above. */
  readonly subjects: ReadonlySet<string>;
  /** The name of the one data file that is linked between the heading and the table. */
  readonly linkedFile: string | undefined;
  readonly announcesSelection: boolean;
  /** Set if it lists a request's parameters or headers: a word that a schema of those would have in its name. */
  readonly outsideBody: string | undefined;
}

const headingsOf = memoised(({ text }: Source) => {
  const isInFence = insideFence(scanBlocks(text, false));
  return Array.from(text.matchAll(HEADING))
    .filter(({ index }) => !isInFence(index))
    .map(({ index, 1: marks = "", 2: title = "" }) => ({
      start: index,
      level: marks.length,
      title: title.replace(LINK_TARGET, " "),
    }));
});

/** Whether some heading of the doc has each word of a key, as "Shelf widths" has those of `shelfWidth`. */
export function hasHeadingFor(doc: Source, key: string): boolean {
  const name = hintsIn([key]);
  return hintsOfHeadings(doc).some((heading) => nameAgreement(name, [heading]) === 1);
}

const hintsOfHeadings = memoised((doc: Source) => headingsOf(doc).map(({ title }) => hintsIn([title])));

function namesASubject(title: string): boolean {
  return [...hintsIn([title]).words].some((word) => !GENERAL_WORDS.has(word));
}

export function contextOf(doc: Source, listing: Listing): ListingContext {
  const { span } = listing;
  const all = headingsOf(doc);
  const open: typeof all = [];
  for (const heading of all
    .slice(
      0,
      partitionPoint(all, ({ start }) => start < span.start),
    )
    .reverse())
    if (heading.level < (open.at(-1)?.level ?? Infinity)) open.push(heading);
  const above = doc.text.slice(Math.max(0, span.start - LONGEST_INTRODUCTION), span.start).trimEnd();
  const introduction = (above.split(/\n\s*\n/).at(-1) ?? "").replace(LINK_TARGET, " ");
  const inBold = BOLD_LINE.exec(introduction.trim())?.[2] ?? [];
  const docName = NAME_OF_DOC.exec(doc.file ?? "")?.[1] ?? "";
  const titles = [inBold, open.map(({ title }) => title), open.at(-1)?.level === 1 ? [] : docName].flat();
  // A heading such as "Properties" is read with the one above it, or else with the name of the doc.
  const count = titles.findIndex(namesASubject) + 1;
  const [nearest, outer] = [titles.slice(0, count), titles.slice(count)];
  const header = listing.kind === "table" ? rowsOf(listing)[0]?.cells[0]?.text : undefined;
  const outsideBody = OUTSIDE_THE_BODY.exec(
    `${header ?? ""}\n${titles[0] ?? ""}\n${introduction.length <= LONGEST_CAPTION ? introduction : ""}`,
  )?.[0];
  const lead = doc.text.slice(Math.max(open[0]?.start ?? 0, span.start - LONGEST_LEAD), span.start);
  const [linkedFile, second] = new Set(Array.from(lead.matchAll(LINKED_FILE), (match) => match[1]));
  return {
    linkedFile: second === undefined ? linkedFile : undefined,
    outsideBody: outsideBody && /param|quer|head/i.exec(outsideBody)?.[0].toLowerCase(),
    heading: hintsIn(nearest),
    introduction: hintsIn([
      introduction,
      namedFirstUnder(doc, open.find(({ title }) => namesASubject(title))?.start, span.start),
    ]),
    page: hintsIn([doc.file ?? "", ...outer]),
    folder: folderPrefixOf(doc.file ?? ""),
    name: singular(lettersOf(docName)),
    subjects: new Set([docName, ...titles].map(lettersOf)),
    announcesSelection: announcesSelection(introduction),
  };
}

/** The first word in code under a heading, which is often the key of what the heading calls by its full name. */
function namedFirstUnder({ text }: Source, heading: number | undefined, end: number): string {
  if (heading === undefined) return "";
  return /`([\w.-]+)`/.exec(text.slice(heading, Math.min(end, heading + LONGEST_INTRODUCTION)))?.[1] ?? "";
}

export function announcesSelection(paragraph: string): boolean {
  const sentence = paragraph.split(/\.\s|\n\s*[-*+] /).at(-1) ?? "";
  return ANNOUNCES_A_SELECTION.test(sentence) && LEADS_IN.test(sentence);
}

export const nameOf = memoised((node: SchemaNode) => {
  const title = memberOf(node.value, "title");
  const file = shortName(node.document.file) + (entryAround(node)?.key ?? "");
  const keys = keysOfPointer(pointerInSchema(node));
  const tags = branchesAround(node).flatMap(tagsOf);
  // Letters only, since a file may be named `taskrunstarted.json`.
  const letters = [file, ...keys, ...tags, typeof title === "string" ? title : ""]
    .join(" ")
    .toLowerCase()
    .replace(/[-_]/g, "");
  // A pattern is no name, so the value of a map goes by the name of the map.
  const named = node.parent?.pointer.endsWith("/patternProperties") ? node.parent.parent : undefined;
  // A file that is named by its version alone goes by its folder.
  const whole = hintsOfNode(wholeSchemaAround(node));
  const ofFile = hintsIn([file]);
  return {
    own: hintsOfNode(named ?? node),
    file: ofFile.words.size > 0 ? ofFile : whole,
    schema: singular([...whole.words].join("")),
    letters,
  };
});

/** From 0 to 1: how far the text around a table speaks of this part of a schema. */
export function agreement(node: SchemaNode, context: ListingContext): number {
  const { heading, introduction, page, name, linkedFile } = context;
  const { own, file, schema, letters } = nameOf(node);
  const words = [...heading.words].filter((word) => !GENERAL_WORDS.has(word));
  const inPath = words.filter((word) => letters.includes(word)).length / Math.max(1, words.length);
  const isLinked =
    linkedFile !== undefined && `/${node.document.file}`.endsWith(`/${linkedFile}`) && isWholeSchema(node);
  return Math.min(
    1,
    0.3 * Number(isLinked) +
      0.5 * inPath ** 2 +
      0.25 * nameAgreement(own, [heading]) +
      0.1 * nameAgreement(own, [heading, introduction, page]) +
      0.15 * (schema === name ? 1 : nameAgreement(file, [heading, page])),
  );
}

/** Whether the page is about one branch of a schema, as `gas.md` is about `"fuel": "gas"`, and the node lies in another. */
export function isInOtherBranch(node: SchemaNode, { subjects }: ListingContext): boolean {
  const isNamed = (branch: SchemaNode): boolean => tagsOf(branch).some((tag) => subjects.has(lettersOf(tag)));
  return branchesAround(node).some(
    (branch) => tagsOf(branch).length > 0 && !isNamed(branch) && siblingsOf(branch).some(isNamed),
  );
}

/** Whether a file holds several versions of a resource, and the page is about another: the one it names, or the stored one. */
export function isInOtherVersion(node: SchemaNode, { heading, page }: ListingContext): boolean {
  const entry = entryAround(node);
  const [kind = "", version] = entry?.key.split("@") ?? [];
  if (version === undefined || entry?.version?.text !== version) return false;
  const named = [...heading.versions, ...page.versions];
  const isNamed = ({ key }: SchemaEntry): boolean =>
    key.startsWith(`${kind}@`) && hintsIn([key]).versions.some((one) => named.includes(one));
  if (node.document.entries.some(isNamed)) return !isNamed(entry);
  // The page of a version that the file no longer has describes none of them.
  if (named.some((one) => PRERELEASE.test(one))) return true;
  return (entryWithKey(node.document, kind) ?? entry) !== entry;
}

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, "");
}

/** `pottery` and `potteries` give the same. */
function singular(letters: string): string {
  return letters.replace(/(?:ies|y|s)$/, "");
}
