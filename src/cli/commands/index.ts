import type { CommandDefinition } from "../command.js";
import { adoptCommand } from "./adopt.js";
import { baselineCommand } from "./baseline.js";
import { bumpCommand } from "./bump.js";
import { diffCommand } from "./diff.js";
import { generateCommand } from "./generate.js";
import { inferCommand } from "./infer.js";
import { initCommand } from "./init.js";
import { lspCommand } from "./lsp.js";
import { newCommand } from "./new.js";
import { parseCommand } from "./parse.js";
import { renderCommand } from "./render.js";
import { routeCommand } from "./route.js";
import { siteCommand } from "./site.js";
import { templateCommand } from "./template.js";
import { validateCommand } from "./validate.js";
import { vendorCommand } from "./vendor.js";
import { verifyCommand } from "./verify.js";

/** In the order that `--help` lists them. */
export const COMMANDS: readonly CommandDefinition[] = [
  verifyCommand,
  generateCommand,
  initCommand,
  adoptCommand,
  baselineCommand,
  vendorCommand,
  validateCommand,
  renderCommand,
  parseCommand,
  routeCommand,
  templateCommand,
  newCommand,
  inferCommand,
  diffCommand,
  bumpCommand,
  siteCommand,
  lspCommand,
];
