import { Source } from "../../src/findings/source.js";
import { checkExample, checkSchema, examplesToCheck } from "../../src/schema/check.js";
import { Registry } from "../../src/schema/registry.js";
import { validate } from "../../src/schema/validate.js";

export const DRAFT_04 = "http://json-schema.org/draft-04/schema#";
export const DRAFT_07 = "http://json-schema.org/draft-07/schema#";

export const nodeOf = (schema, options = {}) => new Registry(options).add(schema).root;

/** A registry over files held in memory. A value that is not a string is saved as indented JSON. */
export function registryOf(files, options = {}) {
  const textOf = (content) => (typeof content === "string" ? content : JSON.stringify(content, null, 2));
  const read = (file) => (Object.hasOwn(files, file) ? new Source(textOf(files[file]), file) : undefined);
  return new Registry({ files: Object.keys(files), read, ...options });
}

export function findingsOf(files, { isUsed = () => false, ...options } = {}) {
  const registry = registryOf(files, options);
  return registry.files.flatMap((file) => {
    const document = registry.load(file);
    return [
      ...checkSchema(registry, file),
      ...(document ? examplesToCheck(document).flatMap((held) => checkExample(held, { isUsed })) : []),
    ];
  });
}

export const placesOf = (findings) =>
  findings.map(({ code, file, line, column }) => `${code} ${file}:${line}:${column}`);

export const faultsOf = (schema, value, options = {}) => validate(nodeOf(schema), value, options);

export const pointersOf = (schema, value, options = {}) =>
  faultsOf(schema, value, options).map(({ pointer }) => pointer);

export const gapsOf = ({ unknown = [], open = {} }) => ({
  gaps: { unknown: new Set(unknown), open: new Map(Object.entries(open)) },
});
