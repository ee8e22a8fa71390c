import fs from "node:fs";
import ts from "typescript";
import { Source } from "../../src/findings/source.js";
import { createLayouts } from "../../src/generators/layouts.js";
import { Registry } from "../../src/schema/registry.js";

/** The packaged layouts, under the project's own `files` from its templates folder. */
export function layoutsWith(files = {}) {
  return createLayouts((name) => {
    if (Object.hasOwn(files, name)) return new Source(files[name], `templates/${name}`);
    const packaged = new URL(`../../templates/${name}`, import.meta.url);
    return fs.existsSync(packaged) ? new Source(fs.readFileSync(packaged, "utf8"), name) : undefined;
  });
}

export const layouts = layoutsWith();

/** The roots of the `declared` files; the rest can only be referred to. */
export function rootsOf(schemas, declared = Object.keys(schemas)) {
  const read = (file) => {
    if (!Object.hasOwn(schemas, file)) return undefined;
    return new Source(
      typeof schemas[file] === "string" ? schemas[file] : JSON.stringify(schemas[file]),
      file,
    );
  };
  const registry = new Registry({ files: declared, read });
  return declared.map((file) => registry.load(file).root);
}

export const rootOf = (schema, file = "thing.json") => rootsOf({ [file]: schema })[0];

export const object = (properties, rest = {}) => ({ type: "object", properties, ...rest });
export const closed = (properties, rest = {}) => object(properties, { additionalProperties: false, ...rest });
export const ref = (name) => ({ $ref: `#/$defs/${name}` });
export const text = { type: "string" };
export const count = { type: "integer" };

/** What the compiler says of a map from absolute paths to TypeScript, by file. */
export function compilerErrors(files) {
  const options = {
    strict: true,
    noEmit: true,
    noUnusedLocals: true,
    verbatimModuleSyntax: true,
    skipLibCheck: true,
    types: [],
    lib: ["lib.es5.d.ts"],
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
  };
  const host = ts.createCompilerHost(options);
  host.readFile = (file) => files.get(file) ?? ts.sys.readFile(file);
  host.fileExists = (file) => files.has(file) || ts.sys.fileExists(file);
  host.directoryExists = () => true;
  const errors = new Map();
  for (const { file, messageText } of ts.getPreEmitDiagnostics(
    ts.createProgram([...files.keys()], options, host),
  )) {
    const message = ts.flattenDiagnosticMessageText(messageText, " ");
    errors.set(file?.fileName, [...(errors.get(file?.fileName) ?? []), message]);
  }
  return errors;
}
