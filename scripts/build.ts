import { mkdirSync, rmSync } from "node:fs";
import { parseArgs } from "node:util";
import { buildContract, buildSiteScripts } from "./build/browser.js";
import { buildBytecode } from "./build/bytecode.js";
import { buildDeclarations } from "./build/declarations.js";
import { writeLicences } from "./build/licences.js";
import { buildForNode } from "./build/modules.js";

const { values } = parseArgs({ options: { "no-types": { type: "boolean" } } });

rmSync("dist", { recursive: true, force: true });
mkdirSync("dist");
const bundles = [buildForNode("dist"), buildContract("dist/contract.js"), buildSiteScripts()];
await Promise.all([
  Promise.all(bundles).then(writeLicences),
  values["no-types"] || buildDeclarations("dist/types"),
]);
buildBytecode("dist");
