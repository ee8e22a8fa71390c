import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import { type Figure, medians, ratio, run } from "./measure.js";

/** What the library costs those who import it. */
export function benchPackage(): Figure[] {
  const node = (code: string) => () => run({ cwd: ".", command: process.execPath, args: ["-e", code] });
  const time = medians({ bare: node("0"), library: node('import("schemark")') }, 31);
  const { outputFiles } = buildSync({
    stdin: { contents: 'export * from "schemark/contract";', resolveDir: "." },
    bundle: true,
    platform: "browser",
    format: "esm",
    minify: true,
    write: false,
  });
  const kilobytes = gzipSync(outputFiles.map(({ text }) => text).join("")).length / 1000;
  return [
    ratio("Importing the library, against `node -e 0`", time.library, time.bare, 2),
    {
      name: "`schemark/contract`, bundled for a browser",
      measured: "minified and gzipped",
      value: kilobytes,
      atMost: 209,
      unit: "KB",
    },
  ];
}
