import { isJsonObject, type JsonObject, memberOf } from "../../data/json.js";
import { patchData } from "../../data/patch.js";
import { printJson } from "../../data/print.js";
import { ownSource, PACKAGE_FILE } from "../../project/package-manager.js";
import { dataIn, type FileStore, sourceIn } from "../../project/store.js";
import type { FileChange } from "../../project/write.js";

const PRETTIER_IGNORE = ".prettierignore";
const PRETTIER_CONFIG = /^(\.prettierrc|\.prettierignore$|prettier\.config\.)/;

/** `/generated`, `generated/` and `generated/**` all ignore the same folder. */
const OPTIONAL_SLASHES = /^\/|\/(\*\*)?$/g;

/** Each command with the script names to try, since a project may use the first for something else. */
const SCRIPTS = {
  "schemark verify": ["verify-docs", "schemark:verify"],
  "schemark generate": ["generate", "generate-docs", "schemark:generate"],
};

/** Adds the npm scripts that are missing, and changes no other byte. A package.json that does not parse is left alone. */
export function npmScripts(store: FileStore): FileChange[] {
  if (store.read(PACKAGE_FILE) === undefined) {
    const manifest = {
      private: true,
      scripts: withScripts({}),
      devDependencies: { schemark: ownSource() },
    };
    return [{ file: PACKAGE_FILE, before: undefined, after: `${printJson(manifest)}\n` }];
  }
  const before = sourceIn(store, PACKAGE_FILE)?.text;
  const manifest = packageOf(store);
  const scripts = memberOf(manifest, "scripts") ?? {};
  if (before === undefined || manifest === undefined || !isJsonObject(scripts)) return [];
  const after = patchData(before, "json", { ...manifest, scripts: withScripts(scripts) });
  return after === before ? [] : [{ file: PACKAGE_FILE, before, after }];
}

/** `verify` compares generated files byte for byte, so Prettier must not reformat them. */
export function prettierIgnore(store: FileStore, files: readonly string[], folder: string): FileChange[] {
  const manifest = packageOf(store);
  const inPackage = [manifest, memberOf(manifest, "devDependencies"), memberOf(manifest, "dependencies")];
  const usesPrettier =
    files.some((file) => PRETTIER_CONFIG.test(file)) ||
    inPackage.some((part) => memberOf(part, "prettier") !== undefined);
  const before = sourceIn(store, PRETTIER_IGNORE)?.text;
  if (!usesPrettier || (before === undefined && store.read(PRETTIER_IGNORE) !== undefined)) return [];
  const text = before ?? "";
  if (text.split("\n").some((line) => line.trim().replace(OPTIONAL_SLASHES, "") === folder)) return [];
  const lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
  const separator = text === "" || text.endsWith("\n") ? "" : lineEnd;
  return [{ file: PRETTIER_IGNORE, before, after: `${text}${separator}${folder}/${lineEnd}` }];
}

function withScripts(scripts: JsonObject): JsonObject {
  const all = { ...scripts };
  for (const [command, names] of Object.entries(SCRIPTS)) {
    const isThere = Object.values(scripts).some(
      (script) => typeof script === "string" && script.includes(command),
    );
    const name = names.find((candidate) => !Object.hasOwn(scripts, candidate));
    if (!isThere && name !== undefined) all[name] = command;
  }
  return all;
}

function packageOf(store: FileStore): JsonObject | undefined {
  const value = dataIn(store, PACKAGE_FILE);
  return isJsonObject(value) ? value : undefined;
}
