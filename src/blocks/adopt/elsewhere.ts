import { type Json, memberOf } from "../../data/json.js";
import { type Hints, hintsIn, labelOf, nameAgreement } from "./hints.js";
import type { BlockContext } from "./intent.js";

/**
 * Sections of other tools' files that many docs show. Their keys (`outDir`, `name`) match many schemas by
 * chance.
 */
const FOREIGN_SECTIONS = new Set([
  "compilerOptions",
  "dependencies",
  "devDependencies",
  "peerDependencies",
  "scripts",
]);
const WORKFLOW_KEYS = ["runs-on", "uses"];
const FOREIGN_FILE =
  /^(?:package(?:-lock)?\.json|composer\.json|[jt]sconfig[\w.-]*\.json|\.(?:eslint|prettier|babel)rc.*|(?:docker-)?compose\.ya?ml|\.(?:gitlab-ci|travis|pre-commit-config)\.ya?ml|(?:launch|tasks)\.json|mkdocs\.yml|(?:cargo|pyproject|netlify|wrangler)\.toml)$/i;
const FILE_NAME = /(?<![\w.-])(?:[\w.-]{1,80}\.(?:json[c5]?|ya?ml|toml)|\.[a-z-]{1,40}rc)\b/gi;

const PAGE_OF_HISTORY =
  /(?:^|[/_. -])(?:migrat(?:e|ing|ion)|upgrad(?:e|ing)|breaking-changes|whats-new)[\w.-]*\.mdx?$|(?:^|\/)(?:migrations?|upgrading|proposals?|rf[cd]s?|[ks]eps?|enhancements|designs|adrs?|decisions|archived?|legacy|deprecated|releases|blog|versioned_docs)\//i;
const HEADING_OF_HISTORY =
  /^\W*(?:migrating|upgrading|(?:migration|upgrade) (?:from|guide)|breaking changes|change ?log|release notes)\b/i;
const LABELLED_OLD =
  /^\W*(?:before|old|previous(?:ly)?|formerly|legacy|deprecated)\b[*_]*(?:\s*$|\s*[-:,(–—]| (?:format|syntax|config\w*|version|v?\d))/i;
const OLD_IN_BRACKETS = /\((?:before|old|legacy|previous(?:ly)?)\b[^()]{0,30}\)\W*$/i;
const OPENING_COMMENT = /^\s*(?:#|\/\/)(.{0,200})/;

/**
 * Whether a section is another tool's, as `compilerOptions` or a step with `uses` is, unless a schema declares
 * that key.
 */
export function isForeignSection(
  key: string,
  values: readonly Json[],
  isKnown: (key: string) => boolean,
): boolean {
  if (FOREIGN_SECTIONS.has(key) && !isKnown(key)) return true;
  const items = values.flat();
  return WORKFLOW_KEYS.some(
    (each) => !isKnown(each) && items.some((item) => memberOf(item, each) !== undefined),
  );
}

/** Whether the only files that the author names above the block are those of well-known tools. */
export function isCalledForeign({ leadIn, info }: BlockContext): boolean {
  const files = `${leadIn} ${info}`.match(FILE_NAME) ?? [];
  return files.length > 0 && files.every((file) => FOREIGN_FILE.test(file));
}

/** Whether the page or its section is about old or proposed formats, so that failing the current schema is not drift. */
export function isAboutHistory({ file, heading }: BlockContext): boolean {
  return PAGE_OF_HISTORY.test(file) || HEADING_OF_HISTORY.test(heading);
}

/** Whether the author says that this very block is the old way. */
export function isCalledOld({ heading, leadIn, body }: BlockContext): boolean {
  const comment = OPENING_COMMENT.exec(body)?.[1] ?? "";
  return [heading, leadIn, comment].some((text) => LABELLED_OLD.test(text) || OLD_IN_BRACKETS.test(text));
}

/**
 * Whether the page is about a file that only shares a part of the schema's name. The page `kiln-templates.md`, on
 * `kiln-template.json`, is not about the schema `kilnFeature`, however alike the two formats are.
 */
export function isAboutSibling({ file, heading, leadIn, page }: BlockContext, schemaName: Hints): boolean {
  const pageName = hintsIn([file.slice(file.lastIndexOf("/") + 1)]);
  const agreement = nameAgreement(schemaName, [pageName, hintsIn([heading, leadIn])]);
  if (agreement === 0 || agreement === 1 || pageName.words.size < 2) return false;
  if (labelOf(schemaName).includes(labelOf(pageName)) || nameAgreement(schemaName, [pageName]) === 0)
    return false;
  return (page.match(FILE_NAME) ?? []).some((name) => labelOf(hintsIn([name])) === labelOf(pageName));
}
