import type { JsonObject } from "../../data/json.js";
import { printYaml } from "../../data/print.js";
import { CannotRunError } from "../../findings/errors.js";
import { didYouMean } from "../../findings/nearest.js";
import { capitalised, listOf } from "../../findings/wording.js";
import { readPackaged } from "../../project/packaged.js";
import { fillScaffold, scaffoldsIn } from "../../project/scaffolds.js";
import type { ContractFiles } from "./choose-files.js";

const PATTERNS_FOLDER = "templates/scaffolds/patterns";
const PAGE_SCAFFOLD = "templates/scaffolds/contract-page.hbs";
const WORD_BREAK = /[-_]/g;
const YAML_FILE = /\.ya?ml$/;

export function patternFolder(pattern: string | undefined): string {
  const patterns = scaffoldsIn(PATTERNS_FOLDER);
  if (pattern !== undefined && patterns.includes(pattern)) return `${PATTERNS_FOLDER}/${pattern}`;
  const choices = `Give --pattern as ${listOf(patterns, "or")}.`;
  if (pattern === undefined) throw new CannotRunError("A new contract needs a pattern.", choices);
  throw new CannotRunError(`There is no pattern "${pattern}".`, didYouMean(pattern, patterns) ?? choices);
}

/** The text of each new file. The page's blocks are still empty. */
export function scaffolded(folder: string, name: string, files: ContractFiles): Map<string, string> {
  const title = capitalised(name.replace(WORD_BREAK, " "));
  const json = fillScaffold(`${folder}/schema.hbs`, { title });
  const schema = JSON.parse(json) as JsonObject;
  const page = fillScaffold(PAGE_SCAFFOLD, {
    name,
    title,
    files,
    description: schema.description,
    examples: schema["x-example-names"],
  });
  return new Map([
    [files.schema, YAML_FILE.test(files.schema) ? `${printYaml(schema)}\n` : json],
    [files.template, readPackaged(`${folder}/template.hbs`)],
    [files.page, page],
  ]);
}
