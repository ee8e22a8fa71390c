import { execFile } from "node:child_process";
import { rmSync } from "node:fs";
import { createRequire } from "node:module";
import { promisify } from "node:util";

/** The `outDir` of tsconfig.build.json. */
const UNBUNDLED = "dist/unbundled-types";

const ENTRY_POINTS = {
  index: `${UNBUNDLED}/src/index.d.ts`,
  contract: `${UNBUNDLED}/src/contract/index.d.ts`,
  remark: `${UNBUNDLED}/src/remark/index.d.ts`,
};

/** Writes a declaration file for each entry point, with only the types that it reaches, and files for what they share. */
export async function buildDeclarations(folder: string): Promise<void> {
  const compiler = createRequire(import.meta.url).resolve("typescript/bin/tsc");
  const [{ rollup }, { dts }] = await Promise.all([
    import("rollup"),
    import("rollup-plugin-dts"),
    promisify(execFile)(process.execPath, [compiler, "--project", "tsconfig.build.json"]).catch(
      ({ stdout, stderr }) => {
        throw new Error(`tsc could not write the declarations:\n${stdout}${stderr}`);
      },
    ),
  ]);
  const bundle = await rollup({
    input: ENTRY_POINTS,
    plugins: [dts()],
    treeshake: { moduleSideEffects: false },
  });
  await bundle.write({ dir: folder, chunkFileNames: "shared.d.ts", minifyInternalExports: false });
  rmSync(UNBUNDLED, { recursive: true });
}
