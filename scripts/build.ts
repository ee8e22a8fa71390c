import { rmSync } from "node:fs";
import { buildBinary } from "./build/binary.js";
import { buildDeclarations, buildLibrary } from "./build/library.js";
import { writeLicences } from "./build/licences.js";

rmSync("dist", { recursive: true, force: true });
const [binary, library] = await Promise.all([buildBinary(), buildLibrary()]);
writeLicences([...binary, library]);
if (!process.argv.includes("--no-types")) buildDeclarations();
