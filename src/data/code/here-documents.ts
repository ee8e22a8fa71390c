import type { Command } from "unbash";
import { opensAsJson, opensAsYaml } from "../guess-language.js";
import { shellCommands } from "./shell-commands.js";
import { readShellData, type ShellData } from "./shell-data.js";
import { ShellText } from "./shell-text.js";

/** The ending of a file that a here-document is written to. */
const ENDING = /\.([a-z]\w*)$/i;
const DATA_ENDING = /^(?:json[c5l]?|ya?ml)$/i;

/** The JSON or YAML in each here-document of a script, as in `kubectl apply -f - <<EOF`. */
export function hereDocuments(text: string): ShellData[] {
  if (!text.includes("<<")) return [];
  return shellCommands(text).flatMap(({ script, offset, command }) => {
    const input = command.redirects.findLast((redirect) => redirect.type === "HereDoc");
    if (input === undefined || writesOtherFormat(command)) return [];
    const body = ShellText.ofHereDocument(script, input);
    if (opensAsJson(body.text)) return readShellData(body, "json", offset);
    return opensAsYaml(body.text) ? readShellData(body, "yaml", offset) : [];
  });
}

/** Other formats have lines such as `key: value` too. */
function writesOtherFormat({ redirects }: Command): boolean {
  return redirects.some((redirect) => {
    const ending = redirect.type === "Redirect" && ENDING.exec(redirect.target?.value ?? "")?.[1];
    return ending && !DATA_ENDING.test(ending);
  });
}
