// The client of `zxforge lsp`, which is started when the first of our files is opened.

import * as vscode from "vscode";
import { LanguageClient, type Middleware } from "vscode-languageclient/node";
import { type Executable, SETTING } from "./executable";
import { LANGUAGES } from "./kinds";

const middleware: Middleware = {
  // The editor's own padding is so narrow that a hint reads as a part of the operand before it.
  async provideInlayHints(document, range, token, next) {
    const hints = await next(document, range, token);
    for (const hint of hints ?? []) {
      if (hint.paddingLeft && typeof hint.label === "string") hint.label = `  ${hint.label}`;
    }
    return hints;
  },
};

export class Server implements vscode.Disposable {
  private client?: Promise<LanguageClient | undefined>;
  private readonly output = vscode.window.createOutputChannel("zxforge");
  private readonly listeners: vscode.Disposable;

  constructor(private readonly executable: Executable) {
    const startFor = (document: vscode.TextDocument) => {
      if (LANGUAGES.includes(document.languageId)) this.client ??= this.start();
    };
    vscode.workspace.textDocuments.forEach(startFor);
    this.listeners = vscode.Disposable.from(
      vscode.workspace.onDidOpenTextDocument(startFor),
      vscode.workspace.onDidChangeConfiguration(async (change) => {
        if (change.affectsConfiguration(SETTING)) await this.restart();
      }),
    );
  }

  /** The recipe that uses a file, or else the source that includes it, or else the file itself. */
  async rootOf(file: vscode.Uri): Promise<vscode.Uri | undefined> {
    const client = await (this.client ??= this.start());
    const uri = await client?.sendRequest<string | null>("zxforge/root", { uri: file.toString() });
    return uri ? vscode.Uri.parse(uri) : undefined;
  }

  /** Runs one of the server's own commands on the file that is being edited. */
  async rewrite(command: string): Promise<void> {
    const uri = vscode.window.activeTextEditor?.document.uri.toString();
    const client = await (this.client ??= this.start());
    // The user is shown a refusal as the failure of the command.
    await client?.sendRequest("workspace/executeCommand", { command, arguments: [uri] });
  }

  async restart(): Promise<void> {
    this.executable.forget();
    this.client = this.stop().then(() => this.start());
    await this.client;
  }

  async stop(): Promise<void> {
    const client = await this.client;
    // One that does not answer is ended by force, which is all that is wanted.
    await client?.dispose().catch(() => undefined);
  }

  dispose(): void {
    this.listeners.dispose();
    this.output.dispose();
  }

  private async start(): Promise<LanguageClient | undefined> {
    const command = await this.executable.find();
    if (!command) return undefined;
    const documentSelector = LANGUAGES.flatMap((language) =>
      ["file", "untitled"].map((scheme) => ({ language, scheme })),
    );
    const client = new LanguageClient(
      "zxforge",
      "zxforge",
      { command, args: ["lsp"] },
      { documentSelector, outputChannel: this.output, middleware },
    );
    // The client tells the user of a failure itself.
    return client.start().then(
      () => client,
      () => undefined,
    );
  }
}
