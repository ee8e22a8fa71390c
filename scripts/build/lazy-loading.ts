import path from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";

/**
 * Code that takes longer to load than a small run takes in all gets a file of its own, which the binary reads
 * when one of its exports is first used. So the source imports it like any other, and only has to leave it
 * alone at the top level of a module.
 */
const LAZY_LIBRARIES: Readonly<Record<string, RegExp>> = {
  acorn: /^(acorn|@sveltejs\/acorn-typescript)$/,
  ajv: /^ajv$/,
  chokidar: /^chokidar$/,
  formats: /^ajv-formats(\/.*)?$/,
  handlebars: /^handlebars(\/.*)?$/,
  ignore: /^ignore$/,
  regexpp: /^@eslint-community\/regexpp$/,
  remark: /^(unified|remark-(parse|stringify|gfm|frontmatter)|mdast-util-to-string)$/,
  semver: /^semver(\/.*)?$/,
  shell: /^unbash$/,
  toml: /^toml-eslint-parser$/,
  types: /^json-schema-to-typescript$/,
  yaml: /^yaml$/,
};

/** Our own modules that are loaded in the same way, by importers outside their folder. */
export const LAZY_MODULES: Readonly<Record<string, string>> = {
  generators: "src/generators/index.ts",
  layouts: "src/generators/layouts.ts",
  codec: "src/contract/codec.ts",
};

/** The packages that each group's file has to hold. */
export type GroupMembers = Map<string, Set<string>>;

interface StandIn {
  /** What the build imports to learn the names of the exports. */
  readonly specifier: string;
  /** The expression that loads them. */
  readonly load: string;
}

/** Puts a stand-in for each lazy library and module into the bundle, and notes the libraries in `members`. */
export function lazyLoading(members: GroupMembers): Plugin {
  const standIn = (name: string, pluginData: StandIn) => ({ path: name, namespace: "lazy", pluginData });
  return {
    name: "lazy-loading",
    setup(build) {
      build.onResolve({ filter: /./, namespace: "lazy" }, (wanted) => ({
        path: wanted.path,
        external: true,
      }));
      for (const [group, filter] of Object.entries(LAZY_LIBRARIES)) {
        build.onResolve({ filter }, ({ path: name }) => {
          members.set(group, (members.get(group) ?? new Set<string>()).add(name));
          return standIn(name, { specifier: name, load: `require("./vendor-${group}.cjs")["${name}"]()` });
        });
      }
      for (const [chunk, file] of Object.entries(LAZY_MODULES)) {
        const filter = new RegExp(`\\.\\./${file.slice("src/".length, -".ts".length)}\\.js$`);
        const specifier = pathToFileURL(path.resolve(file)).href;
        build.onResolve({ filter }, () => standIn(chunk, { specifier, load: `require("./${chunk}.cjs")` }));
      }
      build.onLoad({ filter: /./, namespace: "lazy" }, async ({ pluginData }) => ({
        contents: await codeOf(pluginData),
      }));
    },
  };
}

/** The entry point of a group's file. */
export function groupEntry(packages: Iterable<string>): string {
  return [...packages]
    .sort()
    .map((name) => `exports["${name}"] = () => require("${name}");`)
    .join("\n");
}

/** A getter for each named export, on a function that stands for the default one. */
async function codeOf({ specifier, load }: StandIn): Promise<string> {
  const exported = await import(specifier);
  const names = new Set([...Object.keys(exported), ...Object.keys(exported.default ?? {})]);
  for (const reserved of ["default", "__esModule", "module.exports"]) names.delete(reserved);
  return `
    let loaded;
    const load = () => (loaded ??= ${load});
    module.exports = function (...args) { return (load().default ?? load()).apply(this, args); };
    for (const name of ${JSON.stringify([...names])}) {
      Object.defineProperty(module.exports, name, { enumerable: true, get: () => load()[name] });
    }`;
}
