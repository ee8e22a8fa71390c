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
import { inputOf, returnStartAt } from "./parse/return-starts.js";
import { TitleFit } from "./parse/title.js";
import { bestCandidate } from "./parse/validate.js";
import { renderTemplate } from "./render/render-template.js";
import { lossesOf } from "./render/round-trip.js";
import type { CompiledTemplate } from "./template/compiled-template.js";
import { type FieldSchema, fieldSchemaOf, withoutOmitted } from "./template/field-schema.js";
import type { Codec, MarkdownParseOptions, MarkdownReading, Rendering, TemplateSet } from "./types.js";

/** One layout's share of a schema: a variant, or all of a schema that has none. */
interface VariantTemplate {
  readonly variant: string | undefined;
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
  #known: readonly VariantTemplate[] | undefined;

  constructor(node: SchemaNode, sources: TemplateSet | undefined) {
    this.#node = node;
    this.#sources = sources;
  }

  get variants(): string[] {
    return this.#entries.flatMap(({ variant }) => variant ?? []);
  }

  get hasOwnTemplate(): boolean {
    return this.#entries.some(({ source }) => source);
  }

  check(): Finding[] {
    const findings = this.#entries.flatMap((entry) => (entry.source ? this.#compile(entry).findings : []));
    // Variants that share a template share its mistakes.
    return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
  }

  blank(variant?: string): string {
    const entries = this.#entries.filter((entry) => variant === undefined || entry.variant === variant);
    if (entries.length === 0) throw this.#unknownVariant(variant as string);
    return [...new Set(entries.map((entry) => renderTemplate(this.#compile(entry).template)))].join("\n");
  }

  render(value: Json): Rendering {
    const entries = this.#entries;
    const entry =
      entries.find(({ branch }) => !branch || isValid(branch, value)) ?? (entries[0] as VariantTemplate);
    const { template } = this.#compile(entry);
    const shown = withoutOmitted(value, template.schema);
    const text = renderTemplate(template, shown);
    if (!this.hasOwnTemplate && fitsDefaultTemplate(shown, template.schema)) return { text };
    const faults = lossesOf(text, shown, template, this.#compiledAll(entries));
    return faults.length > 0 ? { faults } : { text };
  }

  parse(text: string, options: MarkdownParseOptions = {}): MarkdownReading {
    const candidates = parseCandidates(text, this.#compiledAll(this.#entries));
    if (!Array.isArray(candidates)) return { faults: [candidates] };
    const branchOf = (variant: string | undefined): SchemaNode | undefined =>
      this.#entries.find((entry) => entry.variant === variant)?.branch;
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
    const templates = this.#compiledAll(this.#entries.filter(({ source }) => source));
    const line = lines[index]?.text;
    if (returnStartAt(inputOf(text, lines, index, index + 1), index, templates)?.fit === TitleFit.exact)
      return true;
    return templates.some(({ title }) => title !== undefined && blankOfHeading(title.element) === line);
  }

  get #entries(): readonly VariantTemplate[] {
    this.#known ??= variantsOf(this.#node, this.#sources);
    return this.#known;
  }

  #compiledAll(entries: readonly VariantTemplate[]): CompiledTemplate[] {
    return entries.map((entry) => this.#compile(entry).template);
  }

  #compile(entry: VariantTemplate): CompileResult {
    const { source, schema, variant } = entry;
    entry.compiled ??=
      source && this.#sources
        ? compileTemplate(source, this.#sources, entry, fieldSchemaOf(shapeOf(this.#node)))
        : { template: defaultTemplate(schema, nameOfSchema(this.#node), variant), findings: [] };
    return entry.compiled;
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
            variant,
            branch,
            schema: fieldSchemaOf(whole),
            source: sources?.variant(variant) ?? sources?.main,
          },
        ],
  );
  if (variants.length > 0 && variants.length === shape.branches.length) return variants;
  return [
    ...variants,
    { variant: undefined, branch: undefined, schema: fieldSchemaOf(shape), source: sources?.main },
  ];
}

function nameOfSchema(node: SchemaNode): string {
  const { pointer, document } = node;
  const key = entryOf(node)?.key || keysOfPointer(pointer).at(-1);
  return key ?? (document.text ? shortName(document.file) : "result");
}
