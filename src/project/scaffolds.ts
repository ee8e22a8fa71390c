import { readdirSync } from "node:fs";
import path from "node:path";
import Handlebars from "handlebars";
import { packageRoot, readPackaged } from "./packaged.js";

/** Fills in one of the package's templates for a file that `init` or `new` writes. */
export function fillScaffold(file: string, values: object = {}): string {
  return Handlebars.compile(readPackaged(file), { noEscape: true })(values);
}

export function scaffoldsIn(folder: string): string[] {
  return readdirSync(path.join(packageRoot(), folder)).sort();
}
