import { appendTo } from "../../../basics/collections.js";
import { type Json, memberOf } from "../../../data/json.js";
import { annotationsIn } from "../../../data/non-data.js";
import { wholeSchemaAround } from "../../../schema/entries.js";
import { targetOf } from "../../../schema/target.js";
import type { SchemaNode } from "../../../schema/types.js";
import { versionInPath } from "../../../schema/versions/text.js";
import { allowsComments } from "../../sample.js";
import { isNotation } from "../intent.js";
import type { Schemas } from "../match-data.js";
import { filesOfEarlierVersions, isFiledUnderOtherVersion } from "../releases.js";
import { wordsOf } from "../words.js";
import {
  isForm,
  type LooseFile,
  matchAsExpected,
  matchByKeys,
  matchByMention,
  matchByOwnName,
  type SampleMatch,
} from "./match-sample.js";
import { folderPrefixOf, isOverlay, purposeOf } from "./paths.js";

/** A folder agrees on a schema if at least this share of its matched files are that schema's. */
const AGREEMENT = 0.75;
const NOT_OF_A_NAME = /^(?:examples?|samples?|valid|invalid)$/;

/** What a file's entry under `samples` should say. */
export interface SampleProposal {
  readonly file: string;
  readonly schema: string | undefined;
  readonly within: string;
  readonly invalid: boolean;
  readonly partial: boolean;
}

/** Finds the schemas of sample files: first each by itself, and then the rest by their neighbours. */
export class SampleMatcher {
  readonly #byName = new Map<string, SchemaNode[]>();
  readonly #byId = new Map<Json, SchemaNode>();
  /** The schema of each match, under the name of its file. */
  readonly #byFileName = new Map<string, (SchemaNode | undefined)[]>();
  /** The same, under its folder. */
  readonly #inFolder = new Map<string, (SchemaNode | undefined)[]>();
  /** The same, under its folder and the one above, for a folder `invalid` that lies in or beside the valid files. */
  readonly #nearFolder = new Map<string, (SchemaNode | undefined)[]>();

  constructor(
    wholeSchemas: readonly SchemaNode[],
    private readonly schemas: Schemas,
  ) {
    // A family's name does not say which of its versions a file is for.
    const single = wholeSchemas.filter(({ document }) => !document.registry.families.memberAt(document.file));
    for (const node of single) appendTo(this.#byName, plainName(targetOf(node)), node);
    for (const node of wholeSchemas) {
      const id = memberOf(node.value, "$id");
      if (typeof id === "string" && id.includes("://")) this.#byId.set(id.replace(/#$/, ""), node);
    }
  }

  alone(loose: LooseFile): SampleMatch | undefined {
    const lenient = loose.hasComments ? this.#match({ ...loose, isBroken: false }) : undefined;
    const match = allowsComments(lenient?.node) ? lenient : this.#match(loose);
    const folder = folderPrefixOf(loose.file);
    if (match === undefined) return undefined;
    appendTo(this.#inFolder, folder, match.node);
    appendTo(this.#byFileName, loose.file.slice(folder.length), match.node);
    for (const near of new Set([folder, folderPrefixOf(folder)]))
      appendTo(this.#nearFolder, near, match.node);
    return match;
  }

  /** Call it once every file has been tried alone. */
  byNeighbours(loose: LooseFile): SampleMatch | undefined {
    return this.#byFolder(loose) ?? this.#byNamesakes(loose);
  }

  /** Each `kiln.conf.json` of a repository has the same schema. */
  #byNamesakes(loose: LooseFile): SampleMatch | undefined {
    const namesakes = this.#byFileName.get(loose.file.slice(folderPrefixOf(loose.file).length)) ?? [];
    const node = namesakes.length > 1 && !loose.isBroken ? agreedOn(namesakes) : undefined;
    return node && matchAsExpected(loose, node);
  }

  #byFolder(loose: LooseFile): SampleMatch | undefined {
    const { file, purpose, isBroken, source } = loose;
    const folder = folderPrefixOf(file);
    const neighbours =
      this.#inFolder.get(folder) ??
      (purpose === "wrong" ? this.#nearFolder.get(folderPrefixOf(folder)) : []) ??
      [];
    const node = agreedOn(neighbours);
    if (node === undefined || (purpose === "unknown" && (folder === "" || neighbours.length < 2)))
      return undefined;
    if (!isBroken) return matchAsExpected(loose, node);
    const isStrict = !isNotation(source.text) && annotationsIn(source.text, "json").length === 0;
    const isMeant = purpose === "wrong" || (purpose === "shown" && isStrict);
    return isMeant
      ? { loose, node, within: "", namesItsSchema: false, fails: true, allFail: true }
      : undefined;
  }

  #match(loose: LooseFile): SampleMatch | undefined {
    return (
      matchByOwnName(loose, this.schemas) ??
      this.#byPath(loose) ??
      matchByKeys(loose, this.schemas) ??
      matchByMention(loose, this.#byId)
    );
  }

  /** `examples/kiln/large.json` and `kiln.example.json` are expected to be a `kiln`. */
  #byPath(loose: LooseFile): SampleMatch | undefined {
    const [name = "", folder = ""] = loose.file.split("/").reverse();
    const [ofFolder, ofName] = [folder, name.replace(/\.\w+$/, "")].map((each) => {
      const [node, other] = this.#byName.get(plainName(each)) ?? [];
      return other === undefined ? node : undefined;
    });
    if (loose.isBroken) return undefined;
    const inFolder = ofFolder && matchAsExpected(loose, ofFolder, loose.purpose !== "unknown");
    const match = inFolder ?? (ofName && matchAsExpected(loose, ofName));
    // A name as common as `config` may be chance, so a fault needs the keys to agree.
    return match?.fails && loose.purpose === "unknown" ? undefined : match;
  }
}

/**
 * The entries for the matches. A file that may be wrong on purpose, but does not say so, gets none; nor does
 * one of a version that has no schema.
 */
export function proposeSamples(matches: readonly SampleMatch[]): SampleProposal[] {
  const schemasByFolder = new Map<string, Set<SchemaNode | undefined>>();
  for (const { loose, node } of matches) {
    const folder = folderPrefixOf(loose.file);
    schemasByFolder.set(folder, (schemasByFolder.get(folder) ?? new Set()).add(node));
  }
  const earlier = filesOfEarlierVersions(matches.map(({ loose }) => loose.file));
  const isOfOtherVersion = ({ loose, node, namesItsSchema, fails }: SampleMatch): boolean => {
    if (node === undefined || namesItsSchema) return false;
    if (fails && earlier.has(loose.file) && !versionInPath(node.document.file)) return true;
    const values = loose.documents.map(({ value }) => value);
    return isFiledUnderOtherVersion(loose.file, values, wholeSchemaAround(node));
  };
  return matches.flatMap((match) => {
    const { loose, node, within, namesItsSchema, fails, allFail } = match;
    const { file, purpose } = loose;
    if (isOfOtherVersion(match) || (purpose === "wrong" ? !allFail : fails && mayBeWrongOnPurpose(match)))
      return [];
    const isMixedFolder = schemasByFolder.get(folderPrefixOf(file))?.size !== 1;
    const schema = node === undefined || (namesItsSchema && isMixedFolder) ? undefined : targetOf(node);
    const invalid = purpose === "wrong";
    const partial = fails && !invalid && (isOverlay(file, node?.document.file ?? "") || isForm(loose));
    return { file, schema, within, invalid, partial };
  });
}

/** Test data, unless it is called an example and lies beside its schema. */
function mayBeWrongOnPurpose({ loose: { file, purpose }, node }: SampleMatch): boolean {
  const folder = folderPrefixOf(file);
  const isBeside = node !== undefined && folder === folderPrefixOf(node.document.file);
  return purpose === "test" && !(isBeside && purposeOf(file.slice(folder.length)) === "shown");
}

function agreedOn(nodes: readonly (SchemaNode | undefined)[]): SchemaNode | undefined {
  const counts = new Map<SchemaNode | undefined, number>();
  for (const node of nodes) counts.set(node, (counts.get(node) ?? 0) + 1);
  return [...counts].find(([, count]) => count >= nodes.length * AGREEMENT)?.[0];
}

/** `Kiln-Plan.example` and `kiln_plan` give the same. Digits count, since they may be a version. */
function plainName(name: string): string {
  const words = wordsOf(name).filter((word) => !NOT_OF_A_NAME.test(word));
  return words.length === 0 ? name : `${words.join("")} ${name.match(/\d+/g) ?? ""}`;
}
