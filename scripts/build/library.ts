import { execFileSync } from "node:child_process";
import { createRequire } from "node:module";
import { build, type Metafile, type Plugin } from "esbuild";

/** Dependencies stay imports, so that a user's bundler can share them. Their JSON files, which not every bundler reads, do not. */
const externalCode: Plugin = {
  name: "external-code",
  setup(bundler) {
    bundler.onResolve({ filter: /^[^./]/ }, ({ path, kind }) =>
      kind === "entry-point" || path.endsWith(".json") ? undefined : { path, external: true },
    );
  },
};

export async function buildLibrary(): Promise<Metafile> {
  const { metafile } = await build({
    entryPoints: {
      index: "src/index.ts",
      contract: "src/contract/index.ts",
      remark: "src/remark/index.ts",
      site: "src/workflows/site.ts",
    },
    outdir: "dist",
    chunkNames: "chunks/[name]-[hash]",
    bundle: true,
    splitting: true,
    format: "esm",
    target: "es2023",
    metafile: true,
    logLevel: "warning",
    plugins: [externalCode],
  });
  return metafile;
}

export function buildDeclarations(): void {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  execFileSync(process.execPath, [compiler, "--project", "tsconfig.build.json"], { stdio: "inherit" });
}
