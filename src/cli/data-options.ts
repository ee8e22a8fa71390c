import { FORMATS, type Format } from "../reporters/index.js";
import type { OptionDefinition } from "./command.js";
import { FORMAT_OPTION } from "./output.js";

export interface DataFlags {
  readonly format: Format | "feedback";
  readonly context?: string;
  readonly strict?: boolean;
  readonly lossless?: boolean;
}

export const TARGET_ARGUMENT = {
  "<target>": "a schema's name, path or $id, or a built-in contract; add #/pointer for a part",
};

export const DATA_OPTIONS: readonly OptionDefinition[] = [
  { flags: "--context <file>", description: "JSON or YAML that rules and routes see as `context`" },
  { flags: "--strict", description: "make a repair or a skipped rule an error" },
];

export const LOSSLESS_OPTION: OptionDefinition = {
  flags: "--lossless",
  description: "make it an error when words of a return were not read",
};

export const RETURN_FORMAT_OPTION: OptionDefinition = { ...FORMAT_OPTION, choices: [...FORMATS, "feedback"] };
