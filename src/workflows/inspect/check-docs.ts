import { MARKDOWN_LANGUAGES } from "../../blocks/generated-block.js";
import { blocksOf, checkMarked } from "../../blocks/marked.js";
import { type Outcome, SKIPPED } from "../../blocks/types.js";
import { checkBound } from "../../blocks/unmarked/bound.js";
import { checkSelfNamed } from "../../blocks/unmarked/self-named.js";
import { checkTemplateCopy } from "../../blocks/unmarked/template-copy.js";
import { unreadableFault } from "../../blocks/unmarked/unreadable.js";
import { codeLanguageOf } from "../../data/fence.js";
import { dataLanguageOf } from "../../data/read.js";
import { type Finding, findingAbout, findingInDoc } from "../../findings/finding.js";
import { Source, type Span } from "../../findings/source.js";
import { LayoutError } from "../../generators/layouts.js";
import type { Fence } from "../../markdown/types.js";
import { reportProgress } from "../../project/progress.js";
import { isFaultOfSchema } from "../../schema/check.js";
import { Bindings } from "./bindings.js";
import type { ProjectCatalog } from "./catalog.js";
import { DocUses, NotingCatalog } from "./doc-uses.js";
import type { InspectionRun } from "./run.js";

export interface CheckedBlock {
  readonly doc: Source;
  /** Its marker, or the opening of its fence. */
  readonly span: Span;
  readonly outcome: Outcome;
  /** Set for a hand-written table or list. */
  readonly isTable?: boolean | undefined;
}

export interface UncheckedFence {
  readonly doc: Source;
  readonly fence: Fence;
}

export interface DocsResult {
  readonly findings: Finding[];
  /** Every block that something ties to a schema, whether or not it could be checked. */
  readonly blocks: CheckedBlock[];
  readonly unchecked: UncheckedFence[];
}

export interface DocResult extends DocsResult {
  readonly doc: Source;
  readonly uses: DocUses;
}

/** The check of one block. */
interface BlockTask {
  /** Where its outcome goes. */
  readonly result: DocResult;
  readonly span: Span;
  /** The length of the block. */
  readonly size: number;
  /** Set for an unmarked JSON or YAML fence, which counts as unchecked if `run` finds no schema for it. */
  readonly dataFence?: Fence;
  readonly isTable?: boolean;
  run(): Outcome | Promise<Outcome> | undefined;
}

export async function checkDocs(run: InspectionRun, docFiles: readonly string[]): Promise<DocsResult> {
  const { project, catalog, earlier } = run;
  const bindings = new Bindings(project.config, catalog);
  const unreadable: Finding[] = [];
  const fresh: DocResult[] = [];
  const results = docFiles.flatMap((file, index): DocResult | [] => {
    reportProgress("Reading doc", index, docFiles.length);
    const doc = project.store.read(file);
    if (!(doc instanceof Source)) {
      if (doc !== undefined) unreadable.push(findingAbout(file, doc));
      return [];
    }
    const known = earlier?.ofDoc(doc, run);
    if (known !== undefined) {
      // Asking is how the catalog learns which schemas this run has to check.
      for (const target of known.uses.targets) catalog.resolve(target);
      return known;
    }
    const result = { doc, uses: new DocUses(), findings: [], blocks: [], unchecked: [] };
    fresh.push(result);
    return result;
  });

  await runTasks(
    run,
    fresh.flatMap((result) => tasksOf(result, catalog, bindings)),
  );
  for (const result of fresh) earlier?.keep(result, run);
  const usedBindings = new Set(results.flatMap(({ uses }) => [...uses.bindings]));
  return {
    findings: [
      ...unreadable,
      ...results.flatMap(({ findings }) => findings),
      ...bindings.findings(usedBindings, run.isWholeProject),
    ],
    blocks: results.flatMap(({ blocks }) => blocks),
    unchecked: results.flatMap(({ unchecked }) => unchecked),
  };
}

/** Runs the tasks within the time limit, and adds each outcome to the result of its doc. */
async function runTasks({ project, limit }: InspectionRun, tasks: readonly BlockTask[]): Promise<void> {
  const outcomes = await Promise.all(
    limit.map(tasks, {
      step: "Checking block",
      run: attempt,
      stopped: ({ span }, fault): Outcome => ({ faults: [{ ...fault, span }] }),
      sizeOf: ({ size }) => size + project.schemas.weight,
    }),
  );
  for (const [index, { result, span, dataFence, isTable }] of tasks.entries()) {
    const { doc } = result;
    const outcome = withoutDeadEnds(outcomes[index]);
    if (outcome !== undefined) result.blocks.push({ doc, span, outcome, isTable });
    else if (dataFence !== undefined) result.unchecked.push({ doc, fence: dataFence });
    for (const fault of outcome?.faults ?? []) result.findings.push(findingInDoc(doc, fault));
  }
}

/** A broken layout is reported in the layout's file, and the block that needed it is skipped. */
function attempt(task: BlockTask): ReturnType<BlockTask["run"]> {
  const skipOnLayoutError = (error: unknown): Outcome => {
    if (!(error instanceof LayoutError)) throw error;
    task.result.findings.push(...error.findings);
    return SKIPPED;
  };
  try {
    const outcome = task.run();
    return outcome instanceof Promise ? outcome.catch(skipOnLayoutError) : outcome;
  } catch (error) {
    return skipOnLayoutError(error);
  }
}

/** A dead `$ref` or a malformed keyword is reported in its schema. A block whose data reaches it is only left unchecked. */
export function withoutDeadEnds(outcome: Outcome | undefined): Outcome | undefined {
  if (!outcome?.faults.some(isFaultOfSchema)) return outcome;
  return { ...outcome, faults: outcome.faults.filter((fault) => !isFaultOfSchema(fault)), skipped: true };
}

function tasksOf(result: DocResult, catalog: ProjectCatalog, bindings: Bindings): BlockTask[] {
  const { doc, uses } = result;
  const { marked, unmarked, faults } = blocksOf(doc);
  for (const fault of faults) result.findings.push(findingInDoc(doc, fault));
  const noting = new NotingCatalog(catalog, uses);
  return [
    ...marked.map(
      (block): BlockTask => ({
        result,
        span: block.marker.span,
        size: (block.fence ?? block.region ?? block.listing)?.body.text.length ?? 0,
        isTable: block.listing !== undefined,
        run: () => checkMarked(doc, block, noting),
      }),
    ),
    ...unmarked.flatMap((fence) => unmarkedTask(result, fence, catalog, bindings) ?? []),
  ];
}

function unmarkedTask(
  result: DocResult,
  fence: Fence,
  catalog: ProjectCatalog,
  bindings: Bindings,
): BlockTask | undefined {
  const { doc, uses } = result;
  const noting = new NotingCatalog(catalog, uses);
  const task = { result, span: fence.opening, size: fence.body.text.length };
  if (MARKDOWN_LANGUAGES.includes(fence.language)) {
    uses.hasUnmarkedMarkdown = true;
    return { ...task, run: () => checkTemplateCopy(fence, catalog.templated, noting) };
  }
  const language = dataLanguageOf(fence.language);
  const docFile = doc.file ?? "";
  const covering = bindings.covering(docFile);
  if (language === undefined && (covering.length === 0 || !codeLanguageOf(fence.language))) return undefined;
  const run = (): Outcome | undefined => {
    const bound = checkBound(fence, language ?? "code", covering, docFile);
    if (bound === undefined) {
      if (language === undefined) return undefined;
      uses.unmarkedData.push(fence.body.text);
      const named = checkSelfNamed({ fence, docFile, catalog: noting }, language, catalog.names);
      const unreadable = named ? undefined : unreadableFault(fence, language);
      if (unreadable) result.findings.push(findingInDoc(doc, unreadable));
      return named;
    }
    uses.bindings.add(bound.binding.index);
    uses.targets.add(bound.binding.schema);
    return bound.outcome;
  };
  return { ...task, ...(language && { dataFence: fence }), run };
}
