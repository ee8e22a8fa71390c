import { cpus } from "node:os";
import { benchDiff } from "./bench/diff.js";
import { benchFamilies } from "./bench/families.js";
import type { Figure } from "./bench/measure.js";
import { benchOpenApi } from "./bench/openapi.js";
import { benchPackage } from "./bench/package.js";
import { benchRealistic } from "./bench/realistic.js";
import { benchReturns } from "./bench/returns.js";
import { benchSite } from "./bench/site.js";
import { benchTables } from "./bench/tables.js";
import { benchScale, benchVerify } from "./bench/verify.js";
import { benchWorkspace } from "./bench/workspace.js";

const PARTS: Record<string, () => Figure[] | Promise<Figure[]>> = {
  verify: benchVerify,
  realistic: benchRealistic,
  tables: benchTables,
  scale: benchScale,
  families: benchFamilies,
  openapi: benchOpenApi,
  workspace: benchWorkspace,
  returns: benchReturns,
  diff: benchDiff,
  site: benchSite,
  package: benchPackage,
};

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS);
const figures: Figure[] = [];
for (const name of names) {
  const part = PARTS[name];
  if (part === undefined)
    throw new Error(`No part is named "${name}". The parts are ${Object.keys(PARTS).join(", ")}.`);
  console.error(`Measuring ${name}…`);
  figures.push(...(await part()));
}

console.log(`\nNode ${process.version}, ${cpus().length} × ${cpus()[0]?.model}\n`);
console.log("| Run | Measured | Result | Target |\n| --- | --- | --- | --- |");
for (const { name, measured, value, atMost, unit } of figures) {
  const result = `${value >= 20 ? Math.round(value) : value.toFixed(2)} ${unit}${value > atMost ? " (missed)" : ""}`;
  console.log(`| ${name} | ${measured} | ${result} | ${atMost} ${unit} |`);
}
if (figures.some(({ value, atMost }) => value > atMost)) process.exitCode = 1;
