import { createCodec } from "../../contract/codec.js";
import { createContract } from "../../contract/contract.js";
import type { Codec, Contract, TemplateSet } from "../../contract/types.js";
import { type DataDocument, type DataLanguage, located } from "../../data/document.js";
import type { Json } from "../../data/json.js";
import { printJson } from "../../data/print.js";
import { readData, readDataStream } from "../../data/read.js";
import { type DataFault, type Finding, findingIn, isError, toFinding } from "../../findings/finding.js";
import { createReport } from "../../findings/report.js";
import { Source } from "../../findings/source.js";
import { entryWithKey } from "../../schema/entries.js";
import { Registry } from "../../schema/registry.js";
import { nextStep } from "../../schema/routes.js";
import type { SchemaNode } from "../../schema/types.js";
import { validate } from "../../schema/validate.js";
import { formatOf } from "./format.js";
import type {
  InputFormat,
  PlaygroundInput,
  PlaygroundKit,
  PlaygroundResult,
  PlaygroundTemplates,
} from "./types.js";

type JudgedText = Omit<PlaygroundResult, "form" | "ok">;

const SEVERITIES = ["error", "warning", "note"];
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
    const form = input.form ?? formatOf(text, this.#codec);
    const reading = this.#read(text, form, input.context);
    const { ok, findings } = createReport(reading.findings);
    const rank = ({ severity }: Finding): number => SEVERITIES.indexOf(severity);
    return { ...reading, form, ok, findings: findings.sort((left, right) => rank(left) - rank(right)) };
  }

  #read(text: string, form: InputFormat, contextText: string): JudgedText {
    const given = contextText.trim() === "" ? undefined : readData(contextText, "yaml");
    if (given?.faults !== undefined) {
      const findings = given.faults.map((fault) =>
        toFinding({ ...fault, message: `In the context: ${fault.message}` }),
      );
      return { findings };
    }
    const context = given?.document.value;
    if (form === "Markdown") return this.#readReturn(text, context);
    return this.#readData(new Source(text), form === "JSON" ? "json" : "yaml", context);
  }

  #readReturn(text: string, context: Json | undefined): JudgedText {
    const { ok, data, findings, variant, next } = this.#contract.parse(text, { context });
    if (!ok) return { findings, variant };
    // `parse` says nothing of a route that needs a context, but here the reader expects a next step.
    const step = next === undefined ? nextStep(this.#root, data, context) : undefined;
    const reason =
      step?.fault && step.needsContext ? [toFinding({ ...step.fault, severity: "warning" })] : [];
    return { findings: [...findings, ...reason], variant, next, otherForm: printJson(data) };
  }

  /** Like `validate`, this takes several documents. Only a single one is converted and routed. */
  #readData(source: Source, language: DataLanguage, context: Json | undefined): JudgedText {
    const { documents, faults } = readDataStream(source.text, language);
    const placed = (document: DataDocument, found: readonly DataFault[]): Finding[] =>
      found.map((fault) => findingIn(source, located(document, fault)));
    const findings = [
      ...faults.map((fault) => findingIn(source, fault)),
      ...documents.flatMap((each) => placed(each, validate(this.#root, each.value, { context }))),
    ];
    const [document] = documents;
    if (document === undefined || documents.length > 1 || findings.some(isError)) return { findings };
    const rendering = this.#codec.render(document.value);
    const step = nextStep(this.#root, document.value, context);
    // The value is valid, so a failure to render or route it is only a warning.
    const failures = [...(rendering.faults ?? []), ...(step?.fault === undefined ? [] : [step.fault])];
    const warnings = placed(
      document,
      failures.map((fault) => ({ ...fault, severity: "warning" })),
    );
    return { findings: [...findings, ...warnings], otherForm: rendering.text, next: step?.next };
  }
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
