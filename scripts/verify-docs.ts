import { main } from "../src/cli/main.js";

void main(["verify", ...process.argv.slice(2)]);
