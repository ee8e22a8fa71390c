import type { DataDocument } from "../data/document.js";
import type { Json } from "../data/json.js";
import type { DataFault, Finding, TextFault } from "../findings/finding.js";
import type { Source } from "../findings/source.js";
import type { CompiledTemplate } from "./template/compiled-template.js";

/** The Handlebars sources that a schema's Markdown may use. */
export interface TemplateSet {
  /** `NAME.md.hbs`. */
  readonly main?: Source;
  /** `NAME.VARIANT.md.hbs`. */
  variant(name: string): Source | undefined;
  partial(name: string): Source | undefined;
}

export type Rendering =
  | { readonly text: string; readonly faults?: undefined }
  | { readonly text?: undefined; readonly faults: readonly DataFault[] };

/** The result of parsing and validating a return. Spans are positions in the text that was given. */
export interface MarkdownReading {
  /** Absent when there is an error among the faults. */
  readonly document?: DataDocument;
  readonly variant?: string;
  /** Errors, a warning for words that were not read, and a note for each repair. */
  readonly faults: readonly TextFault[];
}

export interface MarkdownParseOptions {
  readonly context?: Json;
  /** Report nothing as missing. */
  readonly partial?: boolean;
}

/** Converts between one schema's data and Markdown, for all its variants. Templates are compiled on first use. */
export interface Codec {
  readonly variants: readonly string[];
  /** One for each variant. */
  readonly templates: readonly CompiledTemplate[];
  /** False if every variant uses the default template. */
  readonly hasOwnTemplate: boolean;
  /** `template-invalid`, `template-incomplete` and `format-lint`, placed in the template files. */
  check(): Finding[];
  /** The template with a placeholder for each value. With no variant named, the blanks of all variants. */
  blank(variant?: string): string;
  /** The value must be valid. Faults are `render-lossy`. */
  render(value: Json): Rendering;
  parse(text: string, options?: MarkdownParseOptions): MarkdownReading;
  /** Whether a text starts with the title of a template file. Default templates do not count. */
  opens(text: string): boolean;
}

export interface CheckOptions {
  /** What rules and routes see as `context`. */
  readonly context?: unknown;
  /** Makes a repair or a skipped rule an error. */
  readonly strict?: boolean;
  /** Makes it an error when words of a return were not read. Repairs of form stay notes. */
  readonly lossless?: boolean;
}

export interface Validation {
  readonly ok: boolean;
  readonly findings: Finding[];
}

export type Parsed<Data> =
  | {
      readonly ok: true;
      readonly data: Data;
      readonly variant?: string;
      readonly next?: string;
      readonly findings: Finding[];
    }
  | {
      readonly ok: false;
      readonly data?: undefined;
      readonly variant?: string;
      readonly next?: undefined;
      readonly findings: Finding[];
    };

/** The data with any of its parts still missing. */
export type PartialData<Data> = unknown extends Data
  ? unknown
  : Data extends readonly (infer Item)[]
    ? Exclude<PartialData<Item>, undefined>[]
    : Data extends object
      ? { [Key in keyof Data]?: PartialData<Data[Key]> }
      : Data | undefined;

export interface StandardIssue {
  readonly message: string;
  readonly path: readonly (string | number)[];
}

/** Standard Schema and Standard JSON Schema, both in version 1. */
export interface StandardProperties<Data> {
  readonly version: 1;
  readonly vendor: string;
  readonly validate: (
    value: unknown,
  ) => { readonly value: Data; readonly issues?: undefined } | { readonly issues: readonly StandardIssue[] };
  readonly jsonSchema: Readonly<
    Record<"input" | "output", (options: { readonly target: string }) => Record<string, unknown>>
  >;
  /** Only for type inference; it is never there. */
  readonly types?: { readonly input: unknown; readonly output: Data } | undefined;
}

/** A contract in the form that one provider's structured output takes. */
export interface ProviderSchema<Data = unknown> {
  readonly schema: Record<string, unknown>;
  /** Maps the model's answer back to the contract's data, and validates that in full. */
  read(answer: unknown, options?: CheckOptions): Parsed<Data>;
  /** The two above, for an SDK. */
  readonly "~standard": StandardProperties<Data>;
}

/** A schema and its templates, ready to use. */
export interface Contract<Data = unknown> {
  /** The schema, with all that it refers to. */
  readonly schema: Record<string, unknown>;
  /** Lets an SDK take the contract as a schema. It runs the rules too. */
  readonly "~standard": StandardProperties<Data>;
  /** @throws CannotRunError if the schema is too large for that provider. */
  providerSchema(provider: "openai" | "anthropic"): ProviderSchema<Data>;
  validate(data: unknown, options?: CheckOptions): Validation;
  /** @throws ContractError if the data is invalid or the template cannot show all of it. */
  render(data: Data, options?: CheckOptions): string;
  parse(text: string, options?: CheckOptions): Parsed<Data>;
  /** The values of a reply that is still being written, for showing progress. They are not validated. */
  parsePartial(text: string): { readonly partial: PartialData<Data> };
  /** The blank template. With no variant named, the blanks of all variants. `guide` adds the fields and the rules. */
  template(variant?: string, options?: { readonly guide?: boolean | undefined }): string;
  /** @throws ContractError if the data is invalid or no route holds. */
  route(data: Data, options?: CheckOptions): string;
  /** A message for the author of a return: each fault, then the blank template. */
  feedback(findings: readonly Finding[]): string;
}
