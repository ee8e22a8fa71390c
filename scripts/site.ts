import { main } from "../src/cli/main.js";
import { buildSiteScripts } from "./build/browser.js";

await buildSiteScripts();
void main(["site", ...process.argv.slice(2)]);
