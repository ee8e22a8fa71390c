import { PassThrough } from "node:stream";
import { pathToFileURL } from "node:url";
import { createConnection, createProtocolConnection } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { LanguageServer } from "../../src/lsp/server.js";

/** An editor with a project open, which talks to a server in this process. */
export async function editorOn(project, context) {
  const [toServer, toEditor] = [new PassThrough(), new PassThrough()];
  new LanguageServer(createConnection(toServer, toEditor), { cwd: project.dir }).listen();
  const server = createProtocolConnection(toEditor, toServer);
  const uriOf = (file) => pathToFileURL(project.path(file)).href;
  const shown = new Map();
  const open = new Map();
  let wake = () => {};
  server.onNotification("textDocument/publishDiagnostics", ({ uri, diagnostics }) => {
    shown.set(uri, diagnostics);
    wake();
  });
  server.listen();
  await server.sendRequest("initialize", { processId: null, rootUri: uriOf("."), capabilities: {} });
  context.after(() => server.sendRequest("shutdown"));

  const editor = {
    uriOf,

    /** Opens a file with this text, or replaces its text. Nothing is saved. */
    type(file, text = project.read(file)) {
      const version = (open.get(file)?.version ?? 0) + 1;
      const textDocument = { uri: uriOf(file), languageId: "", version, text };
      open.set(file, textDocument);
      if (version === 1) server.sendNotification("textDocument/didOpen", { textDocument });
      else server.sendNotification("textDocument/didChange", { textDocument, contentChanges: [{ text }] });
    },

    close(file) {
      open.delete(file);
      server.sendNotification("textDocument/didClose", { textDocument: { uri: uriOf(file) } });
    },

    /** Waits for the next list of diagnostics of a file. Each is `code line:column`, counted from 1. */
    async next(file) {
      while (!shown.has(uriOf(file))) await new Promise((resolve) => (wake = resolve));
      const diagnostics = shown.get(uriOf(file));
      shown.delete(uriOf(file));
      return diagnostics.map(
        ({ code, range: { start } }) => `${code} ${start.line + 1}:${start.character + 1}`,
      );
    },

    /** Types a text, and makes a request at the `‸` in it. */
    ask(method, file, textWithCursor) {
      editor.type(file, textWithCursor.replace("‸", ""));
      const position = documentOf(textWithCursor).positionAt(textWithCursor.indexOf("‸"));
      return server.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uriOf(file) },
        position,
        range: { start: position, end: position },
        context: { diagnostics: [] },
      });
    },

    /** The open text of a file after some edits. */
    edited: (file, edits) => TextDocument.applyEdits(documentOf(open.get(file).text), edits),
  };
  return editor;
}

const documentOf = (text) => TextDocument.create("", "", 0, text);
