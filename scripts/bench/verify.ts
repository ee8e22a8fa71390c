import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import path from "node:path";
import {
  BENCH_FOLDER,
  type Figure,
  medians,
  milliseconds,
  type Process,
  ratio,
  run,
  schemark,
} from "./measure.js";
import { writeProject } from "./project.js";

const PEERS = { embedme: "1.22.1", "@sourcemeta/jsonschema": "16.11.0" };
const PEERS_FOLDER = path.join(BENCH_FOLDER, "peers");
export const SCHEMAS = 200;

/** `verify` beside the tools that a user would otherwise chain. */
export function benchVerify(): Figure[] {
  installPeers();
  const cwd = generatedProject("project", SCHEMAS);
  const node = (...args: string[]): Process => ({ cwd, command: process.execPath, args });
  const peer = (name: string, ...args: string[]): Process =>
    node(path.join(PEERS_FOLDER, "node_modules/.bin", name), ...args);
  const json2ts = path.resolve("node_modules/.bin/json2ts");
  const time = medians(
    {
      embedme: () => run(peer("embedme", "--verify", "--silent", "embedme/docs/**/*.md")),
      sourcemeta: () => run(peer("jsonschema", "lint", "--only", "valid_examples", "schemas")),
      json2ts: () => run(node(json2ts, "--input", "schemas", "--output", "json2ts")),
      whole: () => run(schemark(cwd, "verify")),
      withoutFolder: () => run(schemark(cwd, "verify", "--config", "without-generated.json")),
    },
    9,
  );
  const small = medians(
    { node: () => run(node("-e", "0")), oneDoc: () => run(schemark(cwd, "verify", "docs/part-0/page-7.md")) },
    31,
  );
  console.error(
    `embedme ${milliseconds(time.embedme)}, Sourcemeta ${milliseconds(time.sourcemeta)}, json2ts ${milliseconds(time.json2ts)}`,
  );
  return [
    ratio(
      "`verify`, against the three peers",
      time.whole,
      time.embedme + time.sourcemeta + time.json2ts,
      0.6,
    ),
    ratio(
      "`verify` with `generated: false`, against embedme and Sourcemeta",
      time.withoutFolder,
      time.embedme + time.sourcemeta,
      1.2,
    ),
    ratio("`verify ONE-DOC`, against `node -e 0`", small.oneDoc, small.node, 3.5),
  ];
}

export function benchScale(): Figure[] {
  const [small, large] = [generatedProject("project", SCHEMAS), generatedProject("large", SCHEMAS * 10)];
  const time = medians(
    { small: () => run(schemark(small, "verify")), large: () => run(schemark(large, "verify")) },
    3,
  );
  const verify = schemark(large, "verify");
  const printPeak =
    'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const megabytes = Number(run({ ...verify, args: ["--import", printPeak, ...verify.args] })) / 1024;
  return [
    ratio("`verify` of ten times the project", time.large, time.small, 11),
    { name: "Its peak memory", measured: "resident set", value: megabytes, atMost: 1024, unit: "MB" },
  ];
}

export function generatedProject(name: string, schemas: number): string {
  const folder = path.join(BENCH_FOLDER, name);
  writeProject(folder, schemas);
  run(schemark(folder, "generate"));
  return folder;
}

/** The peers are no dependencies of the package, so the benchmark fetches its own. */
function installPeers(): void {
  if (existsSync(path.join(PEERS_FOLDER, "node_modules"))) return;
  mkdirSync(PEERS_FOLDER, { recursive: true });
  writeFileSync(
    path.join(PEERS_FOLDER, "package.json"),
    JSON.stringify({ private: true, dependencies: PEERS }),
  );
  run({ cwd: PEERS_FOLDER, command: "npm", args: ["install"], env: process.env });
}
