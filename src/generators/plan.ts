import type { Codec } from "../contract/types.js";
import { keysOfPointer } from "../data/pointer.js";
import type { DataFault, Finding } from "../findings/finding.js";
import { type Guard, UNGUARDED } from "../findings/limits.js";
import { findingAt } from "../schema/check.js";
import { examplesOf } from "../schema/examples.js";
import type { Example, SchemaNode } from "../schema/types.js";
import { isValid } from "../schema/validate.js";
import type { Layouts } from "./layouts.js";
import { FileNames, outputNamesOf, safeNamePart, schemaOutputNames } from "./names.js";
import { referenceFiles } from "./reference/files.js";
import { exampleBody } from "./tables.js";
import { typeFiles } from "./types/modules.js";

export interface PlannedSchema {
  readonly root: SchemaNode;
  readonly codec: Codec;
}

export interface GeneratedPlan {
  /** Each file's text by its path under the generated folder. */
  readonly files: Map<string, string>;
  readonly findings: Finding[];
}

/** The parts of the generated folder that can be made apart. The blank templates go with the examples. */
export type Subfolder = "types" | "reference" | "examples";

/** Gives a subfolder's files if they were made elsewhere. */
export type ReadyMade = (
  subfolder: Subfolder,
  roots: readonly SchemaNode[],
) => Promise<GeneratedPlan | undefined> | undefined;

/**
 * Everything in the generated folder but its manifest. The schemas must be sound.
 * @throws LayoutError
 */
export async function planGenerated(
  schemas: readonly PlannedSchema[],
  layouts: Layouts,
  guard: Guard = UNGUARDED,
  readyMade?: ReadyMade,
): Promise<GeneratedPlan> {
  const roots = schemas.map((schema) => schema.root);
  const planOf = async (subfolder: Subfolder): Promise<GeneratedPlan> =>
    (await readyMade?.(subfolder, roots)) ?? planSubfolder(subfolder, schemas, layouts, guard);
  // A second thread takes them in the opposite order.
  const examples = await planOf("examples");
  const reference = await planOf("reference");
  const types = await planOf("types");
  return {
    files: new Map([...types.files, ...reference.files, ...examples.files]),
    findings: [...examples.findings, ...reference.findings],
  };
}

/** @throws LayoutError */
export async function planSubfolder(
  subfolder: Subfolder,
  schemas: readonly PlannedSchema[],
  layouts: Layouts,
  guard: Guard,
): Promise<GeneratedPlan> {
  const roots = schemas.map((schema) => schema.root);
  const names = outputNamesOf(roots);
  const findings: Finding[] = [];
  if (subfolder === "types") return { files: await typeFiles(roots, names, layouts, guard), findings };
  if (subfolder === "reference")
    return { files: guard(() => referenceFiles(roots, names, layouts, findings)), findings };
  const ofSchemas = schemaOutputNames(roots, names);
  const files = guard(() => [
    ...templateFiles(schemas, ofSchemas, layouts),
    ...exampleFiles(schemas, ofSchemas, layouts, findings),
  ]);
  return { files: new Map(files), findings };
}

function templateFiles(
  schemas: readonly PlannedSchema[],
  names: ReadonlyMap<SchemaNode, string>,
  layouts: Layouts,
): Map<string, string> {
  const taken = new FileNames();
  // Schemas get their names first: `a.b.md` goes to a schema called `a.b`, not to variant `b` of schema `a`.
  for (const name of names.values()) taken.claim(name);
  const files = new Map<string, string>();
  const add = (name: string, text: string, variant = ""): void => {
    if (text.trim() !== "") files.set(`templates/${name}.md`, layouts.file("template", { text, variant }));
  };
  for (const { root, codec } of schemas) {
    const name = names.get(root) as string;
    add(name, codec.blank());
    for (const [index, variant] of codec.variants.entries()) {
      add(taken.claim(`${name}.${safeNamePart(variant) || index}`), codec.blank(variant), variant);
    }
  }
  return files;
}

/** @param findings Receives a finding for each example that has no Markdown form. */
function exampleFiles(
  schemas: readonly PlannedSchema[],
  names: ReadonlyMap<SchemaNode, string>,
  layouts: Layouts,
  findings: Finding[],
): Map<string, string> {
  const taken = new FileNames();
  const files = new Map<string, string>();
  for (const { root, codec } of schemas) {
    for (const example of examplesOf(root)) {
      const pick = safeNamePart(example.name ?? "") || example.index;
      const path = `examples/${taken.claim(`${names.get(root)}.${pick}`)}`;
      files.set(`${path}.json`, `${exampleBody(example.value, "json", layouts)}\n`);
      // The schema check reports an invalid example.
      if (!isValid(root, example.value)) continue;
      const { text, faults } = codec.render(example.value);
      if (text?.trim()) files.set(`${path}.md`, layouts.file("example-markdown", { text }));
      for (const fault of faults ?? []) findings.push(lossFinding(example, fault, codec.hasOwnTemplate));
    }
  }
  return files;
}

/**
 * The finding for an example that its Markdown form cannot show in full. It is only a note with the default template,
 * which the user cannot fix.
 */
function lossFinding(example: Example, fault: DataFault, isOwnTemplate: boolean): Finding {
  const place = example.node.child(...keysOfPointer(fault.pointer)) ?? example.node;
  const noted = {
    ...fault,
    severity: "note",
    message: `${fault.message} This example gets no Markdown file.`,
  } as const;
  return findingAt(place, isOwnTemplate ? fault : noted, fault.atKey ? "key" : "value");
}
