import path from "node:path";
import { labelOf } from "../../blocks/kinds/example.js";
import { isSkippedForFaultElsewhere } from "../../blocks/types.js";
import { type Finding, findingAbout, findingIn } from "../../findings/finding.js";
import type { RunCounts } from "../../findings/report.js";
import { Source } from "../../findings/source.js";
import { counted } from "../../findings/wording.js";
import { baseOfGlob } from "../../project/globs.js";
import type { Project } from "../../project/project.js";
import { findingAt } from "../../schema/check.js";
import type { SchemaNode } from "../../schema/types.js";
import { findingInConfig } from "./bindings.js";
import type { CheckedBlock, UncheckedFence } from "./check-docs.js";
import type { SamplesResult } from "./check-samples.js";

export function coverageCounts(
  blocks: readonly CheckedBlock[],
  unchecked: readonly UncheckedFence[],
  samples: SamplesResult,
): Pick<RunCounts, "checked" | "unchecked" | "coverage"> {
  const wasChecked = ({ outcome }: CheckedBlock): boolean => !outcome.skipped;
  const inDocs = blocks.filter(wasChecked);
  const tables = inDocs.filter(({ isTable }) => isTable).length;
  const files = samples.tied.filter(wasChecked).length;
  return {
    checked: inDocs.length + files,
    unchecked: unchecked.length + samples.unchecked.length,
    coverage: {
      blocks: inDocs.length - tables,
      tables,
      samples: files,
      uncheckedSamples: samples.unchecked.length,
    },
  };
}

export function shownExamples(blocks: readonly CheckedBlock[]): Set<SchemaNode> {
  const shown = new Set<SchemaNode>();
  for (const { outcome } of blocks) for (const { node } of outcome.examples?.shown ?? []) shown.add(node);
  return shown;
}

/** The examples that no doc shows, although the docs show other examples of the same schema. */
export function unshownExamples(
  project: Project,
  blocks: readonly CheckedBlock[],
  shown: ReadonlySet<SchemaNode>,
): Finding[] {
  // Blocks of the same schema share one list object, so the set drops the repeats.
  const lists = new Set(blocks.map(({ outcome }) => outcome.examples?.all ?? []));
  const candidates = new Map([...lists].flat().map((example) => [example.node, example]));
  return [...candidates.values()]
    .filter(({ node }) => !shown.has(node) && node.document.registry === project.schemas.registry)
    .map((example) =>
      findingAt(example.node, {
        code: "example-unshown",
        message: `The docs embed other examples of this schema, but not ${labelOf(example)}.`,
      }),
    );
}

export function uncheckedFinding({ doc, fence }: UncheckedFence): Finding {
  return findingIn(doc, {
    code: "block-unchecked",
    span: fence.opening,
    message: `Nothing ties this ${fence.language} block to a schema.`,
  });
}

/**
 * The blocks and generated files that were skipped because their schema or template has a fault. For use when the
 * config has lowered that fault's severity, or the baseline holds it: the run then passes, and must not do so in silence.
 */
export function skippedByFaults(blocks: readonly CheckedBlock[], leftOut: readonly string[]): Finding[] {
  const message = "This block was not checked, because of a fault in its schema, example or template.";
  const hint = 'Fix that fault. The baseline or the config\'s "severity" keeps it from failing the run.';
  return [
    ...blocks
      .filter(({ outcome }) => isSkippedForFaultElsewhere(outcome))
      .map(({ doc, span }) => findingIn(doc, { code: "block-unchecked", span, message, hint })),
    ...leftOut.map((file) =>
      findingAbout(file, {
        code: "generated-stale",
        severity: "warning",
        message:
          "This schema's generated files are neither written nor checked, because of a fault in it or in its template.",
        hint,
      }),
    ),
  ];
}

/** A folder that cannot be searched, or a file whose name is not UTF-8, may hold a template that a schema needs. */
export function unreadableTemplates({ config, store, templates }: Project): Finding[] {
  return templates
    .names()
    .filter((name) => !name.toLowerCase().endsWith(".hbs") || name.includes("\uFFFD"))
    .flatMap((name) => {
      const file = path.posix.join(config.templates, name);
      const content = store.read(file);
      return content === undefined || content instanceof Source ? [] : findingAbout(file, content);
    });
}

/** A new project may not have these files yet, so a glob that starts here may match nothing. */
const DEFAULT_BASES = ["", ".", "README.md", "docs", "schemas"];

/** Warns of each glob whose folder or file is gone: after `handbook/` is renamed, its docs are not checked. */
export function emptyGlobs({ config, disk, store, docFiles, schemas }: Project): Finding[] {
  if (config.file === undefined) return [];
  const lists = { docs: docFiles, schemas: schemas.files };
  return (["docs", "schemas"] as const).flatMap((key) =>
    config[key].flatMap((glob, index) => {
      const base = baseOfGlob(glob);
      // With no file at all, there is an error that says so.
      if (glob.startsWith("!") || DEFAULT_BASES.includes(base) || lists[key].length === 0) return [];
      if (disk.isFolder(base) || store.list([glob]).length > 0) return [];
      return findingInConfig(config, `/${key}/${index}`, {
        code: "nothing-checked",
        severity: "warning",
        message: `No file matches ${glob}.`,
        hint: "Correct the path, or remove it from the list.",
      });
    }),
  );
}

export function nothingChecked(project: Project, unchecked: number): Finding {
  const { config, docFiles, schemas } = project;
  const file = config.file?.source.file ?? docFiles[0] ?? schemas.files[0] ?? "";
  const code = "nothing-checked";
  if (config.samples.length > 0) {
    return findingAbout(file, {
      code,
      message: "No block and no sample file is tied to a schema, so nothing was checked.",
      hint: 'Give each entry under "samples" a `schema`, and check that its `files` match.',
    });
  }
  if (docFiles.length === 0) {
    const hint = 'Write a doc there, or set "docs" in schemark.config.json.';
    return findingAbout(file, {
      code,
      message: `No doc matches ${config.docs.join(", ")}, so nothing was checked.`,
      hint,
    });
  }
  const hint =
    unchecked > 0
      ? `Run \`schemark adopt\` to find out which schemas the ${counted(unchecked, "unmarked block")} show.`
      : "Put `<!-- schemark:example NAME -->` above an empty json fence, then run `schemark generate`.";
  return findingAbout(file, {
    code,
    message: `No block in ${counted(docFiles.length, "doc")} is tied to a schema, so nothing was checked.`,
    hint,
  });
}
