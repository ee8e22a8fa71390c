import { mayShowData } from "../../blocks/adopt/fence-data.js";
import type { Schemas } from "../../blocks/adopt/match-data.js";
import { OperationIndex } from "../../blocks/adopt/operations.js";
import { Precedents } from "../../blocks/adopt/precedents.js";
import type { Proposal } from "../../blocks/adopt/proposal.js";
import { propose, proposeAgain } from "../../blocks/adopt/propose.js";
import { TargetIndex, targetsIn } from "../../blocks/adopt/targets.js";
import { blocksOf } from "../../blocks/marked.js";
import { checkBound } from "../../blocks/unmarked/bound.js";
import { codeLanguageOf } from "../../data/fence.js";
import { dataLanguageOf } from "../../data/read.js";
import { type Finding, findingIn } from "../../findings/finding.js";
import type { Source } from "../../findings/source.js";
import type { Fence, Marker } from "../../markdown/types.js";
import { Bindings } from "../inspect/bindings.js";
import type { InspectionRun } from "../inspect/run.js";

export interface Match {
  readonly doc: Source;
  readonly fence: Fence;
  readonly proposal: Proposal;
  /** The marker that the fence has already. */
  readonly replaces?: Marker;
}

export interface Matching {
  /** In the order of the docs. */
  readonly matches: Match[];
  /** A warning for each block whose matching had to be stopped. */
  readonly findings: Finding[];
}

export function indexSchemas({ project, catalog, limit }: InspectionRun): Schemas {
  const sizeOf = (): number => project.schemas.weight;
  const targets = limit.map(project.schemas.wholeSchemas(project.schemas.allFiles), {
    step: "Indexing schema",
    run: targetsIn,
    stopped: () => [],
    sizeOf,
  });
  const operations = new OperationIndex(project.schemas.wholeSchemas());
  return { index: new TargetIndex(targets.flat()), names: catalog.names, operations };
}

/** Finds the schema of each unmarked fence that no binding covers. */
export function matchFences({ project, catalog, limit }: InspectionRun, schemas: Schemas): Matching {
  const bindings = new Bindings(project.config, catalog);
  const isBound = (doc: Source, fence: Fence): boolean => {
    const language = dataLanguageOf(fence.language) ?? (codeLanguageOf(fence.language) && "code");
    const { file = "" } = doc;
    return language !== undefined && checkBound(fence, language, bindings.covering(file), file) !== undefined;
  };

  const fences = project.docs.flatMap((doc) =>
    blocksOf(doc)
      .unmarked.filter(
        (fence) =>
          mayShowData(fence, schemas.index) ||
          (!schemas.operations.isEmpty && fence.body.text.includes("curl ")),
      )
      .map((fence) => ({ doc, fence })),
  );
  const findings: Finding[] = [];
  const precedents = new Precedents();
  const sizeOf = ({ fence }: Pick<Match, "doc" | "fence">): number =>
    fence.body.text.length + project.schemas.weight;
  const alone = limit.map(fences, {
    step: "Matching block",
    run: ({ doc, fence }) => (isBound(doc, fence) ? [] : propose(doc, fence, schemas, precedents)),
    stopped: ({ doc, fence }, fault) => {
      findings.push(findingIn(doc, { ...fault, severity: "warning", span: fence.opening }));
      precedents.unsettled.delete(fence);
      return [];
    },
    sizeOf,
  });
  const revised = limit.map(fences, {
    run: ({ fence }) => proposeAgain(fence, schemas, precedents),
    stopped: () => undefined,
    sizeOf,
  });
  const matches = fences.flatMap(({ doc, fence }, index) =>
    (revised[index] ?? alone[index] ?? []).map((proposal): Match => ({ doc, fence, proposal })),
  );
  return { matches, findings };
}
