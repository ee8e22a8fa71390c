import { spawnSync } from "node:child_process";
import { mkdirSync } from "node:fs";
import path from "node:path";
import { deserialize } from "node:v8";
import { writePack } from "./pack.js";

/** The commands whose code is compiled ahead, in the order of the loader's `bytecodeFiles`. They check our own docs. */
const REHEARSALS = [["verify", "README.md", "docs/tables.md", "docs/markers.md"], ["verify"]];

/** Runs a command. Then it sends the name of the pack, and each module's bytecode and source, on a pipe of their own. */
const REHEARSE = `
  const [file, place, ...args] = process.argv.slice(1);
  const { load, scripts, bytecodeFiles } = require(file);
  load("src/cli/main.ts").main(args).then(() => {
    const byId = new Map(
      [...scripts].flatMap(([id, { script, source }]) => [[id, script.createCachedData()], ["source of " + id, source]]),
    );
    require("node:fs").writeFileSync(3, require("node:v8").serialize([bytecodeFiles[place], byId]));
  });`;

/** Compiling takes a quarter of a short run. V8 has the bytecode only of functions that have run, so we run them. */
export function buildBytecode(folder: string): void {
  const loader = path.resolve(folder, "loader.cjs");
  // Flags from the environment of the build would make the bytecode useless to a plain run.
  const { NODE_OPTIONS: _options, NODE_V8_COVERAGE: _coverage, ...env } = process.env;
  const packs = REHEARSALS.map((args, place): [file: string, byId: Map<string, Buffer>] => {
    const { output, stderr } = spawnSync(process.execPath, ["-e", REHEARSE, loader, String(place), ...args], {
      env,
      stdio: ["ignore", "ignore", "pipe", "pipe"],
      maxBuffer: 2 ** 28,
    });
    if (!output[3]?.length) throw new Error(`\`schemark ${args.join(" ")}\` did not run:\n${stderr}`);
    return deserialize(output[3]);
  });
  for (const [file, byId] of packs) {
    mkdirSync(path.dirname(file), { recursive: true });
    writePack(file, byId);
  }
}
