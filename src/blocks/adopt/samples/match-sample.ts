import { isMarkdownFile } from "../../../basics/paths.js";
import type { DataDocument } from "../../../data/document.js";
import { languageOfName, readSample } from "../../../data/file.js";
import { partsAt } from "../../../data/hand-written.js";
import { isContainer, isJsonObject, type Json, memberOf } from "../../../data/json.js";
import { isPlaceholder } from "../../../data/placeholders.js";
import type { Source } from "../../../findings/source.js";
import { canJudgeSome } from "../../../schema/check.js";
import { isWholeSchema, wholeSchemaAround } from "../../../schema/entries.js";
import { shapeOf } from "../../../schema/shape-of.js";
import { shortName } from "../../../schema/target.js";
import type { SchemaNode } from "../../../schema/types.js";
import { readSampleFile } from "../../sample.js";
import { STRONG } from "../candidates.js";
import { evidenceFor } from "../evidence.js";
import { hintsIn, hintsOfNode, labelOf, nameAgreement } from "../hints.js";
import { type DataMatch, matchData, type Schemas } from "../match-data.js";
import { previewCheck } from "../preview.js";
import { looksLikeSchema, META_SCHEMA } from "../selections.js";
import { hasOwnExtension, purposeOf, type SamplePurpose } from "./paths.js";

/** The least support for a file that nothing but its keys ties to a schema. */
const ENOUGH_IN: Record<SamplePurpose, number> = { shown: 1.5, wrong: 2, test: 2.5, unknown: 2.5 };
const LEAST_SHARE = 0.7;
/** The least share of its keys that a schema must know when the file's place speaks for that schema. */
const LEAST_SHARE_IF_EXPECTED = 0.5;

const FEWEST_OF_A_TEMPLATE = 3;

/** A file of data that no entry of the config covers. */
export interface LooseFile {
  readonly source: Source;
  readonly file: string;
  readonly purpose: SamplePurpose;
  readonly documents: readonly DataDocument[];
  readonly isBroken: boolean;
  /** Whether it is a `.json` file that is broken only for a schema which does not allow comments. */
  readonly hasComments: boolean;
}

export interface SampleMatch {
  readonly loose: LooseFile;
  /** Undefined if its documents name several schemas. */
  readonly node: SchemaNode | undefined;
  /** `/*` for a list of the schema's data. */
  readonly within: string;
  readonly namesItsSchema: boolean;
  /** Whether some document has a fault, and whether all have. */
  readonly fails: boolean;
  readonly allFail: boolean;
}

/** Undefined for a page without front matter, and for a schema. */
export function readLooseFile(source: Source): LooseFile | undefined {
  const { file = "" } = source;
  const reading = readSampleFile(source, { node: undefined, isAskedFor: hasOwnExtension(file) });
  if (reading === undefined) return undefined;
  const { documents, faults } = reading;
  const isSchema = ({ value }: DataDocument): boolean =>
    looksLikeSchema(value) &&
    (memberOf(value, "properties") !== undefined ||
      (namesMetaSchema(value) && purposeOf(file) === "unknown"));
  if (documents.some(isSchema)) return undefined;
  const isBroken = faults.length > 0;
  const hasComments =
    isBroken && languageOfName(file) === "json" && readSample(source.text, "jsonc").faults.length === 0;
  return { source, file, purpose: purposeOf(file), documents, isBroken, hasComments };
}

/** The match of a file whose documents, or the items of whose list, name their schemas. */
export function matchByOwnName(loose: LooseFile, schemas: Schemas): SampleMatch | undefined {
  const within = isList(loose) ? "/*" : "";
  const parts = loose.documents.flatMap((document) => partsAt(document, within));
  const matches = parts
    .filter(({ document }) => schemas.names.match(document.value, loose.file))
    .flatMap(({ document }) => matchDocuments(loose, [document], schemas) ?? []);
  if (matches.length === 0) return undefined;
  const [node, ...others] = new Set(matches.map(({ target }) => target.node));
  const failing = matches.filter(({ named, preview }) => named?.isStale || preview.faultsIfWhole > 0);
  const isPlain = others.length === 0 && matches.length === parts.length && !matches[0]?.named?.isStale;
  return {
    loose,
    node: isPlain ? node : undefined,
    within,
    namesItsSchema: true,
    fails: failing.length > 0 || loose.isBroken,
    allFail: failing.length === matches.length,
  };
}

export function matchByKeys(loose: LooseFile, schemas: Schemas): SampleMatch | undefined {
  const match = loose.isBroken ? undefined : matchDocuments(loose, loose.documents, schemas);
  if (match === undefined || !isSure(match, loose)) return undefined;
  return heldTo(widest(match.target.node), loose, match.within);
}

/** The match with a schema that the file's name or its neighbours speak for, unless the data is plainly something else. */
export function matchAsExpected(
  loose: LooseFile,
  node: SchemaNode,
  isCertain = false,
): SampleMatch | undefined {
  if (!canJudgeSome(node)) return undefined;
  const values = loose.documents.map(({ value }) => value);
  const { keys, share, contradictions } = evidenceFor(shapeOf(node), values);
  const isAlike = keys > 0 && share >= LEAST_SHARE_IF_EXPECTED && contradictions === 0;
  const match = heldTo(node, loose, "");
  if (isAlike || match === undefined) return match;
  if (loose.purpose === "wrong") return keys > 0 || isCertain ? match : undefined;
  return isCertain && !match.fails && !isMarkdownFile(loose.file) ? match : undefined;
}

function matchDocuments(
  loose: LooseFile,
  documents: readonly DataDocument[],
  schemas: Schemas,
): DataMatch | undefined {
  const around = {
    file: loose.file,
    heading: "",
    leadIn: "",
    info: "",
    body: "",
    introduction: "",
    page: "",
  };
  const shown = { documents, whole: undefined, around, isBroken: false, isInCode: false };
  // A file is a schema's data as a whole. One that merely holds such data somewhere is another tool's.
  return matchData(shown, schemas, (within) => within === "" || (within === "/*" && isList(loose)));
}

/** Whether a file has placeholders such as `<boolean>` to fill in. */
export function isForm({ documents }: LooseFile): boolean {
  const hasOne = (value: Json): boolean =>
    isContainer(value)
      ? Object.values(value).some(hasOne)
      : typeof value === "string" && isPlaceholder(value);
  return documents.some(({ value }) => hasOne(value));
}

/** The match of a file that gives one schema's `$id` at its top, as in a list of the extensions that it uses. */
export function matchByMention(
  loose: LooseFile,
  byId: ReadonlyMap<Json, SchemaNode>,
): SampleMatch | undefined {
  if (loose.isBroken || loose.purpose === "unknown") return undefined;
  const mentions = loose.documents.flatMap(({ value }) =>
    isJsonObject(value) ? Object.values(value).flat() : [],
  );
  const [node, other] = new Set(mentions.flatMap((each) => byId.get(each) ?? []));
  return node && other === undefined && canJudgeSome(node) ? heldTo(node, loose, "") : undefined;
}

function namesMetaSchema(value: Json): boolean {
  return META_SCHEMA.test(String(memberOf(value, "$schema")));
}

function isList({ documents }: LooseFile): boolean {
  return documents.length === 1 && Array.isArray(documents[0]?.value);
}

function isSure({ target, support, evidence, preview }: DataMatch, { purpose }: LooseFile): boolean {
  if (support < ENOUGH_IN[purpose] || (!isWholeSchema(widest(target.node)) && support < STRONG)) return false;
  if (purpose === "wrong") return true;
  if (evidence.contradictions > 0 || (preview.partial && !preview.isCutShort && support < STRONG))
    return false;
  if (preview.faults > 0 && purpose !== "shown") return support >= STRONG && evidence.share >= LEAST_SHARE;
  return evidence.share >= LEAST_SHARE || support >= STRONG;
}

/** The whole schema, if the node is one of its variants. One entry can then cover a folder of mixed variants. */
function widest(node: SchemaNode): SchemaNode {
  const whole = wholeSchemaAround(node);
  return shapeOf(whole).cases.some(({ nodes }) => nodes.includes(node)) ? whole : node;
}

/** Undefined for a template, and for a file whose `$schema` names something else. */
function heldTo(node: SchemaNode, loose: LooseFile, within: string): SampleMatch | undefined {
  const { documents, file, isBroken } = loose;
  if (documents.some((document) => namesAnother(document, node))) return undefined;
  const evidence = evidenceFor(shapeOf(node), []);
  const preview = previewCheck(node, documents, {
    docFile: file,
    body: "",
    within,
    evidence,
    isSample: true,
  });
  // A blank or two in a real file are mistakes, and `partial` excuses the placeholders of a form.
  const isTemplate = preview.standIns >= FEWEST_OF_A_TEMPLATE && preview.standIns * 2 >= preview.faults;
  if (isTemplate && !isForm(loose) && loose.purpose !== "wrong") return undefined;
  const fails = isBroken || preview.faults > 0;
  return { loose, node, within, namesItsSchema: false, fails, allFail: fails && preview.allFail };
}

function namesAnother({ value }: DataDocument, node: SchemaNode): boolean {
  const address = memberOf(value, "$schema");
  if (typeof address !== "string") return false;
  const own = [
    labelOf(hintsOfNode(wholeSchemaAround(node))),
    labelOf(hintsIn([shortName(node.document.file)])),
  ];
  if (own.some((label) => labelOf(hintsIn([address])).includes(label))) return false;
  // A schema is often published under a shorter name than its source has: `kiln` for `kiln-core`.
  const published = hintsIn([shortName(address)]);
  return nameAgreement(published, [hintsOfNode(wholeSchemaAround(node))]) < 1;
}
