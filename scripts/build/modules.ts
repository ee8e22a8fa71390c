import { readFileSync, writeFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import path from "node:path";
import { build, type Metafile, type Plugin } from "esbuild";
import { globSync } from "tinyglobby";
import { cached } from "../../src/basics/collections.js";
import { BUILT, INSTALLED, type LazyModule, toLazyModule } from "./lazy-module.js";
import { buildLibraries, isInstalled, libraryId } from "./libraries.js";
import { writePack } from "./pack.js";

/** The library's entry points for Node: the file that each is written to, and its module. */
const ENTRY_POINTS = {
  "index.js": "src/index.ts",
  "contract.node.js": "src/contract/index.ts",
  "remark.js": "src/remark/index.ts",
};

const LAUNCHER =
  '#!/usr/bin/env node\nrequire("./loader.cjs").load("src/cli/main.ts").main(process.argv.slice(2));\n';

const SECOND_THREAD = 'require("./loader.cjs").load("src/workflows/inspect/second-thread/work.ts").work();\n';

const TARGET = "node20.19";

/** Writes all that Node runs: our modules in one pack, the libraries, the loader and the entry points. */
export async function buildForNode(folder: string): Promise<Metafile> {
  const sources = await compileSources();
  const slots = new Map<string, number>();
  const slotOf = (id: string): number => cached(slots, id, () => slots.size);
  const modules = new Map<string, LazyModule>();
  await Promise.all(sources.map(async ({ id, text }) => modules.set(id, await toLazyModule(text, slotOf))));
  const imports = [...modules.values()].flatMap((module) => module.imports);
  for (const { id } of imports) if (id.endsWith(".json")) modules.set(id, jsonModule(id));
  const bodies = new Map([...modules].map(([id, { code }]) => [id, Buffer.from(code)]));
  writePack(`${folder}/modules.pack`, bodies, [...slots.keys()]);
  writeFileSync(`${folder}/cli.cjs`, LAUNCHER, { mode: 0o755 });
  writeFileSync(`${folder}/second-thread.cjs`, SECOND_THREAD);
  for (const [file, id] of Object.entries(ENTRY_POINTS))
    writeFileSync(`${folder}/${file}`, entryPoint(id, sources));
  const [libraries] = await Promise.all([
    buildLibraries(`${folder}/libraries`, imports, TARGET),
    build({
      entryPoints: ["scripts/build/loader.ts"],
      outfile: `${folder}/loader.cjs`,
      format: "cjs",
      target: TARGET,
    }),
  ]);
  const jsonFiles = [...modules.keys()].filter((id) => id.endsWith(".json"));
  for (const id of jsonFiles) libraries.inputs[id] = { bytes: 0, imports: [] };
  return libraries;
}

interface CompiledSource {
  readonly id: string;
  /** An ES module whose imports name ids. */
  readonly text: string;
  readonly exports: readonly string[];
}

async function compileSources(): Promise<CompiledSource[]> {
  const { outputFiles, metafile } = await build({
    entryPoints: globSync(["src/**/*.ts", "!src/site/browser/**", "!**/*.d.ts"]).sort(),
    outdir: "src",
    outbase: "src",
    bundle: true,
    format: "esm",
    target: TARGET,
    // With the repository's settings, `import { type A }` would load its module.
    tsconfigRaw: {},
    write: false,
    metafile: true,
    logLevel: "warning",
    plugins: [importsById],
  });
  return outputFiles.map(({ path: output, text }) => ({
    id: idOf(output),
    text,
    exports: metafile.outputs[relative(output)]?.exports ?? [],
  }));
}

const importsById: Plugin = {
  name: "imports-by-id",
  setup(bundler) {
    bundler.onResolve({ filter: /./ }, ({ path: name, kind, importer }) => {
      if (kind === "entry-point") return undefined;
      if (!isInstalled(name)) return { path: BUILT + importedId(name, importer), external: true };
      if (kind === "dynamic-import") return { path: INSTALLED + name, external: true };
      return { errors: [{ text: `${name} is not bundled, so load it with import() where it is used.` }] };
    });
  },
};

function importedId(name: string, importer: string): string {
  if (isBuiltin(name)) return name;
  if (name.startsWith(".")) return idOf(path.resolve(importer, "..", name));
  return name.endsWith(".json") ? `node_modules/${name}` : libraryId(name);
}

function relative(file: string): string {
  return path.relative(".", file).replaceAll(path.sep, "/");
}

function idOf(file: string): string {
  return relative(file).replace(/\.js$/, ".ts");
}

function jsonModule(file: string): LazyModule {
  const text = JSON.stringify(JSON.parse(readFileSync(file, "utf8")));
  return { code: `return{default:JSON.parse(${JSON.stringify(text)})};\n`, imports: [] };
}

function entryPoint(id: string, sources: readonly CompiledSource[]): string {
  const lines = exportsOf(id, sources).map((name) =>
    name === "default" ? "export default entry.default;" : `export const ${name} = entry.${name};`,
  );
  return `import loader from "./loader.cjs";\n\nconst entry = loader.load("${id}");\n${lines.join("\n")}\n`;
}

function exportsOf(id: string, sources: readonly CompiledSource[]): string[] {
  const { text, exports } = sources.find((source) => source.id === id) as CompiledSource;
  const passedOn = sources.filter((other) => text.includes(`export * from "${BUILT}${other.id}"`));
  return [...new Set([...exports, ...passedOn.flatMap((other) => exportsOf(other.id, sources))])];
}
