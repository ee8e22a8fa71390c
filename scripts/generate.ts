import { main } from "../src/cli/main.js";

void main(["generate", ...process.argv.slice(2)]);
