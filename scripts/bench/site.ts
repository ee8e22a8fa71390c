import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { gzipSync } from "node:zlib";
import { BENCH_FOLDER, type Figure, ratio, run, schemark } from "./measure.js";
import { writeProject } from "./project.js";

/** A schema and its five docs are six pages. */
const SCHEMAS_FOR_100_PAGES = 17;
const SCHEMAS_FOR_1000_PAGES = 167;
const LOADED_WITH_THE_PAGE = /<(?:script src|link rel="stylesheet" href)="\/([^"]+)"/g;

/** The time to build about 100 and about 1,000 pages, once each, and the weight of the heaviest page. */
export function benchSite(): Figure[] {
  const small = buildTime(SCHEMAS_FOR_100_PAGES);
  const large = buildTime(SCHEMAS_FOR_1000_PAGES);
  const bytes = heaviestPage(path.join(folderFor(SCHEMAS_FOR_1000_PAGES), "site"));
  return [
    ratio("`site` of 1,002 pages, against 102", large, small, 11),
    {
      name: "The heaviest of those pages, with its styles and script",
      measured: "gzip, before search or the playground is opened",
      value: bytes / 1000,
      atMost: 60,
      unit: "KB",
    },
  ];
}

function folderFor(schemas: number): string {
  return path.join(BENCH_FOLDER, `site-${schemas}`);
}

function buildTime(schemas: number): number {
  const cwd = folderFor(schemas);
  writeProject(cwd, schemas);
  const start = performance.now();
  run(schemark(cwd, "site", "--config", "without-generated.json"));
  return performance.now() - start;
}

function heaviestPage(site: string): number {
  const read = (file: string): string => readFileSync(path.join(site, file), "utf8");
  const pages = readdirSync(site, { recursive: true, encoding: "utf8" }).filter((file) =>
    file.endsWith(".html"),
  );
  const weights = pages.map(read).map((html) => {
    const assets = Array.from(html.matchAll(LOADED_WITH_THE_PAGE), ([, file = ""]) => read(file));
    return [html, ...assets].reduce((sum, text) => sum + gzipSync(text).length, 0);
  });
  return Math.max(...weights);
}
