/** What a provider's documentation allows in a schema for structured output. */
export interface ProviderRules {
  /** Limits that it enforces, beside `format` and `pattern`. */
  readonly limits: readonly string[];
  readonly formats: readonly string[];
  /** The most that one schema may have. */
  readonly most: Readonly<Partial<Record<SchemaMeasure, number>>>;
}

export type SchemaMeasure = "properties" | "optional properties" | "unions" | "enum values" | "characters";

const FORMATS = ["date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid"];

export const PROVIDERS: Readonly<Record<string, ProviderRules>> = {
  // https://platform.openai.com/docs/guides/structured-outputs
  openai: {
    limits: [
      "minimum",
      "maximum",
      "exclusiveMinimum",
      "exclusiveMaximum",
      "multipleOf",
      "minItems",
      "maxItems",
    ],
    formats: FORMATS,
    most: { properties: 5000, "optional properties": 0, "enum values": 1000, characters: 120_000 },
  },
  // https://platform.claude.com/docs/en/build-with-claude/structured-outputs/schema-rules
  anthropic: {
    limits: [],
    formats: [...FORMATS, "uri"],
    // It names no limit for properties. Ours stops definitions that multiply as they are written out.
    most: { properties: 5000, "optional properties": 24, unions: 16 },
  },
};

/** OpenAI's limit. Anthropic names none. */
export const MOST_LEVELS = 10;

/** Lookaround, back references, word boundaries, Unicode classes and long repeats. */
export const HARD_PATTERN = /\(\?[^:]|\\[1-9bBkpP]|\d{3},?\d*\}/;
