import { type CommandDefinition, EXIT } from "../command.js";

export const lspCommand: CommandDefinition = {
  name: "lsp",
  summary: "Run the language server, which shows findings in an editor while you type",
  arguments: {},
  options: [
    { flags: "--stdio", description: "talk over standard input and output, which is the only way" },
    { flags: "--clientProcessId <id>", description: "stop when this process has ended" },
  ],
  examples: { "lsp --stdio": "The command to give your editor" },
  async run({ terminal, options }) {
    const { serveOnStandardStreams } = await import("../../lsp/server.js");
    serveOnStandardStreams({ cwd: terminal.cwd, config: options.config });
    // The open streams keep the process alive, until the editor ends it.
    return EXIT.clean;
  },
};
