import path from "node:path";
import { defineContract } from "../../../contract/index.js";
import type { Contract } from "../../../contract/types.js";
import { printJson, printYaml } from "../../../data/print.js";
import { CannotRunError, ContractError } from "../../../findings/errors.js";
import { type Finding, isError } from "../../../findings/finding.js";
import type { Project } from "../../../project/project.js";
import { freeFiles } from "../choose-files.js";
import { type WrittenFiles, writeNewFiles } from "../new-contract.js";
import { type ContractDraft, draftContract } from "./draft.js";
import type { ReplySample } from "./samples.js";

export interface InferredContract extends WrittenFiles {
  /** The schema and its templates. */
  readonly drafts: string[];
  /** Each sample that is no blank. */
  readonly tried: { readonly file: string; readonly ok: boolean; readonly findings: Finding[] }[];
}

/** Drafts a schema and its templates from samples, writes them, and tries them on those samples. It overwrites no file. */
export async function inferContract(
  project: Project,
  name: string,
  samples: readonly ReplySample[],
): Promise<InferredContract> {
  const { schema: schemaFile, template: templateFile } = freeFiles(project, name, { hasPage: false });
  const outlines = samples.map(({ outline }) => outline);
  const draft = draftContract(name, outlines);
  const contract = contractOfDraft(draft);
  const tried = samples
    .filter(({ isBlank }) => !isBlank)
    .map(({ file, text }) => {
      const { ok, findings } = contract.parse(text);
      return { file, ok, findings };
    });

  const print = schemaFile.endsWith(".json") ? printJson : printYaml;
  const texts = new Map([[schemaFile, `${print(draft.schema)}\n`]]);
  if (typeof draft.template === "string") texts.set(templateFile, draft.template);
  else {
    for (const [variant, text] of Object.entries(draft.template))
      texts.set(path.posix.join(project.config.templates, `${name}.${variant}.md.hbs`), text);
  }
  return {
    ...(await writeNewFiles(project, { schema: schemaFile }, texts)),
    drafts: [...texts.keys()],
    tried,
  };
}

function contractOfDraft({ schema, template }: ContractDraft): Contract {
  try {
    return defineContract(schema, { template });
  } catch (error) {
    if (!(error instanceof ContractError)) throw error;
    throw new CannotRunError(
      `These samples give no usable contract. ${error.findings.find(isError)?.message}`,
      "Give fewer samples, or start from `schemark new`. Nothing was written.",
    );
  }
}
