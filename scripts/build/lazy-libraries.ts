import type { Plugin } from "esbuild";

/**
 * Libraries that take longer to load than a small run takes in all. Each group is bundled into a file of its
 * own, which the binary reads when one of its exports is first used. So the source imports them like any
 * other, and only has to leave them alone at the top level of a module.
 */
const GROUPS: Readonly<Record<string, RegExp>> = {
  ajv: /^ajv$/,
  chokidar: /^chokidar$/,
  ignore: /^ignore$/,
  cel: /^@marcbachmann\/cel-js$/,
  formats: /^ajv-formats(\/.*)?$/,
  handlebars: /^handlebars(\/.*)?$/,
  remark: /^(unified|remark-(parse|stringify|gfm|frontmatter)|mdast-util-to-string)$/,
  semver: /^semver(\/.*)?$/,
  types: /^json-schema-to-typescript$/,
  yaml: /^yaml$/,
};

/** The packages that each group's file has to hold. */
export type GroupMembers = Map<string, Set<string>>;

/** Puts a stand-in for each of those libraries into the bundle, and notes it in `members`. */
export function lazyLibraries(members: GroupMembers): Plugin {
  return {
    name: "lazy-libraries",
    setup(build) {
      build.onResolve({ filter: /^\.\/vendor\//, namespace: "lazy" }, ({ path }) => ({
        path,
        external: true,
      }));
      for (const [group, filter] of Object.entries(GROUPS)) {
        build.onResolve({ filter }, ({ path }) => {
          members.set(group, (members.get(group) ?? new Set<string>()).add(path));
          return { path, namespace: "lazy", pluginData: group };
        });
      }
      build.onLoad({ filter: /./, namespace: "lazy" }, async ({ path, pluginData }) => ({
        contents: await standIn(path, pluginData),
      }));
    },
  };
}

/** The entry point of a group's file. */
export function groupEntry(packages: Iterable<string>): string {
  const names = [...packages].sort().map((name) => JSON.stringify(name));
  return names.map((name) => `exports[${name}] = () => require(${name});`).join("\n");
}

/** A getter for each named export, on a function that stands for the default one. */
async function standIn(name: string, group: string): Promise<string> {
  const exported = await import(name);
  const names = new Set([...Object.keys(exported), ...Object.keys(exported.default ?? {})]);
  for (const reserved of ["default", "__esModule", "module.exports"]) names.delete(reserved);
  return `
    let library;
    const load = () => (library ??= require("./vendor/${group}.cjs")[${JSON.stringify(name)}]());
    module.exports = function (...args) { return (load().default ?? load()).apply(this, args); };
    for (const name of ${JSON.stringify([...names])}) {
      Object.defineProperty(module.exports, name, { enumerable: true, get: () => load()[name] });
    }`;
}
