import type { Json } from "../data/json.js";
import { keysOfPointer } from "../data/pointer.js";
import { CannotRunError } from "../findings/errors.js";
import type { Finding } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import type { Source } from "../findings/source.js";
import { listOf } from "../findings/wording.js";
import { entryOf } from "../schema/entries.js";
import { shapeOf } from "../schema/shape-of.js";
import { shortName } from "../schema/target.js";
import type { SchemaNode } from "../schema/types.js";
import { isValid } from "../schema/validate.js";
import { type CompileResult, compileTemplate } from "./compile/compile.js";
import { defaultTemplate, fitsDefaultTemplate } from "./compile/default-template.js";
import { blankOfHeading } from "./elements/heading.js";
import { splitLines } from "./lines.js";
import { parseCandidates } from "./parse/find-return.js";
import { parseJsonReply } from "./parse/json-reply.js";
import { inputOf, returnStartAt } from "./parse/return-starts.js";
import { blankedOut, thinkingFaults, thinkingIn } from "./parse/thinking.js";
import { TitleFit } from "./parse/title.js";
import { bestCandidate } from "./parse/validate.js";
import { renderTemplate } from "./render/render-template.js";
import { lossesOf } from "./render/round-trip.js";
import type { CompiledTemplate } from "./template/compiled-template.js";
import { patternOf, soleFieldOf } from "./template/elements.js";
import { type FieldSchema, fieldSchemaOf, withoutOmitted } from "./template/field-schema.js";
import type { Codec, MarkdownParseOptions, MarkdownReading, Rendering, TemplateSet } from "./types.js";

/** One variant of a schema with its template. A schema with no variants has one of these, with no name. */
interface VariantTemplate {
  readonly name: string | undefined;
  readonly branch: SchemaNode | undefined;
  readonly schema: FieldSchema;
  readonly source: Source | undefined;
  compiled?: CompileResult;
}

export function createCodec(node: SchemaNode, sources?: TemplateSet): Codec {
  return new SchemaCodec(node, sources);
}

class SchemaCodec implements Codec {
  readonly #node: SchemaNode;
  readonly #sources: TemplateSet | undefined;
  #cachedVariants: readonly VariantTemplate[] | undefined;

  constructor(node: SchemaNode, sources: TemplateSet | undefined) {
    this.#node = node;
    this.#sources = sources;
  }

  get variants(): string[] {
    return this.#allVariants.flatMap(({ name }) => name ?? []);
  }

  get templates(): CompiledTemplate[] {
    return this.#compiledAll(this.#allVariants);
  }

  get hasOwnTemplate(): boolean {
    return this.#allVariants.some(({ source }) => source);
  }

  check(): Finding[] {
    const findings = this.#allVariants.flatMap((variant) =>
      variant.source ? this.#compile(variant).findings : [],
    );
    // Variants that share a template would each report the same mistakes.
    return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
  }

  blank(name?: string): string {
    const variants = this.#allVariants.filter((variant) => name === undefined || variant.name === name);
    if (variants.length === 0) throw this.#unknownVariant(name as string);
    return [...new Set(variants.map((variant) => renderTemplate(this.#compile(variant).template)))].join(
      "\n",
    );
  }

  render(value: Json): Rendering {
    const variants = this.#allVariants;
    const variant =
      variants.find(({ branch }) => !branch || isValid(branch, value)) ?? (variants[0] as VariantTemplate);
    const { template } = this.#compile(variant);
    const shown = withoutOmitted(value, template.schema);
    const text = renderTemplate(template, shown);
    if (!this.hasOwnTemplate && fitsDefaultTemplate(shown, template.schema)) return { text };
    const faults = lossesOf(text, shown, template, this.#compiledAll(variants));
    return faults.length > 0 ? { faults } : { text };
  }

  parse(text: string, options: MarkdownParseOptions = {}): MarkdownReading {
    const { templates } = this;
    const thinking = thinkingIn(text, templates);
    const reading = this.#parseReply(blankedOut(text, thinking), templates, options);
    if (thinking.length === 0) return reading;
    const returnStart = reading.document?.locate("").start ?? text.length;
    return { ...reading, faults: [...thinkingFaults(text, thinking, returnStart), ...reading.faults] };
  }

  #parseReply(
    text: string,
    templates: readonly CompiledTemplate[],
    options: MarkdownParseOptions,
  ): MarkdownReading {
    const candidates = parseCandidates(text, templates);
    if (!Array.isArray(candidates)) {
      const reading = parseJsonReply(text, this.#node, options) ?? { faults: [candidates] };
      const { document } = reading;
      const variant =
        document && this.#allVariants.find(({ branch }) => branch && isValid(branch, document.value))?.name;
      return variant === undefined ? reading : { ...reading, variant };
    }
    const branchOf = (name: string | undefined): SchemaNode | undefined =>
      this.#allVariants.find((variant) => variant.name === name)?.branch;
    return bestCandidate(candidates, { node: this.#node, branchOf }, options);
  }

  opens(text: string): boolean {
    if (!this.hasOwnTemplate) return false;
    const lines = splitLines(text);
    const isRule = (index: number): boolean => lines[index]?.text === "---";
    const nextAfter = (from: number): number =>
      lines.findIndex((line, index) => index > from && line.kind !== "blank");
    const first = nextAfter(-1);
    const index = isRule(first) ? nextAfter(lines.findIndex((_, at) => at > first && isRule(at))) : first;
    if (index === -1) return false;
    // Any heading fits a title such as `# {{title}}`, so there the template's front matter must be present too.
    const templates = this.#compiledAll(this.#allVariants.filter(({ source }) => source)).filter(
      ({ title, slots }) =>
        isRule(first) ||
        slots[0]?.element.kind !== "front-matter" ||
        !soleFieldOf(title?.element.pattern ?? patternOf()),
    );
    const line = lines[index]?.text;
    if (returnStartAt(inputOf(text, lines, index, index + 1), index, templates)?.fit === TitleFit.exact)
      return true;
    return templates.some(({ title }) => title !== undefined && blankOfHeading(title.element) === line);
  }

  get #allVariants(): readonly VariantTemplate[] {
    this.#cachedVariants ??= variantsOf(this.#node, this.#sources);
    return this.#cachedVariants;
  }

  #compiledAll(variants: readonly VariantTemplate[]): CompiledTemplate[] {
    return variants.map((variant) => this.#compile(variant).template);
  }

  #compile(variant: VariantTemplate): CompileResult {
    const { source, schema, name } = variant;
    variant.compiled ??=
      source && this.#sources
        ? compileTemplate(
            source,
            this.#sources,
            { variant: name, schema },
            fieldSchemaOf(shapeOf(this.#node)),
          )
        : { template: defaultTemplate(schema, nameOfSchema(this.#node), name), findings: [] };
    return variant.compiled;
  }

  #unknownVariant(variant: string): CannotRunError {
    const { variants } = this;
    const known =
      variants.length > 0 ? `Its variants are ${listOf(variants, "and")}.` : "It has no variants.";
    return new CannotRunError(
      `The schema has no variant "${variant}".`,
      didYouMean(variant, variants) ?? known,
    );
  }
}

function variantsOf(node: SchemaNode, sources: TemplateSet | undefined): VariantTemplate[] {
  const shape = shapeOf(node);
  const variants = shape.branches.flatMap(({ variant, node: branch, whole }): VariantTemplate[] =>
    variant === undefined
      ? []
      : [
          {
            name: variant,
            branch,
            schema: fieldSchemaOf(whole),
            source: sources?.variant(variant) ?? sources?.main,
          },
        ],
  );
  if (variants.length > 0 && variants.length === shape.branches.length) return variants;
  return [
    ...variants,
    { name: undefined, branch: undefined, schema: fieldSchemaOf(shape), source: sources?.main },
  ];
}

function nameOfSchema(node: SchemaNode): string {
  const { pointer, document } = node;
  const key = entryOf(node)?.key || keysOfPointer(pointer).at(-1);
  return key ?? (document.text ? shortName(document.file) : "result");
}
