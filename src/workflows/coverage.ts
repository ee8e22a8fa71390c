import { labelOf } from "../blocks/kinds/example.js";
import { type Finding, findingAbout, findingIn } from "../findings/finding.js";
import { counted } from "../findings/wording.js";
import type { Project } from "../project/project.js";
import { findingAt } from "../schema/check.js";
import type { SchemaNode } from "../schema/types.js";
import type { CheckedBlock, UncheckedFence } from "./check-docs.js";

export function shownExamples(blocks: readonly CheckedBlock[]): Set<SchemaNode> {
  return new Set(blocks.flatMap(({ outcome }) => outcome.examples?.shown.map(({ node }) => node) ?? []));
}

/** The examples that the docs pass over although they embed others of the same schema. */
export function unshownExamples(
  project: Project,
  blocks: readonly CheckedBlock[],
  shown: ReadonlySet<SchemaNode>,
): Finding[] {
  const candidates = new Map(
    blocks.flatMap(
      ({ outcome }) => outcome.examples?.all.map((example) => [example.node, example] as const) ?? [],
    ),
  );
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

/** What a fault kept from being checked. Only worth saying when the config has made that fault no error. */
export function passedOver(blocks: readonly CheckedBlock[], leftOut: readonly string[]): Finding[] {
  const message = "This block was not checked, because of a fault in its schema, example or template.";
  const hint = 'Mend that fault. The config\'s "severity" keeps it from failing the run.';
  return [
    ...blocks
      .filter(({ outcome }) => outcome.skipped && !outcome.ignored && outcome.faults.length === 0)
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

export function nothingChecked(project: Project, unchecked: number): Finding {
  const { config, docFiles, schemas } = project;
  const file = config.file?.source.file ?? docFiles[0] ?? schemas.files[0] ?? "";
  const code = "nothing-checked";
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
