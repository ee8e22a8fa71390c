import { readFileSync } from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { Workspace } from "../../src/workflows/workspace/workspace.js";
import { type Figure, medians, type Process, ratio, run, schemark } from "./measure.js";
import { generatedProject, SCHEMAS } from "./verify.js";

const DOCS = Array.from(
  { length: 100 },
  (_, index) => `docs/part-${Math.floor(index / 50)}/page-${index}.md`,
);
const EDITS = 51;

/** The plugin alone: parsing the docs is remark's own work, with or without it. */
const RUN_PLUGIN = `
  import { readFileSync } from "node:fs";
  const [plugin, ...docs] = process.argv.slice(1);
  const { default: remarkSchemark } = await import(plugin);
  for (const path of docs) {
    const message = (reason) => { throw new Error(reason); };
    await remarkSchemark()(undefined, { cwd: ".", path, message, toString: () => readFileSync(path, "utf8") });
  }`;

const RUN_VERIFY = `
  const [library, ...docs] = process.argv.slice(1);
  const { verify } = await import(library);
  process.exitCode = (await verify({ docs })).ok ? 0 : 1;`;

export async function benchWorkspace(): Promise<Figure[]> {
  const cwd = generatedProject("project", SCHEMAS);
  const [doc] = DOCS as [string];
  const script = (code: string, module: string): Process => ({
    cwd,
    command: process.execPath,
    args: ["--input-type=module", "-e", code, pathToFileURL(module).href, ...DOCS],
  });
  const time = medians(
    {
      verify: () => run(script(RUN_VERIFY, "dist/index.js")),
      plugin: () => run(script(RUN_PLUGIN, "dist/remark.js")),
      oneDoc: () => run(schemark(cwd, "verify", doc)),
    },
    7,
  );
  return [
    ratio("The remark plugin on 100 docs, against one `verify()` call", time.plugin, time.verify, 2),
    ratio(
      "Rechecking an edited doc, against `verify ONE-DOC`",
      await recheckTime(cwd, doc),
      time.oneDoc,
      0.1,
    ),
  ];
}

/** The median milliseconds from an unsaved edit to its report, with the whole project loaded. */
async function recheckTime(cwd: string, doc: string): Promise<number> {
  const workspace = new Workspace({ cwd });
  await workspace.verify();
  const text = readFileSync(path.join(cwd, doc), "utf8");
  const times: number[] = [];
  for (let edit = 0; edit < EDITS; edit++) {
    const start = performance.now();
    workspace.setText(doc, `${text}\nEdit ${edit}.\n`);
    const { summary } = await workspace.verify({ docs: [doc] });
    times.push(performance.now() - start);
    if (summary.checked === 0) throw new Error(`Nothing in ${doc} was checked.`);
  }
  return times.sort((left, right) => left - right)[Math.floor(EDITS / 2)] as number;
}
