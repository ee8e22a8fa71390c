import { MARKDOWN_LANGUAGES } from "../../blocks/generated-block.js";
import { blocksOf, checkMarked } from "../../blocks/marked.js";
import { type Outcome, SKIPPED } from "../../blocks/types.js";
import { checkBound } from "../../blocks/unmarked/bound.js";
import { checkSelfNamed } from "../../blocks/unmarked/self-named.js";
import { checkTemplateCopy } from "../../blocks/unmarked/template-copy.js";
import { dataLanguageOf } from "../../data/read.js";
import { type Finding, findingAbout, findingInDoc } from "../../findings/finding.js";
import { Source, type Span } from "../../findings/source.js";
import { LayoutError } from "../../generators/layouts.js";
import type { Fence } from "../../markdown/types.js";
import { isDeadEnd } from "../../schema/check.js";
import { Bindings } from "./bindings.js";
import type { ProjectCatalog } from "./catalog.js";
import type { Run } from "./run.js";

export interface CheckedBlock {
  readonly doc: Source;
  /** Its marker, or the opening of its fence. */
  readonly span: Span;
  readonly outcome: Outcome;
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

interface Task {
  readonly doc: Source;
  readonly span: Span;
  /** The length of the block. */
  readonly size: number;
  /** Set for an unmarked JSON or YAML fence, which counts as unchecked if `run` finds nothing to hold it to. */
  readonly dataFence?: Fence;
  run(): Outcome | Promise<Outcome> | undefined;
}

export async function checkDocs(run: Run, docFiles: readonly string[]): Promise<DocsResult> {
  const { project, catalog, limit } = run;
  const result: DocsResult = { findings: [], blocks: [], unchecked: [] };
  const bindings = new Bindings(project.config, catalog);
  const tasks = docFiles.flatMap((file) => {
    const doc = project.store.read(file);
    if (doc instanceof Source) return tasksOf(doc, catalog, bindings, result.findings);
    if (doc !== undefined) result.findings.push(findingAbout(file, doc));
    return [];
  });

  // A broken layout is the fault of its own file, not of the block that met it.
  const skipOnLayoutError = (error: unknown): Outcome => {
    if (!(error instanceof LayoutError)) throw error;
    result.findings.push(...error.findings);
    return SKIPPED;
  };
  const attempt = (task: Task): ReturnType<Task["run"]> => {
    try {
      const outcome = task.run();
      return outcome instanceof Promise ? outcome.catch(skipOnLayoutError) : outcome;
    } catch (error) {
      return skipOnLayoutError(error);
    }
  };
  const outcomes = await Promise.all(
    limit.map(tasks, {
      run: attempt,
      stopped: ({ span }, fault): Outcome => ({ faults: [{ ...fault, span }] }),
      sizeOf: ({ size }) => size + project.schemas.weight,
    }),
  );

  for (const [index, { doc, span, dataFence }] of tasks.entries()) {
    const outcome = withoutDeadEnds(outcomes[index]);
    if (outcome !== undefined) result.blocks.push({ doc, span, outcome });
    else if (dataFence !== undefined) result.unchecked.push({ doc, fence: dataFence });
    for (const fault of outcome?.faults ?? []) result.findings.push(findingInDoc(doc, fault));
  }
  result.findings.push(...bindings.findings(run.isWholeProject));
  return result;
}

/** A reference that leads nowhere is reported in its schema; a block that gets there is only left unchecked. */
function withoutDeadEnds(outcome: Outcome | undefined): Outcome | undefined {
  if (!outcome?.faults.some(isDeadEnd)) return outcome;
  return { ...outcome, faults: outcome.faults.filter((fault) => !isDeadEnd(fault)), skipped: true };
}

function tasksOf(doc: Source, catalog: ProjectCatalog, bindings: Bindings, findings: Finding[]): Task[] {
  const { marked, unmarked, faults } = blocksOf(doc);
  for (const fault of faults) findings.push(findingInDoc(doc, fault));
  return [
    ...marked.map(
      (block): Task => ({
        doc,
        span: block.marker.span,
        size: (block.fence ?? block.region)?.body.text.length ?? 0,
        run: () => checkMarked(doc, block, catalog),
      }),
    ),
    ...unmarked.flatMap((fence) => unmarkedTask(doc, fence, catalog, bindings) ?? []),
  ];
}

function unmarkedTask(
  doc: Source,
  fence: Fence,
  catalog: ProjectCatalog,
  bindings: Bindings,
): Task | undefined {
  const span = fence.opening;
  const size = fence.body.text.length;
  if (MARKDOWN_LANGUAGES.includes(fence.language))
    return { doc, span, size, run: () => checkTemplateCopy(fence, catalog.templated, catalog) };
  const language = dataLanguageOf(fence.language);
  if (language === undefined) return undefined;
  const docFile = doc.file ?? "";
  const run = (): Outcome | undefined => {
    const bound = checkBound(fence, language, bindings.covering(docFile), docFile);
    if (bound !== undefined) bindings.used.add(bound.binding);
    return bound?.outcome ?? checkSelfNamed({ fence, docFile, catalog }, language, catalog.names);
  };
  return { doc, span, size, dataFence: fence, run };
}
