import { readFileSync } from "node:fs";
import path from "node:path";
import type {
  Binding,
  SamplesEntry,
  SchemarkConfig,
  SiteConfig,
  VersionEntry,
} from "../../generated/types/schemark-config.js";
import { type DataDocument, located } from "../data/document.js";
import { readData } from "../data/read.js";
import { CannotRunError } from "../findings/errors.js";
import { type DataFault, type Finding, findingIn, type TextFault } from "../findings/finding.js";
import type { SeverityOverrides } from "../findings/report.js";
import { Source } from "../findings/source.js";
import type { RendererName } from "../markdown/renderers.js";
import type { SchemaNode } from "../schema/types.js";
import { validate } from "../schema/validate.js";
import { type VersionRule, versionPlaceFrom } from "../schema/versions/rule.js";
import { toSource } from "./disk.js";
import { baseOfGlob, globMatcher } from "./globs.js";
import { packagedSchema } from "./packaged.js";
import { findUpwards, pathFrom } from "./paths.js";
import { reasonOf } from "./system-errors.js";

export const CONFIG_FILE = "schemark.config.json";
export const BASELINE_FILE = "schemark.baseline.json";
export const CONFIG_SCHEMA = "schemas/schemark/schemark-config.schema.json";
const VERSION_PLACE = /^\/versions\/\d+\/in$/;

/** A project's settings with the defaults filled in. Folders are paths from the root. */
export interface Config {
  readonly root: string;
  /** The config file, if the project has one. */
  readonly file?: { readonly source: Source; readonly data: DataDocument };
  readonly schemas: readonly string[];
  readonly docs: readonly string[];
  readonly templates: string;
  readonly generated: string | false;
  /** Whether the config names the generated folder, so that `verify` reports the folder if it is missing. */
  readonly expectsGenerated: boolean;
  readonly bindings: readonly Binding[];
  readonly samples: readonly SamplesEntry[];
  readonly versions: readonly VersionRule[];
  readonly refs: Readonly<Record<string, string>>;
  readonly severity: SeverityOverrides;
  readonly renderer: RendererName;
  readonly site: SiteConfig;
}

export interface ProjectOptions {
  /** Where to look for the project. Defaults to the working folder. */
  readonly cwd?: string | undefined;
  /** The config file, instead of the nearest `schemark.config.json`. */
  readonly config?: string | undefined;
}

export function loadConfig(options: ProjectOptions): Config {
  const { root, source } = findConfig(options);
  return configFrom(root, source);
}

/** Undefined while the config is invalid or cannot be read. */
export function validConfig(options: ProjectOptions): Config | undefined {
  try {
    return loadConfig(options);
  } catch {
    return undefined;
  }
}

/** A project's root, and the text of its config if it has one. `unsaved` holds texts by absolute path. */
export function findConfig(
  options: ProjectOptions,
  unsaved?: ReadonlyMap<string, string>,
): { root: string; source?: Source } {
  const cwd = path.resolve(options.cwd ?? ".");
  const file = options.config === undefined ? nearestConfigFile(cwd) : path.resolve(cwd, options.config);
  if (file === undefined) return { root: cwd };
  const text = unsaved?.get(file);
  const source = text === undefined ? readConfigFile(file) : new Source(text, path.basename(file));
  return { root: path.dirname(file), source };
}

/** The config that a text gives, or the defaults. */
export function configFrom(root: string, source?: Source): Config {
  const schema = packagedSchema(CONFIG_SCHEMA);
  const file = source && { source, data: checkedData(source, schema) };
  const written = (file?.data.value ?? {}) as SchemarkConfig;
  const setting = <Key extends keyof SchemarkConfig>(key: Key): NonNullable<SchemarkConfig[Key]> =>
    written[key] ?? (schema.child("properties", key, "default")?.value as NonNullable<SchemarkConfig[Key]>);
  const folder = (name: string): string => pathFrom(root, path.resolve(root, name));
  const generated = setting("generated");
  return {
    root,
    ...(file && { file }),
    schemas: setting("schemas"),
    docs: setting("docs"),
    templates: folder(setting("templates")),
    generated: generated === false ? false : folder(generated),
    expectsGenerated: typeof written.generated === "string",
    bindings: setting("bindings"),
    samples: setting("samples"),
    versions: setting("versions").map(versionRuleFrom),
    refs: Object.fromEntries(Object.entries(setting("refs")).map(([url, name]) => [url, folder(name)])),
    severity: setting("severity"),
    renderer: setting("renderer"),
    site: setting("site"),
  };
}

export function versionRuleFrom({ schemas, in: text, shared = false, generate }: VersionEntry): VersionRule {
  const [globs, place] = [[schemas].flat(), versionPlaceFrom(text)];
  // Schemas that read their version from the same place cannot but share it.
  const isShared = shared || place.kind === "file";
  return { globs, covers: globMatcher(globs), place, isShared, generatesAll: generate === "all" };
}

/** The fixed start of each glob of schemas, docs and samples: `spec/v1` for `spec/v1/*.json`. */
export function globBasesOf({ schemas, docs, samples }: Config): string[] {
  return [...schemas, ...docs, ...samples.flatMap(({ files }) => files)]
    .filter((glob) => !glob.startsWith("!"))
    .map(baseOfGlob);
}

function nearestConfigFile(cwd: string): string | undefined {
  const folder = findUpwards(cwd, CONFIG_FILE);
  return folder && path.join(folder, CONFIG_FILE);
}

function readConfigFile(file: string): Source {
  let bytes: Buffer;
  try {
    bytes = readFileSync(file);
  } catch (error) {
    throw new CannotRunError(`Cannot read the config ${file}: ${reasonOf(error)}.`);
  }
  const content = toSource(bytes, path.basename(file));
  if (content instanceof Source) return content;
  throw new CannotRunError(`${path.basename(file)}: ${content.message}`, "Save it as UTF-8.");
}

function checkedData(source: Source, schema: SchemaNode): DataDocument {
  const { document, faults } = readData(source.text, "jsonc");
  if (document === undefined) throw new InvalidConfigError(source, faults);
  const misfits = validate(schema, document.value);
  const { bindings = [] } = misfits.length > 0 ? {} : (document.value as SchemarkConfig);
  const all = [...misfits.map(withConfigHint), ...bindings.flatMap(patternFaults)];
  if (all.length > 0)
    throw new InvalidConfigError(
      source,
      all.map((fault) => located(document, fault)),
    );
  return document;
}

/** The validator's own hint is to declare the key in the schema, which a user of Schemark cannot do. */
function withConfigHint(fault: DataFault): DataFault {
  if (VERSION_PLACE.test(fault.pointer))
    return {
      ...fault,
      hint: 'Write "$id", "path", a pointer such as "/info/version", or "package.json#/version".',
    };
  if (!fault.hint?.includes("declare it in the schema")) return fault;
  return { ...fault, hint: `Remove it, or use one of these keys: ${fault.expected}.` };
}

function patternFaults({ info = "" }: Binding, index: number): DataFault[] {
  try {
    new RegExp(info);
    return [];
  } catch (error) {
    const hint = "To match a special character such as `(`, put `\\\\` before it.";
    return [
      { code: "data-invalid", pointer: `/bindings/${index}/info`, message: `${reasonOf(error)}.`, hint },
    ];
  }
}

/** The command line prints the message. An editor shows the findings in the config. */
export class InvalidConfigError extends CannotRunError {
  readonly findings: readonly Finding[];

  constructor(source: Source, faults: readonly TextFault[]) {
    const findings = faults.map((fault) => findingIn(source, fault));
    const lines = findings.map(
      ({ file, line, column, message, hint }) => `  ${file}:${line}:${column} ${message} ${hint}`,
    );
    super(["The config is invalid.", ...lines].join("\n"));
    this.findings = findings;
  }
}
