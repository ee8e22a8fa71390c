import { createCodec } from "../../contract/codec.js";
import { createContract } from "../../contract/contract.js";
import type { Codec, Contract, TemplateSet } from "../../contract/types.js";
import { located } from "../../data/document.js";
import { isJsonObject, type Json } from "../../data/json.js";
import { printJson } from "../../data/print.js";
import { readData } from "../../data/read.js";
import { type DataFault, findingIn, isError, toFinding } from "../../findings/finding.js";
import { Source } from "../../findings/source.js";
import { entryWithKey } from "../../schema/entries.js";
import { Registry } from "../../schema/registry.js";
import { nextStep } from "../../schema/routes.js";
import type { SchemaNode } from "../../schema/types.js";
import { validate } from "../../schema/validate.js";
import type { PlaygroundInput, PlaygroundKit, PlaygroundResult, PlaygroundTemplates } from "./types.js";

/** A bracket that opens JSON, and not a Markdown link or a tag such as `[agent]`. */
const OPENS_AS_JSON = /^\s*(\{|\[\s*([[\]{"\d-]|$))/;
const BOM = /^\uFEFF/;

/** Does in the browser what `validate`, `render`, `parse` and `route` do, with the same code. */
export class Judge {
  readonly #root: SchemaNode;
  readonly #codec: Codec;
  readonly #contract: Contract<Json>;

  /** @param texts The text of each of the kit's schema files. */
  constructor(kit: PlaygroundKit, texts: ReadonlyMap<string, string>) {
    const files = kit.schemas.filter(({ isDeclared }) => isDeclared).map(({ file }) => file);
    const read = (file: string): Source | undefined => sourceOf(texts.get(file), file);
    const document = new Registry({ files, read, refs: kit.refs, draft: kit.draft }).load(kit.file);
    const root = document && entryWithKey(document, kit.key ?? "")?.node;
    if (root === undefined) throw new Error(`${kit.file} could not be read.`);
    this.#root = root;
    this.#codec = createCodec(root, kit.templates && templateSetOf(kit.templates));
    this.#contract = createContract(root, this.#codec);
  }

  judge(input: PlaygroundInput): PlaygroundResult {
    const text = input.text.replace(BOM, "");
    const isJson = OPENS_AS_JSON.test(text) || readData(text, "json").document !== undefined;
    const given = input.context.trim() === "" ? undefined : readData(input.context, "yaml");
    if (given?.faults !== undefined) {
      const findings = given.faults.map((fault) =>
        toFinding({ ...fault, message: `In the context: ${fault.message}` }),
      );
      return { form: isJson ? "JSON" : "Markdown", ok: false, findings };
    }
    const context = given?.document.value;
    if (isJson) return this.#judgeData(new Source(text), "JSON", context);
    const { ok, data, findings, variant, next } = this.#contract.parse(text, { context });
    if (findings.some(({ code }) => code === "return-missing") && isYamlObject(text))
      return this.#judgeData(new Source(text), "YAML", context);
    return { form: "Markdown", ok, findings, variant, next, otherForm: ok ? printJson(data) : undefined };
  }

  #judgeData(source: Source, form: "JSON" | "YAML", context: Json | undefined): PlaygroundResult {
    const { document, faults } = readData(source.text, form === "JSON" ? "json" : "yaml");
    if (document === undefined)
      return { form, ok: false, findings: faults.map((fault) => findingIn(source, fault)) };
    const placed = (found: readonly DataFault[]): PlaygroundResult["findings"] =>
      found.map((fault) => findingIn(source, located(document, fault)));
    const findings = placed(validate(this.#root, document.value, { context }));
    if (findings.some(isError)) return { form, ok: false, findings };
    const rendering = this.#codec.render(document.value);
    const step = nextStep(this.#root, document.value, context);
    // The value is valid, so a failure to render or route it is only a warning.
    const failures = [...(rendering.faults ?? []), ...(step?.fault === undefined ? [] : [step.fault])];
    const warnings = placed(failures.map((fault) => ({ ...fault, severity: "warning" })));
    return {
      form,
      ok: true,
      findings: [...findings, ...warnings],
      otherForm: rendering.text,
      next: step?.next,
    };
  }
}

/** Asks for two keys, since any sentence with a colon in it is a YAML object with one. */
function isYamlObject(text: string): boolean {
  const value = readData(text, "yaml").document?.value;
  return isJsonObject(value) && Object.keys(value).length > 1;
}

function templateSetOf({ main, variants, partials }: PlaygroundTemplates): TemplateSet {
  const lookUpIn = (texts: PlaygroundTemplates["variants"]): TemplateSet["variant"] => {
    const sources = new Map(texts.map(([name, text]) => [name, new Source(text, name)]));
    return (name) => sources.get(name);
  };
  return { main: sourceOf(main, "template"), variant: lookUpIn(variants), partial: lookUpIn(partials) };
}

function sourceOf(text: string | undefined, file: string): Source | undefined {
  return text === undefined ? undefined : new Source(text, file);
}
