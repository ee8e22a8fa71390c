import { rmSync } from "node:fs";
import { buildBinary } from "./build/binary.js";
import { buildDeclarations, buildLibrary } from "./build/library.js";
import { writeLicences } from "./build/licences.js";
import { buildBrowserScripts } from "./build/site.js";

rmSync("dist", { recursive: true, force: true });
const [binary, library, browser] = await Promise.all([buildBinary(), buildLibrary(), buildBrowserScripts()]);
writeLicences([...binary, library, browser]);
buildDeclarations();
