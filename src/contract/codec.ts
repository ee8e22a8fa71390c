import type { Json } from "../data/json.js";
import { keysOfPointer } from "../data/pointer.js";
import { CannotRunError } from "../findings/errors.js";
import type { Finding } from "../findings/finding.js";
import { didYouMean } from "../findings/nearest.js";
import type { Source } from "../findings/source.js";
import { listOf } from "../findings/wording.js";
import { shapeOf } from "../schema/shape-of.js";
import { shortName } from "../schema/target.js";
import type { SchemaNode } from "../schema/types.js";
import { isValid } from "../schema/validate.js";
import { defaultLayout, fitsDefaultLayout } from "./default-layout.js";
import { type Form, formOf, withoutOmitted } from "./form.js";
import { splitLines } from "./lines.js";
import { lossesOf } from "./lossless.js";
import { type Outline, outlineOf } from "./outline.js";
import { draftsOf } from "./read/choose.js";
import { openingAt, passageOf } from "./read/find-return.js";
import { judgeDrafts } from "./read/judge.js";
import { Fit } from "./read/title.js";
import { writeLayout } from "./render.js";
import { blankOfHeading } from "./shapes/heading.js";
import { type Compiled, compileTemplate } from "./template/compile.js";
import type { Codec, Reading, ReadOptions, Rendering, TemplateSet } from "./types.js";

/** One layout's share of a schema: a variant, or all of a schema that has none. */
interface Edition {
  readonly variant: string | undefined;
  readonly branch: SchemaNode | undefined;
  readonly form: Form;
  readonly source: Source | undefined;
  compiled?: Compiled;
}

export function createCodec(node: SchemaNode, templates?: TemplateSet): Codec {
  return new SchemaCodec(node, templates);
}

class SchemaCodec implements Codec {
  readonly #node: SchemaNode;
  readonly #templates: TemplateSet | undefined;
  #known: readonly Edition[] | undefined;

  constructor(node: SchemaNode, templates: TemplateSet | undefined) {
    this.#node = node;
    this.#templates = templates;
  }

  get variants(): string[] {
    return this.#editions.flatMap(({ variant }) => variant ?? []);
  }

  get hasOwnTemplate(): boolean {
    return this.#editions.some(({ source }) => source);
  }

  check(): Finding[] {
    const findings = this.#editions.flatMap((edition) =>
      edition.source ? this.#compile(edition).findings : [],
    );
    // Variants that share a template share its mistakes.
    return [...new Map(findings.map((finding) => [JSON.stringify(finding), finding])).values()];
  }

  blank(variant?: string): string {
    const editions = this.#editions.filter((edition) => variant === undefined || edition.variant === variant);
    if (editions.length === 0) throw this.#unknownVariant(variant as string);
    return [...new Set(editions.map((edition) => writeLayout(this.#compile(edition).layout)))].join("\n");
  }

  render(value: Json): Rendering {
    const editions = this.#editions;
    const edition =
      editions.find(({ branch }) => !branch || isValid(branch, value)) ?? (editions[0] as Edition);
    const { layout } = this.#compile(edition);
    const shown = withoutOmitted(value, layout.form);
    const text = writeLayout(layout, shown);
    if (!this.hasOwnTemplate && fitsDefaultLayout(shown, layout.form)) return { text };
    const faults = lossesOf(text, shown, outlineOf(layout), this.#outlines(editions));
    return faults.length > 0 ? { faults } : { text };
  }

  parse(text: string, options: ReadOptions = {}): Reading {
    const drafts = draftsOf(text, this.#outlines(this.#editions));
    if (!Array.isArray(drafts)) return { faults: [drafts] };
    const branchOf = (variant: string | undefined): SchemaNode | undefined =>
      this.#editions.find((edition) => edition.variant === variant)?.branch;
    return judgeDrafts(drafts, { node: this.#node, branchOf }, options);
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
    const outlines = this.#outlines(this.#editions.filter(({ source }) => source));
    const line = lines[index]?.text;
    if (openingAt(passageOf(text, lines, index, index + 1), index, outlines)?.fit === Fit.exact) return true;
    return outlines.some(({ title }) => title !== undefined && blankOfHeading(title.slot) === line);
  }

  get #editions(): readonly Edition[] {
    this.#known ??= editionsOf(this.#node, this.#templates);
    return this.#known;
  }

  #outlines(editions: readonly Edition[]): Outline[] {
    return editions.map((edition) => outlineOf(this.#compile(edition).layout));
  }

  #compile(edition: Edition): Compiled {
    const { source, form, variant } = edition;
    edition.compiled ??=
      source && this.#templates
        ? compileTemplate(source, this.#templates, edition, formOf(shapeOf(this.#node)))
        : { layout: defaultLayout(form, nameOfSchema(this.#node), variant), findings: [] };
    return edition.compiled;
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

function editionsOf(node: SchemaNode, templates: TemplateSet | undefined): Edition[] {
  const shape = shapeOf(node);
  const variants = shape.branches.flatMap(({ variant, node: branch, whole }): Edition[] =>
    variant === undefined
      ? []
      : [{ variant, branch, form: formOf(whole), source: templates?.variant(variant) ?? templates?.main }],
  );
  if (variants.length > 0 && variants.length === shape.branches.length) return variants;
  return [
    ...variants,
    { variant: undefined, branch: undefined, form: formOf(shape), source: templates?.main },
  ];
}

function nameOfSchema({ pointer, document }: SchemaNode): string {
  return keysOfPointer(pointer).at(-1) ?? (document.text ? shortName(document.file) : "result");
}
