/*
 * The language server. This file answers the protocol's requests, open-files.ts decides what to check and when, and
 * workflows/editor/ does the work.
 */
import { fileURLToPath, pathToFileURL } from "node:url";
import {
  CodeActionKind,
  type Connection,
  createConnection,
  type Diagnostic,
  MarkupKind,
  type ServerCapabilities,
  type TextDocumentPositionParams,
  TextDocumentSyncKind,
  TextDocuments,
} from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { appendTo } from "../basics/collections.js";
import { CannotRunError } from "../findings/errors.js";
import type { Finding } from "../findings/finding.js";
import { Source } from "../findings/source.js";
import type { ProjectOptions } from "../project/config.js";
import { packageVersion } from "../project/packaged.js";
import type { Project } from "../project/project.js";
import { completionsAt } from "../workflows/editor/complete.js";
import { definitionAt } from "../workflows/editor/definition.js";
import { hoverAt } from "../workflows/editor/hover.js";
import { OpenFiles } from "./open-files.js";
import { diagnosticOf, quickFixes, rangeIn } from "./protocol.js";

const CAPABILITIES: ServerCapabilities = {
  textDocumentSync: TextDocumentSyncKind.Incremental,
  codeActionProvider: { codeActionKinds: [CodeActionKind.QuickFix] },
  completionProvider: { triggerCharacters: [":", " ", "#", "="] },
  definitionProvider: true,
  hoverProvider: true,
};

export function serveOnStandardStreams(options: ProjectOptions): void {
  new LanguageServer(createConnection(process.stdin, process.stdout), options).listen();
}

export class LanguageServer {
  readonly #documents = new TextDocuments(TextDocument);
  readonly #files: OpenFiles;
  /** The URI of each open file as the editor spells it, which is how it wants it back. */
  readonly #uris = new Map<string, string>();
  /** What was last published for each file, as text. */
  readonly #published = new Map<string, string>();

  constructor(
    private readonly connection: Connection,
    options: ProjectOptions,
  ) {
    this.#files = new OpenFiles(options, {
      checked: (findings) => this.#publish(findings),
      failed: (error) => connection.window.showErrorMessage(`Schemark could not check the files: ${error}`),
    });
  }

  listen(): void {
    const { connection } = this;
    connection.onInitialize(({ workspaceFolders, rootUri }) => {
      const uris = workspaceFolders?.map(({ uri }) => uri) ?? [rootUri ?? ""];
      this.#files.folders = uris.flatMap((uri) => pathOf(uri) ?? []);
      return { capabilities: CAPABILITIES, serverInfo: { name: "schemark", version: packageVersion() } };
    });
    connection.onShutdown(() => this.#files.stop());
    this.#followFiles();
    this.#answerRequests();
    this.#documents.listen(connection);
    connection.listen();
  }

  #followFiles(): void {
    this.#documents.onDidChangeContent(({ document }) => {
      const file = pathOf(document.uri);
      if (file === undefined) return;
      this.#uris.set(file, document.uri);
      // The editor expects an answer for the new text, even if the findings are the same.
      this.#published.set(file, "");
      this.#files.setText(file, document.getText());
    });
    this.#documents.onDidClose(({ document }) => {
      const file = pathOf(document.uri);
      if (file !== undefined) this.#files.close(file);
    });
    this.connection.onDidChangeWatchedFiles(() => this.#files.diskChanged());
  }

  #answerRequests(): void {
    this.connection.onCodeAction(async ({ textDocument: { uri }, range }) => {
      const findings = await this.#files.findingsIn(pathOf(uri) ?? "");
      const document = this.#documents.get(uri);
      return document ? quickFixes(document, findings, range) : [];
    });
    this.connection.onCompletion((cursor) =>
      this.#atCursor(cursor, (project, doc, offset) => {
        const found = completionsAt(project, doc.text, offset);
        return found?.items.map(({ text, detail }) => ({
          label: text,
          detail,
          textEdit: { range: rangeIn(doc, found.span), newText: text },
        }));
      }),
    );
    this.connection.onDefinition((cursor) =>
      this.#atCursor(cursor, (project, doc, offset) => {
        const found = definitionAt(project, doc.text, offset);
        return found && { uri: this.#uriOf(found.file), range: rangeIn(found.source, found.span) };
      }),
    );
    this.connection.onHover((cursor) =>
      this.#atCursor(cursor, (project, doc, offset) => {
        const found = hoverAt(project, doc, offset);
        return (
          found && {
            contents: { kind: MarkupKind.Markdown, value: found.text },
            range: rangeIn(doc, found.span),
          }
        );
      }),
    );
  }

  /** Null where there is no answer, or no project that can be loaded; the findings then say why. */
  async #atCursor<Answer>(
    { textDocument, position }: TextDocumentPositionParams,
    answer: (project: Project, doc: Source, offset: number) => Answer | undefined,
  ): Promise<Answer | null> {
    const file = pathOf(textDocument.uri) ?? "";
    const document = this.#documents.get(textDocument.uri);
    const workspace = this.#files.projectOf(file)?.workspace;
    if (document === undefined || workspace === undefined) return null;
    const [text, offset] = [document.getText(), document.offsetAt(position)];
    try {
      return await workspace.run(async (project) => {
        const doc = new Source(text, project.fileAt(project.config.root, file));
        return project.schemas.guard(() => answer(project, doc, offset)) ?? null;
      });
    } catch (error) {
      if (error instanceof CannotRunError) return null;
      throw error;
    }
  }

  /** Sends the lists that have changed. Two docs that use one broken schema both carry its findings, which are sent once. */
  #publish(findings: readonly Finding[]): void {
    const byFile = new Map<string, Diagnostic[]>([...this.#published.keys()].map((file) => [file, []]));
    const distinct = new Map(findings.map((finding) => [JSON.stringify(finding), finding]));
    for (const finding of distinct.values()) appendTo(byFile, finding.file as string, diagnosticOf(finding));
    for (const [file, diagnostics] of byFile) {
      const text = JSON.stringify(diagnostics);
      if (this.#published.get(file) === text || this.#files.isWaiting(file)) continue;
      this.#published.set(file, text);
      this.connection.sendDiagnostics({ uri: this.#uriOf(file), diagnostics });
    }
  }

  #uriOf(file: string): string {
    return this.#uris.get(file) ?? pathToFileURL(file).href;
  }
}

/** Undefined for a text that is no file, such as a new one that was never saved, or an old version from git. */
function pathOf(uri: string): string | undefined {
  return uri.startsWith("file:") ? fileURLToPath(uri) : undefined;
}
