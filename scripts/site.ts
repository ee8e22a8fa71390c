import { main } from "../src/cli/main.js";
import { buildBrowserScripts } from "./build/site.js";

await buildBrowserScripts();
void main(["site", ...process.argv.slice(2)]);
