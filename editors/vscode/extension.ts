import { createRequire } from "node:module";
import path from "node:path";
import { window, workspace } from "vscode";
import { LanguageClient, type ServerOptions, TransportKind } from "vscode-languageclient/node";

const FILES = "**/*.{md,mdx,markdown,json,jsonc,json5,jsonl,ndjson,yaml,yml,toml,hbs}";

let client: LanguageClient | undefined;

export async function activate(): Promise<void> {
  const server = await findServer();
  if (server === undefined) {
    window.showWarningMessage(
      'Schemark is not installed in this project. Install it, or set "schemark.command".',
    );
    return;
  }
  client = new LanguageClient("schemark", "Schemark", server, {
    documentSelector: [{ scheme: "file", pattern: FILES }],
  });
  await client.start();
}

export async function deactivate(): Promise<void> {
  await client?.stop();
}

/** The project's own copy, so that the editor and CI give the same findings. The client adds `--stdio`. */
async function findServer(): Promise<ServerOptions | undefined> {
  const transport = TransportKind.stdio;
  const [command, ...args] = workspace.getConfiguration("schemark").get<string[]>("command", []);
  if (command !== undefined) return { command, args: [...args, "lsp"], transport };
  const configs = await workspace.findFiles("**/schemark.config.json", "**/node_modules/**");
  const folders = [
    ...(workspace.workspaceFolders ?? []).map(({ uri }) => uri.fsPath),
    ...configs.map(({ fsPath }) => path.dirname(fsPath)),
  ];
  const module = folders.map(binaryInstalledFor).find((found) => found !== undefined);
  return module === undefined ? undefined : { module, args: ["lsp"], transport };
}

function binaryInstalledFor(folder: string): string | undefined {
  const load = createRequire(path.join(folder, "package.json"));
  try {
    const manifest = load.resolve("schemark/package.json");
    return path.join(path.dirname(manifest), load(manifest).bin.schemark);
  } catch {
    return undefined;
  }
}
